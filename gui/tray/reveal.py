"""The story of a result: successes light up, Mastery closes on its dice, the rest go their way.

Each effect only ever grows, so nothing flashes, and its last frame is the still picture.
"""

from math import cos, pi, sin

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from gui import theme
from gui.tray import die_art, labels
from gui.tray.die_painter import Placed, paint_resting, paint_shadows
from gui.tray.labels import Flourish
from gui.tray.line_up import LineUp, Spot

REVEAL = 0.45

_STARTS = {
    Flourish.NONE: 0,
    Flourish.LIGHT: 0,
    Flourish.WARD: 0.3,
    Flourish.WILD: 0.6,
    Flourish.GUTTER: 0.6,
}
_SHARE = 0.4


def paint_result(
    painter: QPainter, sides: int, lined: LineUp, plain: QColor, severity: int, progress: float
) -> None:
    radius = lined.radius
    effects = [
        (spot, effect, part)
        for spot in lined.spots
        for effect in (labels.STYLES[tag.role].effect for tag in spot.piece.tags)
        if (part := _part(effect, progress))
    ]
    dice = [Placed(x, y, radius, plain, piece.face) for piece, _, x, y in lined.spots]
    paint_shadows(painter, dice)
    for spot, effect, part in effects:
        if effect is Flourish.LIGHT:
            _paint_glow(painter, spot, radius * 1.4, "clean", part)
        elif effect is Flourish.WILD and severity:
            # It grows upward, away from the die's words.
            growth = radius * 0.11 * severity
            raised = spot._replace(y=spot.y - growth)
            _paint_glow(painter, raised, radius * 1.4 + growth, "miscast", part)
            _paint_sparks(painter, spot, radius, severity, part)
    for die, (piece, *_) in zip(dice, lined.spots, strict=True):
        part = _part(labels.STYLES[piece.tags[-1].role].effect, progress) if piece.tags else 0
        if part < 1:
            paint_resting(painter, sides, [die])
        if part:
            painter.setOpacity(part)
            paint_resting(
                painter, sides, [die._replace(colour=labels.die_colour(piece.tags, plain))]
            )
            painter.setOpacity(1)
    for spot, effect, part in effects:
        if effect is Flourish.WARD:
            _paint_ward(painter, spot, radius, part)
        elif effect is Flourish.GUTTER:
            _paint_smoke(painter, spot, radius, part)


def _part(effect: Flourish, progress: float) -> float:
    part = min(max((progress - _STARTS[effect]) / _SHARE, 0), 1)
    return 1 - (1 - part) ** 2


def _paint_glow(painter: QPainter, spot: Spot, reach: float, token: str, part: float) -> None:
    ratio = painter.device().devicePixelRatioF()
    picture = die_art.glow(round(reach), ratio, theme.fill(token).rgb())
    painter.setOpacity(part)
    painter.drawImage(round(spot.x - reach), round(spot.y - reach), picture)
    painter.setOpacity(1)


def _paint_ward(painter: QPainter, spot: Spot, radius: float, part: float) -> None:
    reach = radius * (1.06 + 0.7 * (1 - part))
    painter.setPen(QPen(theme.colour("accent", part), max(radius * 0.06, 1.2)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(QPointF(spot.x, spot.y), reach, reach)


def _paint_sparks(painter: QPainter, spot: Spot, radius: float, severity: int, part: float) -> None:
    """They leave the way down clear, where the die's words are."""
    count = 3 + 2 * severity
    reach = radius * (0.25 + 0.17 * severity) * part
    pen = QPen(theme.colour("miscast"), max(radius * (0.035 + 0.012 * severity), 1.2))
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(pen)
    for spark in range(count):
        angle = pi * (0.88 + 1.24 * spark / (count - 1))
        length = reach * (1 if spark % 2 else 0.72)
        zigzag = ((0, 0), (0.45, 0.07), (0.55, -0.06), (1, 0.02))
        bends = ((radius * 0.92 + length * out, angle + aside) for out, aside in zigzag)
        points = [QPointF(spot.x + far * cos(to), spot.y + far * sin(to)) for far, to in bends]
        painter.drawPolyline(QPolygonF(points))


def _paint_smoke(painter: QPainter, spot: Spot, radius: float, part: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for aside, up, size, alpha in (
        (0.55, 0.62, 0.2, 0.55),
        (0.8, 0.8, 0.15, 0.42),
        (1, 0.98, 0.1, 0.3),
    ):
        painter.setBrush(theme.colour("fizzle", alpha * part))
        drift = radius * (0.5 + 0.5 * part)
        centre = QPointF(spot.x + aside * drift, spot.y - up * drift)
        painter.drawEllipse(centre, radius * size, radius * size)
