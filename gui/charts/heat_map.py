"""A chance for every pair of two whole numbers."""

from collections.abc import Callable, Container, Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPen, QTransform

from gui import theme
from gui.charts.plot import Plot, number_ticks
from gui.charts.scales import CHANCE, Scale
from gui.widgets.text import CENTRE, RIGHT, draw_text, fit

# In pixels, before the theme's scale.
_AXIS_ROOM = 24
_KEY_HEIGHT = 16
_WIDTH_PER_TICK = 30
_HEIGHT_PER_TICK = 14
_LEAST_WIDTH_FOR_FIGURES = 30
_LEAST_HEIGHT_FOR_FIGURES = 12
_RAMP_WIDTH = 48


class Heat(NamedTuple):
    """What a heat map shows."""

    rows: Sequence[Sequence[Fraction] | None]
    """From the bottom up. A row is None while it is being counted."""
    across: range
    up: range
    name: Callable[[int, int], str]
    """Puts a cell into words, from its values across and up."""
    outlined: int | None = None
    """The value of the row that has a line round it."""
    scale: Scale = CHANCE
    bold: Container[tuple[int, int]] | None = None
    """Cells to show bold and boxed. With None, the highest of each row is bold, but not boxed."""
    bold_means: str = "the highest in its row"


class HeatMap(Plot):
    heat = Heat([None], range(1), range(1), lambda x, y: "")

    def show_heat(self, heat: Heat) -> None:
        self.heat = heat
        highest_of_rows = []
        for y, row in zip(heat.up, heat.rows, strict=True):
            if row:
                highest = max(row)
                x = heat.across[row.index(highest)]
                highest_of_rows.append(f"{heat.name(x, y)}: {heat.scale.brief(highest)}")
        self.setAccessibleDescription("; ".join(highest_of_rows))
        self.arrange()

    def arrange(self) -> None:
        across = self.heat.across
        up = self.heat.up
        room = max(self.height() - theme.px(_AXIS_ROOM), theme.px(60))
        height_with_key = len(up) * room / (room - theme.px(_KEY_HEIGHT))
        self.frame(
            QRectF(across[0] - 0.5, up[0] - 0.5, len(across), height_with_key),
            number_ticks(across, self.width() // theme.px(_WIDTH_PER_TICK)),
            number_ticks(up, room // theme.px(_HEIGHT_PER_TICK)),
        )

    def hover_text(self, x: float, y: float) -> str:
        heat = self.heat
        x, y = round(x), round(y)
        if x not in heat.across or y not in heat.up:
            return ""
        row = heat.rows[heat.up.index(y)]
        # Where Mastery caps the pool, a row may stop short.
        if not row or heat.across.index(x) >= len(row):
            return ""
        return f"{heat.name(x, y)}: {heat.scale.exact(row[heat.across.index(x)])}"

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        heat = self.heat
        hottest = max((max(row) for row in heat.rows if row), default=Fraction(0)) or Fraction(1)
        shows_bold = _has_room_for_figures(to_pixels) or heat.bold is not None
        note = f"Bold: {heat.bold_means}" if shows_bold else ""
        _draw_key(painter, self.pixel_area(to_pixels), hottest, heat.scale, note)
        for y, row in zip(heat.up, heat.rows, strict=True):
            if row:
                self._draw_row(painter, to_pixels, y, row, hottest)
            else:
                strip = self._strip(to_pixels, y)
                draw_text(painter, strip, "Counting…", theme.font("tiny"), "muted", CENTRE)
        if heat.outlined is not None:
            strip = self._strip(to_pixels, heat.outlined)
            _draw_outline(painter, strip.adjusted(0.5, 0.5, -1, -1), "accent")

    def _strip(self, to_pixels: QTransform, y: int) -> QRectF:
        """Where the row for this value is painted."""
        across = self.heat.across
        return to_pixels.mapRect(QRectF(across[0] - 0.5, y - 0.5, len(across), 1))

    def _draw_row(
        self,
        painter: QPainter,
        to_pixels: QTransform,
        y: int,
        row: Sequence[Fraction],
        hottest: Fraction,
    ) -> None:
        heat = self.heat
        strip = self._strip(to_pixels, y)
        width, height = _cell_size(to_pixels)
        gap = 1 if min(width, height) > 12 else 0
        has_figures = _has_room_for_figures(to_pixels)
        text_size = "small" if height > theme.px(17) else "tiny"
        cold = theme.colour("cell_low")
        hot = theme.colour("cell_high")
        highest = max(row)
        for at, chance in enumerate(row):
            cell = QRectF(strip.x() + at * width, strip.y(), width, height)
            cell.adjust(gap, gap, -gap, -gap)
            painter.fillRect(cell, theme.blend(cold, hot, float(chance / hottest)))
            if heat.bold is None:
                is_bold = chance == highest and chance > 0
            else:
                is_bold = (heat.across[at], y) in heat.bold
            if has_figures:
                _draw_figure(painter, cell, heat.scale.brief(chance), text_size, is_bold)
            if is_bold and heat.bold is not None:
                _draw_outline(painter, cell, "text")


def _cell_size(to_pixels: QTransform) -> tuple[float, float]:
    return to_pixels.m11(), -to_pixels.m22()


def _has_room_for_figures(to_pixels: QTransform) -> bool:
    width, height = _cell_size(to_pixels)
    is_wide_enough = width > theme.px(_LEAST_WIDTH_FOR_FIGURES)
    return is_wide_enough and height > theme.px(_LEAST_HEIGHT_FOR_FIGURES)


def _draw_figure(painter: QPainter, cell: QRectF, text: str, size: str, is_bold: bool) -> None:
    """A figure that would be cut is left out."""
    font = theme.font(size, is_bold)
    if not fit(text, font.pixelSize(), is_bold, int(cell.width())).is_cut:
        draw_text(painter, cell, text, font, align=CENTRE)


def _draw_outline(painter: QPainter, box: QRectF, token: str) -> None:
    painter.setPen(QPen(theme.colour(token), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)


def _draw_key(painter: QPainter, area: QRectF, hottest: Fraction, scale: Scale, note: str) -> None:
    """Along the top: the note, and at the right a ramp of colour between its two end values."""
    px = theme.px
    font = theme.font("tiny")
    ramp_box = QRectF(
        area.right() - px(2 * _RAMP_WIDTH), area.top() + px(3), px(_RAMP_WIDTH), px(8)
    )
    ramp = QLinearGradient(ramp_box.topLeft(), ramp_box.topRight())
    ramp.setColorAt(0, theme.colour("cell_low"))
    ramp.setColorAt(1, theme.colour("cell_high"))
    painter.fillRect(ramp_box, ramp)
    high_box = QRectF(ramp_box.right() + px(4), area.top(), px(44), px(14))
    draw_text(painter, high_box, scale.brief(hottest), font, "muted")
    low_box = QRectF(high_box)
    low_box.moveRight(ramp_box.left() - px(4))
    draw_text(painter, low_box, scale.brief(Fraction(0)), font, "muted", RIGHT)
    note_box = QRectF(area.topLeft(), low_box.bottomLeft()).adjusted(0, 0, px(10), 0)
    draw_text(painter, note_box, note, font, "muted")
