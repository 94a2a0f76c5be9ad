"""Text that fits its place: it shrinks a little first, and only then is cut with an ellipsis."""

import html
import textwrap
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip

from engine.wording import one_line
from gui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

_SMALLEST_PIXELS = 10
_SMALLEST_SHARE = 0.78
"""Text shrinks to no less than this share of its size."""
_CUTTING_STEP = 20
"""In pixels."""
_LONGEST_TIP = 2000
_TIP_LINE_LENGTH = 72
_WRAP = int(Qt.TextFlag.TextDontClip | Qt.TextFlag.TextWordWrap)
_SHARE_BEFORE = {LEFT: 0, CENTRE: 0.5, RIGHT: 1}


# Cached, since panels set the same few tooltips at every change.
@lru_cache(maxsize=256)
def tip(text: str) -> str:
    """A tooltip that shows the text as it is. Qt would otherwise guess that it is markup."""
    lines = "\n".join(
        textwrap.fill(line, _TIP_LINE_LENGTH) for line in text[:_LONGEST_TIP].splitlines()
    )
    return f'<p style="white-space: pre">{html.escape(lines)}</p>' if text else ""


def no_mnemonic(text: str) -> str:
    """Make text safe for buttons and menus, where `&` marks a shortcut and a tab starts one."""
    return one_line(text).replace("&", "&&")


class _Line(NamedTuple):
    glyphs: QStaticText
    width: int
    height: int


class Fitted(NamedTuple):
    font: QFont
    text: str
    is_cut: bool
    is_wrapped: bool = False


@lru_cache(maxsize=2048)
def fit(text: str, pixels: int, bold: bool, width: int, height: int = 0) -> Fitted:
    """Fit text into a width: shrunk a little, or else cut. With a height, it may wrap."""
    whole = one_line(text)
    smallest = min(pixels, max(round(pixels * _SMALLEST_SHARE), _SMALLEST_PIXELS))
    for size in range(pixels, smallest - 1, -1):
        font = theme.sized_font(size, bold)
        metrics = QFontMetrics(font)
        if metrics.horizontalAdvance(whole) <= width:
            return Fitted(font, whole, is_cut=False)
        if _wraps_into(metrics, whole, width, height):
            return Fitted(font, whole, is_cut=False, is_wrapped=True)
    # A name that must be cut anyway reads better at the size of its neighbours.
    font = theme.sized_font(smallest if height else pixels, bold)
    return _cut_to_fit(whole, font, width, height)


