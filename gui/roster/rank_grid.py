"""A live grid on which a caster's ranks are dealt, by click or by drag."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.campaign.caster import Caster
from engine.talents.spells import Axis, Cell
from gui import theme
from gui.widgets.text import CENTRE, draw_text

_HEADER = -1
_ARROWS = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class RankGrid(QWidget):
    """A spot is a cell, or, with a row or column of -1, the name of a Sphere or Talent."""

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
        self._describe()

    def box(self, spot: Cell) -> QRectF:
        left, top = theme.px(104), theme.px(42)
        width = (self.width() - left) / len(self.caster.sphere_ranks)
        height = (self.height() - top) / len(self.caster.talent_ranks)
        x, across = (0, left) if spot.sphere == _HEADER else (left + spot.sphere * width, width)
        y, down = (0, top) if spot.talent == _HEADER else (top + spot.talent * height, height)
        return QRectF(x, y, across, down)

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
            for axis in self._picked:
                first = getattr(start, axis)
                second = getattr(end, axis)
                if _HEADER not in (first, second):
                    self.caster = self.caster.with_ranks_swapped(axis, first, second)
                    self._picked[axis].clear()
            self._describe()
            self.dealt.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(Qt.Key(event.key())):
            moved = Cell(self._cursor.talent + step[0], self._cursor.sphere + step[1])
            self._cursor = moved if moved in self._spots() else self._cursor
            self.update()
        elif event.key() == Qt.Key.Key_Space:
            self._deal(self._cursor)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        caster = self.caster
        px = theme.px
        strongest = max(max(caster.talent_ranks) + max(caster.sphere_ranks), 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for spot in self._spots():
                box = self.box(spot).adjusted(1.5, 1.5, -1.5, -1.5)
                is_lit = spot == self._held or (
                    spot == self._cursor and (self.hasFocus() or bool(self._held))
                )
                painter.setPen(QPen(theme.colour("text" if is_lit else "button_edge"), 2))
                if _HEADER in spot:
                    painter.setBrush(theme.colour("raised"))
                    painter.drawRoundedRect(box, px(6), px(6))
                    self._paint_name(painter, spot, box)
                    continue
                share = min(caster.mastery(spot) / strongest, 1)
                painter.setBrush(
                    theme.blend(theme.colour("cell_low"), theme.colour("cell_high"), share)
                )
                painter.drawRoundedRect(box, px(6), px(6))
                font = theme.sized_font(
                    round(min(box.height() * 0.6, box.width() * 0.55, px(22))), True
                )
                draw_text(painter, box, str(caster.mastery(spot)), font, align=CENTRE)

    def _paint_name(self, painter: QPainter, spot: Cell, box: QRectF) -> None:
        axis: Axis = "talent" if spot.sphere == _HEADER else "sphere"
        at = getattr(spot, axis)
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

    def _deal(self, spot: Cell) -> None:
        """The first pick takes the highest rank, the next pick the next, and so on round again."""
        for axis, picked in self._picked.items():
            at = getattr(spot, axis)
            ranks = self.caster.ranks(axis)
            if at == _HEADER:
                continue
            if len(picked) >= sum(rank > min(ranks) for rank in ranks):
                picked.clear()
            if at not in picked:
                free = (each for each in range(len(ranks)) if each not in picked)
                self.caster = self.caster.with_ranks_swapped(
                    axis, at, max(free, key=ranks.__getitem__)
                )
                picked.append(at)
        self._describe()
        self.dealt.emit()

    def _spots(self) -> list[Cell]:
        talents, spheres = (range(_HEADER, len(self.caster.ranks(axis))) for axis in self._picked)
        return [Cell(talent, sphere) for talent in talents for sphere in spheres][1:]

    def _spot_at(self, point: QPointF) -> Cell | None:
        return next((spot for spot in self._spots() if self.box(spot).contains(point)), None)

    def _describe(self) -> None:
        caster = self.caster
        pairs = (zip(caster.names(axis), caster.ranks(axis), strict=True) for axis in self._picked)
        self.setAccessibleDescription(
            ", ".join(f"{name} {rank}" for pair in pairs for name, rank in pair)
        )
        self.update()
