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


class Heat(NamedTuple):
    rows: Sequence[Sequence[Fraction] | None]
    """From the bottom up. A row is None while it is being counted."""
    across: range
    up: range
    name: Callable[[int, int], str]
    outlined: int | None = None
    scale: Scale = CHANCE
    bold: Container[tuple[int, int]] | None = None
    """By default, the highest of each row."""
    bold_means: str = "the highest in its row"


class HeatMap(Plot):
    heat = Heat([None], range(1), range(1), lambda x, y: "")

    def show_heat(self, heat: Heat) -> None:
        self.heat = heat
        best = (
            f"{heat.name(heat.across[row.index(max(row))], y)}: {heat.scale.brief(max(row))}"
            for y, row in zip(heat.up, heat.rows, strict=True)
            if row
        )
        self.setAccessibleDescription("; ".join(best))
        self.arrange()

    def arrange(self) -> None:
        _, across, up, *_ = self.heat
        room = max(self.height() - theme.px(24), theme.px(60))
        with_key = len(up) * room / (room - theme.px(16))
        self.frame(
            QRectF(across[0] - 0.5, up[0] - 0.5, len(across), with_key),
            number_ticks(across, self.width() // theme.px(30)),
            number_ticks(up, room // theme.px(14)),
        )

    def hover_text(self, x: float, y: float) -> str:
        rows, across, up, name, *_ = self.heat
        x, y = round(x), round(y)
        row = rows[up.index(y)] if y in up and x in across else None
        return f"{name(x, y)}: {self.heat.scale.exact(row[across.index(x)])}" if row else ""

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        rows, across, up, _, outlined, scale, bold, bold_means = self.heat
        low, high = theme.colour("cell_low"), theme.colour("cell_high")
        top = max((max(row) for row in rows if row), default=Fraction(0)) or Fraction(1)
        width, height = to_pixels.m11(), -to_pixels.m22()
        gap = 1 if min(width, height) > 12 else 0
        labelled = width > theme.px(30) and height > theme.px(12)
        key = f"Bold: {bold_means}" if labelled or bold is not None else ""
        _draw_key(painter, to_pixels.mapRect(self._canvas.area), top, scale, key)
        for y, row in zip(up, rows, strict=True):
            strip = to_pixels.mapRect(QRectF(across[0] - 0.5, y - 0.5, len(across), 1))
            if not row:
                draw_text(painter, strip, "Counting…", theme.font("tiny"), "muted", CENTRE)
                continue
            best = max(row)
            for at, chance in enumerate(row):
                cell = QRectF(strip.x() + at * width, strip.y(), width, height).adjusted(
                    gap, gap, -gap, -gap
                )
                painter.fillRect(cell, theme.blend(low, high, float(chance / top)))
                is_bold = chance == best > 0 if bold is None else (across[at], y) in bold
                font = theme.font("small" if height > theme.px(17) else "tiny", is_bold)
                text = scale.brief(chance) if labelled else ""
                if text and not fit(text, font.pixelSize(), is_bold, int(cell.width())).is_cut:
                    draw_text(painter, cell, text, font, align=CENTRE)
                if is_bold and bold is not None:
                    painter.setPen(QPen(theme.colour("text"), 1))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRect(cell)
        if outlined is None:
            return
        painter.setPen(QPen(theme.colour("accent"), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        outline = to_pixels.mapRect(QRectF(across[0] - 0.5, outlined - 0.5, len(across), 1))
        painter.drawRect(outline.adjusted(0.5, 0.5, -1, -1))


def _draw_key(painter: QPainter, area: QRectF, top: Fraction, scale: Scale, bold: str) -> None:
    px = theme.px
    font = theme.font("tiny")
    bar = QRectF(area.right() - px(96), area.top() + px(3), px(48), px(8))
    ramp = QLinearGradient(bar.topLeft(), bar.topRight())
    ramp.setColorAt(0, theme.colour("cell_low"))
    ramp.setColorAt(1, theme.colour("cell_high"))
    painter.fillRect(bar, ramp)
    label = QRectF(bar.right() + px(4), area.top(), px(44), px(14))
    draw_text(painter, label, scale.brief(top), font, "muted")
    label.moveRight(bar.left() - px(4))
    draw_text(painter, label, scale.brief(Fraction(0)), font, "muted", RIGHT)
    room = QRectF(area.topLeft(), label.bottomLeft()).adjusted(0, 0, px(10), 0)
    draw_text(painter, room, bold, font, "muted")
