"""The field in which a spell's name or need is edited, in place in the table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableView

from engine.campaign.faults import FileError
from engine.errors import BonecastError
from engine.schema import MAX_NAME
from gui.state.app_state import AppState
from gui.widgets.controls import KeyField, set_flag


class SpellCellEditor(KeyField):
    """A field that lies over one cell. A click elsewhere keeps what was typed, as Enter does."""

    def __init__(self, table: QTableView, state: AppState) -> None:
        super().__init__(table.viewport(), maxLength=MAX_NAME)
        self._table = table
        self._state = state
        self.store: Callable[[str], object] = lambda text: None
        """Stores the text, or raises what is wrong with it. The table sets this for each edit."""
        self._refusal = ""
        self.setAccessibleName("New value")
        self.hide()
        state.edit_savers.append(self._save)
        state.moved_on.connect(self._close)
        state.leaving_campaign.connect(self._close)

    def take_enter(self) -> bool:
        is_stored = self._state.attempt(partial(self.store, self.text()))
        set_flag(self, "wrong", not is_stored)
        self.setHidden(is_stored)
        return is_stored

    def take_escape(self) -> None:
        self.hide()

    def leave(self) -> None:
        if self.isVisible():
            self.take_enter()
            self.hide()

    def event(self, event: QEvent) -> bool:
        if not _is_tab_press(event):
            return super().event(event)
        if self.take_enter():
            self._table.setFocus()
        return True

    def _save(self) -> None:
        """Store the text, and drop a bad value. A FileError is raised, so that play waits."""
        if self.isHidden():
            return
        # Storing may hide it, and Qt would then hand the keys to whatever comes next.
        had_keys = self.hasFocus()
        try:
            self.store(self.text())
        except FileError:
            raise
        except BonecastError as error:
            self._refusal = f"That edit was not saved. {error}"
        self.hide()
        if had_keys:
            self._table.setFocus()

    def _close(self) -> None:
        if self.hasFocus():
            self._table.setFocus()
        self.hide()
        if self._refusal:
            # Not said sooner, since the change of turn clears the window's message.
            self._state.refused.emit(self._refusal)
            self._refusal = ""


def _is_tab_press(event: QEvent) -> bool:
    return (
        isinstance(event, QKeyEvent)
        and event.type() == QEvent.Type.KeyPress
        and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
    )
