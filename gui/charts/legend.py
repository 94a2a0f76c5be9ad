"""A row of patterned swatches with their names."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import theme
from gui.theme.patterns import brush
from gui.widgets.text import draw_text, text_width


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[tuple[str, str]] = ()
        self.setAccessibleName("Legend")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_entries(self, entries: Sequence[tuple[str, str]]) -> None:
        """Each entry is a tone and its text."""
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleDescription(", ".join(text for _, text in entries))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(18))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.entries:
            return
        font = theme.font("small")
        side = theme.px(12)
        widths = [text_width(text, font) for _, text in self.entries]
        room = self.width() - (side + 11) * len(widths)
        squeeze = min(room / sum(widths), 1)
        spare = min(max(room - sum(widths), 0) / len(widths), theme.px(22))
        x = 0.0
        with QPainter(self) as painter:
            for (tone, text), width in zip(self.entries, widths, strict=True):
                painter.fillRect(
                    round(x), (self.height() - side) // 2, side, side, brush(tone, painter)
                )
                draw_text(
                    painter, QRectF(x + side + 5, 0, width * squeeze, self.height()), text, font
                )
                x += side + 11 + width * squeeze + spare
