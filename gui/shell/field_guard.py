"""No field keeps the keys after a click elsewhere. Buttons never take the focus, so this does."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QWidget

from gui.widgets.controls import KeyField


class FieldGuard(QObject):
    def __init__(self, window: QWidget, home: Callable[[], QWidget]) -> None:
        super().__init__(window)
        self._window, self._home = window, home
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and watched is self._window:
            # Only the native window sees a click before the widget under it takes it.
            self._window.windowHandle().installEventFilter(self)
        elif event.type() == QEvent.Type.MouseButtonPress and watched is not self._window:
            assert isinstance(event, QMouseEvent)
            self._follow_click(self._window.childAt(event.position().toPoint()))
        return False

    def _follow_click(self, clicked: QWidget | None) -> None:
        def is_elsewhere(field: QWidget) -> bool:
            own = (field.company if isinstance(field, KeyField) else None) or field
            return clicked is None or not own.isAncestorOf(clicked)

        for field in filter(is_elsewhere, self._window.findChildren(KeyField)):
            assert isinstance(field, KeyField)
            field.leave()
        focus = self._window.focusWidget()
        if isinstance(focus, QLineEdit | QAbstractSpinBox) and is_elsewhere(focus):
            self._home().setFocus()
