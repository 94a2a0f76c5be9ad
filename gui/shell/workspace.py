"""The pages, with the roster at the left of each."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from gui.journal.latest import Latest
from gui.journal.views import JournalView
from gui.plan.page import PlanPage
from gui.plan.planning import Planning
from gui.roster.panel import RosterPanel
from gui.shell.menus import Menus
from gui.shell.play_page import PlayPage
from gui.state.app_state import AppState
from gui.widgets.access import order_tabs
from gui.widgets.flexible_column import FlexibleColumn
from gui.widgets.handler import Handler
from gui.widgets.layout import column, row, stack

if TYPE_CHECKING:
    from gui.journal.log_panel import LogPanel

# The actions that each panel offers, by id. The values of the dicts are icons.
_ON_A_CAST = {
    "pin": "pin",
    "repeat": "repeat",
    "correct": "edit",
    "copy": "copy",
    "delete_entry": "bin",
}
_ON_EVENINGS = ("new_evening", "name_evening", "export_recap")
_ON_SPELLS = {"add_spell": "plus", "edit_spell": "edit"}
_ROSTER_MENU = (
    ("start_fight", "prepare", "new_order", "delay", "step_back", "end_fight"),
    ("edit_caster", "condition", "give_help", "hide", "advance", "duplicate_caster"),
    ("rest", "rest_all"),
    ("move_up", "move_down"),
    ("to_scene", "to_elsewhere", "to_party", "to_gm"),
    ("retire", "delete_caster"),
)


class Workspace(QWidget):
    page_changed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._actions: dict[str, QAction] = {}
        self._journal: LogPanel | None = None
        self.play = PlayPage(state)
        self.latest = Latest(state)
        self.roster = RosterPanel(state, self.latest)
        self.play.finder.marked_ids = self.roster.list.marked_ids
        self.plan = PlanPage(state)
        self._pages = stack(self.play, self.plan)
        self.plan.taken.connect(self._show_play)
        self.setLayout(
            row((FlexibleColumn(column(self.roster), 215), 19), (self._pages, 81), gap=9)
        )
        self.roster.list.keys_returned.connect(lambda: self.home().setFocus())
        # Dice are never thrown out of sight.
        state.thrown.connect(self._show_play)

    def offer(self, menus: Menus) -> None:
        """Give each panel the buttons for its actions."""
        actions = menus.actions
        self._actions = actions
        self.plan.window_actions = actions
        on_a_cast = [(icon, actions[name]) for name, icon in _ON_A_CAST.items()]
        self.play.caster_wanted.connect(actions["add_caster"].trigger)
        self.play.cast_panel.offer(on_a_cast[:3])
        self.play.cast_panel.verdict.offer(actions["counter"], actions["delay"])
        self.latest.list.addActions([action for _, action in on_a_cast])
        self.play.finder.offer((icon, actions[name]) for name, icon in _ON_SPELLS.items())
        groups = [[actions[name] for name in group] for group in _ROSTER_MENU]
        self.roster.add_heading_buttons(actions["add_caster"], groups)

    @property
    def journal(self) -> "LogPanel":
        """The Journal page, which is built when it is first asked for."""
        if self._journal is None:
            from gui.journal.log_panel import LogPanel

            journal = LogPanel(self._state)
            self._journal = journal
            journal.offer(
                [(icon, self._actions[name]) for name, icon in _ON_A_CAST.items()],
                [self._actions[name] for name in _ON_EVENINGS],
            )
            journal.list.doubleClicked.connect(self._show_play)
            self._pages.addWidget(journal)
            order_tabs(self.window())
        return self._journal

    def keep_note(self) -> None:
        """Store the note that is half written in the Journal, if there is one."""
        if self._journal:
            self._journal.note.take_enter()

    @property
    def page(self) -> "PlayPage | PlanPage | LogPanel":
        """The page that shows."""
        if self.is_reading:
            return self.journal
        return self.plan if self._pages.currentWidget() is self.plan else self.play

    @property
    def is_reading(self) -> bool:
        """Whether the Journal is the page that shows."""
        return self._pages.currentWidget() is self._journal

    @property
    def is_playing(self) -> bool:
        return self.page is self.play

    @property
    def planning(self) -> Planning | None:
        """The Plan page's panels, while they show."""
        return self.plan.planning if self.page is self.plan else None

    def handlers(self) -> dict[str, Handler]:
        """The handlers of the actions that belong to the selected caster's system."""
        planned = self.planning.handlers if self.planning else {}
        return self.play.system.handlers | planned

    def start_finding(self, text: str = "") -> None:
        """Start a search: for a spell if a letter was typed, or else in the page that shows."""
        if self.is_reading and not text:
            self.journal.show_view(JournalView.LOG)
            self.journal.search.start_typing()
        elif self.planning and self.planning.filter:
            self.planning.filter.start_typing(text)
        else:
            self.show_page(self.play)
            self.play.finder.field.start_typing(text)

    def home(self) -> QWidget:
        """Where the keyboard rests."""
        return self.page.home()

    def show_page(self, page: QWidget) -> None:
        if page is not self._pages.currentWidget():
            self._pages.setCurrentWidget(page)
            self.latest.setVisible(not self.is_reading)
            self.home().setFocus()
        self.page_changed.emit()

    def toggle_page(self, page: QWidget) -> None:
        """Show a page, or go back to Play if it shows already."""
        self.show_page(self.play if page is self.page else page)

    def _show_play(self) -> None:
        self.show_page(self.play)
