"""Each verdict has a pattern as well as a colour, so that charts read without colour."""

from functools import lru_cache

from PySide6.QtCore import QLineF
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPixmap, QTransform

from gui import theme

_TILE = 8
# Each stroke is a line across the tile: x1, y1, x2, y2.
_RISING = ((-4, 4, 4, -4), (-4, 12, 12, -4), (4, 12, 12, 4))
_FALLING = ((-4, 4, 4, 12), (-4, -4, 12, 12), (4, -4, 12, 4))
_STROKES: dict[str, tuple[tuple[float, float, float, float], ...]] = {
    "glitch": ((2, 0, 2, 8), (6, 0, 6, 8)),
    "miscast": _RISING,
    "backfire": _RISING + _FALLING,
    "weak": ((2, 2, 2.2, 2), (6, 6, 6.2, 6)),
    "fizzle": ((0, 2, 8, 2), (0, 6, 8, 6)),
}


def brush(tone: str, painter: QPainter) -> QBrush:
    """The brush for a tone, sharp on this painter's device. A tone with no pattern is plain."""
    ratio = painter.device().devicePixelRatioF()
    return _brush(tone, theme.fill(tone).name(), theme.colour("panel").name(), ratio)


@lru_cache(maxsize=64)
def _brush(tone: str, fill: str, ground: str, ratio: float) -> QBrush:
    if tone not in _STROKES:
        return QBrush(QColor(fill))
    side = round(_TILE * ratio)
    tile = QPixmap(side, side)
    tile.fill(QColor(fill))
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side / _TILE, side / _TILE)
        painter.setPen(QPen(theme.blend(QColor(fill), QColor(ground), 0.6), 1.5))
        painter.drawLines([QLineF(*stroke) for stroke in _STROKES[tone]])
    # The brush is scaled by a transform. While a brush is set whose tile has a pixel ratio of its
    # own, Qt draws static text out of place.
    pattern = QBrush(tile)
    pattern.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    return pattern
