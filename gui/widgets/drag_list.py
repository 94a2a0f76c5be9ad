"""A list whose rows can be dragged to another place in it."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QListView

from gui import theme


class _HeldRow(NamedTuple):
    row: int
    pressed_at: QPoint


class DragList(QListView):
    """No row can be dragged until a subclass overrides `can_drag`."""

    dropped = Signal(int, int)
    """The row that was dragged, and the row that it should come before."""

    def __init__(self) -> None:
        super().__init__()
        self._held: _HeldRow | None = None
        self.drop_target: int | None = None
        """During a drag, the row that a drop would land in front of."""

    def can_drag(self, row: int) -> bool:
        return False

    def drop_row(self, nearest: int) -> int:
        """Where a drop in front of this row would really land."""
        return nearest

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._held = None
        if is_plain and index.isValid() and self.can_drag(index.row()):
            self._held = _HeldRow(index.row(), point)
            if len(self.selectedIndexes()) > 1 and self.selectionModel().isSelected(index):
                # All the selected rows may be about to be dragged.
                return
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not (self._held and event.buttons()):
            super().mouseMoveEvent(event)
            return
        distance = (point - self._held.pressed_at).manhattanLength()
        if self.drop_target is None and distance < QApplication.startDragDistance():
            return
        y = min(max(point.y(), 0), self.viewport().height() - 1)
        bar = self.verticalScrollBar()
        # Dragging past either end scrolls the list.
        if point.y() < y:
            bar.setValue(bar.value() - bar.singleStep())
        elif point.y() > y:
            bar.setValue(bar.value() + bar.singleStep())
        self.drop_target = self.drop_row(self._nearest_gap(y))
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held = self._held
        target = self.drop_target
        self._held = None
        self.drop_target = None
        if held and target is not None:
            self.viewport().update()
            self.dropped.emit(held.row, target)
            return
        if held and len(self.selectedIndexes()) > 1:
            self.setCurrentIndex(self.model().index(held.row, 0))
        super().mouseReleaseEvent(event)

    def _nearest_gap(self, y: int) -> int:
        """The gap between rows that is nearest to `y`, as the number of the row below it."""
        index = self.indexAt(QPoint(4, y))
        if not index.isValid():
            return self.model().rowCount()
        if y > self.visualRect(index).center().y():
            return index.row() + 1
        return index.row()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.drop_target is None:
            return
        last = self.model().rowCount() - 1
        box = self.visualRect(self.model().index(min(self.drop_target, last), 0))
        y = max(box.bottom() if self.drop_target > last else box.top(), 1)
        with QPainter(self.viewport()) as painter:
            painter.setPen(QPen(theme.colour("accent"), 2))
            painter.drawLine(QLineF(4, y, self.viewport().width() - 4, y))
