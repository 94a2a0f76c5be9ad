"""A tray draws a scene in its own scale, and holds no state of the game."""

from functools import lru_cache
from math import pi, sin

import numpy as np
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.dice import Piece
from gui import theme
from gui.tray import labels
from gui.tray.clock import ThrowClock
from gui.tray.die_painter import Placed, paint_moving, paint_resting
from gui.tray.line_up import LineUp, Measures, line_up
from gui.tray.scene import Scene
from gui.tray.solids import Array, rotations, solid
from gui.tray.throw import LINE_UP, TUMBLE, Throw

_HELD_SHARE = 0.4
_REACH = 1.75
"""How far a hopping die and its shadow extend, in radii."""


class DiceTray(QWidget):
    def __init__(self, clock: ThrowClock) -> None:
        super().__init__()
        self._clock = clock
        self.scene = Scene(10, ())
        self.setObjectName("diceTray")
        self.setAccessibleName("Dice tray")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._last_swept = QRect()
        clock.frame.connect(self._next_frame)

    def show_scene(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene, self._last_swept = scene, self.rect()
            dice = () if scene.throw or scene.is_blank else scene.pieces
            self.setAccessibleDescription(
                ", ".join(" ".join((str(p.face), *p.words)) for p in dice)
            )
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(84))

    def label_font(self) -> QFont:
        return theme.sized_font(
            round(min(max(self.height() / 14, theme.px(12)), self.width() / 45))
        )

    def arrangement(self, pieces: tuple[Piece, ...], grouped: bool, share: float = 1) -> LineUp:
        """Within this share of the tray, from its left."""
        size = self.size()
        return _arranged(
            pieces, grouped, size.width() * share, size.height(), self.label_font().pixelSize()
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._last_swept = self.rect()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self.scene
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if scene.throw:
                self._paint_throw(painter, scene, scene.throw, self._clock.elapsed)
            elif scene.pieces:
                (self._paint_blanks if scene.is_blank else self._paint_result)(painter, scene)

    def _next_frame(self) -> None:
        """On a large screen it pays to paint only where the dice are, and just were."""
        throw, swept = self.scene.throw, self.rect()
        if throw and self._clock.elapsed <= TUMBLE:
            places, radius = self._tumbling(throw, self._clock.elapsed)
            (left, top), (right, bottom) = places.min(axis=0), places.max(axis=0)
            reach = radius * _REACH
            swept = (
                QRectF(left, top, right - left, bottom - top)
                .adjusted(-reach, -reach, reach, reach)
                .toAlignedRect()
            )
        self.update(swept.united(self._last_swept))
        self._last_swept = swept

    def _tumbling(self, throw: Throw, now: float) -> tuple[Array, float]:
        """The dice's centres and radius. The margin lets a die grow as it hops toward the eye."""
        left = 6 + self.width() * _HELD_SHARE * bool(self.scene.held)
        area = QRectF(self.rect()).adjusted(left, 6, -6, -6)
        radius = min(area.width() / throw.width, area.height() / throw.depth)
        return throw.at(now).places * (area.width(), area.height()) + (area.x(), area.y()), radius

    def _plain_colour(self) -> QColor:
        return theme.colour(f"die_{self.scene.colour}")

    def _paint_throw(self, painter: QPainter, scene: Scene, throw: Throw, now: float) -> None:
        moment, plain, held = throw.at(now), self._plain_colour(), scene.held
        part = min(max(now - TUMBLE, 0) / LINE_UP, 1)
        glide = part * part * (3 - 2 * part)
        lined = self.arrangement(scene.pieces, scene.groups_matches)
        ends = {die: (spot.x, spot.y) for spot in lined.spots for die in spot.dice}
        if held:
            self._paint_held(painter, scene.sides, held, ends, lined.radius, glide)

        places, radius = self._tumbling(throw, now)
        radius += (lined.radius - radius) * glide
        turned, hops = moment.rotations, moment.hops + 0.25 * sin(glide * pi)
        if glide:
            places += (
                np.array([ends[die] for die in range(len(held), len(ends))]) - places
            ) * glide
            unyaw = rotations(np.outer(-throw.yaws * glide, (0, 0, 1)))
            turned = rotations(solid(scene.sides).display_tilt * glide) @ unyaw @ turned
        flying = zip(places.tolist(), hops.tolist(), scene.pieces[len(held) :], strict=True)
        dice = [
            Placed(x, y, radius, plain, None if scene.is_blank else piece.face, hop)
            for (x, y), hop, piece in flying
        ]
        paint_moving(painter, scene.sides, dice, turned)

    def _paint_held(
        self,
        painter: QPainter,
        sides: int,
        held: tuple[Piece, ...],
        ends: dict[int, tuple[float, float]],
        end_radius: float,
        glide: float,
    ) -> None:
        """Earlier dice wait at the left, without words, which could hint at the new dice."""
        aside = self.arrangement(tuple(Piece(piece.face) for piece in held), True, _HELD_SHARE)
        radius, dice = aside.radius + (end_radius - aside.radius) * glide, []
        for piece, (first, *_), x, y in aside.spots:
            end_x, end_y = ends[first]
            dice.append(
                Placed(
                    x + (end_x - x) * glide,
                    y + (end_y - y) * glide,
                    radius,
                    self._plain_colour(),
                    piece.face,
                )
            )
        paint_resting(painter, sides, dice)
        if not glide:
            labels.paint_labels(painter, aside, self.label_font())

    def _paint_result(self, painter: QPainter, scene: Scene) -> None:
        lined = self.arrangement(scene.pieces, scene.groups_matches)
        if scene.groups_matches:
            labels.paint_sets(painter, lined)
        plain = self._plain_colour()
        dice = [
            Placed(x, y, lined.radius, labels.die_colour(piece.words, plain), piece.face)
            for piece, _, x, y in lined.spots
        ]
        paint_resting(painter, scene.sides, dice)
        labels.paint_labels(painter, lined, self.label_font())

    def _paint_blanks(self, painter: QPainter, scene: Scene) -> None:
        lined = self.arrangement(scene.pieces, grouped=False)
        colour = theme.blend(theme.colour("felt"), self._plain_colour(), 0.35)
        radius = min(lined.radius, self.height() * 0.32)
        dice = [Placed(x, y, radius, colour, None) for _, _, x, y in lined.spots]
        paint_resting(painter, scene.sides, dice)
        labels.paint_labels(painter, lined, self.label_font())


@lru_cache(maxsize=16)
def _arranged(
    pieces: tuple[Piece, ...], grouped: bool, width: float, height: int, text_size: int
) -> LineUp:
    font = theme.sized_font(text_size)
    measures = Measures(
        line=labels.line_height(font),
        words_width=lambda words: labels.words_width(words, font),
        comfortable=text_size * 1.65,
        largest=width / 9,
    )
    return line_up(pieces, grouped, QRectF(2, 2, width - 4, height - 4), measures)
