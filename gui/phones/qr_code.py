"""A link as a QR code."""

import segno
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui import theme


class QrCode(QWidget):
    """A QR code. It is black on white in every theme, as cameras expect."""

    def __init__(self) -> None:
        super().__init__()
        self.link = ""
        self._rows: list[list[int]] = []
        self.setAccessibleName("QR code of the link")

    def show_link(self, link: str) -> None:
        if link != self.link:
            self.link = link
            rows = segno.make_qr(link).matrix_iter() if link else ()
            self._rows = [list(row) for row in rows]
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(250), theme.px(250))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._rows:
            return
        side = min(self.width(), self.height()) // len(self._rows)
        with QPainter(self) as painter:
            painter.translate((self.width() - side * len(self._rows)) // 2, 0)
            for y, modules in enumerate(self._rows):
                for x, is_dark in enumerate(modules):
                    ink = Qt.GlobalColor.black if is_dark else Qt.GlobalColor.white
                    painter.fillRect(QRectF(x * side, y * side, side, side), ink)
