"""Stacked bars over whole numbers, with a threshold and the last roll marked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF, QTransform

from engine.wording import percent
from gui import theme
from gui.charts.plot import Plot, Ticks, exactly, number_ticks, percent_ticks
from gui.theme.patterns import brush
from gui.widgets.kept import LastPicture
from gui.widgets.text import CENTRE, draw_text, text_width

_MOST_BARS_UNTRIMMED = 26
_MOST_BARS_SPOKEN = 30
_TALLEST_TO_FAINTEST = 2000
"""A bar is too low to see when the tallest is this many times its height."""
_AS_GOOD_AS_CERTAIN = 0.9995
_BAR_SHARE = 0.8
"""Of the distance from one bar to the next."""

# In pixels, before the theme's scale.
_LEFT_AXIS_ROOM = 50
_BOTTOM_AXIS_ROOM = 20
_HEIGHT_PER_TICK = 28
_LETTER_WIDTH = 8
_WIDEST_BAR = 64
_FIGURE_HEIGHT = 15


class Bars(NamedTuple):
    """What a histogram shows."""

    rolls: Mapping[int, Mapping[str, int]]
    """For each value along the axis, its rolls by tone."""
    total: int
    tones: Mapping[str, str]
    """The tones from the bottom of a stack up, with their names."""
    name: Callable[[int], str]
    """Puts a value into words, such as '3 successes'."""
    threshold: int | None = None
    threshold_name: str = ""
    last_roll: int | None = None
    term: Callable[[int], str] | None = None
    """Each value in the spell's own terms, in place of the number under its bar."""
    level: float = 0
    """A chance to draw a line across."""
    open_end: int | None = None
    """The last value, if its bar holds all the higher ones too."""

    def words(self, value: int) -> str:
        return f"{self.name(value)} or more" if value == self.open_end else self.name(value)

    def label(self, value: int) -> str:
        """What stands under a bar."""
        if self.term:
            return self.term(value)
        return f"{value}+" if value == self.open_end else str(value)

    def at_least(self) -> "Bars":
        """The bars for rolling each value or more."""
        running: Counter[str] = Counter()
        rolls = {}
        for value in sorted(self.rolls, reverse=True):
            running.update(self.rolls[value])
            rolls[value] = dict(running)
        return self._replace(
            rolls=rolls, name=lambda value: f"{self.name(value)} or more", open_end=None
        )

    def chance(self, value: int) -> Fraction:
        return Fraction(sum(self.rolls.get(value, {}).values()), self.total)


