"""The dice on their felt, with the verdict under them."""

from collections.abc import Iterable

from PySide6.QtGui import QAction, QMouseEvent

from engine.play.intents import SetSecret
from gui.cast.throwing_tray import ThrowingTray
from gui.cast.verdict import VerdictBanner
from gui.state.app_state import AppState
from gui.tray.felt import Felt
from gui.widgets.controls import IconButton, button
from gui.widgets.layout import column, row
from gui.widgets.text import Text


class CastPanel(Felt):
    def __init__(self, state: AppState) -> None:
        super().__init__(ThrowingTray(state))
        self._state = state
        self.title = Text(size="small", token="muted")
        self.tally = Text(size="body", token="accent", bold=True, rigid=True)
        self.verdict = VerdictBanner(state)
        self.reveal = button("Reveal", self.toggle_secret, "chip", "Show this cast to the players")
        self.practice = Text(
            "PRACTICE · NOTHING IS LOGGED", "small", "miscast", bold=True, rigid=True
        )
        self._heading = row(
            self.practice, self.title, self.tally, self.reveal, gap=5, margins=(4, 0, 2, 0)
        )
        self.setLayout(
            column(
                self._heading,
                (self.tray, 1),
                self.verdict,
                gap=2,
                margins=(8, 3, 8, 5),
            )
        )
        state.changed.connect(self._refresh)
        self._refresh()

    def offer(self, actions: Iterable[tuple[str, QAction]]) -> None:
        """Add a button for each action on the cast on the table. It shows only while enabled."""
        for icon, action in actions:
            tool = IconButton.for_action(icon, action, small=True)
            # It keeps its room, or the tray would shrink as each verdict comes.
            policy = tool.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            tool.setSizePolicy(policy)
            self._heading.addWidget(tool)
            tool.setVisible(action.isEnabled())
            action.enabledChanged.connect(tool.setVisible)

    def toggle_secret(self) -> None:
        """Reveal the cast on the table, or make it secret."""
        if result := self._state.view.tray.result:
            self._state.try_intent(SetSecret(result.entry.ref, not result.secret))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._state.land()

    def _refresh(self) -> None:
        tray = self._state.view.tray
        result = tray.result
        plan = self._state.view.plan
        is_practising = bool(plan and plan.choices.practice and not tray.is_logged)
        self.practice.setVisible(is_practising)
        self.set_edge("miscast" if is_practising else "line")
        self.title.setText(tray.title)
        self.tally.setText(result.tally if result else "")
        self.reveal.setVisible(bool(result and result.secret and result.is_one_cast))
        self.tray.show_scene(self._state.animator.scene(tray))
