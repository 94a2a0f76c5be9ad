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
from gui.tray.kept import kept
from gui.tray.solids import Numeral, solid

Point = Sequence[float]

LIGHT_LEVELS = 20


class FaceArt(NamedTuple):
    """Paths in the plane of the face."""

    corners: QPolygonF
    rim: QPainterPath
    plate: QPainterPath
    numerals: list[tuple[int, QPainterPath]]
    box: QRectF
    numeral_box: QRectF


@cache
def face_art(sides: int) -> list[FaceArt]:
    faces = []
    for face in solid(sides).faces:
        corners = QPolygonF([QPointF(x, y) for x, y in face.outline])
        # Rims overlap a little, so that no seam shows between two faces.
        rim = rounded([(x * 1.03, y * 1.03) for x, y in face.outline], 0.07)
        plate = rounded([(x * 0.935, y * 0.935) for x, y in face.outline], 0.1)
        numerals = [(numeral.number, _numeral_path(numeral, sides)) for numeral in face.numerals]
        inked = reduce(QRectF.united, (path.boundingRect() for _, path in numerals))
        boxes = (box.adjusted(-0.04, -0.04, 0.04, 0.04) for box in (rim.boundingRect(), inked))
        faces.append(FaceArt(corners, rim, plate, numerals, *boxes))
    return faces


@lru_cache(maxsize=1024)
def shade(rgb: int, level: int) -> QColor:
    """Shade leans to violet rather than grey, which keeps a pale die from looking dirty."""
    return theme.blend(QColor(rgb), QColor("#241b3d"), 0.62 * (1 - level / LIGHT_LEVELS))


@lru_cache(maxsize=512)
def face_picture(sides: int, index: int, rgb: int, ink: int, level: int, detail: int) -> QImage:
    """One face at one level of light. An `ink` of 0 leaves it blank."""
    art = face_art(sides)[index]
    fill = shade(rgb, level)
    layers = [(art.rim, theme.blend(fill, QColor("white"), 0.35)), (art.plate, fill)]
    return _picture(art.box, detail, layers + (_inked(art, ink, level) if ink else []))


@lru_cache(maxsize=256)
def numeral_picture(sides: int, index: int, ink: int, level: int, detail: int) -> QImage:
    art = face_art(sides)[index]
    return _picture(art.numeral_box, detail, _inked(art, ink, level))


def _inked(art: FaceArt, ink: int, level: int) -> list[tuple[QPainterPath, QColor]]:
    colour = QColor(ink)
    colour.setAlphaF(0.35 + 0.65 * min(level / LIGHT_LEVELS / 0.8, 1) ** 2)
    return [(path, colour) for _, path in art.numerals]


def _picture(box: QRectF, detail: int, layers: list[tuple[QPainterPath, QColor]]) -> QImage:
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
    """It is dark and hard-edged where a die touches the felt, and soft under one in the air."""
    touching = ((0, 215), (0.62, 170), (0.8, 50), (1, 0))
    aloft = ((0, 120), (0.55, 80), (0.8, 22), (1, 0))
    return _blot(reach, ratio, QColor(6, 3, 14), touching if is_touching else aloft)


@kept(megabytes=2.5)
def glow(reach: int, ratio: float, rgb: int) -> QImage:
    return _blot(reach, ratio, QColor(rgb), ((0, 235), (0.52, 175), (0.76, 55), (1, 0)))


def _blot(reach: int, ratio: float, colour: QColor, stops: Sequence[tuple[float, int]]) -> QImage:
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
        path.addRoundedRect(box.left() + 4, box.bottom() + 9, box.width() - 8, 9, 4, 4)
    scale = numeral.height / box.height()
    narrow = 0.8 if numeral.number > 9 else 1
    place = QTransform().rotate(numeral.turn).translate(0, numeral.offset)
    place.scale(scale * narrow, -scale).translate(-box.center().x(), -box.center().y())
    return place.map(path)


def rounded(points: Sequence[Point], share: float) -> QPainterPath:
    """A polygon with each corner curved off over this share of its two edges."""
    path = QPainterPath()
    for at in range(len(points)):
        (ax, ay) = points[at - 2]
        (x, y) = points[at - 1]
        (bx, by) = points[at]
        start = QPointF(x + (ax - x) * share, y + (ay - y) * share)
        if at:
            path.lineTo(start)
        else:
            path.moveTo(start)
        path.quadTo(x, y, x + (bx - x) * share, y + (by - y) * share)
    path.closeSubpath()
    return path
