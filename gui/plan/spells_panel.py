"""The table of a caster's spells, with their stance, its filter and its tools."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton

from engine.play.intents import Choose, ChooseSpell, EditCaster
from engine.play.talent_plan import TalentPlan
from engine.present import glossary
from engine.present.spell_table import listed_spells
from engine.talents.pool_limit import PoolLimit
from engine.talents.spells import Spell
from engine.talents.stance import Stance
from engine.wording import shortened
from gui.cast.stance import take_stance
from gui.editors.spell_dialog import SpellDialog
from gui.plan.spell_table import SpellTable
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, SearchField, Stepper, button, chip
from gui.widgets.layout import Panel, column, holder, row
from gui.widgets.text import Text, tip, title

_HOW = "Double-click edits. Enter takes the spell to Play."


class _Filter(SearchField):
    def leave(self) -> None:
        """The list stays filtered while the rest of the page is used."""


class SpellsPanel(Panel):
    def __init__(self, state: AppState, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._state = state
        self.caster = state.plan.caster
        self._caster_id = ""
        self._guest: Spell | None = None
        """The spell that was chosen on the Play page. It is listed, even if it is not theirs."""
        self.notes = Text(size="small", token="muted", lines=2)
        self.title = title()
        self.table = SpellTable(state)
        self.stances = {
            each: button(each.capitalize(), partial(take_stance, state, each)) for each in Stance
        }
        self.limit = Stepper("Risk limit, in percent", 0, 100, 5)
        self.limit.field.setKeyboardTracking(False)
        self._limit = holder(
            row(
                Text("Most risk you accept (%)", "small", "muted", rigid=True),
                self.limit,
                gap=5,
            )
        )
        self.filter = _Filter("Filter the spells", "Filter")
        self.filter.setProperty("role", "compact")
        self.examples = chip(
            "Show the examples", lambda _: self._list(), "List the game's example spells too"
        )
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
        self.table.compared.connect(self._show_notes)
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
            (self.notes, 4),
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
    def pool_limit(self) -> PoolLimit:
        return self.caster.limit(self.ritual.isChecked())

    def follow(self, plan: TalentPlan) -> None:
        known = self.caster.spells
        caster = plan.caster
        self.caster = caster
        is_another = caster.id != self._caster_id
        self._caster_id = caster.id
        if is_another:
            self.filter.clear()
            self.examples.setChecked(not caster.spells)
            self._guest = plan.named_spell(self._state.view.examples)
        for stance, each in self.stances.items():
            each.setChecked(stance is caster.stance)
            meaning = stance.priorities(caster.risk_limit).describe()
            each.setToolTip(tip(f"{meaning}\n{glossary.STANCE}"))
        self.limit.show_value(caster.risk_limit)
        self._limit.setVisible(caster.stance is Stance.CAREFUL)
        self.ritual.setVisible(caster.rules.ritual_dice is not None)
        self._list()
        if is_another:
            self.table.start_at(self._guest, plan.choices.cell)
        elif caster.spells and caster.spells[:-1] == known:
            # One spell has been added.
            self.table.start_at(caster.spells[-1])

    def edit_current(self) -> None:
        if chosen := self.table.current():
            is_example = chosen.is_example and chosen.spell in self._state.view.examples
            SpellDialog(self, self._state, chosen.spell, is_example).open()

    def forget_caster(self) -> None:
        """Have the next `follow` start afresh."""
        self._caster_id = ""

    def _show_notes(self) -> None:
        chosen = self.table.current()
        notes = chosen.spell.notes if chosen else ""
        self.notes.setText(shortened(notes, 400) or _HOW)

    def _list(self) -> None:
        caster = self.caster
        others = self._state.view.examples if self.examples.isChecked() else ()
        if self._guest and self._guest.identity not in (each.identity for each in others):
            others = (self._guest, *others)
        if not caster.spells:
            self.title.setText(f"{caster.name} has no spells yet")
        elif self.examples.isChecked():
            self.title.setText(f"{caster.name}’s spells, and examples")
        else:
            self.title.setText(f"{caster.name}’s spells")
        self._explain_emptiness()
        self.table.spells.show_spells(caster, listed_spells(caster, others), self.pool_limit)
        self.table.compared.emit()

    def _narrow(self, text: str) -> None:
        self._explain_emptiness()
        self.table.spells.narrow(text)

    def _explain_emptiness(self) -> None:
        none_yet = "No spells yet. Add an example, write one with +, or import a list."
        self.table.when_empty = "No spell matches the filter." if self.filter.text() else none_yet

    def _set_limit(self, limit: int) -> None:
        self._state.try_intent(
            EditCaster(self.caster.id, risk_limit=limit, label="Change Risk Limit")
        )

    def take(self, pool: int | None) -> bool:
        """Choose the current spell for the Play page, and return whether that was done."""
        chosen = self.table.current()
        if chosen is None:
            return False
        if not chosen.cell:
            self._state.refused.emit(f"{chosen.place} is not in this grid. Give the spell a cell.")
            return False
        is_improvised = chosen.is_example and chosen.spell not in self._state.view.examples
        if not self._state.try_intent(ChooseSpell(self.caster.id, chosen.spell, is_improvised)):
            return False
        self._state.try_intent(Choose(self.caster.id, pool=pool, ritual=self.ritual.isChecked()))
        return True
