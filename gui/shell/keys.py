"""Routes the single-key commands, wherever in the main window the focus is."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QWidget,
)

from gui.shell.actions import HIDE_KEY
from gui.shell.play_page import PlayPage

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_Modifier = Qt.KeyboardModifier


class KeyRouter(QObject):
    def __init__(self, window: QWidget, page: PlayPage, plain_keys: Mapping[str, QAction]) -> None:
        super().__init__(window)
        self._window, self._page, self._keys = window, page, plain_keys
        self._home, self._controls = page.home, page.controls
        for widget in (window, page.controls.entry, page.home()):
            widget.installEventFilter(self)
        # Keys that the display hands on arrive while this window is inactive, and so unwatched.
        page.home_changed.connect(lambda: page.home().installEventFilter(self))
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    @property
    def _on_enter(self) -> dict[QWidget, Callable[[], bool]]:
        """What Enter does in a field. True hands the focus back.

        A field that comes and goes has a `take_enter` method instead.
        """
        return {self._controls.entry: self._controls.cast_typed, **self._page.system.on_enter}

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if isinstance(watched, QLineEdit | QAbstractSpinBox):
            return self._key_in_field(watched, event)
        focus = self._window.focusWidget()
        if isinstance(focus, QLineEdit | QAbstractSpinBox):
            # Keys queued before the focus moved belong to the field. Keys that it ignored don't.
            return watched is self._home() and QApplication.sendEvent(focus, event)
        return self._key_elsewhere(watched, event)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new is None:
            QTimer.singleShot(0, self, self._recover_focus)
        elif new.window() is self._window:
            new.installEventFilter(self)

    def _recover_focus(self) -> None:
        if self._window.focusWidget() is None:
            self._home().setFocus()

    def _key_in_field(self, field: QLineEdit | QAbstractSpinBox, event: QKeyEvent) -> bool:
        if field is self._controls.entry and event.text().upper() == HIDE_KEY:
            # Hiding secrets cannot wait for the dice to be typed.
            self._keys[HIDE_KEY.lower()].trigger()
            return True
        if event.key() == Qt.Key.Key_Escape:
            if isinstance(field, QLineEdit):
                field.clear()
        elif event.key() not in _ENTER:
            return False
        elif not self._on_enter.get(field, getattr(field, "take_enter", lambda: True))():
            return True
        self._home().setFocus()
        return True

    def _key_elsewhere(self, watched: QObject, event: QKeyEvent) -> bool:
        text = event.text().lower()
        held = event.modifiers() & (
            _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier
        )
        # AltGr, which many layouts need for brackets, arrives as Ctrl+Alt; on macOS it is Option.
        types_symbol = held & _Modifier.AltModifier and text in ("[", "]")
        if held and not types_symbol:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self._controls.entry.clear()
            self._home().setFocus()
        elif event.key() in _ENTER:
            return self._enter(watched)
        elif text == " " and isinstance(watched, QAbstractButton | QComboBox):
            return False
        elif text.isdecimal():
            if self._controls.isVisible() and not self._page.system.take_digit(int(text)):
                self._controls.start_typing(text)
        elif text in self._keys:
            if not (text == " " and event.isAutoRepeat()):
                self._keys[text].trigger()
        else:
            # An item view would treat a letter as a search, and jump.
            return text.isprintable() and bool(text) and isinstance(watched, QAbstractItemView)
        return True

    def _enter(self, watched: QObject) -> bool:
        if isinstance(watched, QAbstractButton):
            watched.click()
        elif isinstance(watched, QWidget) and watched in self._on_enter:
            if self._on_enter[watched]():
                self._home().setFocus()
        elif self._controls.entry.text():
            self._controls.cast_typed()
        else:
            return False
        return True
