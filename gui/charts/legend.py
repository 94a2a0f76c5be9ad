"""A row of patterned swatches with their names."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import theme
from gui.theme.patterns import brush
from gui.widgets.text import draw_text, text_width

_SWATCH_SIDE = 12
_GAP_AFTER_SWATCH = 5
_GAP_AFTER_TEXT = 6
_MOST_SPARE_PER_ENTRY = 22


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[tuple[str, str]] = ()
        self.setAccessibleName("Legend")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_entries(self, entries: Sequence[tuple[str, str]]) -> None:
        """Show these entries, each of which is a tone and its text."""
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
        side = theme.px(_SWATCH_SIDE)
        swatch_top = (self.height() - side) // 2
        besides_text = side + _GAP_AFTER_SWATCH + _GAP_AFTER_TEXT
        widths = [text_width(text, font) for _, text in self.entries]
        room = self.width() - besides_text * len(widths)
        squeeze = min(room / sum(widths), 1)
        spare = min(max(room - sum(widths), 0) / len(widths), theme.px(_MOST_SPARE_PER_ENTRY))
        x = 0.0
        with QPainter(self) as painter:
            for (tone, text), width in zip(self.entries, widths, strict=True):
                painter.fillRect(round(x), swatch_top, side, side, brush(tone, painter))
                box = QRectF(x + side + _GAP_AFTER_SWATCH, 0, width * squeeze, self.height())
                draw_text(painter, box, text, font)
                x += besides_text + box.width() + spare
