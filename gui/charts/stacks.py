"""Bars that are split by tone."""

from collections import defaultdict
from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from gui.theme.patterns import brush

Shares = Iterable[tuple[str, float]]
"""Each tone, with its share of the bar."""


class Stacks:
    """Gathers the segments of many bars, to paint each tone in one call."""

    def __init__(self) -> None:
        self._boxes: defaultdict[str, list[QRectF]] = defaultdict(list)

    def across(self, shares: Shares, bar: QRectF) -> None:
        """Add a bar that fills from the left."""
        x = bar.left()
        for tone, share in shares:
            self._boxes[tone].append(QRectF(x, bar.top(), share * bar.width(), bar.height()))
            x += share * bar.width()

    def upward(self, shares: Shares, bar: QRectF) -> None:
        """Add a bar that fills from the bottom."""
        y = bar.bottom()
        for tone, share in shares:
            y -= share * bar.height()
            self._boxes[tone].append(QRectF(bar.left(), y, bar.width(), share * bar.height()))

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        for tone, boxes in self._boxes.items():
            painter.setBrush(brush(tone, painter))
            painter.drawRects([box for box in boxes if not box.isEmpty()])
