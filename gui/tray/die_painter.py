"""Draws solids with QPainter: perspective, shading, a shadow, and numerals on their faces.

A die at rest is drawn once, from outlines, and kept. A moving die is put together from kept
pictures of its faces or numerals, which is several times as fast.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QTransform

from gui import theme
from gui.tray import die_art as art
from gui.tray.camera import SeenFace, seen_faces, silhouette
from gui.tray.solids import Array, rotations, solid
from gui.widgets.kept import kept

_DETAILS = (16, 24, 40, 64, 96)
"""Pixels to a radius in kept pictures. They are few, since dice change size as they line up."""
_DETAIL_TO_SPARE = 1.14
_LARGE_RADIUS = 32
"""In pixels. Above this, filling a face is quicker than mapping a picture onto it."""
_HUGE_RADIUS = 56
"""Above this, a moving edge is too fine for smoothing to show, and smoothing doubles its cost."""
_GRAZING = 0.33
"""A picture seen more nearly edge-on than this would shrink to a ragged line."""
_HEAD_ON = 0.8
_CROWD = 30
_TINY_RADIUS = 16
_GROWTH_WITH_LOFT = 0.15
_FAINT_NUMERAL_OPACITY = 0.2
_SPARK_OPACITY = 0.6
_OUTLINE_ROUNDING = 0.09
_ANTIALIASING = QPainter.RenderHint.Antialiasing

# In radii.
_TOUCHING = 0.12
"""A die that hops lower than this casts the shadow of one that lies on the felt."""
_OVERHEAD = 1
"""A die that hops higher than this casts its shadow on the dice that it passes over."""
_SHADOW_REACH = 1.14
_PICTURE_REACH = 1.35


class Placed(NamedTuple):
    """A die to paint, with its centre and radius in pixels."""

    x: float
    y: float
    radius: float
    colour: QColor
    face: int | None
    """None draws a die with no result."""
    hop: float = 0
    """Height above the felt, in radii."""


def paint_moving(painter: QPainter, sides: int, dice: Sequence[Placed], turned: Array) -> None:
    """Paint dice in motion, and their shadows. `turned` holds each die's rotation."""
    paint_shadows(painter, [die for die in dice if die.hop <= _OVERHEAD])
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setRenderHint(_ANTIALIASING, False)
    painter.setPen(Qt.PenStyle.NoPen)
    base = painter.transform()
    ink = theme.colour("die_ink").rgb()
    ratio = painter.device().devicePixelRatioF()
    are_tiny = min(die.radius for die in dice) * ratio < _TINY_RADIUS and len(dice) > _CROWD
    with_faces = zip(dice, seen_faces(sides, turned.tobytes(), are_tiny), strict=True)
    back_to_front = sorted(with_faces, key=lambda pair: (pair[0].hop, pair[0].y))
    for die, faces in back_to_front:
        pixels = die.radius * ratio
        if pixels < 1:
            continue
        if die.hop > _OVERHEAD:
            painter.setTransform(base)
            paint_shadows(painter, [die])
        size = die.radius * (1 + _GROWTH_WITH_LOFT * _loft(die))
        place = QTransform(size, 0, 0, size, die.x, die.y) * base
        _paint_moving_die(painter, sides, die, faces, place, pixels, ink, are_tiny)
    painter.restore()


