"""The strip above the pages: their buttons, what just happened, the rules and the round."""

from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QWidget

from gui.roster.game_chooser import fill_rules_menu
from gui.shell.menus import Menus
from gui.shell.side_windows import SideWindows
from gui.shell.workspace import Workspace
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, button, fill_on_show, menu_button
from gui.widgets.layout import row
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
    def __init__(
        self, state: AppState, menus: Menus, workspace: Workspace, side: SideWindows
    ) -> None:
        super().__init__()
        self._state, self._workspace, self._side = state, workspace, side
        actions = menus.actions
        self.play = button("Play", partial(workspace.show_page, workspace.play), "page")
        self.journal = button(
            "Journal",
            partial(workspace.show_page, workspace.journal),
            "page",
            "The whole log (Ctrl+J)",
        )
        self.undo = button("Undo", actions["undo"].trigger, "link")
        self.notice = Text(token="muted")
        rules_menu = fill_on_show(QMenu(self), partial(fill_rules_menu, state=state))
        self.rules = menu_button("", rules_menu, "quiet", "This caster's rules")
        self.display = button(
            "", actions["freeze"].trigger, "chip", "Freeze the player display, or let it go on (F9)"
        )
        for each in (self.play, self.journal, self.display):
            each.setCheckable(True)
        self.round = Text(bold=True, rigid=True)
        self.next = button("", actions["next_turn"].trigger, "link", actions["next_turn"].toolTip())
        rounds = QFrame()
        rounds.setProperty("role", "stepper")
        rounds.setLayout(row(self.round, self.next, gap=6, margins=(12, 2, 3, 2)))
        icons = (IconButton.for_action(icon, actions[name]) for name, icon in _ICONS.items())
        said = row(self.undo, (self.notice, 1), gap=2, margins=(8, 0, 0, 0))
        self.setLayout(
            row(self.play, self.journal, (said, 1), self.rules, self.display, rounds, *icons, gap=4)
        )
        for signal in (state.changed, workspace.page_changed, side.changed):
            signal.connect(self._refresh)
        state.records_changed.connect(self._name_campaign)
        state.rescued.connect(self._name_campaign)
        state.did.connect(self._say)
        state.refused.connect(self._say_if_unseen)
        self._name_campaign()
        self._refresh()

    def _name_campaign(self) -> None:
        self.notice.show_text(self._state.campaign.name, "muted")
        self.undo.hide()

    def _say(self, text: str) -> None:
        self.notice.show_text(text, "text")
        self.undo.show()

    def _say_if_unseen(self, why: str) -> None:
        """The line under the dice says why, while it is in sight."""
        if not self._workspace.play.controls.isVisible():
            self.notice.show_text(why, "error")
            self.undo.hide()

    def _refresh(self) -> None:
        view, workspace = self._state.view, self._workspace
        self.play.setChecked(workspace.is_playing)
        self.journal.setChecked(not workspace.is_playing)
        self.rules.setText(no_mnemonic(workspace.play.system.rules_summary()) if view.plan else "")
        self.rules.setVisible(view.plan is not None)
        self.display.setVisible(self._side.display is not None)
        self.display.setChecked(self._side.is_frozen)
        self.display.setText("Display frozen" if self._side.is_frozen else "● Display on")
        self.round.setText(f"Round {view.settings.round}")
        self.next.setText("Next turn ›" if view.settings.fight else "Next ›")
        self.next.setAccessibleName("Next turn" if view.settings.fight else "Next round")
