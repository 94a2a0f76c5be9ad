"""Builds the menu bar from the actions, and keeps its ticks and greyed items current."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.shell.actions import ACTIONS, MENUS, SEPARATOR, Action
from gui.state.app_state import AppState
from gui.widgets.controls import fill_on_show
from gui.widgets.handler import Handler


class Menus(QObject):
    def __init__(
        self, window: QMainWindow, state: AppState, find: Callable[[str], Handler | None]
    ) -> None:
        super().__init__(window)
        self._state = state
        self._find = find
        self.actions: dict[str, QAction] = {}
        self.plain_keys: dict[str, QAction] = {}
        """Keys with no modifier. A text field must keep them, so they are no Qt shortcuts."""
        self.by_title: dict[str, QMenu] = {}
        for title, actions in MENUS.items():
            menu = self.by_title[title.replace("&", "")] = window.menuBar().addMenu(title)
            menu.aboutToShow.connect(self.refresh)
            for action in actions:
                if action is SEPARATOR:
                    menu.addSeparator()
                elif action.is_menu:
                    submenu = fill_on_show(menu.addMenu(action.text), partial(self._fill, action))
                    self.actions[action.id] = submenu.menuAction()
                else:
                    (menu if action.text else window).addAction(self._make(action))
        state.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        for action in ACTIONS:
            handler = self._handler(action)
            item = self.actions[action.id]
            item.setEnabled(bool(handler and (handler.enabled is None or handler.enabled())))
            if action.is_switch:
                item.setChecked(bool(handler and handler.checked and handler.checked()))
        campaign = self._state.campaign
        self.actions["undo"].setText(f"&Undo {campaign.undo_label}".strip())
        self.actions["redo"].setText(f"&Redo {campaign.redo_label}".strip())

    def _handler(self, action: Action) -> Handler | None:
        view = self._state.view
        is_offered = view.plan or action.works_when_hidden or (action.when_empty and view.is_empty)
        return self._find(action.id) if is_offered else None

    def _run(self, action: Action) -> None:
        if (handler := self._handler(action)) and handler.run:
            handler.run()

    def _fill(self, action: Action, menu: QMenu) -> None:
        if (handler := self._handler(action)) and handler.fill:
            handler.fill(menu)

    def _make(self, action: Action) -> QAction:
        item = self.actions[action.id] = QAction(action.text, self)
        item.setMenuRole(action.role)
        item.setCheckable(action.is_switch)
        item.triggered.connect(lambda: self._run(action))
        item.setAutoRepeat(action.repeats)
        name = item.iconText()
        item.setIconText(name)
        item.setToolTip(f"{name} ({action.key_names})" if action.keys else name)
        plain = [key for key in action.keys if len(key) == 1 or key == "Space"]
        self.plain_keys |= {" " if key == "Space" else key: item for key in plain}
        item.setShortcuts([QKeySequence(key) for key in action.keys if key not in plain])
        if plain and len(plain) == len(action.keys):
            item.setText(f"{action.text}\t{plain[0]}")
        return item
