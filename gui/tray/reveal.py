"""The story of a result: successes light up, Mastery closes on its dice, the rest go their way.

Each flourish only ever grows, so nothing flashes, and its last frame is the still picture.
"""

from math import cos, pi, sin
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from engine.dice import Tag
from gui import theme
from gui.tray import die_art, labels
from gui.tray.die_painter import Placed, paint_resting, paint_shadows
from gui.tray.labels import Flourish
from gui.tray.line_up import LineUp, Spot

REVEAL_SECONDS = 0.45

_STARTS = {
    Flourish.NONE: 0,
    Flourish.LIGHT: 0,
    Flourish.WARD: 0.3,
    Flourish.WILD: 0.6,
    Flourish.GUTTER: 0.6,
}
"""How far into the reveal each flourish starts."""
_FLOURISH_SHARE = 0.4
"""The share of the reveal that one flourish takes."""

_GLOW_REACH = 1.4
"""In radii."""
_THINNEST_LINE = 1.2
"""In pixels."""

# Sparks fan over the top of a die, and leave the way down clear, where the die's words are.
_FAN_START = 0.88
_FAN_SPREAD = 1.24
"""These two are in half turns, clockwise from the right."""
_SPARK_ROOT = 0.92
"""In radii from the die's centre."""
_SHORT_SPARK = 0.72
_SPARK_BENDS = ((0, 0), (0.45, 0.07), (0.55, -0.06), (1, 0.02))
"""Each is a share of the spark's length, and an angle aside in radians."""

_PUFFS = ((0.55, 0.62, 0.2, 0.55), (0.8, 0.8, 0.15, 0.42), (1, 0.98, 0.1, 0.3))
"""For each puff of smoke: how far aside and up it drifts and its size, in radii, and its alpha."""


class _BegunFlourish(NamedTuple):
    spot: Spot
    kind: Flourish
    grown: float
    """Above 0, and up to 1."""


def paint_result(
    painter: QPainter, sides: int, lined: LineUp, plain: QColor, severity: int, progress: float
) -> None:
    """Paint the dice and their flourishes, when the reveal's `progress` is from 0 to 1."""
    radius = lined.radius
    flourishes = _begun_flourishes(lined, progress)
    dice = [Placed(spot.x, spot.y, radius, plain, spot.piece.face) for spot in lined.spots]
    paint_shadows(painter, dice)
    for spot, kind, grown in flourishes:
        if kind is Flourish.LIGHT:
            _paint_glow(painter, spot, radius * _GLOW_REACH, "clean", grown)
        elif kind is Flourish.WILD and severity:
            _paint_wild_glow(painter, spot, radius, severity, grown)
            _paint_sparks(painter, spot, radius, severity, grown)
    for die, spot in zip(dice, lined.spots, strict=True):
        _paint_die(painter, sides, die, spot.piece.tags, progress)
    for spot, kind, grown in flourishes:
        if kind is Flourish.WARD:
            _paint_ward(painter, spot, radius, grown)
        elif kind is Flourish.GUTTER:
            _paint_smoke(painter, spot, radius, grown)


def _begun_flourishes(lined: LineUp, progress: float) -> list[_BegunFlourish]:
    begun = []
    for spot in lined.spots:
        for tag in spot.piece.tags:
            kind = labels.STYLES[tag.role].flourish
            grown = _growth(kind, progress)
            if grown > 0:
                begun.append(_BegunFlourish(spot, kind, grown))
    return begun


def _growth(flourish: Flourish, progress: float) -> float:
    """How far a flourish has grown, from 0 to 1. It slows towards its end."""
    elapsed = min(max((progress - _STARTS[flourish]) / _FLOURISH_SHARE, 0), 1)
    return 1 - (1 - elapsed) ** 2


def _paint_die(
    painter: QPainter, sides: int, die: Placed, tags: tuple[Tag, ...], progress: float
) -> None:
    """The die fades from its plain colour to that of its last tag, as that tag's flourish grows."""
    faded = _growth(labels.STYLES[tags[-1].role].flourish, progress) if tags else 0
    if faded < 1:
        paint_resting(painter, sides, [die])
    if faded > 0:
        coloured = die._replace(colour=labels.die_colour(tags, die.colour))
        painter.setOpacity(faded)
        paint_resting(painter, sides, [coloured])
        painter.setOpacity(1)


def _paint_glow(painter: QPainter, spot: Spot, reach: float, token: str, grown: float) -> None:
    ratio = painter.device().devicePixelRatioF()
    picture = die_art.glow(round(reach), ratio, theme.fill(token).rgb())
    painter.setOpacity(grown)
    painter.drawImage(round(spot.x - reach), round(spot.y - reach), picture)
    painter.setOpacity(1)


def _paint_wild_glow(
    painter: QPainter, spot: Spot, radius: float, severity: int, grown: float
) -> None:
    """A worse miscast has a larger glow, which spreads upward, away from the die's words."""
    extra = radius * 0.11 * severity
    raised = spot._replace(y=spot.y - extra)
    _paint_glow(painter, raised, radius * _GLOW_REACH + extra, "miscast", grown)


def _paint_ward(painter: QPainter, spot: Spot, radius: float, grown: float) -> None:
    """A ring that closes in on the die."""
    reach = radius * (1.06 + 0.7 * (1 - grown))
    thickness = max(radius * 0.06, _THINNEST_LINE)
    painter.setPen(QPen(theme.colour("accent", grown), thickness))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(QPointF(spot.x, spot.y), reach, reach)


def _paint_sparks(
    painter: QPainter, spot: Spot, radius: float, severity: int, grown: float
) -> None:
    """Short and long sparks by turns. A worse miscast has more, and they are longer and thicker."""
    count = 3 + 2 * severity
    longest = radius * (0.25 + 0.17 * severity) * grown
    thickness = max(radius * (0.035 + 0.012 * severity), _THINNEST_LINE)
    pen = QPen(theme.colour("miscast"), thickness)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(pen)
    for spark in range(count):
        angle = pi * (_FAN_START + _FAN_SPREAD * spark / (count - 1))
        length = longest * _SHORT_SPARK if spark % 2 == 0 else longest
        points = []
        for along, aside in _SPARK_BENDS:
            distance = radius * _SPARK_ROOT + length * along
            x = spot.x + distance * cos(angle + aside)
            y = spot.y + distance * sin(angle + aside)
            points.append(QPointF(x, y))
        painter.drawPolyline(QPolygonF(points))


def _paint_smoke(painter: QPainter, spot: Spot, radius: float, grown: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    drift = radius * (0.5 + 0.5 * grown)
    for aside, up, size, alpha in _PUFFS:
        painter.setBrush(theme.colour("fizzle", alpha * grown))
        centre = QPointF(spot.x + aside * drift, spot.y - up * drift)
        painter.drawEllipse(centre, radius * size, radius * size)
