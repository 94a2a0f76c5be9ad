"""The grid of Talents × Spheres."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from engine.talents.spells import Axis, Cell
from gui import theme
from gui.cast.advance_dialog import AdvanceDialog
from gui.state.app_state import AppState
from gui.talents.feed import OddsFeed
from gui.talents.grid_header import RankHeader
from gui.talents.grid_model import GridModel
from gui.talents.ranks import add_swaps
from gui.widgets.rows import Index
from gui.widgets.text import CENTRE, draw_text, fit


class SpellGrid(QTableView):
    room_changed = Signal()
    shows_chances = True
    """A cell that is too small for both shows its Mastery alone."""

    def __init__(self, state: AppState, feed: OddsFeed) -> None:
        super().__init__()
        self._state = state
        self._feed = feed
        self.cells = GridModel(feed, self)
        self.setObjectName("spellGrid")
        self.setAccessibleName("Spell grid")
        self._across = RankHeader(Qt.Orientation.Horizontal, self.cells, self)
        self._down = RankHeader(Qt.Orientation.Vertical, self.cells, self)
        self.setHorizontalHeader(self._across)
        self.setVerticalHeader(self._down)
        self.setModel(self.cells)
        self.setItemDelegate(_CellDelegate(self))
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._follow_plan()
        self.selectionModel().currentChanged.connect(self._choose)
        self._across.picked.connect(lambda at: self._offer_swaps("sphere", at))
        self._down.picked.connect(lambda at: self._offer_swaps("talent", at))
        self.cells.modelReset.connect(self._share_room)
        feed.changed.connect(self._follow_plan)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(46 + 58 * min(self.cells.rowCount(), 5)))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(180))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_room()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._share_room()

    def _share_room(self) -> None:
        self.updateGeometries()
        room = self.maximumViewportSize()
        for header, length in ((self._across, room.width()), (self._down, room.height())):
            header.setMinimumSectionSize(1)
            header.setDefaultSectionSize(max(length // max(header.count(), 1), theme.px(15)))
        has_room = self._across.defaultSectionSize() >= theme.px(
            26 if self._down.defaultSectionSize() >= theme.px(31) else 46
        )
        if has_room != self.shows_chances:
            self.shows_chances = has_room
            self.room_changed.emit()

    def _choose(self, index: Index) -> None:
        cell = Cell(index.row(), index.column())
        if index.isValid() and cell != self._feed.plan.choices.cell:
            self._state.choose(cell=cell)

    def _follow_plan(self) -> None:
        index = self.cells.index(*self._feed.plan.choices.cell)
        if index != self.currentIndex():
            self.setCurrentIndex(index)

    def _offer_swaps(self, axis: Axis, at: int) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_swaps(menu, self._state, axis, at)
        menu.addSeparator()
        caster = self._feed.plan.caster
        menu.addAction(
            "Advance…", lambda: AdvanceDialog(self, self._state, caster, (axis, at)).open()
        )
        menu.popup(QCursor.pos())


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, grid: SpellGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = self._grid.cells
        cell = Cell(index.row(), index.column())
        box = QRectF(option.rect)
        gap = min(box.width() / 24, box.height() / 20, theme.px(3))
        box.adjust(gap, gap, -gap, -gap)
        strongest = max(max(model.caster.talent_ranks) + max(model.caster.sphere_ranks), 1)
        mastery = model.mastery(cell)
        fill = theme.blend(
            theme.colour("cell_low"), theme.colour("cell_high"), min(mastery / strongest, 1)
        )

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(fill)
        if index == self._grid.currentIndex():
            painter.setPen(QPen(theme.colour("text" if self._grid.hasFocus() else "accent"), 2.5))
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(QPen(theme.colour("accent"), 1.2))
        else:
            painter.setPen(QPen(theme.colour("button_edge"), 1))
        corner = min(theme.px(10), box.width() / 5, box.height() / 4)
        painter.drawRoundedRect(box, corner, corner)
        if cell in model.with_spells:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("text"))
            painter.drawEllipse(box.topRight() + QPointF(-corner, corner), corner / 4, corner / 4)

        if not self._grid.shows_chances:
            font = theme.sized_font(min(theme.px(13), round(box.height() * 0.85)), True)
            draw_text(painter, option.rect, str(mastery), font, align=CENTRE)
            return
        small = theme.px(
            12 if box.width() > theme.px(84) else 11 if box.width() > theme.px(44) else 10
        )
        large = round(min(box.height() * 0.42, box.width() * 0.55, theme.px(32)))
        if box.height() < small * 2.7:
            number = QRectF(box.topLeft(), QPointF(box.x() + box.width() * 0.4, box.bottom()))
            chance = QRectF(number.topRight(), box.bottomRight())
            large = theme.px(13)
        else:
            top = box.center().y() - (large + small) * 0.64
            number = QRectF(box.x(), top, box.width(), large * 1.2)
            chance = QRectF(box.x() + 1, number.bottom(), box.width() - 2, small * 1.35)
        draw_text(painter, number, str(mastery), theme.sized_font(large, True), align=CENTRE)
        full, brief = model.best(cell)
        for text in (full, brief, brief.rstrip("%")):
            if not fit(text, small, False, int(chance.width()) - 2 * (text == full)).is_cut:
                draw_text(painter, chance, text, theme.sized_font(small), align=CENTRE)
                break
