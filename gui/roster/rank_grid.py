"""A live grid on which a caster's ranks are dealt, by click or by drag."""

from typing import get_args

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.campaign.caster import Caster
from engine.talents.spells import Axis, Cell
from gui import theme
from gui.widgets.text import CENTRE, draw_text

_HEADER = -1
_AXES: tuple[Axis, ...] = get_args(Axis)
_ARROWS = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


def _place_on(axis: Axis, spot: Cell) -> int:
    return spot.talent if axis == "talent" else spot.sphere


_TALLEST_CELL = 130


class RankGrid(QWidget):
    """Shows a caster's Masteries, and swaps their ranks as the user picks or drags spots.

    A spot is a cell, or, with a row or column of `_HEADER`, the name of a Sphere or Talent.
    """

    dealt = Signal()

    def __init__(self, caster: Caster) -> None:
        super().__init__()
        self.setAccessibleName("Ranks")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._held: Cell | None = None
        self.show_caster(caster)

    def show_caster(self, caster: Caster) -> None:
        self.caster = caster
        self._cursor = Cell(0, 0)
        self._picked: dict[Axis, list[int]] = {"talent": [], "sphere": []}
        """The Talents and Spheres that have been dealt a rank so far, the highest first."""
        self._refresh()

    def box(self, spot: Cell) -> QRectF:
        left, top = theme.px(104), theme.px(42)
        width = (self.width() - left) / len(self.caster.sphere_ranks)
        height = min((self.height() - top) / len(self.caster.talent_ranks), theme.px(_TALLEST_CELL))
        x = left + spot.sphere * width
        y = top + spot.talent * height
        if spot.sphere == _HEADER:
            x = 0
            width = left
        if spot.talent == _HEADER:
            y = 0
            height = top
        return QRectF(x, y, width, height)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(360), theme.px(max(200, 42 + 18 * len(self.caster.talent_ranks))))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._spot_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._cursor = self._spot_at(event.position()) or self._cursor
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start = self._held
        end = self._spot_at(event.position())
        self._held = None
        if start and start == end:
            self._deal(start)
        elif start and end:
            self._swap(start, end)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(Qt.Key(event.key())):
            down, across = step
            moved = Cell(self._cursor.talent + down, self._cursor.sphere + across)
            if moved in self._spots():
                self._cursor = moved
            self.update()
        elif event.key() == Qt.Key.Key_Space:
            self._deal(self._cursor)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        strongest = max(max(self.caster.talent_ranks) + max(self.caster.sphere_ranks), 1)
        shows_cursor = self.hasFocus() or self._held is not None
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for spot in self._spots():
                box = self.box(spot).adjusted(1.5, 1.5, -1.5, -1.5)
                is_lit = spot == self._held or (shows_cursor and spot == self._cursor)
                painter.setPen(QPen(theme.colour("text" if is_lit else "button_edge"), 2))
                if _HEADER in spot:
                    self._paint_name(painter, spot, box)
                else:
                    self._paint_cell(painter, spot, box, strongest)

    def _paint_cell(self, painter: QPainter, cell: Cell, box: QRectF, strongest: int) -> None:
        mastery = self.caster.mastery(cell)
        share = min(mastery / strongest, 1)
        painter.setBrush(theme.cell_colour(share))
        painter.drawRoundedRect(box, theme.px(6), theme.px(6))
        pixels = round(min(box.height() * 0.6, box.width() * 0.55, theme.px(22)))
        draw_text(painter, box, str(mastery), theme.sized_font(pixels, bold=True), align=CENTRE)

    def _paint_name(self, painter: QPainter, spot: Cell, box: QRectF) -> None:
        painter.setBrush(theme.colour("raised"))
        painter.drawRoundedRect(box, theme.px(6), theme.px(6))
        axis: Axis = "talent" if spot.sphere == _HEADER else "sphere"
        at = _place_on(axis, spot)
        small = theme.font("small", True)
        name = self.caster.names(axis)[at]
        rank = str(self.caster.ranks(axis)[at])
        if axis == "talent":
            draw_text(painter, box.adjusted(theme.px(6), 0, -theme.px(22), 0), name, small)
            box.setLeft(box.right() - theme.px(22))
        else:
            draw_text(painter, box.adjusted(1, 0, -1, -box.height() / 2), name, small, align=CENTRE)
            box.setTop(box.center().y())
        draw_text(painter, box, rank, theme.font(bold=True), "accent", CENTRE)

    def _swap(self, start: Cell, end: Cell) -> None:
        """Swap the ranks of two spots, on each axis that both of them have a place on."""
        for axis in _AXES:
            first = _place_on(axis, start)
            second = _place_on(axis, end)
            if _HEADER not in (first, second):
                self.caster = self.caster.with_ranks_swapped(axis, first, second)
                self._picked[axis].clear()
        self._refresh()
        self.dealt.emit()

    def _deal(self, spot: Cell) -> None:
        for axis in _AXES:
            at = _place_on(axis, spot)
            if at != _HEADER:
                self._deal_next_rank(axis, at)
        self._refresh()
        self.dealt.emit()

    def _deal_next_rank(self, axis: Axis, at: int) -> None:
        """The first pick takes the highest rank, the next pick the next, and so on round again."""
        picked = self._picked[axis]
        ranks = self.caster.ranks(axis)
        ranks_worth_dealing = sum(rank > min(ranks) for rank in ranks)
        if len(picked) >= ranks_worth_dealing:
            picked.clear()
        if at not in picked:
            unpicked = [place for place in range(len(ranks)) if place not in picked]
            highest = max(unpicked, key=lambda place: ranks[place])
            self.caster = self.caster.with_ranks_swapped(axis, at, highest)
            picked.append(at)

    def _spots(self) -> list[Cell]:
        talents = range(_HEADER, len(self.caster.talent_ranks))
        spheres = range(_HEADER, len(self.caster.sphere_ranks))
        spots = [Cell(talent, sphere) for talent in talents for sphere in spheres]
        spots.remove(Cell(_HEADER, _HEADER))  # The corner names nothing.
        return spots

    def _spot_at(self, point: QPointF) -> Cell | None:
        return next((spot for spot in self._spots() if self.box(spot).contains(point)), None)

    def _refresh(self) -> None:
        """Show the ranks as they stand, on the screen and to a screen reader."""
        ranks = []
        for axis in _AXES:
            for name, rank in zip(self.caster.names(axis), self.caster.ranks(axis), strict=True):
                ranks.append(f"{name} {rank}")
        self.setAccessibleDescription(", ".join(ranks))
        self.update()
