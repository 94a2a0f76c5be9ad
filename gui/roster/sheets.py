"""Printed sheets: a PDF in black and white, on which each caster starts a page."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.campaign.settings import Settings
from engine.exchange.sheet_page import Sheet, caster_sheet
from engine.work import Progress, Work
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import DropDown
from gui.widgets.files import choose_to_save
from gui.widgets.layout import column
from gui.widgets.pdf import Pages, Paper, usual_paper, write_pdf
from gui.widgets.progress import Job
from gui.widgets.text import Text

_STYLE = """
h1, h3, p { margin: 0 } h3 { margin-top: 9px; margin-bottom: 2px; font-size: medium }
table { border-collapse: collapse; border-color: #777; border-style: solid }
th { background-color: #e8e8e8; text-align: left }
"""
_TOO_MANY_FOR_A_PAGE = 30
_INCHES_ABOVE_A_HEADING = 0.09
_INCHES_KEPT_BELOW_A_HEADING = 0.2


def write_sheets(path: Path, casters: Sequence[Caster], settings: Settings, paper: Paper) -> Job:
    """The job that writes these casters' sheets to one PDF."""
    progress = Progress()
    progress.total = sum(len(each.spells) + 1 for each in casters)

    def fill(pages: Pages) -> Work[None]:
        for at, caster in enumerate(casters):
            sheet = yield from caster_sheet(caster, settings)
            before = progress.done
            if at > 0:
                pages.turn()
            pages.running_head = ""
            yield
            yield from _fit(pages, sheet)
            yield from pages.add(sheet.front)
            for piece in sheet.spellbook:
                if piece.has_heading:
                    yield from pages.add(
                        piece.html, above=_INCHES_ABOVE_A_HEADING, keep=_INCHES_KEPT_BELOW_A_HEADING
                    )
                else:
                    yield from pages.add(piece.html)
                pages.running_head = sheet.running_head
                progress.done += 1
            progress.done = before + len(caster.spells) + 1

    return Job(write_pdf(path, paper, _STYLE, fill), progress)


def _fit(pages: Pages, sheet: Sheet) -> Work[None]:
    """Shrink the text a little to fit everything on one page, or further to fit the front."""
    # Each try is some HTML, a size of text, and the share of a page that it must fit in.
    tries: list[tuple[str, float, float]] = []
    if len(sheet.spellbook) <= _TOO_MANY_FOR_A_PAGE:
        whole = sheet.front + "".join(piece.html for piece in sheet.spellbook)
        tries += [(whole, points, 0.97) for points in (9.5, 9, 8.5, 8)]
    tries += [(sheet.front, points, 1) for points in (9, 8, 7, 6)]
    for html, points, share in tries:
        pages.set_size(points)
        fits = pages.measure(html) <= pages.height * share
        yield
        if fits:
            return


class SheetsDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent, "Printed Sheets")
        self._window = parent
        self._settings = state.view.settings
        casters = [each for each in state.view.casters if each.has_magic]
        options = [([each], each.name) for each in casters]
        if party := [each for each in casters if each.is_partys and each.is_in_party]:
            options.append((party, "The whole party"))
        self.who = DropDown(options)
        self.who.set_value([state.plan.caster])
        self.paper = DropDown(((Paper.A4, "A4"), (Paper.Letter, "Letter")))
        self.paper.set_value(usual_paper())
        note = Text("One page each. A long spellbook runs on.", "small", "muted")
        self.fill(column(form(("Sheet for", self.who), ("Paper", self.paper)), note), "Save PDF…")

    def commit(self) -> bool:
        casters = self.who.value()
        paper = self.paper.value()
        settings = self._settings
        window = self._window
        name = casters[0].name if len(casters) == 1 else "Casters"

        def write(path: Path) -> Job:
            return write_sheets(path, casters, settings, paper)

        # Opened once this dialog has gone, so that the two never stack.
        self.accepted.connect(lambda: choose_to_save(window, "Save Sheets", name, "pdf", write))
        return True
