"""Values along a whole-number axis, as up to four lines with a colour and a dash of their own."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF, QTransform

from engine.wording import n_dice
from gui import theme
from gui.charts.plot import Plot, number_ticks
from gui.charts.scales import CHANCE, Scale
from gui.widgets.text import draw_text, text_width

LINE_STYLES = (
    ("accent", Qt.PenStyle.SolidLine),
    ("clean", Qt.PenStyle.DashLine),
    ("miscast", Qt.PenStyle.DotLine),
    ("fizzle", Qt.PenStyle.DashDotLine),
)


class Curve(NamedTuple):
    name: str
    chances: Mapping[int, Fraction]
    is_counting: bool = False


class Curves(Plot):
    curves: Sequence[Curve] = ()
    _values = range(1, 2)
    _scale = CHANCE
    _name: Callable[[int], str] = staticmethod(n_dice)

    def show_curves(
        self,
        curves: Sequence[Curve],
        values: range,
        name: Callable[[int], str] = n_dice,
        scale: Scale = CHANCE,
    ) -> None:
        is_same = (curves, values, scale) == (self.curves, self._values, self._scale)
        self.curves = curves
        self._values = values
        self._name = name
        self._scale = scale
        spoken = (
            f"{curve.name}, {name(value)}: {scale.brief(chance)}"
            for curve in curves
            for value, chance in list(curve.chances.items())[:12]
        )
        self.setAccessibleDescription("; ".join(spoken))
        if not is_same:
            self.arrange()

    def arrange(self) -> None:
        room = max(self.height() - theme.px(24), theme.px(70))
        values = self._values
        tallest = max(
            (max(map(float, c.chances.values()), default=0) for c in self.curves), default=0
        )
        tallest = max(tallest, 0.002) if tallest else 1
        above = theme.px(42 if len(self.curves) < 3 else 54)
        top = tallest * room / max(room - above, 20)
        pad = max(len(values) / 24, 0.4)
        area = QRectF(values[0] - pad, -top / 40, len(values) - 1 + 2 * pad, top * 41 / 40)
        across = number_ticks(values, self.width() // theme.px(30))
        self.frame(area, across, self._scale.ticks(tallest * 1.1, max(room // theme.px(36), 2)))

    def hover_text(self, x: float, y: float) -> str:
        value = round(x)
        lines = [
            f"{c.name}: {self._scale.exact(c.chances[value])}"
            for c in self.curves
            if value in c.chances
        ]
        return "\n".join((self._name(value), *lines)) if lines else ""

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        self.draw_grid(painter, to_pixels)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        px = theme.px
        font = theme.font("small")
        pitch = to_pixels.m11()
        area = to_pixels.mapRect(self._canvas.area)
        x = area.left()
        share = area.width() / max(len(self.curves), 1) - px(38)
        for curve, (token, dash) in zip(self.curves, LINE_STYLES, strict=False):
            points = [
                to_pixels.map(QPointF(v, float(chance))) for v, chance in curve.chances.items()
            ]
            painter.setPen(QPen(theme.colour(token), px(2), dash))
            painter.drawPolyline(QPolygonF(points))
            painter.drawLine(QLineF(x, area.top() + px(8), x + px(22), area.top() + px(8)))
            name = f"{curve.name} (counting…)" if curve.is_counting else curve.name
            width = min(text_width(name, font), share)
            draw_text(painter, QRectF(x + px(27), area.top(), width, px(16)), name, font, token)
            x += width + px(38)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(token))
            for point in points if pitch > px(12) else ():
                painter.drawEllipse(point, px(3), px(3))
        self._draw_values(painter, to_pixels, area.adjusted(0, px(17), 0, 0))

    def _draw_values(self, painter: QPainter, to_pixels: QTransform, room: QRectF) -> None:
        """At every value that there is width for. Labels that would collide are spread apart."""
        font = theme.font("tiny")
        line = theme.px(13)
        texts = [{v: self._scale.brief(n) for v, n in each.chances.items()} for each in self.curves]
        widest = max((text_width(t, font) for each in texts for t in set(each.values())), default=0)
        most = int(room.width() // (widest + theme.px(6)))
        for value in (round(tick) for tick, _ in number_ticks(self._values, most)):
            labels = sorted(
                (to_pixels.map(QPointF(value, float(curve.chances[value]))).y(), token, text[value])
                for curve, text, (token, _) in zip(self.curves, texts, LINE_STYLES, strict=False)
                if value in text
            )
            x = to_pixels.map(QPointF(value, 0)).x()
            floor = room.bottom()
            for place, (y, token, text) in reversed(list(enumerate(labels))):
                floor = max(min(y - theme.px(4), floor) - line, room.top() + place * line)
                width = text_width(text, font)
                left = min(max(x - width / 2, room.left()), room.right() - width)
                painter.fillRect(QRectF(left, floor, width, line), theme.colour("panel", 0.8))
                ink = token if len(self.curves) > 1 else "text"
                draw_text(painter, QRectF(left, floor, width, line), text, font, ink)