class Histogram(Plot):
    bars: Bars | None = None
    _values = range(0)

    def __init__(self, name: str, lines_below: int = 1) -> None:
        self._picture = LastPicture()
        super().__init__(name, lines_below)

    def show_bars(self, bars: Bars | None) -> None:
        """Show these bars. None says that the odds are being counted."""
        self.bars = bars
        self.arrange()
        spoken = []
        if bars:
            for value in self._values[:_MOST_BARS_SPOKEN]:
                spoken.append(f"{bars.words(value)}: {percent(bars.chance(value))}")
        self.setAccessibleDescription(", ".join(spoken))

    def arrange(self) -> None:
        bars = self.bars
        if not bars:
            self._values = range(0)
            self.frame(QRectF(0, 0, 1, 1), [], [])
            return
        heights = {value: sum(row.values()) / bars.total for value, row in bars.rolls.items()}
        tallest = max(*heights.values(), bars.level)
        shown = _worth_showing(heights, tallest)
        if bars.last_roll is not None:
            shown.append(bars.last_roll)
        self._values = range(min(shown), max(shown) + 1)

        room = max(self.height() - theme.px(_BOTTOM_AXIS_ROOM), theme.px(60))
        # Figures, the pointer and the threshold's name go above the tallest bar.
        headroom = theme.px(18 if bars.term else 42)
        chance_per_pixel = tallest / (room - headroom)
        top = tallest + headroom * chance_per_pixel
        area = QRectF(self._values[0] - 0.6, 0, len(self._values) + 0.2, room * chance_per_pixel)
        up = percent_ticks(min(top * 0.92, 1), max(room // theme.px(_HEIGHT_PER_TICK), 2))
        self.frame(area, self._ticks_across(bars.label), up)

    def _ticks_across(self, label: Callable[[int], str]) -> Ticks:
        """As many as fit, if no label is longer than those at the two ends."""
        end_lines = label(self._values[0]).split("\n") + label(self._values[-1]).split("\n")
        letters = max(len(line) for line in end_lines)
        tick_width = theme.px(_LETTER_WIDTH * (letters + 1))
        most = (self.width() - theme.px(_LEFT_AXIS_ROOM)) // tick_width
        return [(value, label(round(value))) for value, _ in number_ticks(self._values, most)]

    def hover_text(self, x: float, y: float) -> str:
        bars = self.bars
        value = round(x)
        if not bars or value not in bars.rolls:
            return ""
        row = bars.rolls[value]
        lines = [f"{bars.words(value)}: {exactly(bars.chance(value))}"]
        lines += (
            f"{name}: {exactly(Fraction(row[tone], bars.total))}"
            for tone, name in bars.tones.items()
            if name and row.get(tone)
        )
        return "\n".join(lines)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._picture.paint(self.viewport(), (self.bars, self.box.geometry()), self._draw_scene)

    def _draw_scene(self, painter: QPainter) -> None:
        whole = self.viewport().rect()
        self.render(painter, QRectF(whole), whole)

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        area = self.pixel_area(to_pixels)
        bars = self.bars
        if not bars:
            draw_text(painter, area, "Counting…", theme.font("small"), "muted", CENTRE)
            return
        self.draw_grid(painter, to_pixels)
        tops = self._draw_bars(painter, to_pixels, bars)

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if bars.level:
            y = to_pixels.dy() + bars.level * to_pixels.m22()
            painter.setPen(QPen(theme.colour("text"), 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
        pitch = to_pixels.m11()
        pointer_lift = 2
        figures_fit = pitch >= text_width("35%", theme.font("tiny")) + 3
        if figures_fit and not bars.level:
            _draw_figures(painter, bars, tops, pitch)
            pointer_lift += theme.px(_FIGURE_HEIGHT)
        if bars.last_roll in tops:
            _draw_pointer(painter, tops[bars.last_roll] - QPointF(0, pointer_lift))
        if bars.threshold is not None:
            x = to_pixels.dx() + (bars.threshold - 0.5) * pitch
            _draw_threshold(painter, area, x, bars.threshold_name)

    def _draw_bars(
        self, painter: QPainter, to_pixels: QTransform, bars: Bars
    ) -> dict[int, QPointF]:
        """Draw the stacks, a tone at a time. Returns the middle of each stack's top."""
        pitch = to_pixels.m11()
        full_height = -to_pixels.m22()
        has_gaps = pitch > 3
        width = min(pitch * _BAR_SHARE, theme.px(_WIDEST_BAR)) if has_gaps else pitch
        boxes_by_tone = defaultdict(list)
        tops = {}
        for value in self._values:
            x = to_pixels.dx() + value * pitch
            y = to_pixels.dy()
            row = bars.rolls.get(value, {})
            for tone in bars.tones:
                if rolls := row.get(tone):
                    height = rolls / bars.total * full_height
                    y -= height
                    boxes_by_tone[tone].append(QRectF(x - width / 2, y, width, height))
            tops[value] = QPointF(x, y)
        are_thin = pitch < 6
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, are_thin)
        painter.setPen(Qt.PenStyle.NoPen)
        for tone, boxes in boxes_by_tone.items():
            painter.setBrush(brush(tone, painter))
            painter.drawRects(boxes)
        return tops


def _worth_showing(heights: Mapping[int, float], tallest: float) -> list[int]:
    """The values to show. A large pool has long tails that are too thin to see."""
    if len(heights) <= _MOST_BARS_UNTRIMMED:
        return list(heights)
    faintest = tallest / _TALLEST_TO_FAINTEST
    visible = [value for value, height in heights.items() if height > faintest]
    # Bars for "or more" start with a long run of certainties, of which the last is enough.
    uncertain = [value for value in visible if heights[value] < _AS_GOOD_AS_CERTAIN]
    first = min(uncertain, default=0) - 1
    return [value for value in visible if value >= first]


def _draw_figures(painter: QPainter, bars: Bars, tops: Mapping[int, QPointF], pitch: float) -> None:
    font = theme.font("tiny")
    height = theme.px(_FIGURE_HEIGHT)
    for value, top in tops.items():
        box = QRectF(top.x() - pitch / 2 - 4, top.y() - height, pitch + 8, height)
        draw_text(painter, box, percent(bars.chance(value)), font, align=CENTRE)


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
    left = x - width - 4
    if left < area.left():
        left = x + 5
    draw_text(painter, QRectF(left, area.top(), width, theme.px(13)), name, font, "accent")
