"""Asks for the initiative of whoever joins a fight that keeps such numbers."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from engine.play.turns import Slot, scene
from gui.state.app_state import AppState

_MILLISECONDS_BETWEEN_TRIES = 200


class Latecomers(QObject):
    def __init__(self, window: QWidget, state: AppState) -> None:
        super().__init__(window)
        self._window = window
        self._state = state
        self._asked: set[str] = set()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._ask)
        self._note_as_asked()
        state.view_replaced.connect(self._note_as_asked)
        state.records_changed.connect(self._follow_records)

    def _unplaced(self) -> list[Slot]:
        """Those who have no place in the order yet."""
        fight = self._state.campaign.settings.fight
        if fight is None or not fight.initiatives:
            return []
        present = scene(self._state.view.casters, fight)
        return [slot for slot in present if slot.key not in fight.order]

    def _note_as_asked(self) -> None:
        self._asked = {slot.key for slot in self._unplaced()}

    def _follow_records(self) -> None:
        keys = {slot.key for slot in self._unplaced()}
        self._asked &= keys
        if keys - self._asked:
            self._timer.start(0)

    def _ask(self) -> None:
        if QApplication.activeModalWidget():
            # Such as the dialog that is adding them.
            self._timer.start(_MILLISECONDS_BETWEEN_TRIES)
            return
        latecomers = [slot for slot in self._unplaced() if slot.key not in self._asked]
        self._note_as_asked()
        if latecomers:
            from gui.roster.order_dialogs import LatecomersDialog  # A start does not wait for it.

            LatecomersDialog(self._window, self._state, latecomers).open()
