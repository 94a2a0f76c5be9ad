"""Takes the keys back from a field after a click elsewhere, or when play moves on.

Buttons never take the focus, so a click on one would leave it in the field.
"""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSignalBlocker
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QSpinBox, QWidget

from gui.state.app_state import AppState
from gui.widgets.controls import KeyField


class FieldGuard(QObject):
    def __init__(self, window: QWidget, state: AppState, home: Callable[[], QWidget]) -> None:
        super().__init__(window)
        self._window = window
        self._home = home
        # Seeking them at each turn would slow it. One that is built later has text only while it
        # has the focus.
        fields = window.findChildren(KeyField)
        self._for_one_turn = [each for each in fields if each.is_for_one_turn]
        window.installEventFilter(self)
        state.moved_on.connect(self._drop_typing)
        state.leaving_campaign.connect(self._drop_typing)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and watched is self._window:
            # Only the native window sees a click before the widget under it takes it.
            self._window.windowHandle().installEventFilter(self)
        elif event.type() == QEvent.Type.MouseButtonPress and watched is not self._window:
            assert isinstance(event, QMouseEvent)
            self._follow_click(self._window.childAt(event.position().toPoint()))
        return False

    def _drop_typing(self) -> None:
        """What was half typed for one caster or turn must not be used for the next."""
        focus = self._window.focusWidget()
        if isinstance(focus, QSpinBox):
            with QSignalBlocker(focus):
                # This puts its text back. Losing the focus would enter a half-typed number.
                focus.setValue(focus.value())
            self._home().setFocus()
        for field in self._for_one_turn:
            field.clear()
        if isinstance(focus, KeyField) and focus.is_for_one_turn:
            focus.clear()
            self._home().setFocus()

    def _follow_click(self, clicked: QWidget | None) -> None:
        for field in self._window.findChildren(KeyField):
            if _is_outside(clicked, field):
                field.leave()
        focus = self._window.focusWidget()
        if isinstance(focus, QLineEdit | QAbstractSpinBox) and _is_outside(clicked, focus):
            self._home().setFocus()


def _is_outside(clicked: QWidget | None, field: QWidget) -> bool:
    """Whether a click was outside a field, or outside its `company` if it has one."""
    if clicked is None:
        return True
    if isinstance(field, KeyField) and field.company:
        return not field.company.isAncestorOf(clicked)
    return not field.isAncestorOf(clicked)
