"""Chances along a whole-number axis, as up to four lines with a colour and a dash of their own."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF, QTransform

from engine.wording import n_dice, percent
from gui import theme
from gui.charts.plot import Plot, exactly, number_ticks, percent_ticks
from gui.widgets.text import CENTRE, draw_text, text_width

LINE_STYLES = (
    ("accent", Qt.PenStyle.SolidLine),
    ("clean", Qt.PenStyle.DashLine),
    ("miscast", Qt.PenStyle.DotLine),
    ("fizzle", Qt.PenStyle.DashDotLine),
)


class Curve(NamedTuple):
    name: str
    chances: Mapping[int, Fraction]
    """Empty while it is being counted."""


class Curves(Plot):
    curves: Sequence[Curve] = ()
    _values = range(1, 2)
    _name: Callable[[int], str] = staticmethod(n_dice)

    def show_curves(
        self, curves: Sequence[Curve], values: range, name: Callable[[int], str] = n_dice
    ) -> None:
        is_same = (curves, values) == (self.curves, self._values)
        self.curves, self._values, self._name = curves, values, name
        spoken = (
            f"{curve.name}, {name(value)}: {percent(chance)}"
            for curve in curves
            for value, chance in list(curve.chances.items())[:12]
        )
        self.setAccessibleDescription("; ".join(spoken))
        if not is_same:
            self.arrange()

    def arrange(self) -> None:
        room, values = max(self.height() - theme.px(24), theme.px(70)), self._values
        tallest = max(
            (max(map(float, c.chances.values()), default=0) for c in self.curves), default=0
        )
        tallest = max(tallest, 0.002) if tallest else 1
        top, pad = tallest * room / (room - theme.px(42)), max(len(values) / 40, 0.4)
        area = QRectF(values[0] - pad, -top / 40, len(values) - 1 + 2 * pad, top * 41 / 40)
        across = number_ticks(values, self.width() // theme.px(30))
        self.frame(area, across, percent_ticks(tallest * 1.1, max(room // theme.px(36), 2)))

    def hover_text(self, x: float, y: float) -> str:
        value = round(x)
        lines = [
            f"{c.name}: {exactly(c.chances[value])}" for c in self.curves if value in c.chances
        ]
        return "\n".join((self._name(value), *lines)) if lines else ""

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        self.draw_grid(painter, to_pixels)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        px, font, pitch = theme.px, theme.font("small"), to_pixels.m11()
        area = to_pixels.mapRect(self._canvas.area)
        x, share = area.left(), area.width() / max(len(self.curves), 1) - px(38)
        for curve, (token, dash) in zip(self.curves, LINE_STYLES, strict=False):
            points = [
                to_pixels.map(QPointF(v, float(chance))) for v, chance in curve.chances.items()
            ]
            painter.setPen(QPen(theme.colour(token), px(2), dash))
            painter.drawPolyline(QPolygonF(points))
            painter.drawLine(QLineF(x, area.top() + px(8), x + px(22), area.top() + px(8)))
            name = curve.name if points else f"{curve.name} (counting…)"
            width = min(text_width(name, font), share)
            draw_text(painter, QRectF(x + px(27), area.top(), width, px(16)), name, font, token)
            x += width + px(38)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(token))
            for point in points if pitch > px(12) else ():
                painter.drawEllipse(point, px(3), px(3))
            labelled = len(self.curves) == 1 and pitch > px(30)
            for point, chance in (
                zip(points, curve.chances.values(), strict=True) if labelled else ()
            ):
                box = QRectF(point.x() - px(20), point.y() - px(19), px(40), px(14))
                draw_text(painter, box, percent(chance), theme.font("tiny"), align=CENTRE)
