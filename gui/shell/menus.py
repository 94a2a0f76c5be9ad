"""Builds the menu bar from the actions, and keeps it to those that apply."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from gui.shell.actions import ACTIONS, MENUS, Action, Group, Listed
from gui.state.app_state import AppState
from gui.widgets.controls import fill_on_show, list_only
from gui.widgets.handler import Handler


class Menus(QObject):
    def __init__(
        self, window: QMainWindow, state: AppState, find: Callable[[], Mapping[str, Handler]]
    ) -> None:
        """`find` gives the present handlers, by the ids of their actions."""
        super().__init__(window)
        self._state = state
        self._find = find
        self._was_enabled: dict[str, bool] = {}
        self.actions: dict[str, QAction] = {}
        self.plain_keys: dict[str, QAction] = {}
        """Keys with no modifier. A text field must keep them, so they are no Qt shortcuts."""
        self._groups: dict[str, QMenu] = {}
        # Each change to an action is sent to its widget, and the window has many event filters.
        self._key_holder = QWidget(window)
        self._key_holder.resize(0, 0)
        self._entries_of: dict[QMenu, Sequence[Action | Group]] = {}
        for title, entries in MENUS.items():
            self._build(window.menuBar().addMenu(title), entries)
        state.changed.connect(self.refresh)
        self.refresh()
        for menu in self._entries_of:
            self._list(menu)

    def refresh(self) -> None:
        handlers = self._handlers()
        for action in ACTIONS:
            handler = handlers.get(action.id)
            is_enabled = handler is not None and (not handler.enabled or bool(handler.enabled()))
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

    def _handlers(self) -> Mapping[str, Handler]:
        """The present handlers, without those that need a caster if none is in sight."""
        view = self._state.view
        handlers = self._find()
        if view.plan:
            return handlers
        working = (
            action.id
            for action in ACTIONS
            if action.works_when_hidden or (action.works_when_empty and view.is_empty)
        )
        return {each: handlers[each] for each in working if each in handlers}

    def _run(self, action: Action) -> None:
        handler = self._handlers().get(action.id)
        if handler and handler.run:
            handler.run()

    def _fill(self, action: Action, menu: QMenu) -> None:
        handler = self._handlers().get(action.id)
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
            self._key_holder.addAction(item)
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


def _is_checked(handler: Handler | None) -> bool:
    if handler is None or handler.checked is None:
        return False
    return bool(handler.checked())
