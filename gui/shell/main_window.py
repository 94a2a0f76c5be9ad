"""The main window. It only assembles the parts."""

from pathlib import Path
from random import Random, SystemRandom

from PySide6.QtCore import QEvent, QObject, QSize, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QDialog, QMainWindow, QWidget

from engine.campaign.campaign import Campaign
from gui.display.window import PlayerDisplay
from gui.lab.window import RulesLab
from gui.shell.actions import action_table
from gui.shell.appearance import Appearance
from gui.shell.campaign_files import CampaignFiles
from gui.shell.keys import KeyRouter
from gui.shell.menus import Menus
from gui.shell.opening import open_any
from gui.shell.places import bring_on_screen, restore_place, save_place
from gui.shell.play_page import PlayPage
from gui.shell.top_bar import TopBar
from gui.state.app_state import AppState
from gui.state.preferences import Preferences
from gui.widgets.access import order_tabs
from gui.widgets.fields import scrolling
from gui.widgets.layout import column

_USUAL_SIZE = QSize(1366, 740)
_SMALLEST_SIZE = QSize(800, 480)
_LOG_ICONS = {
    "repeat": "repeat",
    "correct": "edit",
    "copy": "copy",
    "pin": "pin",
    "delete_entry": "bin",
}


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
        # These have no parent, or the system would keep them above this window.
        self.lab: RulesLab | None = None
        self.display: PlayerDisplay | None = None
        self.state = state = AppState(
            campaign, dice_source or SystemRandom(), preferences or Preferences(), self
        )
        self.setAcceptDrops(True)
        self.setMinimumSize(_SMALLEST_SIZE)
        self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize()))
        self._place(self, "main")
        self.appearance = Appearance(self, state)
        self.files = CampaignFiles(self, state)
        self.panels = panels = PlayPage(state)
        self.menus = Menus(self, state, action_table(self))
        self.top_bar = TopBar(state, self.menus)
        panels.log_panel.offer(
            (icon, self.menus.actions[name]) for name, icon in _LOG_ICONS.items()
        )
        # A small window, or zoomed text, scrolls rather than clips.
        self.setCentralWidget(
            scrolling(column(self.top_bar, (panels, 1), gap=7, margins=(10, 3, 10, 10)))
        )
        order_tabs(self)
        # Last, since a styled widget is restyled each time that it is nested in another.
        self.appearance.apply()

        keys = KeyRouter(self, panels, self.menus.plain_keys, state.casting.take_digit)
        finder = panels.grid_panel.finder
        keys.on_enter |= dict.fromkeys((finder.search, finder.list), finder.choose_current)
        panels.home().setFocus()
        app = QGuiApplication.instance()
        if isinstance(app, QGuiApplication):
            app.screenRemoved.connect(self._gather_windows)

    def open_file(self, path: Path) -> None:
        open_any(self, path)

    def show_lab(self) -> RulesLab:
        if self.lab is None:
            self.lab = RulesLab(self.state.plan.rules)
            self._place(self.lab, "lab")
        self.lab.show()
        self.lab.raise_()
        self.lab.activateWindow()
        return self.lab

    def show_display(self) -> PlayerDisplay:
        if self.display is None:
            self.display = PlayerDisplay(self, self.state)
            if other := next(
                (s for s in QGuiApplication.screens() if s is not self.screen()), None
            ):
                self.display.move(other.availableGeometry().topLeft())
            self._place(self.display, "display")
        self.display.show()
        self.display.raise_()
        return self.display

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and isinstance(watched, QWidget):
            save_place(watched, watched.property("place"), self.state.preferences)
            if watched is self.display:
                self.display = None
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.ready.emit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.centralWidget():
            self.appearance.apply()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.files.close()
        for window in (*self.findChildren(QDialog), self.lab, self.display):
            if window and window.isVisible():
                window.close()
        if self.lab:
            self.lab.deleteLater()
            self.lab = None

    def changeEvent(self, event: QEvent) -> None:
        if (
            event.type() == QEvent.Type.ActivationChange
            and self.isActiveWindow()
            and self.isVisible()
        ):
            self.state.session.catch_up()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.open_file(Path(url.toLocalFile()))

    def _place(self, window: QWidget, name: str) -> None:
        """Put the window where it was last, and note where it is when it closes."""
        restore_place(window, name, self.state.preferences)
        window.setProperty("place", name)
        window.installEventFilter(self)

    def _gather_windows(self) -> None:
        for window in filter(None, (self, self.lab, self.display)):
            bring_on_screen(window)
