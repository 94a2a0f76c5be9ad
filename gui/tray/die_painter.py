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
from gui.tray.camera import CAMERA, CAMERA_DISTANCE, hull, seen_faces
from gui.tray.kept import kept
from gui.tray.solids import Array, rotations, solid

_DETAILS = (16, 24, 40, 64, 96)
"""Pixels to a radius in kept pictures. They are few, since dice change size as they line up."""
_LARGE_RADIUS = 32
"""In pixels. Above this, filling a face is quicker than mapping a picture onto it."""
_HUGE_RADIUS = 56
"""Above this, a moving edge is too fine for smoothing to show, and smoothing doubles its cost."""
_GRAZING = 0.33
"""A picture seen more nearly edge-on than this would shrink to a ragged line."""
_CROWD = 30
_TINY_RADIUS = 16
_TOUCHING = 0.12
_ANTIALIASING = QPainter.RenderHint.Antialiasing


class Placed(NamedTuple):
    x: float
    y: float
    radius: float
    colour: QColor
    face: int | None
    """None draws a die with no result."""
    hop: float = 0
    """Height above the felt, in radii."""


def paint_moving(painter: QPainter, sides: int, dice: Sequence[Placed], turned: Array) -> None:
    paint_shadows(painter, [die for die in dice if die.hop <= 1])
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setRenderHint(_ANTIALIASING, False)
    painter.setPen(Qt.PenStyle.NoPen)
    base = painter.transform()
    ink = theme.colour("die_ink").rgb()
    faces = art.face_art(sides)
    ratio = painter.device().devicePixelRatioF()
    are_tiny = min(die.radius for die in dice) * ratio < _TINY_RADIUS and len(dice) > _CROWD
    seen = zip(dice, seen_faces(sides, turned.tobytes(), are_tiny), strict=True)
    for die, its_faces in sorted(seen, key=lambda pair: (pair[0].hop, pair[0].y)):
        pixels = die.radius * ratio
        if pixels < 1:
            continue
        is_large = pixels > _LARGE_RADIUS
        detail = next((each for each in _DETAILS if each >= pixels * 1.14), _DETAILS[-1])
        if die.hop > 1:
            # Its shadow falls on the dice that it passes over.
            painter.setTransform(base)
            paint_shadows(painter, [die])
        size = die.radius * (1 + 0.15 * _loft(die))
        rgb = die.colour.rgb()
        place = QTransform(size, 0, 0, size, die.x, die.y) * base
        for index, facing, level, to_screen in its_faces:
            painter.setTransform(to_screen * place)
            if is_large or (facing < _GRAZING and not are_tiny):
                painter.setBrush(art.shade(rgb, level))
                painter.setRenderHint(_ANTIALIASING, pixels <= _HUGE_RADIUS)
                painter.drawConvexPolygon(faces[index].corners)
                # A picture has soft edges of its own, and draws faster without.
                painter.setRenderHint(_ANTIALIASING, False)
            else:
                shown = ink if die.face else 0
                picture = art.face_picture(sides, index, rgb, shown, level // 2 * 2, detail)
                painter.drawImage(faces[index].box, picture)
            if is_large and die.face and facing >= _GRAZING:
                picture = art.numeral_picture(sides, index, ink, level // 4 * 4, detail)
                painter.drawImage(faces[index].numeral_box, picture)
    painter.restore()


def paint_resting(painter: QPainter, sides: int, dice: Sequence[Placed]) -> None:
    """Without their shadows."""
    ratio = painter.device().devicePixelRatioF()
    ink = theme.colour("die_ink").rgb()
    for die in dice:
        picture = _resting_picture(
            sides, die.face, die.colour.rgb(), ink, round(die.radius * ratio), ratio
        )
        half = picture.width() / ratio / 2
        painter.drawImage(QPointF(die.x - half, die.y - half), picture)


def paint_shadows(painter: QPainter, dice: Sequence[Placed]) -> None:
    ratio = painter.device().devicePixelRatioF()
    for die in dice:
        reach = round(die.radius * 1.14)
        x = die.x + die.radius * (0.07 + 0.33 * _loft(die)) - reach
        y = die.y + die.radius * (0.14 + 0.36 * _loft(die)) - reach
        painter.drawImage(round(x), round(y), art.shadow(reach, ratio, die.hop < _TOUCHING))


def _loft(die: Placed) -> float:
    """Its height as the eye takes it, which levels off so that no die fills the tray."""
    return 2 * die.hop / (1 + die.hop)


@kept(megabytes=5)
def _resting_picture(
    sides: int, face: int | None, rgb: int, ink: int, radius: int, ratio: float
) -> QImage:
    shape = solid(sides)
    turned = rotations(shape.display_tilt) @ shape.poses[face or 1]
    corners = shape.vertices @ (CAMERA @ turned).T
    outline = corners[:, :2] * (1, -1) / (1 - corners[:, 2:] / CAMERA_DISTANCE)
    half = ceil(radius * 1.35)
    image = art.clear_image(2 * half, 2 * half)
    place = QTransform(radius, 0, 0, radius, half, half)
    with QPainter(image) as painter:
        painter.setRenderHint(_ANTIALIASING)
        painter.setTransform(place)
        painter.fillPath(art.rounded(hull(outline.tolist()), 0.09), _bevel(rgb))
        seen = seen_faces(sides, turned.tobytes())[0]
        top = max(each.facing for each in seen)
        for index, facing, level, to_screen in seen:
            painter.setTransform(to_screen * place)
            painter.fillPath(art.face_art(sides)[index].plate, art.shade(rgb, level))
            if not face and facing == top:
                painter.setOpacity(0.6)
                painter.fillPath(art.spark(), QColor(ink))
                painter.setOpacity(1)
                continue
            for number, path in art.face_art(sides)[index].numerals:
                # Only the result is bold, so that a glance cannot misread the die.
                painter.setOpacity(1 if number == face and facing > 0.8 else 0.2)
                painter.fillPath(path, QColor(ink))
            painter.setOpacity(1)
    image.setDevicePixelRatio(ratio)
    return image


def _bevel(rgb: int) -> QLinearGradient:
    gradient = QLinearGradient(-0.5, -0.9, 0.6, 1)
    gradient.setColorAt(0, theme.blend(QColor(rgb), QColor("white"), 0.75))
    gradient.setColorAt(0.55, theme.blend(QColor(rgb), QColor("white"), 0.2))
    gradient.setColorAt(1, art.shade(rgb, 10))
    return gradient
