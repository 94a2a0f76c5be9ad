"""A list whose rows each have a name, a bar and a figure. A click or Enter picks one."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStyleOptionViewItem

from gui import theme
from gui.charts.stacks import Stacks
from gui.theme.icons import draw_icon
from gui.widgets.controls import KeyOwner
from gui.widgets.rows import Index, ListRow, RowDelegate, RowList
from gui.widgets.text import RIGHT, draw_name, draw_text, text_width

# The least and the most height of a row. Between those, the rows share the list's height.
_ONE_LINE_HEIGHTS = (20, 34)
_TWO_LINE_HEIGHTS = (36, 46)

_FIGURE_WIDTH = 40
_ICON_ROOM = 14
_MOST_DETAIL_SHARE = 0.7


class BarList(RowList, KeyOwner):
    """Rows with bars.

    With one line, a row's name takes `words_share` of its width, and the bar is beside it. With
    two, the bar is under its words, and its detail shows too.
    """

    picked = Signal(object)

    def __init__(self, name: str, lines: int = 1, words_share: float = 0.5) -> None:
        super().__init__(name, lines)
        self.words_share = words_share
        self.setItemDelegate(_BarDelegate(self))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.clicked.connect(lambda: self.picked.emit(self.current_value()))

    def only_show(self) -> None:
        """Make this a list to look at, in which no row can be selected."""
        self.setSelectionMode(RowList.SelectionMode.NoSelection)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover, False)

    def row_height(self) -> int:
        least, most = _ONE_LINE_HEIGHTS if self.lines == 1 else _TWO_LINE_HEIGHTS
        even_share = self.height() // max(len(self.source.rows), 1)
        return min(max(even_share, theme.px(least)), theme.px(most))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(60))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.doItemsLayout()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in self.own_keys:
            super().keyPressEvent(event)
        elif self.currentIndex().isValid():
            self.picked.emit(self.current_value())


class _BarDelegate(RowDelegate):
    def __init__(self, view: BarList) -> None:
        super().__init__(view)
        self._list = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._list.source.rows[index.row()]
        box = self.paint_ground(painter, option)
        is_tall = box.height() > theme.px(26)
        font = theme.sized_font(theme.px(13 if is_tall else 12))
        if self._list.lines > 1:
            _paint_two_lines(painter, row, box, font)
        else:
            _paint_one_line(painter, row, box, font, self._list.words_share)


def _paint_one_line(
    painter: QPainter, row: ListRow, box: QRectF, font: QFont, words_share: float
) -> None:
    """From the left: the name, the bar, the icon and the figure."""
    px = theme.px
    room = _paint_figure(painter, row, box, font)
    if row.icon:
        centre = QPointF(room.right() - px(6), room.center().y())
        draw_icon(painter, row.icon, "accent", centre, px(13))
    room.setRight(room.right() - px(_ICON_ROOM))
    name_width = room.width() * words_share
    name_box = QRectF(room.x(), room.y(), name_width - px(2), room.height())
    draw_name(painter, name_box, row.text, font, row.ink)
    inset = room.height() * 0.24
    _paint_bar(painter, row, room.adjusted(name_width, inset, -px(2), -inset))


def _paint_two_lines(painter: QPainter, row: ListRow, box: QRectF, font: QFont) -> None:
    """The name, the detail and the figure, over the bar."""
    upper_line = QRectF(box.x(), box.y(), box.width(), box.height() * 0.56)
    lower_line = box.adjusted(0, box.height() * 0.58, 0, -box.height() * 0.1)
    room = _paint_figure(painter, row, upper_line, font)
    small = theme.font("small")
    detail_width = min(text_width(row.detail, small), room.width() * _MOST_DETAIL_SHARE)
    detail_box = room.adjusted(room.width() - detail_width, 0, 0, 0)
    draw_name(painter, detail_box, row.detail, small, "muted")
    room.setRight(detail_box.left() - theme.px(8))
    draw_name(painter, room, row.text, font, row.ink)
    _paint_bar(painter, row, lower_line)


def _paint_figure(painter: QPainter, row: ListRow, line: QRectF, font: QFont) -> QRectF:
    """Paint the figure at the right end of a line, and return the rest of that line."""
    width = theme.px(_FIGURE_WIDTH) if row.tag else 0
    figure_box = line.adjusted(line.width() - width, 0, 0, 0)
    bold = theme.sized_font(font.pixelSize(), bold=True)
    draw_text(painter, figure_box, row.tag, bold, align=RIGHT)
    return line.adjusted(0, 0, -width, 0)


def _paint_bar(painter: QPainter, row: ListRow, bar: QRectF) -> None:
    if bar.isEmpty():
        return
    painter.fillRect(bar, theme.colour("line", 0.45))
    stacks = Stacks()
    stacks.across(row.shares, bar)
    stacks.paint(painter)
