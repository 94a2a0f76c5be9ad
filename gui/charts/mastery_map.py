"""A grid of Masteries to look at, with or without the names of its rows and columns."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gui import theme
from gui.widgets.text import CENTRE, draw_text, tip

RowAndColumn = tuple[int, int]

# In pixels, before the theme's scale.
_ROW_NAMES_WIDTH = 66
_COLUMN_NAMES_HEIGHT = 16
_LEAST_WIDTH_FOR_CAPTION = 44
_TALLEST_CELL = 130
_LEAST_HEIGHT_FOR_CAPTION = 30
_LEAST_SIDE_FOR_FIGURE = 11


class Square(NamedTuple):
    mastery: int
    caption: str = ""
    hint: str = ""


class MasteryMap(QWidget):
    picked = Signal(int, int)
    """The row and the column that were clicked."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.squares: Mapping[RowAndColumn, Square] = {}
        self._outlined: Container[RowAndColumn] = ()
        self._row_names: Sequence[str] = ()
        self._column_names: Sequence[str] = ()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_squares(
        self,
        squares: Mapping[RowAndColumn, Square],
        outlined: Container[RowAndColumn],
        rows: Sequence[str] = (),
        columns: Sequence[str] = (),
    ) -> None:
        shown = (self.squares, self._outlined, self._row_names, self._column_names)
        if (squares, outlined, rows, columns) == shown:
            return
        self.squares = squares
        self._outlined = outlined
        self._row_names = rows
        self._column_names = columns
        hints = (square.hint for square in squares.values() if square.hint)
        self.setAccessibleDescription("; ".join(hints))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(60), theme.px(60))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        QToolTip.showText(event.globalPos(), tip(self._hint_at(event.pos())), self)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for spot, box in self._boxes().items():
            if box.contains(event.position()):
                self.picked.emit(*spot)

    def paintEvent(self, event: QPaintEvent) -> None:
        boxes = self._boxes()
        strongest = max((square.mastery for square in self.squares.values()), default=0) or 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_names(painter, boxes)
            for spot, box in boxes.items():
                square = self.squares[spot]
                is_outlined = spot in self._outlined
                _paint_ground(painter, box, square.mastery / strongest, is_outlined)
                _paint_text(painter, box, square, is_outlined)

    def _paint_names(self, painter: QPainter, boxes: Mapping[RowAndColumn, QRectF]) -> None:
        font = theme.font("tiny")
        for row, name in enumerate(self._row_names):
            first = boxes[row, 0]
            beside = QRectF(0, first.y(), first.x() - 3, first.height())
            draw_text(painter, beside, name, font, "muted")
        for column, name in enumerate(self._column_names):
            first = boxes[0, column]
            above = QRectF(first.x(), 0, first.width(), first.y())
            draw_text(painter, above, _shortened(name, first.width()), font, "muted", CENTRE)

    def _hint_at(self, point: QPoint) -> str:
        for spot, box in self._boxes().items():
            if box.contains(point):
                return self.squares[spot].hint
        return ""

    def _boxes(self) -> dict[RowAndColumn, QRectF]:
        """Where each square is painted. In a map with names, they stretch to fill the widget."""
        if not self.squares:
            return {}
        last_row, last_column = max(self.squares)
        left = theme.px(_ROW_NAMES_WIDTH) if self._row_names else 0
        top = theme.px(_COLUMN_NAMES_HEIGHT) if self._row_names else 0
        width = (self.width() - left) / (last_column + 1)
        height = min((self.height() - top) / (last_row + 1), theme.px(_TALLEST_CELL))
        if not self._row_names:
            side = min(width, height)
            width = side
            height = side
        boxes = {}
        for row, column in self.squares:
            box = QRectF(left + column * width, top + row * height, width, height)
            boxes[row, column] = box.adjusted(1, 1, -1, -1)
        return boxes


def _shortened(name: str, column_width: float) -> str:
    if column_width > theme.px(40):
        return name
    if column_width > theme.px(24):
        return name[:3]
    return name[:2]


def _paint_ground(painter: QPainter, box: QRectF, strength: float, is_outlined: bool) -> None:
    corner = min(theme.px(5), box.width() / 4)
    painter.setBrush(theme.cell_colour(strength))
    painter.setPen(QPen(theme.colour("text"), 1.2) if is_outlined else Qt.PenStyle.NoPen)
    painter.drawRoundedRect(box, corner, corner)


def _paint_text(painter: QPainter, box: QRectF, square: Square, is_bold: bool) -> None:
    """The Mastery, and the caption under it. Each is left out if there is no room for it."""
    px = theme.px
    figure_box = QRectF(box)
    is_wide = box.width() > px(_LEAST_WIDTH_FOR_CAPTION)
    is_tall = box.height() > px(_LEAST_HEIGHT_FOR_CAPTION)
    if square.caption and is_wide and is_tall:
        caption_box = box.adjusted(2, box.height() / 2, -2, -1)
        draw_text(painter, caption_box, square.caption, theme.font("tiny"), align=CENTRE)
        figure_box.setBottom(caption_box.top() + px(2))
    side = min(figure_box.width(), figure_box.height())
    if side >= px(_LEAST_SIDE_FOR_FIGURE):
        text_size = min(max(side * 0.62, px(9)), px(16))
        font = theme.sized_font(round(text_size), is_bold)
        draw_text(painter, figure_box, str(square.mastery), font, align=CENTRE)
