"""The Plan page of a Spell Matrix caster: a wish for each spell, and what grants it."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeyEvent

from engine.dice import MAX_DICE
from engine.play.intents import ChooseMatrixSpell
from engine.play.matrix_plan import MatrixPlan
from engine.wording import percent
from gui.cast.wish_odds import AssignmentOdds, ChantOdds, assignments_question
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
        self.slicer = Slicer(self)
        self.title = title()
        self.name = title()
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
        right = column((wishing, 8), (row((chanting, 5), (self.reactions, 6), gap=7), 7), gap=7)
        self.setLayout(
            row((FlexibleColumn(column(spells), 262), 27), (FlexibleColumn(right, 660), 73), gap=7)
        )
        self.slicer.answered.connect(self._list_spells)
        self.dice.picked.connect(lambda pool: state.choose(pool=pool))
        self.spells.selectionModel().currentChanged.connect(self._choose)
        for signal in (self.spells.taken, self.spells.doubleClicked):
            signal.connect(lambda: self.taken.emit())

    def _spells_panel(self, actions: dict[str, QAction]) -> Panel:
        add = IconButton.for_action("plus", actions["add_spell"])
        edit = IconButton.for_action("edit", actions["edit_spell"])
        key = Text("Each wish's chance, at its best assignment", "small", "muted")
        heading = column(row(self.title, add, edit, gap=2), key, gap=0, margins=_INDENT)
        panel = Panel()
        panel.fill(column(heading, (self.spells, 1), gap=4), _MARGINS)
        return panel

    def _wish_panel(self) -> Panel:
        heading = row(self.name, caption("Dice"), self.dice)
        terms = column(heading, self.wish, gap=4, margins=_INDENT)
        panel = Panel()
        panel.fill(column(terms, (self.assignments, 1), gap=6), _MARGINS)
        return panel

    def _chant_panel(self) -> Panel:
        heading = row(title("If it is chanted, when to release?"), margins=_INDENT)
        panel = Panel()
        panel.fill(column(heading, (self.chant, 1), gap=2), _MARGINS)
        return panel

    def open_on(self, plan: MatrixPlan) -> None:
        self.follow(plan)

    def follow(self, plan: MatrixPlan) -> None:
        self._plan = plan
        # The dice of a chant under way belong to that spell alone.
        fresh = MatrixPlan(plan.caster, plan.choices)
        self._wishes = {each.name: fresh.wish_for(each) for each in plan.known_spells}
        self._questions = {
            name: assignments_question(fresh, wish) for name, wish in self._wishes.items()
        }
        self.slicer.ask(self._questions.values())
        self.title.setText(f"{plan.caster.name}’s spells")
        self.name.setText(plan.spell.name)
        self.dice.show_value(plan.choices.pool)
        self.wish.show_wish(plan.wish)
        for each in (self.assignments, self.chant, self.reactions):
            each.follow(plan)
        self._list_spells()

    def _list_spells(self) -> None:
        rows = []
        for name, wish in self._wishes.items():
            ranked = self.slicer.answer(self._questions[name])
            figure = "…"
            if ranked:
                _, best_chance = ranked[0]
                figure = percent(best_chance)
            rows.append(ListRow(name, name, wish.words, figure))
        self._is_following = True
        self.spells.source.show_rows(rows)
        self.spells.select_row(list(self._wishes).index(self._plan.known_spell.name))
        self._is_following = False

    def _choose(self) -> None:
        if self._is_following:
            return
        if name := self.spells.current_value():
            self._state.try_intent(ChooseMatrixSpell(self._plan.caster.id, name))
