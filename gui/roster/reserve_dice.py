"""A reserve as a row of dice. Those that a cast spends float away."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.roster.lines import RosterLine, Stock
from gui.widgets.text import draw_name, text_width

_MOST_DRAWN = 8
"""A larger reserve is one die and a number."""
_SIDE = 11
_GAP = 3
_LEAVING_MILLISECONDS = 900


class Leaving(QVariantAnimation):
    """Remembers the dice that have just left each row, while they fade."""

    def __init__(self, viewport: QWidget) -> None:
        super().__init__(viewport)
        self._dice: dict[str, int] = {}
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(_LEAVING_MILLISECONDS)
        self.valueChanged.connect(lambda: viewport.update())
        self.finished.connect(self._dice.clear)

    def follow(self, before: Iterable[RosterLine], after: Iterable[RosterLine]) -> None:
        had = {line.key: line.stock.left for line in before if line.stock}
        gone = {
            line.key: had[line.key] - line.stock.left
            for line in after
            if line.stock and had.get(line.key, 0) > line.stock.left
        }
        if gone:
            self.stop()
            self._dice.clear()
            self._dice.update(gone)
            self.start()

    def of(self, line: RosterLine) -> tuple[int, float]:
        """How many dice are leaving this row, and how far they have got, from 0 to 1."""
        return self._dice.get(line.key, 0), self.currentValue() or 0.0


def width_of(stock: Stock) -> float:
    step = theme.px(_SIDE + _GAP)
    if stock.size <= _MOST_DRAWN:
        return step * stock.size + theme.px(_GAP)
    return step + text_width(_figure(stock), theme.font("small")) + theme.px(2 * _GAP)


def paint_stock(painter: QPainter, box: QRectF, stock: Stock, leaving: tuple[int, float]) -> None:
    """A die that is left is solid, and one that is spent is an outline."""
    side = theme.px(_SIDE)
    step = theme.px(_SIDE + _GAP)
    is_counted = stock.size > _MOST_DRAWN
    count, progress = leaving
    for at in range(1 if is_counted else stock.size):
        die = QRectF(box.x() + at * step, box.center().y() - side / 2, side, side)
        painter.setPen(QPen(theme.colour("muted", 0.7), 1))
        painter.setBrush(theme.colour("accent") if at < stock.left else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(die, side / 4, side / 4)
        if count and (is_counted or stock.left <= at < stock.left + count):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("accent", 1 - progress))
            painter.drawRoundedRect(die.translated(0, -side * progress), side / 4, side / 4)
    if is_counted:
        draw_name(painter, box.adjusted(step, 0, 0, 0), _figure(stock), theme.font("small"))


def _figure(stock: Stock) -> str:
    return f"{stock.left}/{stock.size}"
