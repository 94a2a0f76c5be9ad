"""A recap as a file, in each of its three forms."""

from functools import partial
from pathlib import Path

from engine.exchange.csv_files import csv_pieces
from engine.exchange.recap import Recap
from engine.exchange.recap_blocks import BlockKind, html, markdown
from engine.textfile import write_in_steps
from engine.work import Progress, Work
from gui.theme.icons import EMBLEMS
from gui.theme.palettes import LIGHT, Palette
from gui.widgets.files import list_separator
from gui.widgets.pdf import Pages, usual_paper, write_pdf
from gui.widgets.progress import Job

FORMS = {"pdf": "PDF", "md": "Markdown", "csv": "CSV, for a spreadsheet"}
"""The name of each form, by its file's ending."""

# Inches of space above each part, and of room that must be left below it.
_SPACING = {
    BlockKind.EVENING: (0.36, 1),
    BlockKind.SUMMARY: (0.03, 0.4),
    BlockKind.FIGHT: (0.22, 0.6),
    BlockKind.ROUND: (0.12, 0.3),
}
_USUAL_SPACING = (0.05, 0)


def style(palette: Palette) -> str:
    """Returns the style sheet for a recap's HTML."""
    moods = "".join(f"b.{mood} {{ color: {palette[tone]} }}" for mood, (_, tone) in EMBLEMS.items())
    return f"""
        p {{ margin: 0 }} {moods}
        p.title {{ font-size: xx-large; font-weight: 700; color: {palette["accent"]} }}
        p.evening {{ font-size: x-large; font-weight: 600 }}
        p.summary {{ color: {palette["muted"]} }}
        p.fight {{ font-size: large; font-weight: 600; color: {palette["accent"]} }}
        p.round {{ font-size: small; font-weight: 600; color: {palette["muted"]} }}
        p.aside, p.note {{ margin-left: 18px; font-style: italic; color: {palette["muted"]} }}
    """


def write_recap(path: Path, recap: Recap, form: str) -> Job:
    """Returns the job that writes a recap in one of the `FORMS`."""
    progress = Progress()
    if form == "pdf":
        fill = partial(_fill_pages, recap, progress)
        work = write_pdf(path, usual_paper(), style(LIGHT), fill, is_booklet=True)
    elif form == "md":
        pieces = markdown(recap.blocks(progress))
        work = write_in_steps(path, (piece.encode() for piece in pieces))
    else:
        work = write_in_steps(path, csv_pieces(recap.rows(progress), list_separator()))
    return Job(work, progress)


def _fill_pages(recap: Recap, progress: Progress, pages: Pages) -> Work[None]:
    pages.set_size(10.5)
    for block in recap.blocks(progress):
        if block.part is BlockKind.PAUSE:
            yield
        else:
            above, below = _SPACING.get(block.part, _USUAL_SPACING)
            yield from pages.add(html(block), above, below)
