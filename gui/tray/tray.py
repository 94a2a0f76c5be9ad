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
from gui.tray.flight import Flight, Poses
from gui.tray.line_up import LineUp, Measures, line_up
from gui.tray.reveal import paint_result
from gui.tray.scene import Scene
from gui.tray.slide import TUMBLE_SECONDS
from gui.tray.throw import Throw

_HELD_SHARE = 0.4
"""The share of the floor's width where held dice wait during a throw."""
_REACH = 1.75
"""How far a hopping die and its shadow extend, in radii."""


class DiceTray(QWidget):
    """Paints dice and their labels. The Felt that it lies on paints its floor and rim."""

    def __init__(self, clock: ThrowClock) -> None:
        super().__init__()
        self._clock = clock
        self.scene = Scene(10, ())
        self.setObjectName("diceTray")
        self.setAccessibleName("Dice tray")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._last_swept = QRect()
        self._flight: Flight | None = None
        self._reveal_number = 0
        """The clock's count of reveals when this scene was shown."""
        clock.frame.connect(self._next_frame)

    def show_scene(self, scene: Scene) -> None:
        if scene == self.scene:
            return
        self.scene = scene
        self._last_swept = self.rect()
        self._flight = None
        self._reveal_number = self._clock.reveal_count
        self.setAccessibleDescription(_describe(scene))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(84))

    def label_font(self) -> QFont:
        size_for_height = max(self.height() / 14, theme.px(12))
        largest_for_width = self.width() / 45
        return theme.sized_font(round(min(size_for_height, largest_for_width)))

    def floor(self) -> QRectF:
        """The part of the tray that is within its rim."""
        rim_width = min(max(self.height() // 24, 4), 18)
        return QRectF(self.rect()).adjusted(rim_width, rim_width, -rim_width, -rim_width)

    def arrangement(self, pieces: tuple[Piece, ...], grouped: bool, share: float = 1) -> LineUp:
        """Line the pieces up within this share of the floor, from its left."""
        floor = self.floor()
        box = (floor.x(), floor.y(), floor.width() * share, floor.height())
        return _arranged(pieces, grouped, box, self.label_font().pixelSize())

    def flight(self, throw: Throw) -> Flight:
        """The throw fitted to this tray, which is kept until the scene or the size changes."""
        if not self._flight:
            scene = self.scene
            floor = self.floor()
            if scene.held:
                floor.adjust(floor.width() * _HELD_SHARE, 0, 0, 0)
            lined = self.arrangement(scene.pieces, scene.groups_matches)
            self._flight = Flight(throw, scene.sides, floor, self._held_line_up(), lined)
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
            elif scene.pieces and scene.is_blank:
                self._paint_waiting(painter, scene)
            elif scene.pieces:
                self._paint_result(painter, scene)

    def _next_frame(self) -> None:
        """On a large screen it pays to paint only where the dice are, and just were."""
        throw = self.scene.throw
        if not throw and not self._has_newest_result():
            return
        if throw and self._clock.elapsed <= TUMBLE_SECONDS:
            swept = _bounds(self.flight(throw).at(self._clock.elapsed))
        else:
            swept = self.rect()
        self.update(swept.united(self._last_swept))
        self._last_swept = swept

    def _has_newest_result(self) -> bool:
        return self._reveal_number == self._clock.reveal_count

    def _plain_colour(self) -> QColor:
        return theme.colour(f"die_{self.scene.colour}")

    def _held_line_up(self) -> LineUp | None:
        """Earlier dice wait at the left, without words, which could hint at the new dice."""
        if not self.scene.held:
            return None
        held = tuple(Piece(piece.face) for piece in self.scene.held)
        return self.arrangement(held, grouped=True, share=_HELD_SHARE)

    def _paint_throw(self, painter: QPainter, scene: Scene, throw: Throw, now: float) -> None:
        if now <= TUMBLE_SECONDS:
            self._paint_held(painter, scene)
        plain = self._plain_colour()
        poses = self.flight(throw).at(now)
        hops = poses.heights / poses.radii.max()
        flying = zip(
            poses.dice, poses.places.tolist(), poses.radii.tolist(), hops.tolist(), strict=True
        )
        dice = []
        for die, (x, y), radius, hop in flying:
            face = None if scene.is_blank else scene.pieces[die].face
            dice.append(Placed(x, y, radius, plain, face, hop))
        paint_moving(painter, scene.sides, dice, poses.rotations)

    def _paint_held(self, painter: QPainter, scene: Scene) -> None:
        held = self._held_line_up()
        if held is None:
            return
        plain = self._plain_colour()
        dice = [Placed(spot.x, spot.y, held.radius, plain, spot.piece.face) for spot in held.spots]
        paint_shadows(painter, dice)
        paint_resting(painter, scene.sides, dice)
        labels.paint_labels(painter, held, self.label_font())

    def _paint_result(self, painter: QPainter, scene: Scene) -> None:
        lined = self.arrangement(scene.pieces, scene.groups_matches)
        progress = self._clock.reveal_progress if self._has_newest_result() else 1
        if scene.groups_matches:
            labels.paint_sets(painter, lined)
        painter.setClipRect(self.floor())
        paint_result(painter, scene.sides, lined, self._plain_colour(), scene.severity, progress)
        painter.setClipping(False)
        labels.paint_labels(painter, lined, self.label_font())

    def _paint_waiting(self, painter: QPainter, scene: Scene) -> None:
        lined = self.arrangement(scene.pieces, grouped=False)
        radius = min(lined.radius, self.height() * 0.3)
        dice = [Placed(spot.x, spot.y, radius, self._plain_colour(), None) for spot in lined.spots]
        paint_shadows(painter, dice)
        paint_resting(painter, scene.sides, dice)
        labels.paint_counts(painter, lined, self.label_font())


def _describe(scene: Scene) -> str:
    """For a screen reader: '10 success made safe, 2 miss'. Dice with no result yet say nothing."""
    if scene.throw or scene.is_blank:
        return ""
    dice = []
    for piece in scene.pieces:
        words = [tag.word for tag in piece.tags]
        dice.append(" ".join([str(piece.face), *words]))
    return ", ".join(dice)


def _bounds(poses: Poses) -> QRect:
    """A box round all the tumbling dice and their shadows."""
    left, top = poses.places.min(axis=0)
    right, bottom = poses.places.max(axis=0)
    centres = QRectF(left, top, right - left, bottom - top)
    reach = poses.radii[0] * _REACH
    return centres.adjusted(-reach, -reach, reach, reach).toAlignedRect()


@lru_cache(maxsize=16)
def _arranged(
    pieces: tuple[Piece, ...], grouped: bool, box: tuple[float, float, float, float], text_size: int
) -> LineUp:
    """The box is a tuple, since a QRectF cannot be the key of a cache."""
    font = theme.sized_font(text_size)
    area = QRectF(*box)
    measures = Measures(
        line_height=labels.line_height(font),
        word_width=lambda word: labels.word_width(word, font),
        comfortable_radius=text_size * 1.65,
        largest_radius=min(area.width() / 9, area.height() * 0.33),
    )
    return line_up(pieces, grouped, area.adjusted(3, 2, -3, -1), measures)
