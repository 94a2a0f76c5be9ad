"""An answer in plain words. Its terms explain themselves under the pointer."""

from functools import lru_cache

from PySide6.QtCore import QEvent, QPointF, QSize
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QHelpEvent,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from engine.present.phrases import Saying, Stress
from gui import theme
from gui.widgets.text import tip

_SMALLEST_SHARE = 0.8


class Sentence(QWidget):
    """It keeps room for a set number of lines, so that nothing moves when its words change."""

    def __init__(self, lines: int = 2, size: int = 13) -> None:
        super().__init__()
        self._saying = Saying()
        self._lines = lines
        self._size = size
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._saying.text

    def say(self, saying: Saying) -> None:
        if saying != self._saying:
            self._saying = saying
            self.setAccessibleName(saying.text)
            self.update()

    def keep_room_for(self, lines: int) -> None:
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()

    def is_cut(self) -> bool:
        return self._laid_out().boundingRect().height() > self.height()

    def meaning_at(self, point: QPointF) -> str:
        layout = self._laid_out()
        for line in map(layout.lineAt, range(layout.lineCount())):
            if line.naturalTextRect().contains(point):
                place = line.xToCursor(point.x(), QTextLine.CursorPosition.CursorOnCharacter)
                return _meaning_of_letter(self._saying, place)
        return ""

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(theme.sized_font(theme.px(self._size)))
        return QSize(0, (metrics.height() + 1) * self._lines)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme.colour("text"))
            self._laid_out().draw(painter, QPointF())

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        whole = self.text() if self.is_cut() else ""
        meaning = self.meaning_at(QPointF(event.pos()))
        QToolTip.showText(event.globalPos(), tip(f"{whole}\n{meaning}".strip()), self)
        return True

    def _laid_out(self) -> QTextLayout:
        """At full size if that fits, and otherwise a little smaller."""
        largest = theme.px(self._size)
        warning_ink = theme.colour("miscast").name()
        for pixels in range(largest, round(largest * _SMALLEST_SHARE) - 1, -1):
            layout = _layout(self._saying, pixels, self.width(), warning_ink)
            if layout.boundingRect().height() <= self.height():
                break
        return layout


@lru_cache(maxsize=64)
def _layout(saying: Saying, pixels: int, width: int, warning_ink: str) -> QTextLayout:
    layout = QTextLayout(saying.text, theme.sized_font(pixels))
    layout.setCacheEnabled(True)
    layout.setFormats(_formats(saying, warning_ink))
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout


def _formats(saying: Saying, warning_ink: str) -> list[QTextLayout.FormatRange]:
    formats = []
    start = 0
    for phrase in saying.phrases:
        look = QTextCharFormat()
        if phrase.stress is Stress.ANSWER:
            look.setFontWeight(QFont.Weight.DemiBold)
        elif phrase.stress is Stress.WARNING:
            look.setForeground(QColor(warning_ink))
        span = QTextLayout.FormatRange()
        span.start = start
        span.length = _length_in_qt(phrase.text)
        span.format = look
        formats.append(span)
        start += span.length
    return formats


def _meaning_of_letter(saying: Saying, place: int) -> str:
    for phrase in saying.phrases:
        place -= _length_in_qt(phrase.text)
        if place < 0:
            return phrase.meaning
    return ""


def _length_in_qt(text: str) -> int:
    """Qt counts an emoji in a name as two letters."""
    return len(text.encode("utf-16-le")) // 2
