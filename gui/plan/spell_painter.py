"""Paints the table of spells: its headings and its cells."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from gui import theme
from gui.charts.stacks import Stacks
from gui.plan.spell_model import EDITABLE, Column, SpellModel
from gui.widgets.rows import Index
from gui.widgets.text import LEFT, RIGHT, draw_name, draw_text, text_width

_WORDS = (Column.SPELL, Column.CELL, Column.ODDS)


def _room(rect: QRect, column: int) -> QRectF:
    left = 12 if column == Column.ODDS else 8 if column in _WORDS else 0
    return QRectF(rect).adjusted(theme.px(left), 0, -theme.px(7), 0)


class Headings(QHeaderView):
    def __init__(self, model: SpellModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._model = model
        self.setAccessibleName("Sort by")
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(22))

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        column = Column(index)
        is_sorted = index == self._model.sorted_by
        text = column.heading
        if is_sorted:
            text += " ↓" if self._model.is_descending else " ↑"
        ink = "accent" if is_sorted else "text" if column.heading == self._model.aim else "muted"
        align = LEFT if column in _WORDS else RIGHT
        draw_text(painter, _room(rect, column), text, theme.font("small"), ink, align)


class SpellPainter(QStyledItemDelegate):
    def __init__(self, model: SpellModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = self._model
        column = Column(index.column())
        px = theme.px
        row = model.rows[index.row()]
        box = _room(option.rect, column)
        text = model.text(row, column)
        figures = model.figures(row)
        is_aim = column.heading == model.aim
        font = theme.sized_font(px(13), is_aim)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect.adjusted(0, 1, 0, 0), theme.colour("raised"))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("accent" if column in EDITABLE else "muted"), 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(option.rect).adjusted(1, 2, -1, -1), px(5), px(5))
        if column is Column.SPELL:
            box.setLeft(box.left() + draw_name(painter, box, text, font) + px(7))
            if row.is_example and box.width() >= text_width("example", theme.font("tiny")):
                draw_name(painter, box, "example", theme.font("tiny"), "muted")
        elif column is Column.CELL:
            draw_name(painter, box, text, font, "muted")
        elif column is Column.ODDS:
            draw_text(painter, box, text, theme.font("small"), "muted")
            stacks = Stacks()
            stacks.across(figures.shares, box.adjusted(0, px(8), 0, -px(7)))
            stacks.paint(painter)
        elif column is Column.RISK:
            is_over = figures.warning and figures.shares
            ink = "muted" if text == "0%" else "miscast"
            draw_text(painter, box, f"{text}!" if is_over else text, font, ink, RIGHT)
        else:
            draw_text(painter, box, text, font, align=RIGHT)
