"""The strip above the panels: casters, the rules in force, the round, and a few actions."""

from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QWidget

from gui.roster.caster_tabs import CasterTabs
from gui.roster.rules_menu import fill_rules_menu
from gui.shell.menus import Menus
from gui.shell.play_page import PlayPage
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, button, fill_on_show, menu_button
from gui.widgets.layout import STRETCH, row
from gui.widgets.text import Text, no_mnemonic

_ICONS = {
    "undo": "undo",
    "redo": "redo",
    "hide_secrets": "hidden",
    "lab": "flask",
    "display": "screen",
    "sheets": "printer",
    "help": "help",
}


class TopBar(QWidget):
    def __init__(self, state: AppState, menus: Menus, page: PlayPage) -> None:
        super().__init__()
        self._state, self._page = state, page
        actions = menus.actions
        self.tabs = CasterTabs(state)
        rules_menu = fill_on_show(QMenu(self), partial(fill_rules_menu, state=state))
        self.rules = menu_button("", rules_menu, "quiet", "This caster's rules")
        self.round = Text(bold=True, rigid=True)
        next_round = button("Next ›", actions["next_round"].trigger, "link", "Next round (N)")
        next_round.setAccessibleName("Next round")
        rounds = QFrame()
        rounds.setProperty("role", "stepper")
        rounds.setLayout(row(self.round, next_round, gap=6, margins=(12, 2, 3, 2)))
        add = IconButton.for_action("plus", actions["add_caster"])
        icons = (IconButton.for_action(icon, actions[name]) for name, icon in _ICONS.items())
        self.setLayout(row(self.tabs, add, STRETCH, self.rules, rounds, *icons, gap=3))
        self.tabs.menu_wanted.connect(lambda where: menus.by_title["Caster"].popup(where))
        state.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        view = self._state.view
        self.rules.setText(no_mnemonic(self._page.system.rules_summary()) if view.plan else "")
        self.rules.setVisible(view.plan is not None)
        self.round.setText(f"Round {view.settings.round}")