def _paint_moving_die(
    painter: QPainter,
    sides: int,
    die: Placed,
    faces: list[SeenFace],
    place: QTransform,
    pixels: float,
    ink: int,
    is_tiny: bool,
) -> None:
    """`pixels` is the die's radius on the device.

    The loop runs for every face in every frame, so it is not split into further calls. Levels of
    light are rounded down, so that fewer pictures need to be kept.
    """
    artwork = art.face_art(sides)
    rgb = die.colour.rgb()
    face_ink = ink if die.face else art.NO_INK
    is_large = pixels > _LARGE_RADIUS
    detail = _detail_for(pixels)
    for index, facing, level, to_screen in faces:
        painter.setTransform(to_screen * place)
        if is_large or (facing < _GRAZING and not is_tiny):
            painter.setBrush(art.shade(rgb, level))
            painter.setRenderHint(_ANTIALIASING, pixels <= _HUGE_RADIUS)
            painter.drawConvexPolygon(artwork[index].corners)
            # A picture has soft edges of its own, and draws faster without.
            painter.setRenderHint(_ANTIALIASING, False)
        else:
            picture = art.face_picture(sides, index, rgb, face_ink, level // 2 * 2, detail)
            painter.drawImage(artwork[index].box, picture)
        if is_large and die.face and facing >= _GRAZING:
            picture = art.numeral_picture(sides, index, ink, level // 4 * 4, detail)
            painter.drawImage(artwork[index].numeral_box, picture)


def _detail_for(pixels: float) -> int:
    for detail in _DETAILS:
        if detail >= pixels * _DETAIL_TO_SPARE:
            return detail
    return _DETAILS[-1]


def paint_resting(painter: QPainter, sides: int, dice: Sequence[Placed]) -> None:
    """Paint dice at rest. Their shadows are left to `paint_shadows`."""
    ratio = painter.device().devicePixelRatioF()
    ink = theme.colour("die_ink").rgb()
    for die in dice:
        pixels = round(die.radius * ratio)
        picture = _resting_picture(sides, die.face, die.colour.rgb(), ink, pixels, ratio)
        half = picture.width() / ratio / 2
        painter.drawImage(QPointF(die.x - half, die.y - half), picture)


def paint_shadows(painter: QPainter, dice: Sequence[Placed]) -> None:
    ratio = painter.device().devicePixelRatioF()
    for die in dice:
        # A shadow falls down and to the right, and the farther the higher its die is.
        loft = _loft(die)
        centre_x = die.x + die.radius * (0.07 + 0.33 * loft)
        centre_y = die.y + die.radius * (0.14 + 0.36 * loft)
        reach = round(die.radius * _SHADOW_REACH)
        shadow = art.shadow(reach, ratio, die.hop < _TOUCHING)
        painter.drawImage(round(centre_x - reach), round(centre_y - reach), shadow)


def _loft(die: Placed) -> float:
    """A die's height as the eye takes it, which levels off so that no die fills the tray."""
    return 2 * die.hop / (1 + die.hop)


@kept(megabytes=5)
def _resting_picture(
    sides: int, result: int | None, rgb: int, ink: int, radius: int, ratio: float
) -> QImage:
    shape = solid(sides)
    turned = rotations(shape.display_tilt) @ shape.poses[result or 1]
    [faces] = seen_faces(sides, turned.tobytes())
    most_facing = max(face.facing for face in faces)
    half = ceil(radius * _PICTURE_REACH)
    image = art.clear_image(2 * half, 2 * half)
    place = QTransform(radius, 0, 0, radius, half, half)
    with QPainter(image) as painter:
        painter.setRenderHint(_ANTIALIASING)
        painter.setTransform(place)
        painter.fillPath(art.rounded(silhouette(sides, turned), _OUTLINE_ROUNDING), _bevel(rgb))
        for index, facing, level, to_screen in faces:
            artwork = art.face_art(sides)[index]
            painter.setTransform(to_screen * place)
            painter.fillPath(artwork.plate, art.shade(rgb, level))
            if not result and facing == most_facing:
                painter.setOpacity(_SPARK_OPACITY)
                painter.fillPath(art.spark(), QColor(ink))
            else:
                for number, path in artwork.numerals:
                    # Only the result is bold, so that a glance cannot misread the die.
                    is_result = number == result and facing > _HEAD_ON
                    painter.setOpacity(1 if is_result else _FAINT_NUMERAL_OPACITY)
                    painter.fillPath(path, QColor(ink))
            painter.setOpacity(1)
    image.setDevicePixelRatio(ratio)
    return image


def _bevel(rgb: int) -> QLinearGradient:
    """The fill that shows between a resting die's faces, lit from the upper left."""
    gradient = QLinearGradient(-0.5, -0.9, 0.6, 1)
    gradient.setColorAt(0, theme.blend(QColor(rgb), QColor("white"), 0.75))
    gradient.setColorAt(0.55, theme.blend(QColor(rgb), QColor("white"), 0.2))
    gradient.setColorAt(1, art.shade(rgb, art.LIGHT_LEVELS // 2))
    return gradient
