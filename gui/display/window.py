"""The player display: a second window with no controls, whose sizes follow its height.

It reads the table's view and nothing else.
"""

from random import Random

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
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

from engine.play.showing import Showing
from engine.play.trays import SECRET_TRAY
from engine.play.viewers import TABLE
from engine.present.outlook import Outlook, outlook
from engine.wording import percent
from gui import theme
from gui.display.board import Board, board_of
from gui.display.board_painter import paint_board
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.theme.icons import EMBLEMS, draw_icon
from gui.theme.patterns import brush
from gui.tray.felt import Felt
from gui.tray.throw import Throw
from gui.tray.tray import DiceTray
from gui.widgets.key_names import FULL_SCREEN
from gui.widgets.screens import place_in_middle
from gui.widgets.text import CENTRE, draw_text, fit, text_width

_CONSEQUENCE_SIZES = (5, 5.4, 6.2, 7)
"""By severity, in hundredths of the height."""


class PlayerDisplay(Felt):
    def __init__(self, main: QWidget, state: AppState) -> None:
        super().__init__(DiceTray(state.animator))
        self.setWindowTitle("Player Display")
        self.setAccessibleName("Player display")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 300)
        others = (each for each in QApplication.screens() if each is not main.screen())
        place_in_middle(self, next(others, main.screen()), QSize(1120, 630))
        self._main = main
        self._state = state
        self.is_frozen = False
        self._screen_name = ""
        self._board = Board()
        self.slicer = Slicer(self, kept=4)
        self._blank_throw = Throw(SECRET_TRAY.sides, [1] * SECRET_TRAY.blanks, Random(3))
        self.tray.setObjectName("playerTray")
        self.tray.setParent(self)
        self._outlook = Outlook()
        self._seen = state.game.view_for(TABLE)
        self._shown: tuple[object, ...] = ()
        self.slicer.answered.connect(self._refresh)
        state.changed.connect(self._refresh)
        self._refresh()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def toggle_freeze(self) -> None:
        self._state.land()
        self.is_frozen = not self.is_frozen
        self._refresh()

    def was_on(self, screen: QScreen) -> bool:
        return screen.name() in (self._screen_name, self.screen().name())

    def moveEvent(self, event: QMoveEvent) -> None:
        # Noted a moment later: some systems move a window before they say that its screen is gone.
        QTimer.singleShot(0, self, lambda: setattr(self, "_screen_name", self.screen().name()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Other keys go to the main window, so a stray click here does not stop the game."""
        leaves = event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        if leaves or QKeySequence(event.keyCombination()) == QKeySequence(FULL_SCREEN):
            self.toggle_full_screen()
        elif not QApplication.activeModalWidget():
            QApplication.sendEvent(self._main.focusWidget() or self._main, event.clone())

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        QApplication.sendEvent(self._main.focusWidget() or self._main, event.clone())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tray.setGeometry(self._band(17, 43).toRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        area = QRectF(event.rect())
        view = self._seen.tray
        with QPainter(self) as painter:
            if area.intersects(self._band(2, 14)):
                self._write(
                    painter, self._band(2, 8.5), view.who or "Bonecast", 7, "text", bold=True
                )
                self._write(painter, self._band(10.5, 5.5), view.what, 4.4, "accent")
            if view.result and area.intersects(self._band(61, 19)):
                self._paint_verdict(painter, view.result)
            if self._board.lines and area.intersects(self._board_box()):
                paint_board(painter, self._board, self._board_box())
            if view.result and view.result.consequence:
                size = _CONSEQUENCE_SIZES[view.result.severity]
                self._write(painter, self._band(80, 19), view.result.consequence, size, "miscast")
            elif area.intersects(self._band(81, 18)):
                self._paint_odds(painter, self._outlook)

    def _refresh(self) -> None:
        if not self.is_frozen:
            self._seen = self._state.game.view_for(TABLE)
        view = self._seen.tray
        before = self._board
        self._board = board_of(self._seen)
        if self._board != before:
            self.tray.setGeometry(self._band(17, 43).toRect())
            self.update(
                self._board_box().toAlignedRect()
                if before.lines and self._board.lines
                else self.rect()
            )
        questions = [Question(outlook, (view.forecast,))] if view.forecast else []
        self.slicer.ask(questions)
        self._outlook = next(filter(None, map(self.slicer.answer, questions)), Outlook())
        scene = self._state.animator.scene(view)
        if view.is_secret and view.in_air:
            scene = scene._replace(throw=self._blank_throw)
        self.tray.show_scene(scene)
        verdict = (view.result.headline, view.result.why) if view.result else ()
        consequence = view.result.consequence if view.result else ""
        shown = ((view.who, view.what), verdict, (self._outlook, consequence))
        for at, band in enumerate(((2, 14), (61, 19), (80, 19))):
            if shown[at : at + 1] != self._shown[at : at + 1]:
                self.update(self._band(*band).toRect().adjusted(-4, -2, 4, 2))
        self._shown = shown
        self.setAccessibleDescription(
            ". ".join(
                filter(
                    None,
                    (
                        view.who,
                        view.what,
                        self._outlook.title,
                        *verdict,
                        consequence,
                        self._board.words,
                    ),
                )
            )
        )

    def _band(self, top: float, height: float) -> QRectF:
        """In hundredths of the window's height."""
        unit = self.height() / 100
        return QRectF(self.width() * 0.04, top * unit, self._room() * 0.92, height * unit)

    def _room(self) -> float:
        """The width that the board leaves."""
        return self.width() * (0.72 if self._board.lines else 1)

    def _board_box(self) -> QRectF:
        return QRectF(
            self.width() * 0.725, self.height() * 0.03, self.width() * 0.26, self.height() * 0.94
        )

    def _pixels(self, size: float) -> int:
        return round(size * min(self.height(), self._room() / 1.4) / 100)

    def _write(
        self, painter: QPainter, box: QRectF, text: str, size: float, token: str, bold: bool = False
    ) -> None:
        draw_text(
            painter, box, text, theme.sized_font(self._pixels(size), bold), token, CENTRE, wrap=True
        )

    def _paint_verdict(self, painter: QPainter, result: Showing) -> None:
        box = self._band(61, 11)
        size = self._pixels(8 + 0.6 * result.severity)
        (icon, tone) = EMBLEMS[result.mood]
        fitted = fit(result.headline, size, True, int(box.width() - size * 1.4))
        width = text_width(fitted.text, fitted.font)
        left = box.center().x() - (width + size * 1.3) / 2
        draw_icon(painter, icon, tone, QPointF(left + size / 2, box.center().y()), size)
        draw_text(
            painter,
            QRectF(left + size * 1.3, box.y(), width, box.height()),
            fitted.text,
            fitted.font,
            tone,
        )
        self._write(painter, self._band(72, 8), result.why, 3.8, "text")

    def _paint_odds(self, painter: QPainter, odds: Outlook) -> None:
        title, shares = odds
        self._write(painter, self._band(81.5, 5), title, 3.4, "muted")
        bar = self._band(87, 4)
        names = self._band(92, 5)
        x = bar.left()
        font = theme.sized_font(self._pixels(3))
        for at, (tone, name, chance) in enumerate(shares):
            ramp = theme.blend(
                theme.colour("cell_high"), theme.colour("accent"), at / max(len(shares) - 1, 1)
            )
            fill = brush(tone, painter) if tone else ramp
            width = bar.width() * float(chance)
            painter.fillRect(QRectF(x, bar.y(), max(width - 2, 1), bar.height()), fill)
            x += width
            text = f"{name} {percent(chance)}"
            side = font.pixelSize()
            slot = names.width() / len(shares)
            room = min(text_width(text, font), slot - side * 1.8)
            left = names.x() + slot * (at + 0.5) - (room + side * 1.4) / 2
            painter.fillRect(QRectF(left, names.center().y() - side / 2, side, side), fill)
            draw_text(
                painter, QRectF(left + side * 1.4, names.y(), room, names.height()), text, font
            )
