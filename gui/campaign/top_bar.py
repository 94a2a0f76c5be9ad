"""The strip above the panels: casters, the rules in force, and a few actions."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from gui.campaign.caster_tabs import CasterTabs
from gui.state.desk import Desk
from gui.widgets.controls import IconButton, button
from gui.widgets.layout import STRETCH, row
from gui.widgets.text import no_mnemonic

_ICONS = {"undo": "undo", "redo": "redo", "help": "help"}


class TopBar(QWidget):
    def __init__(self, desk: Desk, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._desk = desk
        self.tabs = CasterTabs(desk)
        self.rules = button("", actions["help"].trigger, "quiet", "The rules in force")
        icons = (IconButton.for_action(icon, actions[name]) for name, icon in _ICONS.items())
        self.setLayout(row(self.tabs, STRETCH, self.rules, *icons, gap=3))
        desk.plan.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        rules = self._desk.plan.rules
        self.rules.setText(no_mnemonic(f"{rules.name} · {rules.summary()}"))
