"""The main window. It only assembles the parts."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QEvent, QSize, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QDialog, QMainWindow

from engine.campaign.campaign import Campaign
from engine.campaign.faults import FileError
from gui.shell import handlers
from gui.shell.appearance import Appearance
from gui.shell.campaign_files import CampaignFiles
from gui.shell.dialogs import Dialogs
from gui.shell.field_guard import FieldGuard
from gui.shell.fight_handlers import of_fights
from gui.shell.keys import KeyRouter
from gui.shell.latecomers import Latecomers
from gui.shell.menus import Menus
from gui.shell.side_windows import SideWindows
from gui.shell.spoken_choices import SpokenChoices
from gui.shell.table_sound import TableSound
from gui.shell.top_bar import TopBar
from gui.shell.workspace import Workspace
from gui.state.app_state import AppState
from gui.state.preferences import Preferences
from gui.widgets.access import order_tabs
from gui.widgets.fields import scrolling
from gui.widgets.files import TRAIL
from gui.widgets.layout import column, settle_layouts
from gui.widgets.screens import open_at, room_on

_USUAL_SIZE = QSize(1366, 740)
_SMALLEST_SIZE = QSize(800, 480)


class MainWindow(QMainWindow):
    ready = Signal()
    """The first frame is on screen."""

    def __init__(
        self,
        campaign: Campaign,
        dice_source: Random | None = None,
        preferences: Preferences | None = None,
    ) -> None:
        super().__init__()
        self._painted = False
        state = AppState(campaign, dice_source, preferences or Preferences(), self)
        self.state = state
        self.setAcceptDrops(True)
        self.setMinimumSize(_SMALLEST_SIZE.boundedTo(room_on(self.screen()).size()))
        open_at(self, _USUAL_SIZE)
        self.side = SideWindows(self, state)
        self.appearance = Appearance(self, state)
        self.sound = TableSound(state)
        self.files = CampaignFiles(self, state)
        folder = state.preferences.values.folder
        TRAIL.folder = Path(folder) if folder else None
        TRAIL.folder_chosen.connect(self._remember_folder)
        workspace = Workspace(state)
        self.workspace = workspace
        self.page = workspace.play
        self._handlers = self._shared_handlers()
        self.menus = Menus(self, state, self._present_handlers)
        self.top_bar = TopBar(state, self.menus, workspace, self.side)
        workspace.offer(self.menus)
        for signal in (
            workspace.page_changed,
            workspace.roster.list.marks_changed,
            self.side.changed,
            state.preferences.changed,
        ):
            signal.connect(self.menus.refresh)
        # A small window, or zoomed text, scrolls rather than clips.
        self.setCentralWidget(
            scrolling(column(self.top_bar, (workspace, 1), gap=7, margins=(10, 3, 10, 10)))
        )
        order_tabs(self)
        # Last, since a styled widget is restyled each time that it is nested in another.
        self.appearance.apply()

        KeyRouter(self, state, workspace, self.menus)
        SpokenChoices(self, state)
        Latecomers(self, state)
        FieldGuard(self, state, workspace.home)
        state.view_replaced.connect(self._follow_hiding)
        state.changed.connect(settle_layouts)
        self.ready.connect(self.side.reopen_display)
        self.page.home().setFocus()

    def open_file(self, path: Path) -> None:
        from gui.shell.opening import open_any

        show_plan = partial(self.workspace.show_page, self.workspace.plan)
        open_any(self, self.state, self.files, self.side, show_plan, path)

    def _shared_handlers(self) -> handlers.Handlers:
        """The handlers of the actions that are the same in every magic system."""
        state = self.state
        dialogs = Dialogs(self, state)
        return (
            handlers.of_files(self, state, dialogs, self.files, self.open_file)
            | handlers.of_editing(state, dialogs, self.side)
            | handlers.of_casters(state, dialogs)
            | handlers.of_roster(state, self.workspace.roster)
            | handlers.of_casting(state, self.workspace)
            | handlers.of_rounds(state, dialogs, self.page)
            | of_fights(self, state, dialogs)
            | handlers.of_requests(self, state)
            | handlers.of_shown_entry(state, dialogs, self.page)
            | handlers.of_journal(state, dialogs, self.workspace)
            | handlers.of_view(state, self.workspace, self.side)
            | handlers.of_odds(self, self.page)
            | handlers.of_preferences(state, self.appearance, self.sound)
            | handlers.of_help(dialogs, self.page)
        )

    def _present_handlers(self) -> handlers.Handlers:
        return self.workspace.handlers() | self._handlers

    def _remember_folder(self, folder: Path) -> None:
        self.state.preferences.change(folder=str(folder))

    def _follow_hiding(self) -> None:
        """While secrets are hidden, an open dialog waits out of sight, with what was typed."""
        if self.state.is_hiding:
            self._put_dialogs_away()
        else:
            self._bring_dialogs_back()

    def _put_dialogs_away(self) -> None:
        for dialog in reversed(self.findChildren(QDialog)):
            if dialog.isVisible():
                dialog.setProperty("waits", True)
                dialog.hide()

    def _bring_dialogs_back(self) -> None:
        for dialog in self.findChildren(QDialog):
            if dialog.property("waits"):
                dialog.setProperty("waits", False)
                dialog.open()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.ready.emit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.centralWidget():
            self.appearance.apply()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.side.may_close():
            event.ignore()
            return
        for dialog in self.findChildren(QDialog):
            dialog.done(QDialog.DialogCode.Rejected)
        self.workspace.keep_note()
        self.sound.stop()
        self.side.close()
        self.files.close()

    def changeEvent(self, event: QEvent) -> None:
        if (
            event.type() == QEvent.Type.ActivationChange
            and self.isActiveWindow()
            and self.isVisible()
        ):
            # The next change will say what is wrong.
            with suppress(FileError):
                self.state.game.check_file()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.open_file(Path(url.toLocalFile()))
