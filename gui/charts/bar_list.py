"""A list whose rows each have a name, a bar and a figure. A click or Enter picks one."""

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStyleOptionViewItem

from gui import theme
from gui.charts.stacks import Stacks
from gui.theme.icons import draw_icon
from gui.widgets.controls import KeyOwner
from gui.widgets.rows import Index, RowDelegate, RowList
from gui.widgets.text import RIGHT, draw_name, draw_text, text_width


class BarList(RowList, KeyOwner):
    """With two lines, a row's bar is under its words, and its detail shows too."""

    picked = Signal(object)

    def __init__(self, name: str, lines: int = 1, words_share: float = 0.5) -> None:
        super().__init__(name, lines)
        self.words_share = words_share
        self.setItemDelegate(_BarDelegate(self))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.clicked.connect(lambda: self.picked.emit(self.current_value()))

    def only_show(self) -> None:
        """No row can be picked."""
        self.setSelectionMode(RowList.SelectionMode.NoSelection)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover, False)

    def row_height(self) -> int:
        least, most = map(theme.px, (20, 34) if self.lines == 1 else (36, 46))
        return min(max(self.height() // max(len(self.source.rows), 1), least), most)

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
        px = theme.px
        words = self.paint_ground(painter, option)
        font = theme.sized_font(px(13 if words.height() > px(26) else 12))
        if self._list.lines > 1:
            bar = words.adjusted(0, words.height() * 0.58, 0, -words.height() * 0.1)
            words.setHeight(words.height() * 0.56)
        figure = words.adjusted(words.width() - px(40), 0, 0, 0)
        draw_text(painter, figure, row.tag, theme.sized_font(font.pixelSize(), True), align=RIGHT)
        words.setRight(figure.left())
        if self._list.lines > 1:
            small = theme.font("small")
            width = min(text_width(row.detail, small), words.width() * 0.7)
            detail = words.adjusted(words.width() - width, 0, 0, 0)
            draw_name(painter, detail, row.detail, small, "muted")
            words.setRight(detail.left() - px(8))
        else:
            if row.icon:
                centre = QPointF(words.right() - px(6), words.center().y())
                draw_icon(painter, row.icon, "accent", centre, px(13))
            inset = words.height() * 0.24
            words.setRight(words.right() - px(14))
            left = words.width() * self._list.words_share
            bar = words.adjusted(left, inset, -px(2), -inset)
            words.setWidth(left - px(2))
        draw_name(painter, words, row.text, font, row.ink)
        if bar.isEmpty():
            return
        painter.fillRect(bar, theme.colour("line", 0.45))
        stacks = Stacks()
        stacks.across(row.shares, bar)
        stacks.paint(painter)
