"""The grid of Talents × Spheres."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from engine.play.intents import ChooseCell
from engine.talents.spells import Axis, Cell
from gui import theme
from gui.cast.advance_dialog import AdvanceDialog
from gui.state.app_state import AppState
from gui.talents.feed import OddsFeed
from gui.talents.grid_header import RankHeader
from gui.talents.grid_model import CellChance, GridModel
from gui.talents.ranks import add_swaps
from gui.widgets.rows import Index
from gui.widgets.text import CENTRE, draw_text, fit


class SpellGrid(QTableView):
    room_changed = Signal()
    """`shows_chances` has changed."""
    shows_chances = True
    """False while the cells are too small for a chance, and show their Mastery alone."""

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
        self.clicked.connect(self._pick_again)
        self._across.picked.connect(lambda at: self._offer_swaps("sphere", at))
        self._down.picked.connect(lambda at: self._offer_swaps("talent", at))
        self.cells.modelReset.connect(self._share_room)
        feed.changed.connect(self._follow_plan)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(46 + 58 * min(self.cells.rowCount(), 5)))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(110 if self.cells.rowCount() == 1 else 180))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_room()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._share_room()

    def _share_room(self) -> None:
        self.updateGeometry()
        self.updateGeometries()
        room = self.maximumViewportSize()
        for header, length in ((self._across, room.width()), (self._down, room.height())):
            header.setMinimumSectionSize(1)
            header.setDefaultSectionSize(max(length // max(header.count(), 1), theme.px(15)))
        # A cell that is too low for two lines needs the width for both side by side.
        fits_two_lines = self._down.defaultSectionSize() >= theme.px(31)
        least_width = theme.px(26 if fits_two_lines else 46)
        has_room = self._across.defaultSectionSize() >= least_width
        if has_room != self.shows_chances:
            self.shows_chances = has_room
            self.room_changed.emit()

    def _choose(self, index: Index) -> None:
        cell = Cell(index.row(), index.column())
        if index.isValid() and cell != self._feed.plan.choices.cell:
            self._state.choose(cell=cell)

    def _pick_again(self, index: Index) -> None:
        """A click on the chosen cell picks it too, and brings back its list of spells."""
        cell = Cell(index.row(), index.column())
        self._state.try_intent(ChooseCell(self._feed.plan.caster.id, cell))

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
        mastery = model.mastery(cell)
        self._paint_ground(painter, option, index, cell, box)
        if self._grid.shows_chances:
            _paint_mastery_and_chance(painter, box, mastery, model.best(cell))
        else:
            font = theme.sized_font(min(theme.px(13), round(box.height() * 0.85)), bold=True)
            draw_text(painter, option.rect, str(mastery), font, align=CENTRE)

    def _paint_ground(
        self, painter: QPainter, option: QStyleOptionViewItem, index: Index, cell: Cell, box: QRectF
    ) -> None:
        """Paint a cell's colour and edge, and a dot if the caster has spells in it."""
        model = self._grid.cells
        strongest = max(max(model.caster.talent_ranks) + max(model.caster.sphere_ranks), 1)
        share = min(model.mastery(cell) / strongest, 1)
        fill = theme.cell_colour(share)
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


def _paint_mastery_and_chance(
    painter: QPainter, box: QRectF, mastery: int, chance: CellChance
) -> None:
    """Paint the Mastery above the chance, or, in a low cell, beside it."""
    small = _chance_pixels(box.width())
    if box.height() < small * 2.7:
        large = theme.px(13)
        mastery_box = QRectF(box.topLeft(), QPointF(box.x() + box.width() * 0.4, box.bottom()))
        chance_box = QRectF(mastery_box.topRight(), box.bottomRight())
    else:
        large = round(min(box.height() * 0.42, box.width() * 0.55, theme.px(32)))
        top = box.center().y() - (large + small) * 0.64
        mastery_box = QRectF(box.x(), top, box.width(), large * 1.2)
        chance_box = QRectF(box.x() + 1, mastery_box.bottom(), box.width() - 2, small * 1.35)
    draw_text(painter, mastery_box, str(mastery), theme.sized_font(large, bold=True), align=CENTRE)
    # The longest wording that fits is the one that is drawn.
    for text in (chance.full, chance.brief, chance.brief.rstrip("%")):
        margin = theme.px(8) if text == chance.full else 0
        if not fit(text, small, False, int(chance_box.width()) - margin).is_cut:
            draw_text(painter, chance_box, text, theme.sized_font(small), align=CENTRE)
            break


def _chance_pixels(cell_width: float) -> int:
    if cell_width > theme.px(84):
        return theme.px(12)
    if cell_width > theme.px(44):
        return theme.px(11)
    return theme.px(10)
