"""One chance against another, as up to four lines with a numbered point for each pool."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, hypot
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF, QTransform

from engine.wording import n_dice, percent
from gui import theme
from gui.charts.curves import LINE_STYLES, draw_dots
from gui.charts.plot import Plot, percent_ticks
from gui.widgets.text import CENTRE, draw_name, draw_text

_MOST_POOLS_SPOKEN = 12
_MOST_POOLS_IN_TIP = 8
_LEAST_RISK_SHOWN = 0.05
"""The axis of risk goes at least this far."""
_KEY_COLUMNS = 2

# In pixels, before the theme's scale.
_DISC_RADIUS = 9
_KEY_LINE_HEIGHT = 15
_LEFT_AXIS_ROOM = 50
_BOTTOM_AXIS_ROOM = 24
_WIDTH_PER_TICK = 56


class Trade(NamedTuple):
    name: str
    pools: Mapping[int, tuple[Fraction, Fraction]]
    """Each pool's risk, and its chance to work."""
    best: int | None


class _PoolDisc(NamedTuple):
    pool: int
    is_best: bool
    token: str
    centre: QPointF


class TradeCurves(Plot):
    trades: Sequence[Trade] = ()
    _limit: Fraction | None = None
    _when_empty = ""

    def show_trades(self, trades: Sequence[Trade], limit: Fraction | None, when_empty: str) -> None:
        """Show the trades, with a dashed line at the `limit` of risk."""
        self.trades = trades
        self._limit = limit
        self._when_empty = when_empty
        spoken = (
            _describe(trade, pool)
            for trade in trades
            for pool in list(trade.pools)[:_MOST_POOLS_SPOKEN]
        )
        self.setAccessibleDescription("; ".join(spoken))
        self.arrange()

    def arrange(self) -> None:
        px = theme.px
        risks = [float(risk) for trade in self.trades for risk, _ in trade.pools.values()]
        most_risk = max([_LEAST_RISK_SHOWN, float(self._limit or 0), *risks])
        width = max(self.width() - px(_LEFT_AXIS_ROOM), px(90))
        height = max(self.height() - px(_BOTTOM_AXIS_ROOM), px(90))
        margin = px(_DISC_RADIUS + 3)
        key_height = px(_KEY_LINE_HEIGHT) * ceil(len(self.trades) / _KEY_COLUMNS)
        risk_per_pixel = most_risk / (width - 2 * margin)
        chance_per_pixel = 1 / (height - 2 * margin - key_height)
        area = QRectF(
            -margin * risk_per_pixel,
            -margin * chance_per_pixel,
            width * risk_per_pixel,
            height * chance_per_pixel,
        )
        if not self.trades:
            self.frame(area, [], [])
            return
        is_tall = 1 / chance_per_pixel > px(80)
        across = percent_ticks(most_risk, max(width // px(_WIDTH_PER_TICK), 2))
        up = percent_ticks(1, 4 if is_tall else 2)
        self.frame(area, across, up)

    def hover_text(self, x: float, y: float) -> str:
        risk_per_pixel, chance_per_pixel = self.box.viewPixelSize()
        near = []
        for trade in self.trades:
            for pool, (risk, works) in trade.pools.items():
                distance = hypot((risk - x) / risk_per_pixel, (works - y) / chance_per_pixel)
                if distance <= theme.px(_DISC_RADIUS):
                    near.append(_describe(trade, pool))
        return "\n".join(near[:_MOST_POOLS_IN_TIP])

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        area = self.pixel_area(to_pixels)
        if not self.trades:
            font = theme.font("small")
            draw_text(painter, area, self._when_empty, font, "muted", CENTRE, wrap=True)
            return
        self.draw_grid(painter, to_pixels)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._limit is not None:
            limit = float(self._limit)
            painter.setPen(QPen(theme.colour("muted"), 1, Qt.PenStyle.DashLine))
            painter.drawLine(to_pixels.map(QLineF(limit, 0, limit, 1)))
        discs = []
        for at, (trade, (token, dash)) in enumerate(zip(self.trades, LINE_STYLES, strict=False)):
            points = {
                pool: to_pixels.map(QPointF(float(risk), float(works)))
                for pool, (risk, works) in trade.pools.items()
            }
            painter.setPen(QPen(theme.colour(token), theme.px(2), dash))
            painter.drawPolyline(QPolygonF(list(points.values())))
            _draw_key_entry(painter, self._key_box(area, at), trade.name, token)
            draw_dots(painter, points.values(), token)
            for pool, point in points.items():
                discs.append(_PoolDisc(pool, pool == trade.best, token, point))
        _draw_discs(painter, discs)

    def _key_box(self, area: QRectF, at: int) -> QRectF:
        width = area.width() / min(len(self.trades), _KEY_COLUMNS)
        row, column = divmod(at, _KEY_COLUMNS)
        top = area.y() + row * theme.px(_KEY_LINE_HEIGHT)
        return QRectF(area.x() + column * width, top, width, theme.px(14))


def _draw_key_entry(painter: QPainter, box: QRectF, name: str, token: str) -> None:
    """A stroke of the present pen, and then the name."""
    px = theme.px
    middle = box.center().y()
    painter.drawLine(QLineF(box.x(), middle, box.x() + px(16), middle))
    draw_name(painter, box.adjusted(px(21), 0, -px(5), 0), name, theme.font("small"), token)


def _draw_discs(painter: QPainter, discs: list[_PoolDisc]) -> None:
    """The best pools go first, and a point that has no room for its numbered disc stays a dot."""
    radius = theme.px(_DISC_RADIUS)
    taken: list[QPointF] = []
    best_first = sorted(discs, key=lambda disc: (not disc.is_best, disc.pool))
    for pool, is_best, token, centre in best_first:
        if any(QLineF(centre, other).length() < 2 * radius + 1 for other in taken):
            continue
        taken.append(centre)
        painter.setPen(QPen(theme.colour("text"), theme.px(2)) if is_best else Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(token))
        painter.drawEllipse(centre, radius, radius)
        box = QRectF(centre.x() - 2 * radius, centre.y() - radius, 4 * radius, 2 * radius)
        font = theme.sized_font(theme.px(11 if pool < 100 else 9), bold=True)
        draw_text(painter, box, str(pool), font, "panel", CENTRE)


def _describe(trade: Trade, pool: int) -> str:
    risk, works = trade.pools[pool]
    return f"{trade.name}, {n_dice(pool)}: works {percent(works, 1)}, risk {percent(risk, 1)}"
