"""The board: a row each for Length, Height and Width, with the factor that it gives."""

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QPushButton, QSizePolicy, QWidget

from engine.campaign.casts.matrix import MatrixCast
from engine.matrix.reading import Dimension
from engine.matrix.spells import reassigned
from engine.play.intents import Assign
from engine.present import glossary
from engine.present.factor_tiles import READINGS, FactorTile, factor_tiles
from gui import theme
from gui.cast.matrix_painting import paint_slab, paint_tile
from gui.matrix.feed import MatrixFeed
from gui.state.app_state import AppState
from gui.widgets.controls import KeyOwner
from gui.widgets.layout import STRETCH, column
from gui.widgets.text import Text, tip

_DIMENSIONS = tuple(Dimension)
_ROW_GAP = 6
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_HOW_TO_SWAP = "Drag it onto another factor, click one and then the other, or press ↑ or ↓."


class _Tile(QPushButton, KeyOwner):
    """It is checked while it waits for a click on the factor to swap with."""

    own_keys = tuple(_STEPS)
    dropped = Signal(QPoint)
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.tile: FactorTile | None = None
        self._pressed_at: QPoint | None = None
        self._is_dragged = False
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_tile(self, tile: FactorTile, is_locked: bool) -> None:
        if (tile, is_locked) == (self.tile, not self.isEnabled()):
            return
        self.tile = tile
        self.setChecked(False)
        self.setEnabled(not is_locked)
        self.setCursor(Qt.CursorShape.ArrowCursor if is_locked else Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName(f"{tile.name} on {tile.dimension.capitalize()}")
        self.setAccessibleDescription(f"{tile.about} {tile.figure}".strip())
        self.setToolTip(tip(tile.formula if is_locked else f"{tile.formula}\n{_HOW_TO_SWAP}"))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(58))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(42))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.tile is None:
            return
        is_held = self.isChecked() or self._is_dragged or self.hasFocus()
        with QPainter(self) as painter:
            unit = theme.px(100) / 100
            paint_tile(painter, QRectF(self.rect()), self.tile, unit, "text" if is_held else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.stepped.emit(_STEPS[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        moved = event.position().toPoint().y() - self._pressed_at.y()
        if self._is_dragged or abs(moved) >= QApplication.startDragDistance():
            self._is_dragged = True
            self.raise_()
            self.move(self.x(), self.y() + moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = None
        if not self._is_dragged:
            super().mouseReleaseEvent(event)
            return
        self._is_dragged = False
        self.setDown(False)
        self.dropped.emit(self.mapToParent(event.position().toPoint()))


class FactorBoard(QWidget):
    def __init__(self, state: AppState, feed: MatrixFeed) -> None:
        super().__init__()
        self._state = state
        self._feed = feed
        self.setAccessibleName("Factor board")
        self.setMaximumHeight(theme.px(330))
        self.tiles = {each: _Tile() for each in Dimension}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(14, 5, 10, 5)
        self._grid.setVerticalSpacing(_ROW_GAP + 10)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, 2)
        for down, dimension in enumerate(Dimension):
            self._add_row(down, dimension)

    def _add_row(self, down: int, dimension: Dimension) -> None:
        name = Text(dimension.capitalize(), bold=True)
        reading = Text(READINGS[dimension], "small", "muted")
        for each in (name, reading):
            each.setToolTip(tip(glossary.OF_DIMENSIONS[dimension]))
        tile = self.tiles[dimension]
        tile.clicked.connect(self._swap_checked)
        tile.dropped.connect(lambda point: self._drop(dimension, point))
        tile.stepped.connect(lambda step: self._step(dimension, step))
        self._grid.addLayout(column(STRETCH, name, reading, STRETCH, gap=0), down, 0)
        self._grid.addLayout(column(STRETCH, tile, STRETCH, gap=0), down, 1)
        self._grid.setRowStretch(down, 1)

    def refresh(self) -> None:
        plan = self._feed.plan
        for tile in factor_tiles(plan.terms.rules, plan.open_cast or self._cast_on_the_table()):
            self.tiles[tile.dimension].show_tile(tile, is_locked=plan.open_cast is not None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for box in self._rows().values():
                paint_slab(painter, box, "raised", theme.px(10))

    def _rows(self) -> dict[Dimension, QRectF]:
        step = (self.height() + _ROW_GAP) / len(Dimension)
        return {
            dimension: QRectF(0, down * step, self.width(), step - _ROW_GAP)
            for down, dimension in enumerate(Dimension)
        }

    def _cast_on_the_table(self) -> MatrixCast | None:
        """The finished cast in the tray, if the board still stands as it did for that."""
        plan = self._feed.plan
        result = self._state.view.tray.result
        cast = result.entry if result else None
        if isinstance(cast, MatrixCast) and cast.caster_id == plan.caster.id:
            return cast if cast.rules == plan.terms.rules else None
        return None

    def _swap_checked(self) -> None:
        checked = [dimension for dimension, tile in self.tiles.items() if tile.isChecked()]
        if len(checked) == 2:
            self._swap(*checked)

    def _drop(self, dimension: Dimension, point: QPoint) -> None:
        # The layout puts the dragged tile back in its place.
        self._grid.invalidate()
        self._grid.activate()
        for target, box in self._rows().items():
            if target is not dimension and box.contains(point):
                self._swap(dimension, target)

    def _step(self, dimension: Dimension, step: int) -> None:
        place = _DIMENSIONS.index(dimension) + step
        if 0 <= place < len(_DIMENSIONS):
            self._swap(dimension, _DIMENSIONS[place])
            self.tiles[_DIMENSIONS[place]].setFocus()

    def _swap(self, one: Dimension, other: Dimension) -> None:
        plan = self._feed.plan
        assignment = plan.spell.assignment
        for tile in self.tiles.values():
            tile.setChecked(False)
        swapped = reassigned(assignment, assignment.index(one), other)
        self._state.try_intent(Assign(plan.caster.id, swapped))
