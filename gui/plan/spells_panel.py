"""The table of a caster's spells, with their stance, its filter and its tools."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton

from engine.play.intents import Choose, ChooseSpell, EditCaster
from engine.play.talent_plan import TalentPlan
from engine.present.spell_table import listed_spells
from engine.talents.stance import Stance
from gui.cast.stance import take_stance
from gui.editors.spell_dialog import SpellDialog
from gui.plan.spell_table import SpellTable
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, SearchField, Stepper, button, chip
from gui.widgets.layout import Panel, column, holder, row
from gui.widgets.text import Text, tip, title

_HOW = "Select up to four to compare. Double-click edits. Enter goes to Play."


class _Filter(SearchField):
    def leave(self) -> None:
        """The list stays filtered while the rest of the page is used."""


class SpellsPanel(Panel):
    taken = Signal()

    def __init__(self, state: AppState, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._state = state
        self.caster = state.plan.caster
        self._caster_id = ""
        self.title = title()
        self.table = SpellTable(state)
        self.stances = {
            each: button(each.capitalize(), partial(take_stance, state, each)) for each in Stance
        }
        self.limit = Stepper("Risk limit, in percent", 0, 100, 5)
        self.limit.field.setKeyboardTracking(False)
        self._limit = holder(
            row(
                Text("Takes fizzles. Most risk (%)", "small", "muted", rigid=True),
                self.limit,
                gap=5,
            )
        )
        self.filter = _Filter("Filter the spells", "Filter")
        self.filter.setProperty("role", "compact")
        self.examples = chip("Examples", lambda _: self._list(), "List the example spells too")
        self.ritual = chip("Ritual", lambda _: self._list(), "Compare with the cap of a ritual")
        heading = row(
            (self.title, 1), self._limit, *self.stances.values(), gap=4, margins=(8, 0, 0, 0)
        )
        delete = QAction("Delete the Selected Spells", self)
        delete.triggered.connect(self.table.delete_selected)
        self.table.addActions([actions["edit_spell"], delete])
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        tools = self._tools(actions, delete)
        self.fill(column(heading, (self.table, 1), tools, gap=2), (6, 7, 8, 4))
        for each in self.stances.values():
            each.setCheckable(True)
        self.filter.textChanged.connect(self._narrow)
        self.table.taken.connect(self._take)
        self.limit.picked.connect(self._set_limit)

    def _tools(self, actions: dict[str, QAction], delete: QAction) -> QHBoxLayout:
        """The row under the table."""
        menu = QMenu(self)
        for name in ("import_spells", "paste_spells", "export_spells"):
            menu.addAction(actions[name])
        menu.addAction(delete)
        more = IconButton("more", "More for spells")
        more.setMenu(menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return row(
            (Text(_HOW, "small", "muted"), 3),
            (self.filter, 1),
            self.examples,
            self.ritual,
            IconButton.for_action("plus", actions["add_spell"]),
            IconButton.for_action("edit", actions["edit_spell"]),
            more,
            gap=4,
            margins=(8, 0, 0, 0),
        )

    @property
    def cap(self) -> int:
        return self.caster.cap(self.ritual.isChecked())

    def follow(self, plan: TalentPlan) -> None:
        known = self.caster.spells
        caster = plan.caster
        self.caster = caster
        is_another = caster.id != self._caster_id
        self._caster_id = caster.id
        if is_another:
            self.filter.clear()
            self.examples.setChecked(not caster.spells)
        self.title.setText(f"{caster.name}’s spells")
        for stance, each in self.stances.items():
            each.setChecked(stance is caster.stance)
            each.setToolTip(tip(stance.priorities(caster.risk_limit).describe()))
        self.limit.show_value(caster.risk_limit)
        self._limit.setVisible(caster.stance is Stance.CAREFUL)
        self.ritual.setVisible(caster.rules.ritual_dice is not None)
        self._list()
        if is_another:
            self.table.start_at(plan.chosen_spell(self._state.view.examples))
        elif caster.spells and caster.spells[:-1] == known:
            # One spell has been added.
            self.table.start_at(caster.spells[-1])

    def edit_current(self) -> None:
        if chosen := self.table.current():
            SpellDialog(self, self._state, chosen.spell, chosen.is_example).open()

    def _list(self) -> None:
        examples = self._state.view.examples if self.examples.isChecked() else ()
        self._explain_emptiness()
        self.table.spells.show_spells(self.caster, listed_spells(self.caster, examples), self.cap)
        self.table.compared.emit()

    def _narrow(self, text: str) -> None:
        self._explain_emptiness()
        self.table.spells.narrow(text)

    def _explain_emptiness(self) -> None:
        none_yet = "No spells yet. Add one with +, import a list, or show the examples."
        self.table.when_empty = "No spell matches the filter." if self.filter.text() else none_yet

    def _set_limit(self, limit: int) -> None:
        self._state.try_intent(
            EditCaster(self.caster.id, risk_limit=limit, label="Change Risk Limit")
        )

    def _take(self) -> None:
        """Choose the current spell for the Play page, with the pool that the table shows."""
        chosen = self.table.current()
        if chosen is None:
            return
        if not chosen.cell:
            self._state.refused.emit(f"{chosen.place} is not in this grid. Give the spell a cell.")
            return
        best = self.table.spells.figures(chosen).best
        pool = best.pool if best else None
        if self._state.try_intent(ChooseSpell(self.caster.id, chosen.spell)):
            self._state.try_intent(
                Choose(self.caster.id, pool=pool, ritual=self.ritual.isChecked())
            )
            self.taken.emit()