def _cut_to_fit(text: str, font: QFont, width: int, height: int) -> Fitted:
    """Cut more and more until the text wraps into its box, or else until it fits on one line."""
    metrics = QFontMetrics(font)
    lines = max(height // metrics.lineSpacing(), 1)
    for room in range(width * lines, width, -_CUTTING_STEP):
        cut = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        if _wraps_into(metrics, cut, width, height):
            return Fitted(font, cut, is_cut=True, is_wrapped=True)
    return Fitted(font, metrics.elidedText(text, Qt.TextElideMode.ElideRight, width), is_cut=True)


def _wraps_into(metrics: QFontMetrics, text: str, width: int, height: int) -> bool:
    if not height:
        return False
    box = metrics.boundingRect(QRect(0, 0, width, height), Qt.TextFlag.TextWordWrap, text)
    return box.height() <= height and box.width() <= width


def draw_text(
    painter: QPainter,
    rect: QRect | QRectF,
    text: str,
    font: QFont,
    token: str = "text",
    align: Qt.AlignmentFlag = LEFT,
    wrap: bool = False,
) -> Fitted:
    """Draw text fitted to the rectangle, in the token's colour, and return it as it was fitted."""
    width = rect.width()
    height = rect.height()
    height_to_wrap_in = int(height) if wrap else 0
    bold = font.bold()
    fitted = fit(text, font.pixelSize(), bold, int(width), height_to_wrap_in)
    painter.setFont(fitted.font)
    painter.setPen(theme.colour(token))
    if fitted.is_wrapped:
        painter.drawText(rect, int(align) | _WRAP, fitted.text)
        return fitted
    line = _laid_out(fitted.text, fitted.font.pixelSize(), bold)
    x = rect.x() + (width - line.width) * _SHARE_BEFORE[align]
    painter.drawStaticText(round(x), round(rect.y() + (height - line.height) / 2), line.glyphs)
    return fitted


def draw_name(
    painter: QPainter, rect: QRectF, text: str, font: QFont, token: str = "text"
) -> float:
    """Draw one line of text, and return its width.

    It is cut to fit and never shrunk, since the rows of a list share one size.
    """
    line = _elided(text, font.pixelSize(), font.bold(), int(rect.width()))
    painter.setFont(font)
    painter.setPen(theme.colour(token))
    y = rect.y() + (rect.height() - line.height) / 2
    painter.drawStaticText(round(rect.x()), round(y), line.glyphs)
    return line.width


@lru_cache(maxsize=1024)
def _elided(text: str, pixels: int, bold: bool, width: int) -> _Line:
    metrics = QFontMetrics(theme.sized_font(pixels, bold))
    cut = metrics.elidedText(one_line(text), Qt.TextElideMode.ElideRight, width)
    return _laid_out(cut, pixels, bold)


@lru_cache(maxsize=1024)
def _laid_out(text: str, pixels: int, bold: bool) -> _Line:
    """It is kept, as layout costs more than painting does."""
    glyphs = QStaticText(text)
    metrics = QFontMetrics(theme.sized_font(pixels, bold))
    glyphs.setTextFormat(Qt.TextFormat.PlainText)
    return _Line(glyphs, metrics.horizontalAdvance(text), metrics.height())


def text_width(text: str, font: QFont) -> int:
    return _laid_out(text, font.pixelSize(), font.bold()).width + 1


class Text(QLabel):
    """A label of a set number of lines. Unless `rigid`, it takes the width that it is given."""

    def __init__(
        self,
        text: str = "",
        size: str = "body",
        token: str = "text",
        *,
        bold: bool = False,
        lines: int = 1,
        rigid: bool = False,
        align: Qt.AlignmentFlag = LEFT,
    ) -> None:
        super().__init__()
        self.token = token
        self._size = size
        self._bold = bold
        self._lines = lines
        self._rigid = rigid
        self._text = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self._align = align
        self.setText(text)
        across = QSizePolicy.Policy.Fixed if rigid else QSizePolicy.Policy.Expanding
        self.setSizePolicy(across, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        """Keep the text here. QLabel would have the whole window laid out for every change."""
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()
            if self._rigid:
                self.updateGeometry()

    def clear(self) -> None:
        self.setText("")

    def show_text(self, text: str, token: str = "") -> None:
        """Set the text, and its colour too if a token is given."""
        if token and token != self.token:
            self.token = token
            self.update()
        self.setText(text)

    def text_font(self) -> QFont:
        return theme.font(self._size, self._bold)

    def is_cut(self) -> bool:
        height_to_wrap_in = self.height() if self._lines > 1 else 0
        pixels = self.text_font().pixelSize()
        return fit(self.text(), pixels, self._bold, self.width(), height_to_wrap_in).is_cut

    def sizeHint(self) -> QSize:
        font = self.text_font()
        width = text_width(self.text(), font) if self._rigid else 0
        return QSize(width, QFontMetrics(font).lineSpacing() * self._lines + 1)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        font = self.text_font()
        wrap = self._lines > 1
        with QPainter(self) as painter:
            drawn = draw_text(painter, self.rect(), self._text, font, self.token, self._align, wrap)
        if drawn.is_cut:
            # Watching every label's events would slow each change of page.
            self.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.is_cut():
            QToolTip.showText(event.globalPos(), tip(self.text()) + self.toolTip(), self)
            return True
        return False


def title(text: str = "", rigid: bool = False) -> Text:
    return Text(text, "title", bold=True, rigid=rigid)


def caption(text: str) -> Text:
    """The name of the control beside it."""
    return Text(text, "body", "muted", rigid=True)


def paragraph(text: str = "") -> QLabel:
    """Text that takes as many lines as it needs."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    label.setText(text)
    return label
