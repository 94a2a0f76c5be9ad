"""The left panel for a Matrix caster: the spell, its timing, and the board."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.matrix.reading import length_of_sixes
from engine.matrix.spells import Timing
from engine.play.intents import ChooseTiming
from engine.present.glossary import OF_TIMINGS
from gui.editors.matrix_spell_dialog import MatrixSpellDialog
from gui.matrix.board import FactorBoard
from gui.matrix.feed import MatrixFeed
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.layout import STRETCH, column, row
from gui.widgets.text import RIGHT, Text, title


class MatrixPanel(QWidget):
    def __init__(self, state: AppState, feed: MatrixFeed) -> None:
        super().__init__()
        self._state = state
        self._feed = feed
        self.sixes = Text(size="small", token="muted", align=RIGHT)
        self.name = Text(size="large", bold=True)
        self.level = Text(size="small", token="muted", rigid=True)
        self.notes = Text(size="small", token="muted", lines=2)
        self.timings = {
            each: button(each.capitalize(), partial(self._set_timing, each), hint=OF_TIMINGS[each])
            for each in Timing
        }
        for each in self.timings.values():
            each.setCheckable(True)
        self.hint = Text(size="small")
        self.board = FactorBoard(state, feed)
        about = column(row(self.name, self.level), self.notes, gap=0)
        timings = row(*self.timings.values(), gap=5)
        heading = row(title("Spell Matrix", rigid=True), self.sixes, gap=3)
        self.setLayout(column(heading, about, timings, self.hint, (self.board, 99), STRETCH, gap=6))
        feed.plan_changed.connect(self._refresh)
        self._refresh()

    def add_spell(self) -> None:
        MatrixSpellDialog(self, self._state).open()

    def edit_spell(self) -> None:
        MatrixSpellDialog(self, self._state, self._feed.plan.known_spell).open()

    def _set_timing(self, timing: Timing) -> None:
        self._state.try_intent(ChooseTiming(self._feed.plan.caster.id, timing))
        self._refresh()

    def _refresh(self) -> None:
        plan = self._feed.plan
        spell = plan.spell
        self.sixes.setText(f"Two 6s give Length {length_of_sixes(2, plan.every_six)}")
        self.name.setText(spell.name)
        self.level.setText(f"level {plan.level}")
        self.notes.setText(spell.notes)
        if plan.open_cast:
            self.hint.show_text("Locked until this spell is cast or interrupted.", "accent")
        else:
            self.hint.show_text("Drag one factor onto another to swap them.", "muted")
        for timing, each in self.timings.items():
            each.setChecked(timing is spell.timing)
            each.setEnabled(plan.open_cast is None)
        self.board.refresh()
