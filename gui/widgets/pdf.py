"""A PDF that is laid out a piece at a time, so that a long one never holds the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from engine.textfile import MEGABYTE, write_in_steps
from engine.work import Work
from gui import theme

Paper = QPageSize.PageSizeId

_DOTS_PER_INCH = 300
_PAGE_NUMBER_ROOM = _DOTS_PER_INCH // 3


def usual_paper() -> Paper:
    uses_letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    return Paper.Letter if uses_letter else Paper.A4


class Pages:
    """Takes pieces of HTML, one under another, and turns the page when it is full."""

    def __init__(
        self, writer: QPdfWriter, painter: QPainter, style: str, is_numbered: bool
    ) -> None:
        self._writer = writer
        self._painter = painter
        self._is_numbered = is_numbered
        self.height = writer.height()
        if is_numbered:
            self.height -= _PAGE_NUMBER_ROOM
        self._y = 0.0
        self._number = 1
        self.running_head = ""
        """HTML for the top of each page that a piece is carried over to."""
        self._document = QTextDocument(
            undoRedoEnabled=False, documentMargin=0, defaultStyleSheet=style
        )
        self._document.documentLayout().setPaintDevice(writer)

    def set_size(self, points: float) -> None:
        font = QFont(theme.font().family())
        font.setPointSizeF(points)
        # Substituted glyphs have no character behind them, so they could not be searched or copied.
        for feature in ("calt", "liga"):
            font.setFeature(QFont.Tag(feature), 0)
        self._document.setDefaultFont(font)

    def measure(self, html: str) -> float:
        """Lay the HTML out, ready to be drawn, and return its height in dots."""
        self._document.setHtml(html)
        self._document.setTextWidth(self._writer.width())
        return self._document.size().height()

    def add(self, html: str, above: float = 0, keep: float = 0) -> Work[None]:
        """Add a piece of HTML, on a new page if it does not fit on this one.

        `above` is the space over it, and `keep` the room that it needs below it for what must
        follow. Both are in inches.
        """
        height = self.measure(html)
        gap = above * _DOTS_PER_INCH
        yield
        is_page_begun = self._y > 0
        if is_page_begun and self._y + gap + height + keep * _DOTS_PER_INCH > self.height:
            self.turn()
            if self.running_head:
                self._draw(0, self.measure(self.running_head))
                self.measure(html)  # The head took its place in the document.
        elif is_page_begun:
            self._y += gap
        if self._y + height <= self.height:
            self._draw(0, height)
            yield
        else:
            yield from self._draw_over_pages()

    def _draw_over_pages(self) -> Work[None]:
        """Draw a piece that is longer than a page. Qt breaks it between its lines."""
        room = self.height - self._y
        self._document.setPageSize(QRectF(0, 0, self._writer.width(), room).size())
        for page in range(self._document.pageCount()):
            if page > 0:
                self.turn()
            self._draw(page * room, room)
            yield

    def turn(self) -> None:
        self.end_page()
        self._writer.newPage()
        self._y = 0
        self._number += 1

    def end_page(self) -> None:
        if self._is_numbered:
            self._painter.setFont(self._document.defaultFont())
            self._painter.setPen("#777")
            foot = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            self._painter.drawText(self._painter.viewport(), foot, str(self._number))

    def _draw(self, top: float, height: float) -> None:
        """Draw this slice of the piece that was last measured, and move down past it."""
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, "black")
        context.clip = QRectF(0, top, self._writer.width(), height)
        self._painter.save()
        self._painter.translate(0, self._y - top)
        self._document.documentLayout().draw(self._painter, context)
        self._painter.restore()
        self._y += height


def write_pdf(
    path: Path,
    paper: Paper,
    style: str,
    fill: Callable[[Pages], Work[None]],
    is_booklet: bool = False,
) -> Work[None]:
    """Write the pages that `fill` adds to a file. A booklet has wide margins and numbered pages."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Bonecast")
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(paper))
    margins = QMarginsF(24, 20, 24, 12) if is_booklet else QMarginsF(13, 12, 13, 12)
    writer.setPageMargins(margins, QPageLayout.Unit.Millimeter)
    with QPainter(writer) as painter:
        pages = Pages(writer, painter, style, is_booklet)
        yield from fill(pages)
        pages.end_page()
    yield
    data = buffer.data()
    pieces = (bytes(data.mid(at, MEGABYTE).data()) for at in range(0, data.size(), MEGABYTE))
    yield from write_in_steps(path, pieces)
