"""Paints the table of spells: its headings and its cells."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from engine.present.spell_table import Figures
from gui import theme
from gui.charts.stacks import Stacks
from gui.plan.spell_model import AIM_OF_COLUMN, EDITABLE, Column, SpellModel
from gui.widgets.rows import Index
from gui.widgets.text import CENTRE, LEFT, RIGHT, draw_name, draw_text

_LEFT_ALIGNED = (Column.SPELL, Column.CELL, Column.ODDS)
_LEFT_MARGINS = {Column.SPELL: 8, Column.CELL: 8, Column.ODDS: 12}


def _inside_margins(rect: QRect, column: Column) -> QRectF:
    """The part of a cell or a heading that is inside its margins."""
    left = _LEFT_MARGINS.get(column, 0)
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
        text = column.heading
        if column is self._model.sorted_by:
            text += " ↓" if self._model.is_descending else " ↑"
            ink = "accent"
        elif AIM_OF_COLUMN.get(column) is self._model.aim:
            ink = "text"
        else:
            ink = "muted"
        align = LEFT if column in _LEFT_ALIGNED else RIGHT
        draw_text(painter, _inside_margins(rect, column), text, theme.font("small"), ink, align)


class SpellPainter(QStyledItemDelegate):
    def __init__(self, model: SpellModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = self._model
        column = Column(index.column())
        row = model.rows[index.row()]
        box = _inside_margins(option.rect, column)
        text = model.text(row, column)
        is_aim = AIM_OF_COLUMN.get(column) is model.aim
        # The figure that the caster's stance aims at is bold.
        font = theme.sized_font(theme.px(13), bold=is_aim)
        _paint_selection(painter, option, column)
        if column is Column.SPELL:
            _paint_name(painter, option.rect, text, font, row.is_example)
        elif column is Column.CELL:
            draw_name(painter, box, text, font, "muted")
        elif column is Column.ODDS:
            _paint_odds(painter, box, text, model.figures(row))
        elif column is Column.RISK:
            _paint_risk(painter, box, font, model.figures(row))
        else:
            draw_text(painter, box, text, font, align=RIGHT)


def _paint_selection(painter: QPainter, option: QStyleOptionViewItem, column: Column) -> None:
    """Fill a selected cell, and ring the one that has the cursor."""
    if option.state & QStyle.StateFlag.State_Selected:
        painter.fillRect(option.rect.adjusted(0, 1, 0, 0), theme.colour("raised"))
    if option.state & QStyle.StateFlag.State_HasFocus:
        radius = theme.px(5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("accent" if column in EDITABLE else "muted"), 1.2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(option.rect).adjusted(1, 2, -1, -1), radius, radius)


def add_box(cell: QRect) -> QRectF:
    """Where a spell that is not the caster's own has its Add button."""
    px = theme.px
    return QRectF(cell.right() - px(50), cell.center().y() - px(10), px(48), px(21))


def _paint_name(painter: QPainter, cell: QRect, name: str, font: QFont, is_example: bool) -> None:
    box = _inside_margins(cell, Column.SPELL)
    if not is_example:
        draw_name(painter, box, name, font)
        return
    add = add_box(cell)
    box.setRight(add.left() - theme.px(4))
    draw_name(painter, box, name, font, "muted")
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme.colour("line"), 1))
    painter.setBrush(theme.colour("raised"))
    painter.drawRoundedRect(add, add.height() / 2, add.height() / 2)
    draw_text(painter, add, "+ Add", theme.font("small"), "accent", CENTRE)


def _paint_odds(painter: QPainter, box: QRectF, remark: str, figures: Figures) -> None:
    """Paint the bar of verdicts or, for a spell that has none, the remark that says why."""
    draw_text(painter, box, remark, theme.font("small"), "muted")
    stacks = Stacks()
    stacks.across(figures.shares, box.adjusted(0, theme.px(8), 0, -theme.px(7)))
    stacks.paint(painter)


def _paint_risk(painter: QPainter, box: QRectF, font: QFont, figures: Figures) -> None:
    is_safe = figures.best is not None and figures.best.risk == 0
    text = f"{figures.risk}!" if figures.is_over_limit else figures.risk
    draw_text(painter, box, text, font, token="muted" if is_safe else "miscast", align=RIGHT)
