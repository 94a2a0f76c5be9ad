"""A tray draws a scene in its own scale, and holds no state of the game."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.dice import Piece
from gui import theme
from gui.tray import labels
from gui.tray.clock import ThrowClock
from gui.tray.die_painter import Placed, paint_moving, paint_resting, paint_shadows
from gui.tray.flight import Flight
from gui.tray.line_up import LineUp, Measures, line_up
from gui.tray.reveal import paint_result
from gui.tray.scene import Scene
from gui.tray.slide import TUMBLE
from gui.tray.throw import Throw

_HELD_SHARE = 0.4
_REACH = 1.75
"""How far a hopping die and its shadow extend, in radii."""


class DiceTray(QWidget):
    """Its floor and rim are painted by the Felt that it lies on."""

    def __init__(self, clock: ThrowClock) -> None:
        super().__init__()
        self._clock = clock
        self.scene = Scene(10, ())
        self.setObjectName("diceTray")
        self.setAccessibleName("Dice tray")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._last_swept = QRect()
        self._flight: Flight | None = None
        self._reveal = 0
        clock.frame.connect(self._next_frame)

    def show_scene(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self._last_swept = self.rect()
            self._flight = None
            self._reveal = self._clock.reveals
            dice = () if scene.throw or scene.is_blank else scene.pieces
            self.setAccessibleDescription(
                ", ".join(" ".join((str(p.face), *(tag.word for tag in p.tags))) for p in dice)
            )
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(84))

    def label_font(self) -> QFont:
        return theme.sized_font(
            round(min(max(self.height() / 14, theme.px(12)), self.width() / 45))
        )

    def floor(self) -> QRectF:
        """Within the rim."""
        rim = min(max(self.height() // 24, 4), 18)
        return QRectF(self.rect()).adjusted(rim, rim, -rim, -rim)

    def arrangement(self, pieces: tuple[Piece, ...], grouped: bool, share: float = 1) -> LineUp:
        """Within this share of the floor, from its left."""
        floor = self.floor()
        box = (floor.x(), floor.y(), floor.width() * share, floor.height())
        return _arranged(pieces, grouped, box, self.label_font().pixelSize())

    def flight(self, throw: Throw) -> Flight:
        if not self._flight:
            scene = self.scene
            floor = self.floor()
            floor.adjust(floor.width() * _HELD_SHARE * bool(scene.held), 0, 0, 0)
            lined = self.arrangement(scene.pieces, scene.groups_matches)
            self._flight = Flight(throw, scene.sides, floor, self._aside(), lined)
        return self._flight

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._last_swept = self.rect()
        self._flight = None

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self.scene
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if scene.throw:
                self._paint_throw(painter, scene, scene.throw, self._clock.elapsed)
            elif scene.pieces:
                (self._paint_waiting if scene.is_blank else self._paint_result)(painter, scene)

    def _next_frame(self) -> None:
        """On a large screen it pays to paint only where the dice are, and just were."""
        throw = self.scene.throw
        swept = self.rect()
        if not throw and self._reveal != self._clock.reveals:
            return
        if throw and self._clock.elapsed <= TUMBLE:
            poses = self.flight(throw).at(self._clock.elapsed)
            (left, top) = poses.places.min(axis=0)
            (right, bottom) = poses.places.max(axis=0)
            reach = poses.radii[0] * _REACH
            swept = (
                QRectF(left, top, right - left, bottom - top)
                .adjusted(-reach, -reach, reach, reach)
                .toAlignedRect()
            )
        self.update(swept.united(self._last_swept))
        self._last_swept = swept

    def _plain_colour(self) -> QColor:
        return theme.colour(f"die_{self.scene.colour}")

    def _aside(self) -> LineUp | None:
        """Earlier dice wait at the left, without words, which could hint at the new dice."""
        held = tuple(Piece(piece.face) for piece in self.scene.held)
        return self.arrangement(held, True, _HELD_SHARE) if held else None

    def _paint_throw(self, painter: QPainter, scene: Scene, throw: Throw, now: float) -> None:
        plain = self._plain_colour()
        poses = self.flight(throw).at(now)
        if now <= TUMBLE and (aside := self._aside()):
            held = [Placed(x, y, aside.radius, plain, piece.face) for piece, _, x, y in aside.spots]
            paint_shadows(painter, held)
            paint_resting(painter, scene.sides, held)
            labels.paint_labels(painter, aside, self.label_font())
        hops = poses.heights / poses.radii.max()
        flying = zip(
            poses.dice, poses.places.tolist(), poses.radii.tolist(), hops.tolist(), strict=True
        )
        dice = [
            Placed(x, y, radius, plain, None if scene.is_blank else scene.pieces[die].face, hop)
            for die, (x, y), radius, hop in flying
        ]
        paint_moving(painter, scene.sides, dice, poses.rotations)

    def _paint_result(self, painter: QPainter, scene: Scene) -> None:
        lined = self.arrangement(scene.pieces, scene.groups_matches)
        progress = self._clock.revealed if self._reveal == self._clock.reveals else 1
        if scene.groups_matches:
            labels.paint_sets(painter, lined)
        painter.setClipRect(self.floor())
        paint_result(painter, scene.sides, lined, self._plain_colour(), scene.severity, progress)
        painter.setClipping(False)
        labels.paint_labels(painter, lined, self.label_font())

    def _paint_waiting(self, painter: QPainter, scene: Scene) -> None:
        lined = self.arrangement(scene.pieces, grouped=False)
        radius = min(lined.radius, self.height() * 0.3)
        dice = [Placed(x, y, radius, self._plain_colour(), None) for _, _, x, y in lined.spots]
        paint_shadows(painter, dice)
        paint_resting(painter, scene.sides, dice)
        labels.paint_counts(painter, lined, self.label_font())


@lru_cache(maxsize=16)
def _arranged(
    pieces: tuple[Piece, ...], grouped: bool, box: tuple[float, float, float, float], text_size: int
) -> LineUp:
    font = theme.sized_font(text_size)
    area = QRectF(*box)
    measures = Measures(
        line=labels.line_height(font),
        word_width=lambda word: labels.word_width(word, font),
        comfortable=text_size * 1.65,
        largest=min(area.width() / 9, area.height() * 0.33),
    )
    return line_up(pieces, grouped, area.adjusted(3, 2, -3, -1), measures)
