"""The left panel for a Matrix caster: the spell, its timing, and the board."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.matrix.reading import length_of_sixes
from engine.matrix.spells import Timing
from engine.play.intents import ChooseTiming, EditCaster
from gui.editors.matrix_spell_dialog import MatrixSpellDialog
from gui.matrix.board import FactorBoard
from gui.matrix.feed import MatrixFeed
from gui.state.app_state import AppState
from gui.widgets.controls import button, chip
from gui.widgets.layout import column, row
from gui.widgets.text import Text, title


class MatrixPanel(QWidget):
    def __init__(self, state: AppState, feed: MatrixFeed) -> None:
        super().__init__()
        self._state, self._feed = state, feed
        self.every_six = chip(
            "",
            self._set_every_six,
            "Click for the other rule: each 6 after the first adds 1, or every 6 does",
        )
        self.name = Text(size="large", bold=True)
        self.level = Text(size="small", token="muted", rigid=True)
        self.notes = Text(size="small", token="muted", lines=2)
        self.timings = {
            each: button(each.capitalize(), partial(self._set_timing, each)) for each in Timing
        }
        for each in self.timings.values():
            each.setCheckable(True)
        self.board = FactorBoard(state, feed)
        about = column(row(self.name, self.level), self.notes, gap=0)
        timings = row(*self.timings.values(), gap=5)
        heading = row(title("Spell Matrix"), self.every_six, gap=3)
        self.setLayout(column(heading, about, timings, (self.board, 1), gap=6))
        feed.plan_changed.connect(self._refresh)
        self._refresh()

    def add_spell(self) -> None:
        MatrixSpellDialog(self, self._state).open()

    def edit_spell(self) -> None:
        MatrixSpellDialog(self, self._state, self._feed.plan.known_spell).open()

    def _set_timing(self, timing: Timing) -> None:
        self._state.try_intent(ChooseTiming(self._feed.plan.caster.id, timing))
        self._refresh()

    def _set_every_six(self, is_on: bool) -> None:
        self._state.try_intent(
            EditCaster(self._feed.plan.caster.id, every_six=is_on, label="Change the Rule for 6s")
        )

    def _refresh(self) -> None:
        plan = self._feed.plan
        spell = plan.spell
        self.every_six.setChecked(plan.caster.every_six)
        self.every_six.setText(f"Two 6s give Length {length_of_sixes(2, plan.caster.every_six)}")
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
