"""A tray draws the presenter's dice in its own scale, and holds no state of the game."""

from math import pi, sin

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import theme
from gui.state.presenter import Presenter
from gui.state.showing import Piece, Showing
from gui.tray import labels
from gui.tray.die_painter import Placed, paint_moving, paint_resting
from gui.tray.line_up import LineUp, Measures, line_up
from gui.tray.solids import rotations, solid
from gui.tray.throw import LINE_UP, TUMBLE, Throw


class DiceTray(QWidget):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__()
        self._presenter = presenter
        self._idle = (10, 0)
        self._arranged: tuple[object, LineUp] | None = None
        self.setObjectName("diceTray")
        self.setAccessibleName("Dice tray")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        presenter.frame.connect(self.update)
        presenter.changed.connect(self._describe)

    def show_idle(self, sides: int, count: int) -> None:
        """The blank dice that wait on an empty table."""
        if (sides, count) != self._idle:
            self._idle = (sides, count)
            if not self._presenter.on_table:
                self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(84))

    def label_font(self) -> QFont:
        return theme.sized_font(
            round(min(max(self.height() / 17, theme.px(12)), self.width() / 45))
        )

    def arrangement(self, pieces: tuple[Piece, ...], grouped: bool) -> LineUp:
        font = self.label_font()
        key = (pieces, grouped, self.size(), font.pixelSize())
        if not self._arranged or self._arranged[0] != key:
            measures = Measures(
                line=labels.line_height(font),
                words_width=lambda words: labels.words_width(words, font),
                comfortable=font.pixelSize() * 1.65,
                largest=self.width() / 9,
            )
            area = QRectF(self.rect()).adjusted(2, 2, -2, -2)
            self._arranged = (key, line_up(pieces, grouped, area, measures))
        return self._arranged[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        showing, throw = self._presenter.on_table, self._presenter.throw
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if showing and throw:
                self._paint_throw(painter, showing, throw, self._presenter.elapsed)
            elif showing and showing.pieces:
                self._paint_result(painter, showing)
            elif self._idle[1]:
                self._paint_blanks(painter, *self._idle)

    def _describe(self) -> None:
        showing = self._presenter.revealed
        dice = (" ".join((str(p.face), *p.words)) for p in showing.pieces) if showing else ()
        self.setAccessibleDescription(", ".join(dice))
        self.update()

    def _plain_colour(self) -> QColor:
        return theme.colour("die")

    def _paint_throw(self, painter: QPainter, showing: Showing, throw: Throw, now: float) -> None:
        moment, plain = throw.at(now), self._plain_colour()
        # The margin leaves room for a die to grow as it hops toward the eye.
        area = QRectF(self.rect()).adjusted(6, 6, -6, -6)
        radius = min(area.width() / throw.width, area.height() / throw.depth)
        places = moment.places * (area.width(), area.height()) + (area.x(), area.y())
        turned, hops = moment.rotations, moment.hops
        if now > TUMBLE:
            part = min((now - TUMBLE) / LINE_UP, 1)
            glide = part * part * (3 - 2 * part)
            lined = self.arrangement(showing.pieces, showing.groups_matches)
            ends = {die: (spot.x, spot.y) for spot in lined.spots for die in spot.dice}
            places += (np.array([ends[die] for die in range(len(ends))]) - places) * glide
            radius += (lined.radius - radius) * glide
            unyaw = rotations(np.outer(-throw.yaws * glide, (0, 0, 1)))
            turned = rotations(solid(showing.sides).display_tilt * glide) @ unyaw @ turned
            hops = hops + 0.25 * sin(glide * pi)
        dice = [
            Placed(x, y, radius, plain, piece.face, hop)
            for (x, y), hop, piece in zip(
                places.tolist(), hops.tolist(), showing.pieces, strict=True
            )
        ]
        paint_moving(painter, showing.sides, dice, turned)

    def _paint_result(self, painter: QPainter, showing: Showing) -> None:
        lined = self.arrangement(showing.pieces, showing.groups_matches)
        if showing.groups_matches:
            labels.paint_sets(painter, lined)
        plain = self._plain_colour()
        dice = [
            Placed(x, y, lined.radius, labels.die_colour(piece.words, plain), piece.face)
            for piece, _, x, y in lined.spots
        ]
        paint_resting(painter, showing.sides, dice)
        labels.paint_labels(painter, lined, self.label_font())

    def _paint_blanks(self, painter: QPainter, sides: int, count: int) -> None:
        lined = self.arrangement((Piece(1),) * count, grouped=False)
        colour = theme.blend(theme.colour("felt"), self._plain_colour(), 0.35)
        radius = min(lined.radius, self.height() * 0.32)
        dice = [Placed(x, y, radius, colour, None) for _, _, x, y in lined.spots]
        paint_resting(painter, sides, dice)
        labels.paint_labels(painter, lined, self.label_font())
