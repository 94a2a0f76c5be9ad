"""A row of patterned swatches with their names."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QRectF, QSize
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gui import theme
from gui.theme.patterns import brush
from gui.widgets.text import draw_text, text_width, tip

_SWATCH_SIDE = 12
_GAP_AFTER_SWATCH = 5
_GAP_AFTER_TEXT = 6
_MOST_SPARE_PER_ENTRY = 22


class Legend(QWidget):
    def __init__(self, meanings: Mapping[Any, str] | None = None) -> None:
        """`meanings` has the tooltips, by tone."""
        super().__init__()
        self._meanings = meanings or {}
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

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        pointed_at = (tone for tone, _, box in self._placed() if event.pos().x() <= box.right())
        meaning = self._meanings.get(next(pointed_at, ""), "")
        QToolTip.showText(event.globalPos(), tip(meaning), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        side = theme.px(_SWATCH_SIDE)
        swatch_top = (self.height() - side) // 2
        with QPainter(self) as painter:
            for tone, text, box in self._placed():
                left = round(box.x() - _GAP_AFTER_SWATCH - side)
                painter.fillRect(left, swatch_top, side, side, brush(tone, painter))
                draw_text(painter, box, text, theme.font("small"))

    def _placed(self) -> list[tuple[str, str, QRectF]]:
        """Each entry's tone and text, and the box for that text."""
        if not self.entries:
            return []
        side = theme.px(_SWATCH_SIDE)
        besides_text = side + _GAP_AFTER_SWATCH + _GAP_AFTER_TEXT
        widths = [text_width(text, theme.font("small")) for _, text in self.entries]
        room = self.width() - besides_text * len(widths)
        squeeze = min(room / sum(widths), 1)
        spare = min(max(room - sum(widths), 0) / len(widths), theme.px(_MOST_SPARE_PER_ENTRY))
        placed = []
        x = 0.0
        for (tone, text), width in zip(self.entries, widths, strict=True):
            box = QRectF(x + side + _GAP_AFTER_SWATCH, 0, width * squeeze, self.height())
            placed.append((tone, text, box))
            x += besides_text + box.width() + spare
        return placed
