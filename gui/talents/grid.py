"""The grid of Talents × Spheres."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QPainter, QResizeEvent
from PySide6.QtWidgets import QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from engine.play.intents import ChooseCell
from engine.talents.spells import Axis, Cell
from gui import theme
from gui.cast.advance_dialog import AdvanceDialog
from gui.state.app_state import AppState
from gui.talents.cell_art import CellFace, cell_picture
from gui.talents.feed import OddsFeed
from gui.talents.grid_header import RankHeader
from gui.talents.grid_model import GridModel
from gui.talents.ranks import add_swaps
from gui.widgets.kept import Patch
from gui.widgets.rows import Index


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
        mastery = model.mastery(cell)
        face = CellFace(
            mastery,
            strength=min(mastery / model.strongest, 1),
            chance=model.best(cell) if self._grid.shows_chances else None,
            has_spells=cell in model.with_spells,
            edge=self._edge(option, index),
        )
        box = option.rect
        painter.drawImage(box.topLeft(), cell_picture(face, Patch.on(self._grid, box.size())))

    def _edge(self, option: QStyleOptionViewItem, index: Index) -> tuple[str, float]:
        if index == self._grid.currentIndex():
            return "text" if self._grid.hasFocus() else "accent", 2.5
        if QStyle.StateFlag.State_MouseOver in option.state:
            return "accent", 1.2
        return "button_edge", 1
