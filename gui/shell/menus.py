"""Builds the menu bar from the actions, and keeps it to those that apply."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.shell.actions import ACTIONS, MENUS, Action, Group, Listed
from gui.state.app_state import AppState
from gui.widgets.controls import fill_on_show, list_only
from gui.widgets.handler import Handler


class Menus(QObject):
    def __init__(
        self, window: QMainWindow, state: AppState, find: Callable[[str], Handler | None]
    ) -> None:
        """`find` gives the present handler of an action, by its id."""
        super().__init__(window)
        self._state = state
        self._find = find
        self._was_enabled: dict[str, bool] = {}
        self.actions: dict[str, QAction] = {}
        self.plain_keys: dict[str, QAction] = {}
        """Keys with no modifier. A text field must keep them, so they are no Qt shortcuts."""
        self._groups: dict[str, QMenu] = {}
        self._window = window
        self._entries_of: dict[QMenu, Sequence[Action | Group]] = {}
        for title, entries in MENUS.items():
            self._build(window.menuBar().addMenu(title), entries)
        state.changed.connect(self.refresh)
        self.refresh()
        for menu in self._entries_of:
            self._list(menu)

    def refresh(self) -> None:
        for action in ACTIONS:
            handler = self._handler(action)
            is_enabled = _is_enabled(handler)
            # Few of them change at a time, and each call into Qt costs more than this test.
            if is_enabled != self._was_enabled.get(action.id):
                self._was_enabled[action.id] = is_enabled
                self.actions[action.id].setEnabled(is_enabled)
            if action.is_checkable:
                self.actions[action.id].setChecked(_is_checked(handler))
        campaign = self._state.campaign
        self.actions["undo"].setText(f"&Undo {campaign.undo_label}".strip())
        self.actions["redo"].setText(f"&Redo {campaign.redo_label}".strip())

    def _build(self, menu: QMenu, entries: Sequence[Action | Group]) -> None:
        self._entries_of[menu] = entries
        menu.aboutToShow.connect(self.refresh)
        menu.aboutToShow.connect(partial(self._list, menu))
        for entry in entries:
            if isinstance(entry, Group):
                self._groups[entry.text] = QMenu(entry.text, menu)
                self._build(self._groups[entry.text], entry.actions)
            elif entry.is_submenu:
                submenu = fill_on_show(QMenu(entry.text, menu), partial(self._fill, entry))
                self.actions[entry.id] = submenu.menuAction()
            elif not entry.is_separator:
                self.actions[entry.id] = self._make(entry)

    def _list(self, menu: QMenu) -> None:
        """Leave out what does not apply. An action that is merely made invisible loses its keys."""
        sections: list[list[QAction]] = [[]]
        for entry in self._entries_of[menu]:
            if isinstance(entry, Group):
                sections[-1].append(self._groups[entry.text].menuAction())
            elif entry.is_separator:
                sections.append([])
            elif self._is_listed(entry):
                sections[-1].append(self.actions[entry.id])
        list_only(menu, sections)

    def _is_listed(self, action: Action) -> bool:
        if action.listed is Listed.WHEN_IT_APPLIES:
            return self.actions[action.id].isEnabled()
        return action.listed is Listed.ALWAYS

    def _handler(self, action: Action) -> Handler | None:
        """An action's handler, or None if the action needs a caster and none is in sight."""
        view = self._state.view
        if view.plan or action.works_when_hidden or (action.works_when_empty and view.is_empty):
            return self._find(action.id)
        return None

    def _run(self, action: Action) -> None:
        handler = self._handler(action)
        if handler and handler.run:
            handler.run()

    def _fill(self, action: Action, menu: QMenu) -> None:
        handler = self._handler(action)
        if handler and handler.fill:
            handler.fill(menu)

    def _make(self, action: Action) -> QAction:
        item = QAction(action.text, self)
        item.setMenuRole(action.role)
        item.setCheckable(action.is_checkable)
        item.triggered.connect(lambda: self._run(action))
        item.setAutoRepeat(action.repeats)
        # Qt works this name out from the text, which may yet change. Setting it keeps it.
        name = item.iconText()
        item.setIconText(name)
        item.setToolTip(f"{name} ({action.key_names})" if action.keys else name)
        self._bind_keys(action, item)
        if item.shortcuts() and action.listed is not Listed.ALWAYS:
            self._window.addAction(item)
        return item

    def _bind_keys(self, action: Action, item: QAction) -> None:
        plain = [key for key in action.keys if len(key) == 1 or key == "Space"]
        shortcuts = [QKeySequence(key) for key in action.keys if key not in plain]
        for key in plain:
            typed = " " if key == "Space" else key
            self.plain_keys[typed] = item
        item.setShortcuts(shortcuts)
        if plain and not shortcuts:
            # A menu shows what follows a tab where it would show a shortcut.
            item.setText(f"{action.text}\t{plain[0]}")


def _is_enabled(handler: Handler | None) -> bool:
    if handler is None:
        return False
    return handler.enabled is None or bool(handler.enabled())


def _is_checked(handler: Handler | None) -> bool:
    if handler is None or handler.checked is None:
        return False
    return bool(handler.checked())
