"""The strip above the panels: casters, the rules in force, and a few actions."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from gui.campaign.caster_tabs import CasterTabs
from gui.campaign.rules_menu import fill_rules_menu
from gui.state.desk import Desk
from gui.widgets.controls import IconButton, fill_on_show, menu_button
from gui.widgets.layout import STRETCH, row
from gui.widgets.text import no_mnemonic, shortened

_ICONS = {"undo": "undo", "redo": "redo", "lab": "flask", "help": "help"}


class TopBar(QWidget):
    def __init__(self, desk: Desk, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._desk = desk
        self.tabs = CasterTabs(desk)
        self.rules = menu_button(
            "",
            fill_on_show(QMenu(self), partial(fill_rules_menu, desk=desk)),
            "quiet",
            "This caster's rules",
        )
        icons = (IconButton.for_action(icon, actions[name]) for name, icon in _ICONS.items())
        self.setLayout(row(self.tabs, STRETCH, self.rules, *icons, gap=3))
        desk.plan.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        rules = self._desk.plan.rules
        self.rules.setText(no_mnemonic(f"{shortened(rules.name, 22)} · {rules.summary()}"))
