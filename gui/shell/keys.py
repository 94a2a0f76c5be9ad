"""Routes keys, wherever the focus is. Outside a field, what a key types decides what it does."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QWidget,
)

from engine.play.intents import Unchoose
from gui.shell.keyboard_layouts import HeldKeys, chords, typed_text
from gui.shell.menus import Menus
from gui.shell.workspace import Workspace
from gui.state.app_state import AppState
from gui.widgets.controls import ENTER, KeyField, KeyOwner

_KEY_EVENTS = (QEvent.Type.KeyPress, QEvent.Type.KeyRelease, QEvent.Type.ShortcutOverride)
_Field = QLineEdit | QAbstractSpinBox
# A field keeps these. It would also take Ctrl+U and Ctrl+K, and a secret cast would be public.
_FOR_EDITING = [
    QKeySequence(f"Ctrl+{key}")
    for key in ("A", "C", "V", "X", "Y", "Z", "Left", "Right", "Del", "Shift+Z")
]


class KeyRouter(QObject):
    def __init__(
        self, window: QWidget, state: AppState, workspace: Workspace, menus: Menus
    ) -> None:
        super().__init__(window)
        self._window = window
        self._state = state
        self._workspace = workspace
        self._menus = menus
        self._held = HeldKeys()
        self._is_handing_on = False
        self._page = workspace.play
        self._home = workspace.home
        self._chords = {
            keys: action for action in menus.actions.values() for keys in action.shortcuts()
        }
        for widget in (window, self._page.controls.entry, self._page.finder.field, self._home()):
            widget.installEventFilter(self)
        # Keys that the display hands on arrive while this window is inactive, and so unwatched.
        self._page.home_changed.connect(lambda: self._home().installEventFilter(self))
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in _KEY_EVENTS:
            return False
        assert isinstance(event, QKeyEvent)
        assert isinstance(watched, QWidget)
        if kind == QEvent.Type.KeyRelease:
            self._held.note_release(event)
            return False
        keys = next((each for each in chords(event) if each in self._chords), None)
        action = self._chords[keys] if keys else None
        if (
            watched.window() is not self._window
            and action is not self._menus.actions["hide_secrets"]
        ):
            return False
        if isinstance(self._window.focusWidget(), _Field) and keys and keys in _FOR_EDITING:
            action = None
        if watched is self._window.focusWidget() and _is_its_own(watched, event):
            event.accept()
            return kind == QEvent.Type.ShortcutOverride or self._held.is_repeat(event)
        if kind == QEvent.Type.ShortcutOverride:
            # Accepted, it comes back as a key press, and Qt's own shortcuts never see it.
            event.setAccepted(action is not None or event.isAccepted())
            return action is not None
        if action:
            self._trigger(action, event)
            return True
        if isinstance(watched, _Field):
            return self._key_in_field(watched, event)
        focus = self._window.focusWidget()
        if isinstance(focus, _Field):
            # Keys queued before the focus moved belong to the field. Keys that it ignored don't.
            is_home = watched is self._home()
            return is_home and (watched.isAncestorOf(focus) or self._hand_on(focus, event))
        return self._key_elsewhere(watched, event)

    def _hand_on(self, field: QWidget, event: QKeyEvent) -> bool:
        """Only once: a key that the field sends back would go to and fro without end."""
        if self._is_handing_on:
            return False
        self._is_handing_on = True
        try:
            return QApplication.sendEvent(field, event)
        finally:
            self._is_handing_on = False

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new is None:
            QTimer.singleShot(0, self, self._recover_focus)
        elif new.window() is self._window or self._owns(new.window()):
            new.installEventFilter(self)

    def _owns(self, top: QWidget) -> bool:
        """A dialog of this window, or a window with no parent, such as the Lab."""
        parent = top.parentWidget()
        if parent is None:
            return top is self._window or not isinstance(top, type(self._window))
        return self._owns(parent.window())

    def _recover_focus(self) -> None:
        if self._window.focusWidget() is None:
            self._home().setFocus()

    def _trigger(self, action: QAction, event: QKeyEvent) -> None:
        if action.autoRepeat() or not self._held.is_repeat(event):
            action.trigger()

    def _key_in_field(self, field: QWidget, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            if isinstance(field, KeyField):
                field.take_escape()
        elif event.key() not in ENTER:
            return False
        elif self._held.is_repeat(event) or (
            isinstance(field, KeyField) and not field.take_enter()
        ):
            return True
        self._home().setFocus()
        return True

    def _key_elsewhere(self, watched: QWidget, event: QKeyEvent) -> bool:
        text = typed_text(event)
        roster = self._workspace.roster.list
        if event.key() == Qt.Key.Key_Escape:
            self._escape(watched)
        elif event.key() in ENTER:
            if not self._held.is_repeat(event):
                self._enter(watched)
        elif watched is roster and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            if roster.is_on_a_caster():
                self._trigger(self._menus.actions["delete_caster"], event)
        elif watched is roster and roster.take_text(text):
            pass
        elif text == " " and isinstance(watched, QAbstractButton | QComboBox):
            return self._held.is_repeat(event)
        elif text in self._menus.plain_keys:
            self._trigger(self._menus.plain_keys[text], event)
        elif text.isdecimal() or text.isalpha():
            if not self._held.is_repeat(event):
                self._start_typing(text)
        else:
            # An item view would treat it as a search, and jump.
            return bool(text) and isinstance(watched, QAbstractItemView)
        return True

    def _start_typing(self, text: str) -> None:
        if self._state.view.plan is None:
            return
        if text.isalpha():
            self._workspace.start_finding(text)
            return
        self._workspace.show_page(self._page)
        if not self._page.system.take_digit(int(text)):
            self._page.controls.start_typing(text)

    def _escape(self, watched: QWidget) -> None:
        """One thing at a time: back to the grid, then the typed dice, then the chosen spell."""
        plan = self._state.view.plan
        entry = self._page.controls.entry
        planning = self._workspace.planning
        if planning and planning.filter and planning.filter.text():
            planning.filter.clear()
        elif watched is not self._home() or not self._workspace.is_playing:
            self._workspace.show_page(self._page)
        elif entry.text():
            entry.clear()
        elif plan:
            self._state.try_intent(Unchoose(plan.caster.id))
        self._home().setFocus()

    def _enter(self, watched: QWidget) -> None:
        if isinstance(watched, QAbstractButton):
            watched.click()
        elif watched is self._workspace.roster.list:
            if self._workspace.roster.list.take_enter():
                self._home().setFocus()
        elif not self._workspace.is_playing:
            self._workspace.show_page(self._page)
        elif self._page.controls.entry.text():
            self._page.controls.cast_typed()
        else:
            self._page.cast_panel.verdict.press_main_button()


def _is_its_own(widget: QWidget, event: QKeyEvent) -> bool:
    is_bare = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return is_bare and isinstance(widget, KeyOwner) and event.key() in widget.own_keys
