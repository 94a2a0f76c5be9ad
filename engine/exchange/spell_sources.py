"""The tables of spells in a file, or in pasted text."""

import codecs
from pathlib import Path
from typing import NamedTuple

from engine.errors import BonecastError, about
from engine.exchange.csv_files import IMPORT_MEGABYTES
from engine.exchange.json_lists import parts_of_json
from engine.exchange.kinds import refuse_foreign_list
from engine.exchange.source_tables import SourceTable, laid_out
from engine.exchange.spell_columns import ROWS_SAMPLED, names_talent_and_sphere
from engine.exchange.tables.delimited import SEPARATORS, read_delimited, top_rows
from engine.exchange.tables.json_text import looks_like_json
from engine.exchange.tables.markdown import count_bullets, is_markdown, read_markdown
from engine.exchange.tables.rows import FileTable
from engine.exchange.tables.workbook_size import NOT_A_WORKBOOK
from engine.exchange.tables.workbooks import is_workbook, read_workbook
from engine.talents.spells import Grid
from engine.textfile import MEGABYTE, decode, read_bytes

ENCODINGS = {
    "Windows-1252": "Western European",
    "Windows-1250": "Central European",
    "Windows-1251": "Cyrillic",
    "Windows-1253": "Greek",
    "Windows-1254": "Turkish",
    "Windows-1255": "Hebrew",
    "Windows-1256": "Arabic",
    "Windows-1257": "Baltic",
    "KOI8-R": "Russian",
    "mac-roman": "old Macintosh",
    "CP932": "Japanese, Shift-JIS",
    "GB18030": "Simplified Chinese",
    "Big5": "Traditional Chinese",
    "CP949": "Korean",
}
"""The encodings that the window offers, for when the guess is wrong."""

_EMPTY = "The list is empty."


class SpellSource(NamedTuple):
    """The tables that a file or a paste holds, before their rows are read as spells."""

    parts: list[SourceTable]
    is_workbook: bool = False
    encoding: str = ""
    """Empty when it is Unicode, which leaves no doubt."""
    bullets: int = 0
    """How many items a page's lists have. They are not read."""


class _Merit(NamedTuple):
    """How much a table looks like the list that was meant. The earlier fields weigh more."""

    is_whole: bool
    spells: int
    keeps_sentences_whole: bool
    has_refused_header: bool
    columns: int
    cells: int


def source_of_file(path: Path, grid: Grid, encoding: str | None = None) -> SpellSource:
    refuse_foreign_list(path)
    data = read_bytes(path, IMPORT_MEGABYTES)
    with about(path):
        if is_workbook(data):
            return _source_of_workbook(data, grid)
        if path.suffix.lower() in (".xlsx", ".xlsm", ".ods"):
            raise BonecastError(f"{NOT_A_WORKBOOK} It must have no password.")
        text, encoding = decode(data, encoding)
        is_certain = codecs.lookup(encoding).name.startswith(("utf", "ascii"))
        source = source_of_text(text, grid, is_json=path.suffix.lower() == ".json")
        return source._replace(encoding="" if is_certain else encoding)


def source_of_text(text: str, grid: Grid, is_json: bool = False) -> SpellSource:
    if len(text) > IMPORT_MEGABYTES * MEGABYTE:
        raise BonecastError(f"The list is over the limit of {IMPORT_MEGABYTES} MB.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a").lstrip("\ufeff")
    if is_json or looks_like_json(text):
        return SpellSource(parts_of_json(text, grid))
    if is_markdown(text):
        tables = [table for table in read_markdown(text) if table.rows]
        if tables:
            return SpellSource(_parts_of_page(tables, grid), bullets=count_bullets(text))
    table = read_delimited(text, _best_separator(text, grid))
    if not table.rows:
        raise BonecastError(_EMPTY)
    return SpellSource([laid_out(table, grid)])


def _source_of_workbook(data: bytes, grid: Grid) -> SpellSource:
    """Of a workbook, only the best sheet is used."""
    parts = [laid_out(sheet, grid) for sheet in read_workbook(data) if sheet.rows]
    if not parts:
        raise BonecastError(_EMPTY)
    best = max(parts, key=lambda part: _merit(part, grid))
    return SpellSource([part._replace(is_used=part is best) for part in parts], is_workbook=True)


def _parts_of_page(tables: list[FileTable], grid: Grid) -> list[SourceTable]:
    """Of a Markdown page, the best table is used, and every other that lacks no column."""
    parts = [laid_out(table, grid) for table in tables]
    best = max(parts, key=lambda part: _merit(part, grid))
    return [part._replace(is_used=part is best or part.layout.is_whole) for part in parts]


def _best_separator(text: str, grid: Grid) -> str:
    def merit(separator: str) -> tuple[bool, _Merit]:
        sample = FileTable("", top_rows(text, separator, ROWS_SAMPLED))
        part = laid_out(sample, grid)
        # Under a wrong separator, any row that mentions a code passes for a name with its code.
        is_by_brackets = part.split is not None and part.split.has_names
        return part.layout.is_whole and not is_by_brackets, _merit(part, grid)

    return max(SEPARATORS, key=merit)


def _merit(part: SourceTable, grid: Grid) -> _Merit:
    layout = part.layout
    rows = part.table.rows
    return _Merit(
        is_whole=layout.is_whole,
        spells=sum(names_talent_and_sphere(row, layout.columns, grid) for row in rows),
        keeps_sentences_whole=not (part.split and part.split.cuts_sentences),
        has_refused_header=bool(layout.fault),
        columns=len(layout.columns),
        cells=sum(len(row.cells) for row in rows[:ROWS_SAMPLED]),
    )
