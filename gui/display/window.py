"""The player display: a second window with no controls, whose sizes follow its height.

It reads the table's view and nothing else.
"""

from random import Random

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QMoveEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QApplication, QWidget

from engine.play.trays import SECRET_TRAY, Tray
from engine.play.viewers import TABLE
from engine.present.outlook import Outlook, outlook
from gui.display import bands
from gui.display.bands import DisplayBand, DisplayLayout
from gui.display.board import Board, board_of
from gui.display.board_painter import changed_boxes, paint_board
from gui.display.cast_painter import paint_consequence, paint_odds, paint_title, paint_verdict
from gui.display.matrix_painter import MatrixScene, matrix_scene, paint_matrix
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.tray.felt import Felt
from gui.tray.throw import Throw
from gui.tray.tray import DiceTray
from gui.widgets.key_names import FULL_SCREEN
from gui.widgets.screens import place_in_middle

_FIRST_SIZE = QSize(1120, 630)


class PlayerDisplay(Felt):
    def __init__(self, main: QWidget, state: AppState) -> None:
        super().__init__(DiceTray(state.animator))
        self.setWindowTitle("Player Display")
        self.setAccessibleName("Player display")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 300)
        others = (each for each in QApplication.screens() if each is not main.screen())
        place_in_middle(self, next(others, main.screen()), _FIRST_SIZE)
        self._main = main
        self._state = state
        self.is_frozen = False
        self._screen_name = ""
        self._board = Board()
        self.slicer = Slicer(self, kept=4)
        # One seeded throw stands for every secret cast, so that all of them look alike.
        self._secret_throw = Throw(SECRET_TRAY.sides, [1] * SECRET_TRAY.blanks, Random(3))
        self.tray.setObjectName("playerTray")
        self.tray.setParent(self)
        self._outlook = Outlook()
        self._matrix = MatrixScene()
        self._view = state.game.view_for(TABLE)
        self._shown_in_band: dict[DisplayBand, object] = {}
        self.slicer.answered.connect(self._refresh)
        state.changed.connect(self._refresh)
        self._refresh()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def toggle_freeze(self) -> None:
        """Hold the display on what it shows, or let it follow the table again."""
        self._state.land()
        self.is_frozen = not self.is_frozen
        self._refresh()

    def was_on(self, screen: QScreen) -> bool:
        """Whether the display is on this screen, or was until the screen was unplugged."""
        return screen.name() in (self._screen_name, self.screen().name())

    def moveEvent(self, event: QMoveEvent) -> None:
        # Noted a moment later: some systems move a window before they say that its screen is gone.
        QTimer.singleShot(0, self, self._note_screen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Other keys go to the main window, so a stray click here does not stop the game."""
        leaves_full_screen = event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        is_toggle = QKeySequence(event.keyCombination()) == QKeySequence(FULL_SCREEN)
        if leaves_full_screen or is_toggle:
            self.toggle_full_screen()
        elif not QApplication.activeModalWidget():
            self._pass_to_main(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._pass_to_main(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_tray()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        layout = self._layout()
        result = self._view.tray.result
        stale = event.region()

        def is_stale(box: QRectF) -> bool:
            return stale.intersects(box.toAlignedRect())

        with QPainter(self) as painter:
            if is_stale(layout.box(bands.TITLE)):
                paint_title(painter, layout, self._view.tray)
            if result and is_stale(layout.box(bands.VERDICT)):
                paint_verdict(painter, layout, result, "" if self._matrix.cards else result.why)
            if is_stale(layout.box(self._matrix.band)):
                paint_matrix(painter, layout, self._matrix)
            if layout.has_board and is_stale(layout.board_box()):
                paint_board(painter, self._board, layout.board_box(), is_stale)
            if result and result.consequence:
                paint_consequence(painter, layout, result)
            elif is_stale(layout.box(bands.ODDS)):
                paint_odds(painter, layout, self._outlook)

    def _note_screen(self) -> None:
        self._screen_name = self.screen().name()

    def _pass_to_main(self, event: QKeyEvent) -> None:
        QApplication.sendEvent(self._main.focusWidget() or self._main, event.clone())

    def _layout(self) -> DisplayLayout:
        return DisplayLayout(self.width(), self.height(), has_board=bool(self._board.lines))

    def _place_tray(self) -> None:
        self.tray.setGeometry(self._layout().box(bands.TRAY).toRect())

    def _refresh(self) -> None:
        if not self.is_frozen:
            self._view = self._state.game.view_for(TABLE)
        tray = self._view.tray
        self._show_board(board_of(self._view))
        self._outlook = self._ask_for_outlook(tray)
        self._matrix = matrix_scene(tray)
        self._show_dice(tray)
        self._show_words(tray)

    def _show_board(self, board: Board) -> None:
        if board == self._board:
            return
        before = self._board
        self._board = board
        self._place_tray()
        if before.lines and board.lines:
            for box in changed_boxes(before, board, self._layout().board_box()):
                self.update(box.toAlignedRect())
        else:
            # When the board comes or goes, everything else moves.
            self.update(self.rect())

    def _ask_for_outlook(self, tray: Tray) -> Outlook:
        """The odds of the planned cast. They are empty with no plan, or until they are counted."""
        if not tray.forecast:
            self.slicer.ask([])
            return Outlook()
        question = Question(outlook, (tray.forecast,))
        self.slicer.ask([question])
        return self.slicer.answer(question) or Outlook()

    def _show_dice(self, tray: Tray) -> None:
        scene = self._state.animator.scene(tray)
        if tray.is_secret and tray.in_air:
            scene = scene._replace(throw=self._secret_throw)
        self.tray.show_scene(scene)

    def _show_words(self, tray: Tray) -> None:
        """Repaint the bands whose words have changed, and describe them for a screen reader."""
        result = tray.result
        verdict = (result.headline, result.why) if result else ()
        consequence = result.consequence if result else ""
        self._update_band(bands.TITLE, (tray.who, tray.what))
        self._update_band(bands.VERDICT, verdict)
        self._update_band(bands.FOOT, (self._outlook, consequence))
        self._update_band(bands.UNDER_TRAY, self._matrix)
        of_cast = (self._outlook.title, *verdict, self._matrix.words, consequence)
        parts = (tray.who, tray.what, *of_cast, self._board.words)
        self.setAccessibleDescription(". ".join(part for part in parts if part))

    def _update_band(self, band: DisplayBand, contents: object) -> None:
        if contents != self._shown_in_band.get(band):
            self._shown_in_band[band] = contents
            self.update(self._layout().box(band).toRect().adjusted(-4, -2, 4, 2))
