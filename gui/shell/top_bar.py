"""The strip above the pages: their buttons, what just happened, the rules and the round."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame, QWidget

from engine.play.game import Event
from engine.wording import counted
from gui.shell.menus import Menus
from gui.shell.side_windows import SideWindows
from gui.shell.workspace import Workspace
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, button
from gui.widgets.files import TRAIL, show_in_folder
from gui.widgets.key_names import key_name
from gui.widgets.layout import row
from gui.widgets.text import Text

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
        self._state = state
        self._workspace = workspace
        self._side = side
        actions = menus.actions
        self._make_page_buttons()
        self.undo = button("Undo", actions["undo"].trigger, "link")
        self.notice = Text(token="muted")
        self.show_file = button("Show", lambda: show_in_folder(self._saved), "link")
        self._saved = Path()
        self.rules = Text(token="muted", rigid=True)
        self.display = button(
            "", actions["freeze"].trigger, "chip", "Freeze the player display, or let it go on (F9)"
        )
        self.phones = button(
            "", partial(side.phones.show, turn_on=True), "chip", "The players' links"
        )
        for each in (self.play, self.plan, self.journal, self.display):
            each.setCheckable(True)
        self.round = Text(bold=True, rigid=True)
        self.next = button("", actions["next_turn"].trigger, "link", actions["next_turn"].toolTip())
        start = actions["start_fight"]
        self.fight = button("Start a fight…", start.trigger, "link", start.toolTip())
        self._is_counter_in_use = False
        self._last_round = state.view.settings.round
        self.next.pressed.connect(self._keep_counter)
        self.rounds = QFrame()
        self.rounds.setProperty("role", "stepper")
        self.rounds.setLayout(row(self.round, self.next, gap=6, margins=(12, 0, 3, 0)))
        icons = (IconButton.for_action(icon, actions[name]) for name, icon in _ICONS.items())
        said = row(self.undo, self.show_file, (self.notice, 1), gap=2, margins=(8, 0, 0, 0))
        self.setLayout(
            row(
                self.play,
                self.plan,
                self.journal,
                (said, 1),
                self.rules,
                self.display,
                self.phones,
                self.fight,
                self.rounds,
                *icons,
                gap=4,
            )
        )
        self.fight.setVisible(start.isEnabled())
        start.enabledChanged.connect(self.fight.setVisible)
        self._follow_signals()
        self._name_campaign()
        self._refresh()

    def leaveEvent(self, event: QEvent) -> None:
        self._is_counter_in_use = False
        self._refresh()

    def _keep_counter(self) -> None:
        """Hidden under the pointer, it would leave another button there for the next click."""
        self._is_counter_in_use = True

    def _follow_signals(self) -> None:
        state = self._state
        for signal in (state.changed, self._workspace.page_changed, self._side.changed):
            signal.connect(self._refresh)
        state.records_changed.connect(self._name_campaign)
        state.records_changed.connect(self._tell_of_unseen_round)
        state.rescued.connect(self._name_campaign)
        TRAIL.saved.connect(self._say_saved)
        state.undoable_done.connect(self._say_with_undo)
        state.refused.connect(partial(self._say_if_unseen, token="error"))
        state.remarked.connect(partial(self._say_if_unseen, token="accent"))

    def _make_page_buttons(self) -> None:
        workspace = self._workspace
        self.play = button("Play", partial(workspace.show_page, workspace.play), "page")
        self.plan = button(
            "Plan",
            partial(workspace.show_page, workspace.plan),
            "page",
            f"Compare spells, casters and ranks ({key_name('Ctrl+B')})",
        )
        self.journal = button(
            "Journal",
            # Not a partial, which would build the Journal at the start.
            lambda: workspace.show_page(workspace.journal),
            "page",
            f"The whole log ({key_name('Ctrl+J')})",
        )

    def _name_campaign(self) -> None:
        self._show(self._state.campaign.name, "muted")

    def _tell_of_unseen_round(self, event: Event) -> None:
        """With no counter in sight, the key for the next round would seem to do nothing."""
        view = self._state.view
        is_next = view.settings.round == self._last_round + 1 and not event.reloaded
        self._last_round = view.settings.round
        if is_next and not (view.counts_rounds or self.rounds.isVisible()):
            self._say_with_undo(f"Round {view.settings.round}. Nothing is being timed.")

    def _say_with_undo(self, text: str) -> None:
        self._show(text, "text", self.undo)

    def _say_saved(self, path: Path) -> None:
        self._saved = path
        self._show(f"Saved {path.name}.", "text", self.show_file)

    def _say_if_unseen(self, text: str, token: str) -> None:
        """Show a message, unless the line under the dice, which also shows it, is in sight."""
        if not self._workspace.play.controls.isVisible():
            self._show(text, token)

    def _show(self, text: str, token: str, link: QWidget | None = None) -> None:
        self.notice.show_text(text, token)
        for each in (self.undo, self.show_file):
            each.setVisible(each is link)

    def _refresh(self) -> None:
        view = self._state.view
        workspace = self._workspace
        self.play.setChecked(workspace.is_playing)
        self.plan.setChecked(workspace.page is workspace.plan)
        self.journal.setChecked(workspace.is_reading)
        self.rules.setText(workspace.play.system.rules_summary() if view.plan else "")
        self.display.setVisible(self._side.display is not None)
        self.display.setChecked(self._side.is_frozen)
        self.display.setText("Display frozen" if self._side.is_frozen else "● Display on")
        self.phones.setVisible(self._side.phones.was_used)
        self._show_phones(len(view.requests))
        self.rounds.setVisible(view.counts_rounds or self._is_counter_in_use)
        self.round.setText(f"Round {view.settings.round}")
        self.next.setText("Next turn ›" if view.settings.fight else "Next ›")
        self.next.setAccessibleName("Next turn" if view.settings.fight else "Next round")

    def _show_phones(self, waiting: int) -> None:
        phones = self._side.phones
        self.phones.setText(phones.trouble or _describe_phones(phones.connected, waiting))
        if bool(phones.trouble) != bool(self.phones.property("warns")):
            self.phones.setProperty("warns", bool(phones.trouble))
            self.phones.style().polish(self.phones)


def _describe_phones(connected: int | None, waiting: int) -> str:
    if connected is None:
        return "Turn phones on"
    phones = counted(connected, "phone")
    return f"● {phones} · {waiting} waiting" if waiting else f"● {phones}"
