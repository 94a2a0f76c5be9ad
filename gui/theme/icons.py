"""Our own line icons, tinted by the theme."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

import resources
from gui import theme

TONE_ICONS = {
    "clean": "check",
    "glitch": "spark",
    "miscast": "bolt",
    "backfire": "burst",
    "weak": "dash",
    "fizzle": "puff",
}

EMBLEMS: dict[str, tuple[str, str]] = {
    **{verdict: (name, verdict) for verdict, name in TONE_ICONS.items()},
    "lasts": ("hourglass", "clean"),
    "ends": ("close", "weak"),
    "interrupted": ("close", "backfire"),
    "unfinished": ("hourglass", "accent"),
    "matrix": ("matrix", "accent"),
    "roll": ("die", "text"),
    "note": ("speech", "muted"),
    "advancement": ("up", "accent"),
    "condition": ("spark", "miscast"),
    "wound": ("dash", "backfire"),
    "cure": ("plus", "clean"),
    "fallen": ("close", "backfire"),
    "countered": ("shield", "weak"),
    "fight": ("hourglass", "muted"),
}
"""For each mood of a result, its icon and the token of its colour."""


def sphere_icon(sphere: str) -> str:
    """The name of a Sphere's icon, or of the plain one if we have none for it.

    It takes the icon that was chosen for the Sphere, or the Sphere's own name.
    """
    name = f"sphere-{sphere.strip().casefold()}"
    return name if name in _names() else "sphere"


def icon(name: str, token: str = "muted") -> QIcon:
    ratios = frozenset(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    usual = theme.colour(token).name()
    disabled = theme.colour("line").name()
    return _icon(name, usual, disabled, theme.px(18), ratios)


@lru_cache(maxsize=128)
def _icon(name: str, usual: str, disabled: str, size: int, ratios: frozenset[float]) -> QIcon:
    result = QIcon()
    for ratio in ratios:
        result.addPixmap(_pixmap(name, usual, size, ratio), QIcon.Mode.Normal)
        result.addPixmap(_pixmap(name, disabled, size, ratio), QIcon.Mode.Disabled)
    return result


def app_icon() -> QIcon:
    result = QIcon()
    for size in (32, 128, 256):
        result.addPixmap(_pixmap("app", "", size, 1))
    return result


def draw_icon(painter: QPainter, name: str, token: str, centre: QPointF, size: int) -> None:
    pixmap = _pixmap(name, theme.colour(token).name(), size, painter.device().devicePixelRatioF())
    painter.drawPixmap(round(centre.x() - size / 2), round(centre.y() - size / 2), pixmap)


@lru_cache(maxsize=1)
def _names() -> frozenset[str]:
    return frozenset(resources.stems("icons"))


@lru_cache(maxsize=512)
def _pixmap(name: str, colour: str, size: int, ratio: float) -> QPixmap:
    drawing = resources.text(f"icons/{name}.svg").replace("currentColor", colour)
    pixmap = QPixmap(round(size * ratio), round(size * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing.encode())).render(painter)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap
