"""The flat artwork of a die: the shapes on each face, and their shading."""

from collections.abc import Sequence
from functools import cache, lru_cache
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

Point = Sequence[float]

LIGHT_LEVELS = 20


class FaceArt(NamedTuple):
    """Paths in the plane of the face."""

    corners: QPolygonF
    rim: QPainterPath
    plate: QPainterPath
    numerals: list[tuple[int, QPainterPath]]
    box: QRectF


@cache
def face_art(sides: int) -> list[FaceArt]:
    faces = []
    for face in solid(sides).faces:
        corners = QPolygonF([QPointF(x, y) for x, y in face.outline])
        # Rims overlap a little, so that no seam shows between two faces.
        rim = rounded([(x * 1.03, y * 1.03) for x, y in face.outline], 0.07)
        plate = rounded([(x * 0.935, y * 0.935) for x, y in face.outline], 0.1)
        numerals = [(numeral.number, _numeral_path(numeral, sides)) for numeral in face.numerals]
        faces.append(
            FaceArt(
                corners, rim, plate, numerals, rim.boundingRect().adjusted(-0.05, -0.05, 0.05, 0.05)
            )
        )
    return faces


@lru_cache(maxsize=1024)
def shade(rgb: int, level: int) -> QColor:
    """Shade leans to violet rather than grey, which keeps a pale die from looking dirty."""
    return theme.blend(QColor(rgb), QColor("#241b3d"), 0.62 * (1 - level / LIGHT_LEVELS))


def ink_strength(level: int) -> float:
    return 0.35 + 0.65 * min(level / LIGHT_LEVELS / 0.85, 1) ** 2


@lru_cache(maxsize=512)
def face_picture(sides: int, index: int, rgb: int, ink: int, level: int, detail: int) -> QImage:
    """One face at one level of light. An `ink` of 0 leaves it blank."""
    art = face_art(sides)[index]
    image = clear_image(ceil(art.box.width() * detail), ceil(art.box.height() * detail))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(image.width() / art.box.width(), image.height() / art.box.height())
        painter.translate(-art.box.topLeft())
        painter.fillPath(art.rim, theme.blend(shade(rgb, level), QColor("white"), 0.35))
        painter.fillPath(art.plate, shade(rgb, level))
        painter.setOpacity(ink_strength(level))
        for _, path in art.numerals if ink else ():
            painter.fillPath(path, QColor(ink))
    return image


@cache
def shadow() -> QImage:
    image = clear_image(64, 64)
    gradient = QRadialGradient(32, 32, 32)
    for stop, alpha in ((0, 130), (0.55, 85), (0.8, 22), (1, 0)):
        gradient.setColorAt(stop, QColor(6, 3, 14, alpha))
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), gradient)
    return image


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
        (ax, ay), (x, y), (bx, by) = points[at - 2], points[at - 1], points[at]
        start = QPointF(x + (ax - x) * share, y + (ay - y) * share)
        if at:
            path.lineTo(start)
        else:
            path.moveTo(start)
        path.quadTo(x, y, x + (bx - x) * share, y + (by - y) * share)
    path.closeSubpath()
    return path
