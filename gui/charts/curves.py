"""Values along a whole-number axis, as up to four lines with a colour and a dash of their own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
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
"""The token for each line's colour, and its dash."""

_MOST_VALUES_SPOKEN = 12
_LOWEST_TOP = 0.002
"""The axis goes at least this high, however small the chances are."""

# In pixels, before the theme's scale.
_AXIS_ROOM = 24
_WIDTH_PER_TICK = 30
_HEIGHT_PER_TICK = 36
_LEAST_PITCH_FOR_DOTS = 12
_KEY_HEIGHT = 17
_KEY_STROKE = 22
_KEY_NAME_LEFT = 27
_KEY_ENTRY_BESIDES_NAME = 38
_VALUE_HEIGHT = 13


class Curve(NamedTuple):
    name: str
    chances: Mapping[int, Fraction]
    is_counting: bool = False


class _ValueLabel(NamedTuple):
    y: float
    """Of the point that it belongs to."""
    token: str
    text: str


class Curves(Plot):
    curves: Sequence[Curve] = ()
    _values = range(1, 2)
    _scale = CHANCE
    _as_histograms = False
    _name: Callable[[int], str] = staticmethod(n_dice)

    def show_curves(
        self,
        curves: Sequence[Curve],
        values: range,
        name: Callable[[int], str] = n_dice,
        scale: Scale = CHANCE,
        as_histograms: bool = False,
    ) -> None:
        """Show curves over these values. `name` puts a value into words, such as '3 dice'."""
        is_same = (curves, values, scale) == (self.curves, self._values, self._scale)
        self.curves = curves
        self._as_histograms = as_histograms
        self._values = values
        self._name = name
        self._scale = scale
        spoken = (
            f"{curve.name}, {name(value)}: {scale.brief(chance)}"
            for curve in curves
            for value, chance in list(curve.chances.items())[:_MOST_VALUES_SPOKEN]
        )
        self.setAccessibleDescription("; ".join(spoken))
        if not is_same:
            self.arrange()

    def arrange(self) -> None:
        room = max(self.height() - theme.px(_AXIS_ROOM), theme.px(70))
        chances = (float(chance) for curve in self.curves for chance in curve.chances.values())
        tallest = max(chances, default=0)
        tallest = max(tallest, _LOWEST_TOP) if tallest else 1
        # The key and the labels go above the tallest point.
        headroom = theme.px(42 if len(self.curves) < 3 else 54)
        top = tallest * room / max(room - headroom, 20)
        values = self._values
        side_margin = max(len(values) / 24, 0.6 if self._as_histograms else 0.4)
        width = len(values) - 1 + 2 * side_margin
        # A fortieth is left below 0, so that a line along 0 is not cut in half.
        area = QRectF(values[0] - side_margin, -top / 40, width, top * 41 / 40)
        across = number_ticks(values, self.width() // theme.px(_WIDTH_PER_TICK))
        up = self._scale.ticks(tallest * 1.1, max(room // theme.px(_HEIGHT_PER_TICK), 2))
        self.frame(area, across, up)

    def hover_text(self, x: float, y: float) -> str:
        value = round(x)
        lines = [
            f"{curve.name}: {self._scale.exact(curve.chances[value])}"
            for curve in self.curves
            if value in curve.chances
        ]
        return "\n".join((self._name(value), *lines)) if lines else ""

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        self.draw_grid(painter, to_pixels)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        px = theme.px
        area = self.pixel_area(to_pixels)
        has_dots = to_pixels.m11() > px(_LEAST_PITCH_FOR_DOTS)
        key_corner = area.topLeft()
        widest_name = area.width() / max(len(self.curves), 1) - px(_KEY_ENTRY_BESIDES_NAME)
        for curve, (token, dash) in zip(self.curves, LINE_STYLES, strict=False):
            points = [
                to_pixels.map(QPointF(value, float(chance)))
                for value, chance in curve.chances.items()
            ]
            painter.setPen(QPen(theme.colour(token), px(2), dash))
            entry_width = _draw_key_entry(painter, curve, token, key_corner, widest_name)
            key_corner += QPointF(entry_width, 0)
            painter.setPen(QPen(theme.colour(token), px(2), dash))
            if self._as_histograms:
                _draw_histogram(painter, points, to_pixels, token)
                continue
            painter.drawPolyline(QPolygonF(points))
            if has_dots:
                draw_dots(painter, points, token)
        self._draw_values(painter, to_pixels, area.adjusted(0, px(_KEY_HEIGHT), 0, 0))

    def _draw_values(self, painter: QPainter, to_pixels: QTransform, room: QRectF) -> None:
        """Write the curves' figures, at as many values as there is width for."""
        texts_by_curve = [
            {value: self._scale.brief(chance) for value, chance in curve.chances.items()}
            for curve in self.curves
        ]
        distinct_texts = {text for texts in texts_by_curve for text in texts.values()}
        font = theme.font("tiny")
        widest = max((text_width(text, font) for text in distinct_texts), default=0)
        most = int(room.width() // (widest + theme.px(6)))
        styled = list(zip(self.curves, texts_by_curve, LINE_STYLES, strict=False))
        for tick, _ in number_ticks(self._values, most):
            value = round(tick)
            labels = []
            for curve, texts, (token, _) in styled:
                if value in texts:
                    point = to_pixels.map(QPointF(value, float(curve.chances[value])))
                    ink = token if len(self.curves) > 1 else "text"
                    labels.append(_ValueLabel(point.y(), ink, texts[value]))
            _draw_labels_apart(painter, labels, to_pixels.map(QPointF(value, 0)).x(), room)


def _draw_histogram(
    painter: QPainter, tops: Sequence[QPointF], to_pixels: QTransform, token: str
) -> None:
    """An outline in the present pen, with a fill that lets other histograms show through."""
    if not tops:
        return
    half = QPointF(to_pixels.m11() / 2, 0)
    steps = [corner for top in tops for corner in (top - half, top + half)]
    feet = [QPointF(each.x(), to_pixels.dy()) for each in (steps[-1], steps[0])]
    painter.setBrush(theme.colour(token, 0.25))
    painter.drawPolygon(QPolygonF([*steps, *feet]))


def draw_dots(painter: QPainter, points: Iterable[QPointF], token: str) -> None:
    radius = theme.px(3)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(token))
    for point in points:
        painter.drawEllipse(point, radius, radius)


def _draw_key_entry(
    painter: QPainter, curve: Curve, token: str, corner: QPointF, widest_name: float
) -> float:
    """Draw a stroke of the present pen, and the curve's name. Returns the width that they take."""
    px = theme.px
    font = theme.font("small")
    x, y = corner.x(), corner.y()
    painter.drawLine(QLineF(x, y + px(8), x + px(_KEY_STROKE), y + px(8)))
    name = f"{curve.name} (counting…)" if curve.is_counting else curve.name
    width = min(text_width(name, font), widest_name)
    draw_text(painter, QRectF(x + px(_KEY_NAME_LEFT), y, width, px(16)), name, font, token)
    return width + px(_KEY_ENTRY_BESIDES_NAME)


def _draw_labels_apart(
    painter: QPainter, labels: list[_ValueLabel], x: float, room: QRectF
) -> None:
    """Each label goes above its point, from the lowest up, and is moved if it would hit another."""
    font = theme.font("tiny")
    height = theme.px(_VALUE_HEIGHT)
    from_top = sorted(labels)
    taken_from = room.bottom()
    for labels_above in reversed(range(len(from_top))):
        label = from_top[labels_above]
        bottom = min(label.y - theme.px(4), taken_from)
        top = max(bottom - height, room.top() + labels_above * height)
        width = text_width(label.text, font)
        left = min(max(x - width / 2, room.left()), room.right() - width)
        box = QRectF(left, top, width, height)
        painter.fillRect(box, theme.colour("panel", 0.8))
        draw_text(painter, box, label.text, font, label.token)
        taken_from = top
