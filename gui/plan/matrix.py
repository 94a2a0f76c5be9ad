"""The Plan page of a Spell Matrix caster: a wish for each spell, and what grants it."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeyEvent

from engine.dice import MAX_DICE
from engine.matrix.spells import Timing
from engine.play.intents import ChooseMatrixSpell
from engine.play.matrix_plan import MatrixPlan
from engine.present.matrix_advice import describe_figure
from gui.cast.sentence import Sentence
from gui.cast.wish_counts import assignments_question, count_wish
from gui.cast.wish_odds import AssignmentOdds, ChantOdds
from gui.cast.wish_picker import WishPicker
from gui.plan.planning import Planning
from gui.plan.reaction_panel import ReactionPanel
from gui.state.app_state import AppState
from gui.state.slicer import Slicer
from gui.widgets.controls import IconButton, KeyOwner, Stepper
from gui.widgets.flexible_column import FlexibleColumn
from gui.widgets.layout import Panel, column, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text, caption, title

_MARGINS = (6, 8, 8, 8)
_INDENT = (8, 0, 0, 0)


class _MatrixSpellList(RowList, KeyOwner):
    taken = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in self.own_keys:
            self.taken.emit()
        else:
            super().keyPressEvent(event)


class MatrixPlanning(Planning):
    def __init__(self, state: AppState, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._state = state
        self.handlers = {}
        self._is_following = False
        self._looked_at = ""
        """The name of the spell that is shown while another is under way."""
        self.slicer = Slicer(self)
        self._wish_slicer = Slicer(self, kept=8)
        self.answer = Sentence(lines=2)
        self.chant_answer = Sentence(lines=4)
        self.title = title()
        self.name = title()
        self.chant_title = title()
        self.spells = _MatrixSpellList("Matrix spells", lines=2)
        self.home = self.spells
        self.wish = WishPicker(state)
        self.dice = Stepper("Dice", 1, MAX_DICE)
        self.assignments = AssignmentOdds(state, is_wide=True)
        self.chant = ChantOdds(state)
        self.reactions = ReactionPanel()
        spells = self._spells_panel(actions)
        wishing = self._wish_panel()
        chanting = self._chant_panel()
        right = column((wishing, 8), (row((chanting, 3), (self.reactions, 5), gap=7), 7), gap=7)
        self.setLayout(
            row((FlexibleColumn(column(spells), 262), 27), (FlexibleColumn(right, 660), 73), gap=7)
        )
        self.slicer.answered.connect(self._list_spells)
        self._wish_slicer.answered.connect(self._show_spell)
        self.dice.picked.connect(lambda pool: state.choose(pool=pool))
        self.spells.selectionModel().currentChanged.connect(self._choose)
        for signal in (self.spells.taken, self.spells.doubleClicked):
            signal.connect(lambda: self.taken.emit())

    def _spells_panel(self, actions: dict[str, QAction]) -> Panel:
        add = IconButton.for_action("plus", actions["add_spell"])
        edit = IconButton.for_action("edit", actions["edit_spell"])
        key = Text("Each wish's chance, in its best order", "small", "muted")
        heading = column(row(self.title, add, edit, gap=2), key, gap=0, margins=_INDENT)
        panel = Panel()
        panel.fill(column(heading, (self.spells, 1), gap=4), _MARGINS)
        return panel

    def _wish_panel(self) -> Panel:
        heading = row(self.name, caption("Dice"), self.dice)
        terms = column(heading, self.answer, self.wish, gap=4, margins=_INDENT)
        panel = Panel()
        panel.fill(column(terms, (self.assignments, 1), gap=6), _MARGINS)
        return panel

    def _chant_panel(self) -> Panel:
        heading = column(self.chant_title, self.chant_answer, gap=2, margins=_INDENT)
        panel = Panel()
        panel.fill(column(heading, (self.chant, 1), gap=2), _MARGINS)
        return panel

    def open_on(self, plan: MatrixPlan) -> None:
        self._looked_at = ""
        self.follow(plan)

    def follow(self, plan: MatrixPlan) -> None:
        self._plan = plan
        names = [each.name for each in plan.known_spells]
        if not plan.open_cast or self._looked_at not in names:
            self._looked_at = ""
        self._plans = {name: plan.looking_at(name) for name in names}
        self.slicer.ask(map(assignments_question, self._plans.values()))
        self.title.setText(f"{plan.caster.name}’s spells")
        self.dice.show_value(plan.choices.pool)
        self._show_spell()
        self._list_spells()

    def _shown_plan(self) -> MatrixPlan:
        return self._plans.get(self._looked_at, self._plan)

    def _show_spell(self) -> None:
        plan = self._shown_plan()
        answers = count_wish(self._wish_slicer, plan, wants_ranking=True, wants_chant=True)
        is_chanted = plan.spell.timing is Timing.CHANTED
        self.name.setText(plan.spell.name)
        self.answer.say(answers.on_wish)
        self.wish.show_wish(plan.wish)
        self.chant_title.setText("The chant" if is_chanted else "What if I chant it?")
        self.chant_answer.say(answers.on_chant)
        self.chant_answer.setVisible(not is_chanted)
        for each in (self.assignments, self.chant, self.reactions):
            each.show_answers(answers)

    def _list_spells(self) -> None:
        rows = []
        for name, plan in self._plans.items():
            ranked = self.slicer.answer(assignments_question(plan))
            figure = describe_figure(ranked[0].chance, ranked[0].is_least) if ranked else "…"
            rows.append(ListRow(name, name, plan.wish.words, figure))
        self._is_following = True
        self.spells.source.show_rows(rows)
        self.spells.select_row(list(self._plans).index(self._shown_plan().known_spell.name))
        self._is_following = False

    def _choose(self) -> None:
        name = self.spells.current_value()
        if self._is_following or not name:
            return
        if self._plan.open_cast:
            self._looked_at = name
            self._show_spell()
        else:
            self._state.try_intent(ChooseMatrixSpell(self._plan.caster.id, name))
