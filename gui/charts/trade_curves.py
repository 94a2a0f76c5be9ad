"""One chance against another, as up to four lines with a numbered point for each pool."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import hypot
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF, QTransform

from engine.wording import n_dice, percent
from gui import theme
from gui.charts.curves import LINE_STYLES
from gui.charts.plot import Plot, percent_ticks
from gui.widgets.text import CENTRE, draw_name, draw_text

_RADIUS = 9
_KEY_LINE = 15


class Trade(NamedTuple):
    name: str
    pools: Mapping[int, tuple[Fraction, Fraction]]
    """Each pool's risk, and its chance to work."""
    best: int | None


class TradeCurves(Plot):
    trades: Sequence[Trade] = ()
    _limit: Fraction | None = None
    _when_empty = ""

    def show_trades(self, trades: Sequence[Trade], limit: Fraction | None, when_empty: str) -> None:
        self.trades = trades
        self._limit = limit
        self._when_empty = when_empty
        spoken = (_words(trade, pool) for trade in trades for pool in list(trade.pools)[:12])
        self.setAccessibleDescription("; ".join(spoken))
        self.arrange()

    def arrange(self) -> None:
        px = theme.px
        risks = [float(risk) for trade in self.trades for risk, _ in trade.pools.values()]
        widest = max([0.05, float(self._limit or 0), *risks])
        wide = max(self.width() - px(50), px(90))
        tall = max(self.height() - px(24), px(90))
        margin = px(_RADIUS + 3)
        key = px(_KEY_LINE) * ((len(self.trades) + 1) // 2)
        across = widest / (wide - 2 * margin)
        up = 1 / (tall - 2 * margin - key)
        self.frame(
            QRectF(-margin * across, -margin * up, wide * across, tall * up),
            percent_ticks(widest, max(wide // px(56), 2)) if self.trades else [],
            percent_ticks(1, 4 if 1 / up > px(80) else 2) if self.trades else [],
        )

    def hover_text(self, x: float, y: float) -> str:
        across, up = self.box.viewPixelSize()
        near = (
            _words(trade, pool)
            for trade in self.trades
            for pool, (risk, works) in trade.pools.items()
            if hypot((risk - x) / across, (works - y) / up) <= theme.px(_RADIUS)
        )
        return "\n".join(list(near)[:8])

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        px = theme.px
        area = to_pixels.mapRect(self._canvas.area)
        small = theme.font("small")
        if not self.trades:
            draw_text(painter, area, self._when_empty, small, "muted", CENTRE, wrap=True)
            return
        self.draw_grid(painter, to_pixels)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._limit is not None:
            painter.setPen(QPen(theme.colour("muted"), 1, Qt.PenStyle.DashLine))
            painter.drawLine(to_pixels.map(QLineF(float(self._limit), 0, float(self._limit), 1)))
        marks = []
        for at, (trade, (token, dash)) in enumerate(zip(self.trades, LINE_STYLES, strict=False)):
            points = {n: to_pixels.map(QPointF(*map(float, xy))) for n, xy in trade.pools.items()}
            width = area.width() / min(len(self.trades), 2)
            key = QRectF(
                area.x() + at % 2 * width, area.y() + at // 2 * px(_KEY_LINE), width, px(14)
            )
            painter.setPen(QPen(theme.colour(token), px(2), dash))
            painter.drawPolyline(QPolygonF(list(points.values())))
            painter.drawLine(QLineF(key.x(), key.center().y(), key.x() + px(16), key.center().y()))
            draw_name(painter, key.adjusted(px(21), 0, -px(5), 0), trade.name, small, token)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(token))
            for point in points.values():
                painter.drawEllipse(point, px(3), px(3))
            marks += [(pool != trade.best, pool, token, point) for pool, point in points.items()]
        _draw_numbers(painter, marks)


def _draw_numbers(painter: QPainter, marks: list[tuple[bool, int, str, QPointF]]) -> None:
    """The best pools go first, and a point that has no room for its number stays a dot."""
    radius = theme.px(_RADIUS)
    taken = list[QPointF]()
    for is_plain, pool, token, point in sorted(marks, key=lambda mark: mark[:2]):
        if any(QLineF(point, other).length() < 2 * radius + 1 for other in taken):
            continue
        taken.append(point)
        painter.setPen(Qt.PenStyle.NoPen if is_plain else QPen(theme.colour("text"), theme.px(2)))
        painter.setBrush(theme.colour(token))
        painter.drawEllipse(point, radius, radius)
        box = QRectF(point.x() - 2 * radius, point.y() - radius, 4 * radius, 2 * radius)
        font = theme.sized_font(theme.px(11 if pool < 100 else 9), True)
        draw_text(painter, box, str(pool), font, "panel", CENTRE)


def _words(trade: Trade, pool: int) -> str:
    risk, works = trade.pools[pool]
    return f"{trade.name}, {n_dice(pool)}: works {percent(works, 1)}, risk {percent(risk, 1)}"
