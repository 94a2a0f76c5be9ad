"""Printed sheets: a PDF in black and white, on which each caster starts a page."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF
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
from PySide6.QtWidgets import QWidget

from engine.exchange.sheet_page import Sheet, caster_sheet
from engine.textfile import write_atomically
from engine.work import Work
from gui import theme
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import Choice
from gui.widgets.files import choose_to_save
from gui.widgets.layout import column
from gui.widgets.text import Text

Paper = QPageSize.PageSizeId

_STYLE = """
h1, h3, p { margin: 0 } h3 { margin-top: 9px; margin-bottom: 2px; font-size: medium }
table { border-collapse: collapse; border-color: #777; border-style: solid }
th { background-color: #e8e8e8; text-align: left }
"""
_TOO_LONG_FOR_A_PAGE = 40_000


def write_pdf(path: Path, sheets: Sequence[Sheet], paper: Paper) -> None:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Bonecast")
    writer.setResolution(300)
    writer.setPageSize(QPageSize(paper))
    writer.setPageMargins(QMarginsF(13, 12, 13, 12), QPageLayout.Unit.Millimeter)
    documents = [_fitted(sheet, writer) for sheet in sheets]
    pages = [(document, number) for document in documents for number in range(document.pageCount())]
    with QPainter(writer) as painter:
        for at, (document, number) in enumerate(pages):
            if at:
                writer.newPage()
            context = QAbstractTextDocumentLayout.PaintContext()
            context.palette.setColor(QPalette.ColorRole.Text, "black")
            context.clip = QRectF(0, number * writer.height(), writer.width(), writer.height())
            painter.resetTransform()
            painter.translate(0, -context.clip.top())
            painter.setClipRect(context.clip)
            document.documentLayout().draw(painter, context)
    write_atomically(path, bytes(buffer.data().data()))


def _fitted(sheet: Sheet, writer: QPdfWriter) -> QTextDocument:
    """The text shrinks a little to fit everything on one page, and further to fit the front."""

    def laid_out(html: str, points: float) -> QTextDocument:
        document, font = QTextDocument(), QFont(theme.font().family())
        font.setPointSizeF(points)
        # Substituted glyphs have no character behind them, so they could not be searched or copied.
        for feature in ("calt", "liga"):
            font.setFeature(QFont.Tag(feature), 0)
        document.documentLayout().setPaintDevice(writer)
        document.setDefaultFont(font)
        document.setDefaultStyleSheet(_STYLE)
        document.setHtml(html)
        document.setPageSize(QSizeF(writer.width(), writer.height()))
        return document

    whole = sheet.front + sheet.spellbook
    tries = [(whole, points) for points in (9.5, 9, 8.5, 8) if len(whole) < _TOO_LONG_FOR_A_PAGE]
    tries += [(sheet.front, points) for points in (9, 8, 7, 6)]
    points = next((size for html, size in tries if laid_out(html, size).pageCount() == 1), 6)
    return laid_out(whole, points)


class SheetsDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent, "Printed Sheets")
        self._window, self._settings = parent, state.view.settings
        casters = [each for each in state.view.casters if each.has_magic]
        everyone = [caster for caster in casters if not caster.secret]
        self.who = Choice(
            [*(([each], each.name) for each in casters), (everyone, "Everyone who is not secret")]
        )
        self.who.set_value([state.plan.caster])
        self.paper = Choice(((Paper.A4, "A4"), (Paper.Letter, "Letter")))
        uses_letter = QLocale().territory() in (
            QLocale.Country.UnitedStates,
            QLocale.Country.Canada,
        )
        self.paper.set_value(Paper.Letter if uses_letter else Paper.A4)
        self.status = Text(size="small", token="muted")
        self.fill(
            column(form(("Sheet for", self.who), ("Paper", self.paper)), self.status), "Save PDF…"
        )
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self._refresh)
        self.who.currentIndexChanged.connect(self._ask)
        self._ask()

    def commit(self) -> bool:
        sheets, casters, paper = self._sheets(), self.who.value(), self.paper.value()
        name = casters[0].name if len(casters) == 1 else "Casters"
        # Opened once this dialog has gone, so that the two never stack.
        self.accepted.connect(
            lambda: choose_to_save(
                self._window,
                "Save Sheets",
                name,
                "pdf",
                lambda path: write_pdf(path, sheets, paper),
            )
        )
        return True

    def _count(self, choice: int) -> Work[list[Sheet]]:
        sheets = []
        for caster in self.who.value():
            sheets.append((yield from caster_sheet(caster, self._settings)))
        return sheets

    def _question(self) -> Question[list[Sheet]]:
        return Question(self._count, (self.who.currentIndex(),))

    def _sheets(self) -> list[Sheet]:
        return self.slicer.answer(self._question()) or []

    def _ask(self) -> None:
        self.slicer.ask([self._question()])
        self._refresh()

    def _refresh(self) -> None:
        self.status.setText(
            "Counting the odds…"
            if self.slicer.is_busy
            else "One page each. A long spellbook runs on."
        )
        if self.confirm:
            self.confirm.setEnabled(bool(self._sheets()))
