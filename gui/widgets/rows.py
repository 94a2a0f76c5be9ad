"""A list of one-line or two-line rows, each with an optional icon and a tag at its end."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gui import theme
from gui.theme.icons import draw_icon
from gui.widgets.drag_list import DragList
from gui.widgets.text import CENTRE, draw_name, draw_text, text_width, tip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()

_SHARE_BEFORE_REMARK = 0.36
_TAG_SHARE = 0.4


class ListRow(NamedTuple):
    value: Any
    """What the row stands for. It is not shown."""
    text: str
    detail: str = ""
    """The second line, in a list that has two."""
    tag: str = ""
    """Shown at the right end of the first line."""
    icon: str = ""
    tone: str = "muted"
    """The token for the colour of the icon."""
    hint: str = ""
    """More for the tooltip."""
    ink: str = "text"
    """The token for the colour of the text."""
    aside: str = ""
    """Shown over the remark, if there is one."""
    remark: str = ""
    """Shown on the right of a wide row of two lines."""
    shares: tuple[tuple[str, float], ...] = ()
    """For a row with a bar: each tone, with its share."""
    state: str = ""
    """What its icon shows, in words for a screen reader."""


class RowModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[ListRow] = []

    def show_rows(self, rows: Sequence[ListRow]) -> None:
        if list(rows) != self.rows:
            self.beginResetModel()
            self.rows = list(rows)
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            row = self.rows[index.row()]
            return ", ".join(filter(None, (row.text, row.state, row.detail, row.tag)))
        if role == Qt.ItemDataRole.ToolTipRole:
            row = self.rows[index.row()]
            return tip("\n".join(filter(None, (row.text, row.detail, row.hint))))
        return None


class RowList(DragList):
    def __init__(self, name: str, lines: int = 1, model: RowModel | None = None) -> None:
        super().__init__()
        self.source = model or RowModel()
        self.source.setParent(self)
        self.when_empty = ""
        self.lines = lines
        self.setModel(self.source)
        # Left to Qt's timer, the layout would come after a paint, and call for a second one.
        self.source.modelReset.connect(self.executeDelayedItemsLayout)
        self.setAccessibleName(name)
        self.setItemDelegate(RowDelegate(self))
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    def row_height(self) -> int:
        return theme.px(28 if self.lines == 1 else 46)

    def current_value(self) -> Any:
        index = self.currentIndex()
        return self.source.rows[index.row()].value if index.isValid() else None

    def select_row(self, at: int | None) -> None:
        if at is None:
            self.selectionModel().clear()
        else:
            self.setCurrentIndex(self.source.index(at))

    def sizeHint(self) -> QSize:
        return QSize(0, self.row_height() * 3)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.row_height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        area = self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            if not self.source.rows:
                box = QRectF(8, 0, area.width() - 16, min(area.height(), theme.px(70)))
                font = theme.font("small")
                draw_text(painter, box, self.when_empty, font, "muted", CENTRE, wrap=True)
            # With no current row in view, the whole list shows that it has the focus.
            if self.hasFocus() and not area.intersects(self.visualRect(self.currentIndex())):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme.colour("accent"), 1.5))
                painter.drawRoundedRect(QRectF(area).adjusted(1, 1, -1, -1), 8, 8)


class RowDelegate(QStyledItemDelegate):
    def __init__(self, view: RowList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._view.row_height())

    def paint_ground(self, painter: QPainter, option: QStyleOptionViewItem) -> QRectF:
        """Paint a row's highlight, if it has one, and return the room for its contents."""
        box = QRectF(option.rect).adjusted(1, 1, -1, -1)
        state = option.state
        px = theme.px
        selected = QStyle.StateFlag.State_Selected in state
        focused = QStyle.StateFlag.State_HasFocus in state
        if selected or focused or QStyle.StateFlag.State_MouseOver in state:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("accent" if focused else "button_edge"), 1.5))
            painter.setBrush(theme.colour("raised", 1 if selected else 0.55))
            painter.drawRoundedRect(box, px(7), px(7))
        return box.adjusted(px(8), 0, -px(8), 0)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._view.source.rows[index.row()]
        px = theme.px
        box = self.paint_ground(painter, option)
        if row.icon:
            centre = QPointF(box.x() + px(7), box.center().y())
            draw_icon(painter, row.icon, row.tone, centre, px(16))
            box.adjust(px(23), 0, 0, 0)
        if row.remark:
            right = box.adjusted(box.width() * _SHARE_BEFORE_REMARK, px(3), 0, -px(3))
            _paint_aside_and_remark(painter, row, right)
            box.setRight(right.left() - px(12))
        if self._view.lines > 1:
            half = box.height() / 2
            second_line = box.adjusted(0, half, 0, -px(3))
            draw_name(painter, second_line, row.detail, theme.font("small"), "muted")
            box.adjust(0, px(3), 0, -half)
        font = theme.sized_font(px(13 if self._view.lines == 1 else 12))
        _paint_text_and_tag(painter, row, box, font)


def _paint_aside_and_remark(painter: QPainter, row: ListRow, box: QRectF) -> None:
    font = theme.font("small")
    half = box.height() / 2
    draw_name(painter, box.adjusted(0, 0, 0, -half), row.aside, font)
    draw_name(painter, box.adjusted(0, half, 0, 0), row.remark, font, "muted")


def _paint_text_and_tag(painter: QPainter, row: ListRow, line: QRectF, font: QFont) -> None:
    """A long tag may have its share of the line, or all that the text leaves if that is more."""
    if row.tag:
        small = theme.font("small")
        gap = theme.px(8)
        left_by_text = line.width() - text_width(row.text, font) - gap
        room = max(line.width() * _TAG_SHARE, left_by_text)
        width = min(text_width(row.tag, small), room)
        draw_name(painter, line.adjusted(line.width() - width, 0, 0, 0), row.tag, small, "muted")
        line = line.adjusted(0, 0, -width - gap, 0)
    draw_name(painter, line, row.text, font, row.ink)
