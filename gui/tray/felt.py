"""A panel with a tray in it: the felt floor, and the rim that dice bounce from."""

from functools import cache
from random import Random

from PySide6.QtCore import QRect, QRectF, Qt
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
)
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.tray.tray import DiceTray

_NAP_SIZE = 96


class Felt(QWidget):
    """The tray is too slow to paint under every frame of a throw, so its picture is kept."""

    def __init__(self, tray: DiceTray) -> None:
        super().__init__()
        self.tray = tray
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._edge = "line"
        self._kept: tuple[object, QPixmap] | None = None

    def set_edge(self, token: str) -> None:
        if token != self._edge:
            self._edge = token
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        tray = self.tray.geometry()
        key = (tray.size(), self.devicePixelRatioF(), theme.colour("felt"))
        if not self._kept or self._kept[0] != key:
            self._kept = (key, self._draw_tray())
        with QPainter(self) as painter:
            if not tray.contains(event.rect()):
                self._paint_panel(painter, event.rect())
            painter.drawPixmap(tray.topLeft(), self._kept[1])

    def _paint_panel(self, painter: QPainter, area: QRect) -> None:
        corner = theme.px(12)
        if self.rect().adjusted(corner, corner, -corner, -corner).contains(area):
            painter.fillRect(area, theme.colour("felt_edge"))
            return
        painter.fillRect(area, theme.colour("window"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour(self._edge), 1.5 if self._edge == "line" else 3))
        painter.setBrush(theme.colour("felt_edge"))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), corner, corner)

    def _draw_tray(self) -> QPixmap:
        pixmap = QPixmap(self.tray.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(theme.colour("felt_edge"))
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _paint_tray(painter, QRectF(self.tray.rect()), self.tray.floor())
        return pixmap


def _paint_tray(painter: QPainter, outside: QRectF, floor: QRectF) -> None:
    rim = floor.x()
    wood = QLinearGradient(outside.topLeft(), outside.bottomLeft())
    wood.setColorAt(0, theme.colour("rim_lit"))
    wood.setColorAt(1, theme.colour("rim"))
    painter.setPen(QPen(theme.colour("rim_lit"), 1))
    painter.setBrush(wood)
    painter.drawRoundedRect(outside.adjusted(0.5, 0.5, -0.5, -0.5), rim * 2.2, rim * 2.2)

    lamp = QRadialGradient(floor.center(), floor.width() * 0.62)
    lamp.setColorAt(0, theme.colour("felt"))
    lamp.setColorAt(1, theme.blend(theme.colour("felt"), theme.colour("felt_edge"), 0.45))
    painter.setPen(Qt.PenStyle.NoPen)
    for brush in (QBrush(lamp), QBrush(_nap())):
        painter.setBrush(brush)
        painter.drawRoundedRect(floor, rim * 1.3, rim * 1.3)

    painter.setBrush(Qt.BrushStyle.NoBrush)
    depth = round(rim)
    for step in range(depth):  # The rim's shadow on the felt.
        painter.setPen(QPen(QColor(6, 3, 14, round(95 * (1 - step / depth) ** 2)), 1))
        inset = step + 0.5
        painter.drawRoundedRect(floor.adjusted(inset, inset, -inset, -inset), rim * 1.3, rim * 1.3)


@cache
def _nap() -> QImage:
    """A tile of faint specks."""
    specks = Random(0).randbytes(_NAP_SIZE**2)
    tile = QImage(specks, _NAP_SIZE, _NAP_SIZE, QImage.Format.Format_Indexed8)
    tile.setColorTable([QColor(shade, shade, shade, 9).rgba() for shade in range(256)])
    return tile.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
