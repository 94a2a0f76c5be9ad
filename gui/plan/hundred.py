"""A hundred casts as a picture. Each verdict has a shape of its own, as well as a colour."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from engine.present.glossary import OF_VERDICTS
from engine.present.hundred_casts import Share
from engine.talents.outcomes import WORKING, Verdict
from gui import theme
from gui.widgets.text import RIGHT, draw_text, tip

_IN_A_ROW = 10
_LARGEST_SIDE = 230
_KEY_WIDTH = 220
_GAP = 16
_TALLEST_KEY_LINE = 24
_SQUARE = (Verdict.MISCAST, Verdict.BACKFIRE)
_DIAMOND = (Verdict.GLITCH, Verdict.FIZZLE)


class HundredCasts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shares: Sequence[Share] = ()
        self.setAccessibleName("A hundred casts")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_shares(self, shares: Sequence[Share]) -> None:
        if shares != self.shares:
            self.shares = shares
            counts = "; ".join(f"{each.figure} {each.words}" for each in shares)
            self.setAccessibleDescription(f"Of 100 casts: {counts}" if shares else "")
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(110 + _GAP + _KEY_WIDTH), theme.px(110))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        lines = enumerate(self.shares, 1)
        pointed_at = (each for at, each in lines if self._key_line(at).contains(event.pos()))
        meaning = next((OF_VERDICTS[each.verdict] for each in pointed_at), "")
        QToolTip.showText(event.globalPos(), tip(meaning), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.shares:
            return
        step = self._side() / _IN_A_ROW
        verdicts = [each.verdict for each in self.shares for _ in range(each.casts)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, verdict in enumerate(verdicts):
                down, across = divmod(at, _IN_A_ROW)
                centre = QPointF((across + 0.5) * step, (down + 0.5) * step)
                _paint_mark(painter, verdict, centre, radius=step * 0.36)
            draw_text(painter, self._key_line(0), "Of 100 casts", theme.font("small"), "muted")
            for at, share in enumerate(self.shares, 1):
                _paint_key_line(painter, share, self._key_line(at))

    def _side(self) -> float:
        beside_key = self.width() - theme.px(_GAP + _KEY_WIDTH)
        return min(self.height(), beside_key, theme.px(_LARGEST_SIDE))

    def _key_line(self, at: int) -> QRectF:
        left = self._side() + theme.px(_GAP)
        height = min(self.height() / (len(self.shares) + 1), theme.px(_TALLEST_KEY_LINE))
        return QRectF(left, at * height, self.width() - left, height)


def _paint_key_line(painter: QPainter, share: Share, line: QRectF) -> None:
    px = theme.px
    _paint_mark(painter, share.verdict, QPointF(line.x() + px(6), line.center().y()), px(5))
    figure = QRectF(line.x() + px(12), line.y(), px(28), line.height())
    bold = theme.sized_font(px(13), bold=True)
    draw_text(painter, figure, share.figure, bold, share.verdict, RIGHT)
    draw_text(painter, line.adjusted(px(46), 0, 0, 0), share.words, theme.sized_font(px(13)))


def _paint_mark(painter: QPainter, verdict: Verdict, centre: QPointF, radius: float) -> None:
    """It is filled if the spell works, and square if there are consequences."""
    colour = theme.fill(verdict)
    painter.setPen(QPen(colour, 1.5))
    painter.setBrush(colour if verdict in WORKING else Qt.BrushStyle.NoBrush)
    if verdict in _SQUARE:
        half = QPointF(radius, radius) * 0.92
        painter.drawRoundedRect(QRectF(centre - half, centre + half), 2, 2)
    elif verdict in _DIAMOND:
        across = QPointF(radius * 1.1, 0)
        down = QPointF(0, radius * 1.1)
        corners = [centre - across, centre - down, centre + across, centre + down]
        painter.drawPolygon(QPolygonF(corners))
    else:
        painter.drawEllipse(centre, radius, radius)
