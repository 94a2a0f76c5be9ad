"""A chance for every pool and Mastery."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPen, QTransform

from engine.wording import n_dice, percent
from gui import theme
from gui.odds.plot import Plot, exactly, number_ticks
from gui.widgets.text import CENTRE, RIGHT, draw_text

Rows = Sequence[Sequence[Fraction] | None]


class HeatMap(Plot):
    rows: Rows = ()
    """By Mastery, then by pool from one die. A row is None while it is being counted."""
    _pools = 1
    _outlined = 0

    def show_rows(self, rows: Rows, pools: int, outlined: int) -> None:
        self.rows, self._pools, self._outlined = rows, pools, outlined
        best = (
            f"Mastery {mastery}: at most {percent(max(row))}"
            for mastery, row in enumerate(rows)
            if row
        )
        self.setAccessibleDescription(", ".join(best))
        self.arrange()

    def arrange(self) -> None:
        across = number_ticks(range(1, self._pools + 1), self.width() // theme.px(30))
        up = number_ticks(range(len(self.rows)), self.height() // theme.px(17))
        room = max(self.height() - theme.px(24), theme.px(60))
        with_key = max(len(self.rows), 1) * room / (room - theme.px(16))
        self.frame(QRectF(0.5, -0.5, self._pools, with_key), across, up)

    def hover_text(self, x: float, y: float) -> str:
        pool, mastery = round(x), round(y)
        row = self.rows[mastery] if 0 <= mastery < len(self.rows) else None
        if not row or not 1 <= pool <= len(row):
            return ""
        return f"Mastery {mastery}, {n_dice(pool)}: {exactly(row[pool - 1])}"

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        low, high = theme.colour("cell_low"), theme.colour("cell_high")
        top = max((max(row) for row in self.rows if row), default=Fraction(0)) or Fraction(1)
        _draw_key(painter, to_pixels.mapRect(self._canvas.area), top)
        width, height = to_pixels.m11(), -to_pixels.m22()
        gap = 1 if min(width, height) > 12 else 0
        labelled = width > theme.px(30) and height > theme.px(12)
        for mastery, row in enumerate(self.rows):
            strip = to_pixels.mapRect(QRectF(0.5, mastery - 0.5, self._pools, 1))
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
                    font = theme.font("small", chance == best > 0)
                    draw_text(painter, cell, percent(chance), font, align=CENTRE)
        painter.setPen(QPen(theme.colour("accent"), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        outline = to_pixels.mapRect(QRectF(0.5, self._outlined - 0.5, self._pools, 1))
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
