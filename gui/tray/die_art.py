"""The flat artwork of a die: the shapes on each face, and their shading."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QColor,
    QImage,
    QPainter,
    QPainterPath,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from gui import theme
from gui.tray.solids import Numeral, solid
from gui.widgets.kept import kept

Point = Sequence[float]
_Layer = tuple[QPainterPath, QColor]

LIGHT_LEVELS = 20
"""A face's level of light runs from 0, in full shade, up to this."""
NO_INK = 0
SHADOW_RGB = (6, 3, 14)

_SHADE_COLOUR = "#241b3d"
_DEEPEST_SHADE = 0.62
_RIM_WHITENESS = 0.35
_FAINTEST_INK = 0.35
_LIGHT_FOR_FULL_INK = 0.8
_PICTURE_MARGIN = 0.04
"""In radii."""
_TWO_DIGIT_SQUEEZE = 0.8


class FaceArt(NamedTuple):
    """The shapes on one face, in the plane of that face."""

    corners: QPolygonF
    rim: QPainterPath
    plate: QPainterPath
    """The flat of the face, within its rim."""
    numerals: list[tuple[int, QPainterPath]]
    box: QRectF
    """Where the picture of the whole face goes."""
    numeral_box: QRectF
    """Where the picture of its numerals alone goes."""


@cache
def face_art(sides: int) -> list[FaceArt]:
    """The artwork of each face, in the order of the solid's faces."""
    faces = []
    for face in solid(sides).faces:
        corners = QPolygonF([QPointF(x, y) for x, y in face.outline])
        # Rims overlap a little, so that no seam shows between two faces.
        rim = rounded(_scaled(face.outline, 1.03), share=0.07)
        plate = rounded(_scaled(face.outline, 0.935), share=0.1)
        numerals = [(numeral.number, _numeral_path(numeral, sides)) for numeral in face.numerals]
        inked = reduce(QRectF.united, (path.boundingRect() for _, path in numerals))
        box = _with_margin(rim.boundingRect())
        faces.append(FaceArt(corners, rim, plate, numerals, box, _with_margin(inked)))
    return faces


def _scaled(points: Sequence[Point], factor: float) -> list[Point]:
    return [(x * factor, y * factor) for x, y in points]


def _with_margin(box: QRectF) -> QRectF:
    return box.adjusted(-_PICTURE_MARGIN, -_PICTURE_MARGIN, _PICTURE_MARGIN, _PICTURE_MARGIN)


@lru_cache(maxsize=1024)
def shade(rgb: int, level: int) -> QColor:
    """A colour at a level of light.

    Shade leans to violet rather than grey, which keeps a pale die from looking dirty.
    """
    depth = _DEEPEST_SHADE * (1 - level / LIGHT_LEVELS)
    return theme.blend(QColor(rgb), QColor(_SHADE_COLOUR), depth)


@lru_cache(maxsize=512)
def face_picture(sides: int, index: int, rgb: int, ink: int, level: int, detail: int) -> QImage:
    """One face at one level of light, with `detail` pixels to a radius. NO_INK leaves it blank."""
    art = face_art(sides)[index]
    fill = shade(rgb, level)
    layers = [(art.rim, theme.blend(fill, QColor("white"), _RIM_WHITENESS)), (art.plate, fill)]
    if ink != NO_INK:
        layers += _numeral_layers(art, ink, level)
    return _picture(art.box, detail, layers)


@lru_cache(maxsize=256)
def numeral_picture(sides: int, index: int, ink: int, level: int, detail: int) -> QImage:
    """The numerals of one face, on a clear ground."""
    art = face_art(sides)[index]
    return _picture(art.numeral_box, detail, _numeral_layers(art, ink, level))


def _numeral_layers(art: FaceArt, ink: int, level: int) -> list[_Layer]:
    """Numerals fade as their face turns from the light."""
    lit = min(level / LIGHT_LEVELS / _LIGHT_FOR_FULL_INK, 1)
    colour = QColor(ink)
    colour.setAlphaF(_FAINTEST_INK + (1 - _FAINTEST_INK) * lit**2)
    return [(path, colour) for _, path in art.numerals]


def _picture(box: QRectF, detail: int, layers: list[_Layer]) -> QImage:
    image = clear_image(ceil(box.width() * detail), ceil(box.height() * detail))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(image.width() / box.width(), image.height() / box.height())
        painter.translate(-box.topLeft())
        for path, colour in layers:
            painter.fillPath(path, colour)
    return image


@kept(megabytes=1.5)
def shadow(reach: int, ratio: float, is_touching: bool) -> QImage:
    """A die's shadow: dark and hard-edged if it touches the felt, and soft if it is in the air."""
    touching = ((0, 215), (0.62, 170), (0.8, 50), (1, 0))
    aloft = ((0, 120), (0.55, 80), (0.8, 22), (1, 0))
    return _blot(reach, ratio, QColor(*SHADOW_RGB), touching if is_touching else aloft)


@kept(megabytes=2.5)
def glow(reach: int, ratio: float, rgb: int) -> QImage:
    return _blot(reach, ratio, QColor(rgb), ((0, 235), (0.52, 175), (0.76, 55), (1, 0)))


def _blot(reach: int, ratio: float, colour: QColor, stops: Sequence[tuple[float, int]]) -> QImage:
    """A disc that fades outward. Each stop is a share of the reach, and the alpha there."""
    half = max(round(reach * ratio), 1)
    image = clear_image(2 * half, 2 * half)
    gradient = QRadialGradient(half, half, half)
    for stop, alpha in stops:
        colour.setAlpha(alpha)
        gradient.setColorAt(stop, colour)
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), gradient)
    image.setDevicePixelRatio(ratio)
    return image


@cache
def spark() -> QPainterPath:
    """What a waiting die shows where its result will be."""
    path = QPainterPath(QPointF(0, 0.3))
    for x, y in ((0.3, 0), (0, -0.3), (-0.3, 0), (0, 0.3)):
        path.quadTo(0, 0, x, y)
    return path


def clear_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def _numeral_path(numeral: Numeral, sides: int) -> QPainterPath:
    path = QPainterPath()
    path.addText(0, 0, theme.sized_font(100, bold=True), str(numeral.number))
    box = path.boundingRect()
    if numeral.number in (6, 9) and sides > 6:
        # An underline tells the two apart.
        path.addRoundedRect(box.left() + 4, box.bottom() + 9, box.width() - 8, 9, 4, 4)
    scale = numeral.height / box.height()
    squeeze = _TWO_DIGIT_SQUEEZE if numeral.number > 9 else 1
    place = QTransform()
    place.rotate(numeral.turn)
    place.translate(0, numeral.offset)
    place.scale(scale * squeeze, -scale)  # A font's y runs down, and a face's runs up.
    place.translate(-box.center().x(), -box.center().y())
    return place.map(path)


def rounded(points: Sequence[Point], share: float) -> QPainterPath:
    """A polygon with each corner curved off over this share of its two edges."""
    path = QPainterPath()
    for at in range(len(points)):
        before_x, before_y = points[at - 2]
        x, y = points[at - 1]
        after_x, after_y = points[at]
        curve_start = QPointF(x + (before_x - x) * share, y + (before_y - y) * share)
        curve_end = QPointF(x + (after_x - x) * share, y + (after_y - y) * share)
        if at == 0:
            path.moveTo(curve_start)
        else:
            path.lineTo(curve_start)
        path.quadTo(QPointF(x, y), curve_end)
    path.closeSubpath()
    return path
