"""The dice on their felt, with the verdict under them."""

from PySide6.QtGui import QMouseEvent

from engine.play.intents import SetSecret
from gui.cast.consequence import ConsequenceBar
from gui.cast.verdict import VerdictBanner
from gui.state.app_state import AppState
from gui.tray.felt import Felt
from gui.tray.tray import DiceTray
from gui.widgets.controls import button
from gui.widgets.layout import column, row
from gui.widgets.text import Text


class CastPanel(Felt):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.title = Text(size="small", token="muted")
        self.tally = Text(size="body", token="accent", bold=True, rigid=True)
        self.tray = DiceTray(state.animator)
        self.verdict = VerdictBanner(state)
        self.consequence = ConsequenceBar(state)
        self.reveal = button(
            "Reveal", self.toggle_secret, "chip", "Show this cast to the players (V)"
        )
        heading = row(self.title, self.tally, self.reveal, margins=(4, 0, 4, 0))
        self.setLayout(
            column(
                heading,
                (self.tray, 1),
                self.verdict,
                self.consequence,
                gap=2,
                margins=(10, 7, 10, 8),
            )
        )
        state.changed.connect(self._refresh)
        self._refresh()

    def toggle_secret(self) -> None:
        """Reveal the cast on the table, or hide it."""
        if result := self._state.view.tray.result:
            self._state.try_intent(SetSecret(result.entry.ref, not result.secret))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._state.land()

    def _refresh(self) -> None:
        tray = self._state.view.tray
        result = tray.result
        self.title.setText(tray.title)
        self.tally.setText(result.tally if result else "")
        self.reveal.setVisible(bool(result and result.secret and result.is_one_cast))
        self.tray.show_scene(self._state.animator.scene(tray))
