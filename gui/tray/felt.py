"""The felt that a tray lies on."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPixmap, QRadialGradient
from PySide6.QtWidgets import QWidget

from gui import theme


class Felt(QWidget):
    """The gradient is too slow to paint under every frame of a throw, so it is kept."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._rim = "line"
        self._kept: tuple[object, QPixmap] | None = None

    def set_rim(self, token: str) -> None:
        if token != self._rim:
            self._rim = token
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        key = (self.size(), self.devicePixelRatioF(), theme.colour("felt"), self._rim)
        if not self._kept or self._kept[0] != key:
            self._kept = (key, self._draw())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._kept[1])

    def _draw(self) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(theme.colour("window"))
        glow = QRadialGradient(self.width() / 2, self.height() * 0.36, self.width() * 0.58)
        glow.setColorAt(0, theme.colour("felt"))
        glow.setColorAt(1, theme.colour("felt_edge"))
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(
                QPen(
                    theme.colour(self._rim),
                    1.5 if self._rim == "line" else 3,
                    Qt.PenStyle.SolidLine,
                )
            )
            painter.setBrush(glow)
            box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
            painter.drawRoundedRect(box, theme.px(12), theme.px(12))
        return pixmap
