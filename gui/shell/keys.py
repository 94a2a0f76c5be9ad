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

from engine.play.intents import GiveUpCounter, Unchoose
from gui.shell.keyboard_layouts import HeldKeys, chords, typed_text
from gui.shell.menus import Menus
from gui.shell.workspace import Workspace
from gui.shell.wound_keys import WoundKeys
from gui.state.app_state import AppState
from gui.widgets.controls import ENTER, KeyField, KeyOwner

_DELETE = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_Field = QLineEdit | QAbstractSpinBox
# A field keeps these. It would also take Ctrl+U and Ctrl+K, and a secret cast would be public.
_FOR_EDITING = [
    QKeySequence(f"Ctrl+{key}")
    for key in ("A", "C", "V", "X", "Y", "Z", "Left", "Right", "Del", "Shift+Z")
]


class KeyRouter(QObject):
    """Filters the key events of the main window, and of whichever widget has the focus.

    As with any event filter, a method that returns True has used the key up.
    """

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
        self._wound_keys = WoundKeys(state, workspace)
        self._by_shortcut: dict[QKeySequence, QAction] = {}
        for action in menus.actions.values():
            for keys in action.shortcuts():
                self._by_shortcut[keys] = action
        for widget in (window, self._page.controls.entry, self._page.finder.field, self._home()):
            widget.installEventFilter(self)
        # Keys that the display hands on arrive while this window is inactive, and so unwatched.
        self._page.home_changed.connect(lambda: self._home().installEventFilter(self))
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        assert isinstance(watched, QWidget)
        if event.type() == QEvent.Type.KeyRelease:
            self._held.note_release(event)
            return False
        shortcut = self._shortcut_of(event)
        action = self._by_shortcut[shortcut] if shortcut else None
        # Hide Secrets is the one shortcut that also works in dialogs and in other windows.
        is_for_any_window = action is self._menus.actions["hide_secrets"]
        if watched.window() is not self._window and not is_for_any_window:
            return False
        if shortcut and self._is_kept_by_field(shortcut):
            action = None
        return self._route(watched, event, action)

    def _shortcut_of(self, event: QKeyEvent) -> QKeySequence | None:
        return next((each for each in chords(event) if each in self._by_shortcut), None)

    def _is_kept_by_field(self, shortcut: QKeySequence) -> bool:
        return isinstance(self._window.focusWidget(), _Field) and shortcut in _FOR_EDITING

    def _route(self, watched: QWidget, event: QKeyEvent, action: QAction | None) -> bool:
        """Give a key to the widget that owns it, to its action, to a field, or else to the page."""
        # Before each key press, Qt asks whether the key should override its own shortcuts.
        is_asking = event.type() == QEvent.Type.ShortcutOverride
        focus = self._window.focusWidget()
        if watched is focus and _is_own_key(watched, event):
            event.accept()
            return is_asking or self._held.is_repeat(event)
        if is_asking:
            if action is None:
                return False
            # Accepted, it comes back as a key press, and Qt's own shortcuts never see it.
            event.accept()
            return True
        if action:
            self._trigger(action, event)
            return True
        if isinstance(watched, _Field):
            return self._key_in_field(watched, event)
        if isinstance(focus, _Field):
            return self._key_beside_field(watched, focus, event)
        return self._key_elsewhere(watched, event)

    def _key_beside_field(self, watched: QWidget, field: QWidget, event: QKeyEvent) -> bool:
        """Handle a key that reached another widget while a field has the focus."""
        if watched is not self._home():
            return False
        if watched.isAncestorOf(field):
            # The field has had this key, and ignored it.
            return True
        # The key was queued before the focus moved, so it belongs to the field.
        return self._hand_on(field, event)

    def _hand_on(self, field: QWidget, event: QKeyEvent) -> bool:
        """Send a key to a field, only once: one that it sends back would go to and fro for ever."""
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
        """Whether a window is ours: one with no parent, such as the Lab, or a dialog of ours."""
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
        """Escape and Enter hand the keys back. Every other key is the field's."""
        if event.key() == Qt.Key.Key_Escape:
            if isinstance(field, KeyField):
                field.take_escape()
            self._home().setFocus()
            return True
        if event.key() in ENTER:
            if not self._held.is_repeat(event):
                self._enter_in_field(field)
            return True
        return False

    def _enter_in_field(self, field: QWidget) -> None:
        is_done = field.take_enter() if isinstance(field, KeyField) else True
        if is_done:
            self._home().setFocus()

    def _key_elsewhere(self, watched: QWidget, event: QKeyEvent) -> bool:
        """Handle a key while no field has the focus."""
        if event.key() == Qt.Key.Key_Escape:
            self._escape(watched)
            return True
        if event.key() in ENTER:
            if not self._held.is_repeat(event):
                self._enter(watched)
            return True
        if watched is self._workspace.roster.list and self._key_in_roster(event):
            return True
        return self._typed_key(watched, event)

    def _key_in_roster(self, event: QKeyEvent) -> bool:
        roster = self._workspace.roster.list
        if event.key() in _DELETE:
            if roster.is_on_a_caster():
                self._trigger(self._menus.actions["delete_caster"], event)
            return True
        return roster.take_text(typed_text(event))

    def _typed_key(self, watched: QWidget, event: QKeyEvent) -> bool:
        text = typed_text(event)
        if text == " " and isinstance(watched, QAbstractButton | QComboBox):
            # The control gets the first press, and none of the repeats.
            return self._held.is_repeat(event)
        if self._wound_keys.take(text):
            return True
        if text in self._menus.plain_keys:
            self._trigger(self._menus.plain_keys[text], event)
            return True
        if text.isdecimal() or text.isalpha():
            if not self._held.is_repeat(event):
                self._start_typing(text)
            return True
        # An item view would treat other text as a search, and jump.
        return bool(text) and isinstance(watched, QAbstractItemView)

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
        """Undo one thing: the filter, another page, the typed dice, a counter or the spell."""
        plan = self._state.view.plan
        entry = self._page.controls.entry
        planning = self._workspace.planning
        if planning and planning.filter and planning.filter.text():
            planning.filter.clear()
        elif watched is not self._home() or not self._workspace.is_playing:
            self._workspace.show_page(self._page)
        elif entry.text():
            entry.clear()
        elif plan and plan.choices.countering:
            self._state.try_intent(GiveUpCounter(plan.caster.id))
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


def _is_own_key(widget: QWidget, event: QKeyEvent) -> bool:
    """Whether the widget has claimed this key, which it gets if no modifier is held."""
    is_bare = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return is_bare and isinstance(widget, KeyOwner) and event.key() in widget.own_keys
