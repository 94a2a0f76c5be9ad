"""Stacked bars over whole numbers, with a threshold and the last roll marked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF, QTransform

from engine.wording import percent
from gui import theme
from gui.charts.plot import Plot, exactly, number_ticks, percent_ticks
from gui.theme.patterns import brush
from gui.widgets.text import CENTRE, draw_text, text_width

_MOST_BARS_UNTRIMMED = 26


class Bars(NamedTuple):
    rolls: Mapping[int, Mapping[str, int]]
    """For each value along the axis, its rolls by tone."""
    total: int
    tones: Mapping[str, str]
    """The tones from the bottom of a stack up, with their names."""
    name: Callable[[int], str]
    threshold: int | None = None
    threshold_name: str = ""
    last_roll: int | None = None
    term: Callable[[int], str] | None = None
    """Each value in the spell's own terms, in place of the number under its bar."""
    level: float = 0
    """A chance to draw a line across."""

    def at_least(self) -> "Bars":
        running: Counter[str] = Counter()
        rolls = {}
        for value in sorted(self.rolls, reverse=True):
            running.update(self.rolls[value])
            rolls[value] = dict(running)
        return self._replace(rolls=rolls, name=lambda value: f"{self.name(value)} or more")

    def chance(self, value: int) -> Fraction:
        return Fraction(sum(self.rolls.get(value, {}).values()), self.total)


class Histogram(Plot):
    bars: Bars | None = None
    _values = range(0)

    def show_bars(self, bars: Bars | None) -> None:
        """None while the odds are being counted."""
        self.bars = bars
        self.arrange()
        spoken = (f"{bars.name(v)}: {percent(bars.chance(v))}" for v in self._values[:30] if bars)
        self.setAccessibleDescription(", ".join(spoken))

    def arrange(self) -> None:
        if not self.bars:
            self._values = range(0)
            self.frame(QRectF(0, 0, 1, 1), [], [])
            return
        heights = {v: sum(row.values()) / self.bars.total for v, row in self.bars.rolls.items()}
        tallest = max(*heights.values(), self.bars.level)
        shown = list(heights)
        if len(heights) > _MOST_BARS_UNTRIMMED:
            # A large pool has long tails that are too thin to see.
            shown = [v for v, height in heights.items() if tallest / 2000 < height]
            sloping = [v for v in shown if heights[v] < 0.9995]
            shown = [v for v in shown if v >= min(sloping, default=0) - 1]
        if self.bars.last_roll is not None:
            shown.append(self.bars.last_roll)
        self._values = range(min(shown), max(shown) + 1)
        room = max(self.height() - theme.px(20), theme.px(60))
        above = theme.px(18 if self.bars.term else 42)
        unit = tallest / (room - above)
        top = tallest + above * unit
        term = self.bars.term or str
        digits = max(
            len(line) for each in (min(shown), max(shown)) for line in term(each).split("\n")
        )
        most = (self.width() - theme.px(50)) // theme.px(8 * digits + 8)
        area = QRectF(self._values[0] - 0.6, 0, len(self._values) + 0.2, room * unit)
        ticks = percent_ticks(min(top * 0.92, 1), max(room // theme.px(28), 2))
        across = [(at, term(round(at))) for at, _ in number_ticks(self._values, most)]
        self.frame(area, across, ticks)

    def hover_text(self, x: float, y: float) -> str:
        bars = self.bars
        value = round(x)
        if not bars or value not in bars.rolls:
            return ""
        row = bars.rolls[value]
        lines = [f"{bars.name(value)}: {exactly(bars.chance(value))}"]
        lines += (
            f"{name}: {exactly(Fraction(row[tone], bars.total))}"
            for tone, name in bars.tones.items()
            if name and row.get(tone)
        )
        return "\n".join(lines)

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        area = to_pixels.mapRect(self._canvas.area)
        bars = self.bars
        font = theme.font("tiny")
        if not bars:
            draw_text(painter, area, "Counting…", theme.font("small"), "muted", CENTRE)
            return
        self.draw_grid(painter, to_pixels)
        pitch = to_pixels.m11()
        rise = -to_pixels.m22()
        width = min(pitch * 0.8, theme.px(64)) if pitch > 3 else pitch
        boxes = defaultdict(list)
        tops = {}
        for value in self._values:
            x = to_pixels.dx() + value * pitch
            y = to_pixels.dy()
            row = bars.rolls.get(value, {})
            for tone in bars.tones:
                if rolls := row.get(tone):
                    height = rolls / bars.total * rise
                    y -= height
                    boxes[tone].append(QRectF(x - width / 2, y, width, height))
            tops[value] = QPointF(x, y)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, pitch < 6)
        painter.setPen(Qt.PenStyle.NoPen)
        for tone, rects in boxes.items():
            painter.setBrush(brush(tone, painter))
            painter.drawRects(rects)

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        line = theme.px(15)
        if bars.level:
            y = to_pixels.dy() - bars.level * rise
            painter.setPen(QPen(theme.colour("text"), 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
        labelled = not bars.level and pitch >= text_width("35%", font) + 3
        for value, top in tops.items() if labelled else ():
            box = QRectF(top.x() - pitch / 2 - 4, top.y() - line, pitch + 8, line)
            draw_text(painter, box, percent(bars.chance(value)), font, align=CENTRE)
        if bars.last_roll in tops:
            _draw_pointer(painter, tops[bars.last_roll] - QPointF(0, line * labelled + 2))
        if bars.threshold is not None:
            x = to_pixels.dx() + (bars.threshold - 0.5) * pitch
            _draw_threshold(painter, area, x, bars.threshold_name)


def _draw_pointer(painter: QPainter, tip: QPointF) -> None:
    size = theme.px(5)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("text"))
    corners = [tip, tip + QPointF(-size, -size * 1.3), tip + QPointF(size, -size * 1.3)]
    painter.drawPolygon(QPolygonF(corners))


def _draw_threshold(painter: QPainter, area: QRectF, x: float, name: str) -> None:
    """A threshold off the axis is named at that edge, with an arrow."""
    font = theme.font("tiny", bold=True)
    if area.left() <= x <= area.right():
        painter.setPen(QPen(theme.colour("accent"), 1.5, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x, area.top() + 1, x, area.bottom()))
    else:
        name = f"← {name}" if x < area.left() else f"{name} →"
        x = min(max(x, area.left()), area.right())
    width = text_width(name, font)
    left = x - width - 4 if x - width - 4 >= area.left() else x + 5
    draw_text(painter, QRectF(left, area.top(), width, theme.px(13)), name, font, "accent")
