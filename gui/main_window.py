"""The main window. It only assembles the parts."""

from pathlib import Path
from random import Random, SystemRandom

from PySide6.QtCore import QEvent, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from engine.campaign.campaign import Campaign
from gui import theme
from gui.actions import action_table
from gui.campaign.files import CampaignFiles
from gui.campaign.in_play import InPlayPanel
from gui.campaign.log_panel import LogPanel
from gui.campaign.top_bar import TopBar
from gui.grid.panel import GridPanel
from gui.help import HelpDialog
from gui.keys import KeyRouter
from gui.lab.window import RulesLab
from gui.matrix.height_picker import HeightPicker
from gui.matrix.odds_panel import MatrixOddsPanel
from gui.matrix.panel import MatrixPanel
from gui.menus import Menus
from gui.odds.panel import OddsPanel
from gui.opening import open_any
from gui.state.desk import Desk
from gui.state.preferences import Preferences
from gui.tray.controls import CastControls
from gui.tray.stage import Stage
from gui.widgets.layout import column, holder, row, stack

_USUAL_SIZE = QSize(1366, 740)
_SMALLEST_SIZE = QSize(1020, 600)
_WIDTH_FOR_LOG = 1240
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
        theme.apply()
        self._painted = False
        self.lab: RulesLab | None = None
        self.setAcceptDrops(True)
        self.desk = desk = Desk(
            campaign, dice_source or SystemRandom(), preferences or Preferences(), self
        )
        self.files = CampaignFiles(self, desk)
        self.grid_panel = GridPanel(desk)
        self.stage = Stage(desk)
        self.controls = CastControls(desk)
        self.odds_panel = OddsPanel(desk)
        self.matrix_panel = MatrixPanel(desk)
        self.matrix_odds = MatrixOddsPanel(desk)
        self.height_picker = HeightPicker(desk)
        self.in_play = InPlayPanel(desk)
        self.log_panel = LogPanel(desk)
        self.menus = Menus(self, desk, action_table(self))
        self.top_bar = TopBar(desk, self.menus)
        self.log_panel.offer((icon, self.menus.actions[name]) for name, icon in _LOG_ICONS.items())

        self._left = stack(self.grid_panel, self.matrix_panel)
        self._lower = stack(self.odds_panel, self.matrix_odds, self.height_picker)
        self._side = holder(column(self.in_play, (self.log_panel, 1), gap=7))
        middle = column((self.stage, 11), self.controls, (self._lower, 10), gap=7)
        panels = row((self._left, 32), (middle, 50), (self._side, 18), gap=9)
        self.setCentralWidget(
            holder(column(self.top_bar, (panels, 1), gap=7, margins=(10, 3, 10, 10)))
        )

        keys = KeyRouter(
            self, self._home, self.controls, self.menus.plain_keys, desk.casting.take_digit
        )
        finder = self.grid_panel.finder
        keys.on_enter |= dict.fromkeys((finder.search, finder.list), finder.choose_current)
        self.setMinimumSize(_SMALLEST_SIZE)
        self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize()))
        desk.plan.changed.connect(self._follow_plan)
        self._follow_plan()
        self._home().setFocus()

    def _home(self) -> QWidget:
        return self.matrix_panel.spells if self.desk.plan.is_matrix else self.grid_panel.grid

    def _follow_plan(self) -> None:
        is_matrix, awaits_height = self.desk.plan.is_matrix, self.desk.casting.matrix.awaits_height
        pages = (int(is_matrix), is_matrix + awaits_height)
        if pages != (self._left.currentIndex(), self._lower.currentIndex()):
            self._left.setCurrentIndex(pages[0])
            self._lower.setCurrentIndex(pages[1])
            self._home().setFocus()

    def open_file(self, path: Path) -> None:
        open_any(self, path)

    def show_lab(self) -> RulesLab:
        self.lab = self.lab or RulesLab(self, self.desk.plan.rules)
        self.lab.show()
        self.lab.raise_()
        self.lab.activateWindow()
        return self.lab

    def show_help(self) -> None:
        HelpDialog(self, self.desk.plan.caster, self.menus.specs).open()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.ready.emit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A large window gets larger text, in steps, since restyling takes a moment."""
        fits = min(self.width() / 1440, self.height() / 760)
        theme.apply(scale=max(int(fits * 4) / 4, 1))
        self._side.setVisible(self.width() >= theme.px(_WIDTH_FOR_LOG))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.files.close()
        for window in self.findChildren(QWidget):
            if window.isWindow():
                window.close()

    def changeEvent(self, event: QEvent) -> None:
        if (
            event.type() == QEvent.Type.ActivationChange
            and self.isActiveWindow()
            and self.isVisible()
        ):
            self.desk.session.catch_up()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.open_file(Path(url.toLocalFile()))
