"""Builds the menu bar from the action table, and keeps its ticks and greyed items current."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.shell.actions import SEPARATOR, Spec
from gui.state.app_state import AppState
from gui.widgets.controls import fill_on_show


class Menus(QObject):
    def __init__(self, window: QMainWindow, state: AppState, table: dict[str, list[Spec]]) -> None:
        super().__init__(window)
        self._state = state
        self.specs = [spec for specs in table.values() for spec in specs if spec.id]
        self.actions: dict[str, QAction] = {}
        self.plain_keys: dict[str, QAction] = {}
        """Keys with no modifier. A text field must keep them, so they are no Qt shortcuts."""
        self.by_title: dict[str, QMenu] = {}
        for title, specs in table.items():
            menu = self.by_title[title.replace("&", "")] = window.menuBar().addMenu(title)
            menu.aboutToShow.connect(self.refresh)
            for spec in specs:
                if spec is SEPARATOR:
                    menu.addSeparator()
                elif spec.fill:
                    self.actions[spec.id] = fill_on_show(
                        menu.addMenu(spec.text), spec.fill
                    ).menuAction()
                else:
                    (menu if spec.text else window).addAction(self._make(spec))
        for signal in (
            state.session.changed,
            state.plan.changed,
            state.animator.changed,
            state.secrecy.changed,
        ):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        for spec in self.specs:
            if spec.enabled:
                self.actions[spec.id].setEnabled(bool(spec.enabled()))
            if spec.checked:
                self.actions[spec.id].setChecked(spec.checked())
        campaign = self._state.campaign
        self.actions["undo"].setText(f"&Undo {campaign.undo_label}".strip())
        self.actions["redo"].setText(f"&Redo {campaign.redo_label}".strip())

    def _make(self, spec: Spec) -> QAction:
        action = self.actions[spec.id] = QAction(spec.text, self)
        action.setMenuRole(spec.role)
        action.setCheckable(spec.checked is not None)
        action.triggered.connect(lambda: spec.run and spec.run())
        if spec.keys and (len(spec.keys[0]) == 1 or spec.keys[0] == "Space"):
            action.setIconText(action.iconText())
            action.setText(f"{spec.text}\t{spec.keys[0]}")
            self.plain_keys |= {" " if key == "Space" else key.lower(): action for key in spec.keys}
        else:
            action.setShortcuts([QKeySequence(key) for key in spec.keys])
        return action
