"""A chance for every pair of two whole numbers."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPen, QTransform

from engine.wording import percent
from gui import theme
from gui.charts.plot import Plot, exactly, number_ticks
from gui.widgets.text import CENTRE, RIGHT, draw_text


class Heat(NamedTuple):
    rows: Sequence[Sequence[Fraction] | None]
    """From the bottom up. A row is None while it is being counted."""
    across: range
    up: range
    name: Callable[[int, int], str]
    outlined: int | None = None


class HeatMap(Plot):
    heat = Heat([None], range(1), range(1), lambda x, y: "")

    def show_heat(self, heat: Heat) -> None:
        self.heat = heat
        best = (
            f"{heat.name(heat.across[row.index(max(row))], y)}: {percent(max(row))}"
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
        rows, across, up, name, _ = self.heat
        x, y = round(x), round(y)
        row = rows[up.index(y)] if y in up and x in across else None
        return f"{name(x, y)}: {exactly(row[across.index(x)])}" if row else ""

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        rows, across, up, _, outlined = self.heat
        low, high = theme.colour("cell_low"), theme.colour("cell_high")
        top = max((max(row) for row in rows if row), default=Fraction(0)) or Fraction(1)
        _draw_key(painter, to_pixels.mapRect(self._canvas.area), top)
        width, height = to_pixels.m11(), -to_pixels.m22()
        gap = 1 if min(width, height) > 12 else 0
        labelled = width > theme.px(30) and height > theme.px(12)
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
                if labelled:
                    font = theme.font(
                        "small" if height > theme.px(17) else "tiny", chance == best > 0
                    )
                    draw_text(painter, cell, percent(chance), font, align=CENTRE)
        if outlined is None:
            return
        painter.setPen(QPen(theme.colour("accent"), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        outline = to_pixels.mapRect(QRectF(across[0] - 0.5, outlined - 0.5, len(across), 1))
        painter.drawRect(outline.adjusted(0.5, 0.5, -1, -1))


def _draw_key(painter: QPainter, area: QRectF, top: Fraction) -> None:
    px, font = theme.px, theme.font("tiny")
    bar = QRectF(area.right() - px(134), area.top() + px(3), px(90), px(8))
    ramp = QLinearGradient(bar.topLeft(), bar.topRight())
    ramp.setColorAt(0, theme.colour("cell_low"))
    ramp.setColorAt(1, theme.colour("cell_high"))
    painter.fillRect(bar, ramp)
    label = QRectF(bar.right() + px(4), area.top(), px(40), px(14))
    draw_text(painter, label, percent(top, 1), font, "muted")
    draw_text(painter, label.translated(-px(138), 0), "0%", font, "muted", RIGHT)
