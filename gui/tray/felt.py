"""A panel with a tray in it: the felt floor, and the rim that dice bounce from."""

from functools import cache
from random import Random

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QRadialGradient,
    QRegion,
)
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.tray.die_art import SHADOW_RGB
from gui.tray.tray import DiceTray

_USUAL_EDGE = "line"
_EDGE_REACH = 4
"""In pixels, how far in the thickest edge goes."""
_NAP_SIZE = 96
_NAP_ALPHA = 9
_RIM_SHADOW_ALPHA = 95
_LAMP_REACH = 0.62
"""As a share of the floor's width."""

# The radii of corners, in widths of the rim.
_OUTER_CORNER = 2.2
_FLOOR_CORNER = 1.3


class Felt(QWidget):
    """Paints a panel, and the floor and rim of the tray that lies on it.

    Those are too slow to paint under every frame of a throw, so their picture is kept.
    """

    def __init__(self, tray: DiceTray) -> None:
        super().__init__()
        self.tray = tray
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._edge = _USUAL_EDGE
        self._tray_picture = QPixmap()
        self._tray_picture_key: object = None

    def set_edge(self, token: str) -> None:
        """Colour the panel's edge. Any colour but the usual one is drawn thicker."""
        if token != self._edge:
            self._edge = token
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        tray = self.tray.geometry()
        key = (tray.size(), self.devicePixelRatioF(), theme.colour("felt"))
        if key != self._tray_picture_key:
            self._tray_picture = self._draw_tray()
            self._tray_picture_key = key
        with QPainter(self) as painter:
            self._paint_panel(painter, event.region().subtracted(QRegion(tray)))
            painter.drawPixmap(tray.topLeft(), self._tray_picture)

    def _paint_panel(self, painter: QPainter, area: QRegion) -> None:
        corner = theme.px(12)
        whole = self.rect()
        inside = QRegion(whole.adjusted(_EDGE_REACH, corner, -_EDGE_REACH, -corner))
        inside += whole.adjusted(corner, _EDGE_REACH, -corner, -_EDGE_REACH)
        if area.subtracted(inside).isEmpty():
            painter.fillRect(area.boundingRect(), theme.colour("felt_edge"))
            return
        painter.fillRect(area.boundingRect(), theme.colour("window"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour(self._edge), 1.5 if self._edge == _USUAL_EDGE else 3))
        painter.setBrush(theme.colour("felt_edge"))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), corner, corner)

    def _draw_tray(self) -> QPixmap:
        pixmap = QPixmap(self.tray.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(theme.colour("felt_edge"))
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            floor = self.tray.floor()
            rim_width = floor.x()
            _paint_rim(painter, QRectF(self.tray.rect()), rim_width)
            _paint_floor(painter, floor, rim_width)
            _paint_rim_shadow(painter, floor, rim_width)
        return pixmap


def _paint_rim(painter: QPainter, outside: QRectF, rim_width: float) -> None:
    wood = QLinearGradient(outside.topLeft(), outside.bottomLeft())
    wood.setColorAt(0, theme.colour("rim_lit"))
    wood.setColorAt(1, theme.colour("rim"))
    painter.setPen(QPen(theme.colour("rim_lit"), 1))
    painter.setBrush(wood)
    corner = rim_width * _OUTER_CORNER
    painter.drawRoundedRect(outside.adjusted(0.5, 0.5, -0.5, -0.5), corner, corner)


def _paint_floor(painter: QPainter, floor: QRectF, rim_width: float) -> None:
    lamp = QRadialGradient(floor.center(), floor.width() * _LAMP_REACH)
    lamp.setColorAt(0, theme.colour("felt"))
    lamp.setColorAt(1, theme.blend(theme.colour("felt"), theme.colour("felt_edge"), 0.45))
    painter.setPen(Qt.PenStyle.NoPen)
    corner = rim_width * _FLOOR_CORNER
    for brush in (QBrush(lamp), QBrush(_nap())):
        painter.setBrush(brush)
        painter.drawRoundedRect(floor, corner, corner)


def _paint_rim_shadow(painter: QPainter, floor: QRectF, rim_width: float) -> None:
    """Rings a pixel wide, which fade inward."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    corner = rim_width * _FLOOR_CORNER
    rings = round(rim_width)
    for ring in range(rings):
        alpha = round(_RIM_SHADOW_ALPHA * (1 - ring / rings) ** 2)
        painter.setPen(QPen(QColor(*SHADOW_RGB, alpha), 1))
        inset = ring + 0.5
        painter.drawRoundedRect(floor.adjusted(inset, inset, -inset, -inset), corner, corner)


@cache
def _nap() -> QImage:
    """A tile of faint specks."""
    specks = Random(0).randbytes(_NAP_SIZE**2)
    tile = QImage(specks, _NAP_SIZE, _NAP_SIZE, QImage.Format.Format_Indexed8)
    tile.setColorTable([QColor(shade, shade, shade, _NAP_ALPHA).rgba() for shade in range(256)])
    return tile.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
