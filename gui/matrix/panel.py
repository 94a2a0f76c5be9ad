"""The left panel for a Matrix caster: their spells, the timing, and the board."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from engine.campaign import commands
from engine.matrix.spells import Timing
from gui.matrix.board import FactorBoard
from gui.matrix.spell_dialog import MatrixSpellDialog
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, button, chip
from gui.widgets.layout import Panel, column, row
from gui.widgets.rows import Row, RowList
from gui.widgets.text import Text, title


class MatrixPanel(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.spells = RowList("Matrix spells")
        self.every_six = chip(
            "Every 6", self._set_every_six, "Two or more 6s give a Length of 6 + their number"
        )
        add = IconButton("plus", "Add a Matrix spell", self.add_spell)
        self.edit = IconButton("edit", "Edit the Matrix spell", self.edit_spell)
        self.name = Text(size="large", bold=True)
        self.level = Text(size="small", token="muted", rigid=True)
        self.notes = Text(size="small", token="muted", lines=2)
        self.timings = {
            each: button(each.capitalize(), partial(self._set_timing, each)) for each in Timing
        }
        for each in self.timings.values():
            each.setCheckable(True)
        self.board = FactorBoard(state)
        heading = row(title("Spell Matrix"), self.every_six, add, self.edit, gap=3)
        about = column(row(self.name, self.level), self.notes, gap=0)
        self.fill(
            column(
                heading,
                (self.spells, 2),
                about,
                row(*self.timings.values(), gap=5),
                (self.board, 3),
                gap=6,
            )
        )
        self.spells.selectionModel().currentChanged.connect(self._choose)
        state.plan.changed.connect(self._refresh)
        self._refresh()

    def add_spell(self) -> None:
        MatrixSpellDialog(self, self._state).open()

    def edit_spell(self) -> None:
        MatrixSpellDialog(self, self._state, self._state.plan.known_spell).open()

    def _choose(self) -> None:
        plan, name = self._state.plan, self.spells.current_value()
        if name and name != plan.known_spell.name and plan.open_cast:
            # The list is still taking the click, so it is put right just afterward.
            QTimer.singleShot(0, self, self._refresh)
        elif name and name != plan.known_spell.name:
            plan.change(spell=name, assignment=None, timing=None)

    def _set_timing(self, timing: Timing) -> None:
        self._state.plan.change(timing=timing)
        self._refresh()

    def _set_every_six(self, is_on: bool) -> None:
        caster = replace(self._state.plan.caster, every_six=is_on)
        self._state.session.run(commands.put_caster(caster, "Every 6"))
        self._refresh()

    def _refresh(self) -> None:
        plan = self._state.plan
        if not plan.is_matrix:
            return
        spell, known = plan.matrix_spell, plan.known_spells
        self.spells.source.show_rows(
            [Row(each.name, each.name, tag=each.timing, hint=each.notes) for each in known]
        )
        self.spells.select_row(known.index(plan.known_spell))
        self.every_six.setChecked(plan.caster.every_six)
        self.name.setText(spell.name)
        self.level.setText(f"level {plan.level}")
        if plan.open_cast:
            self.notes.show_text(
                "The factors are locked until this spell is cast or interrupted.", "accent"
            )
        else:
            self.notes.show_text(spell.notes, "muted")
        for timing, each in self.timings.items():
            each.setChecked(timing is spell.timing)
            each.setEnabled(plan.open_cast is None)
        self.board.refresh()
