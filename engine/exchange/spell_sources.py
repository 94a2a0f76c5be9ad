"""The tables of spells in a file, or in pasted text."""

import codecs
from pathlib import Path
from typing import NamedTuple

from engine.errors import BonecastError, about
from engine.exchange.grid_names import match_name
from engine.exchange.joined_column import with_cells_split
from engine.exchange.kinds import refuse_foreign
from engine.exchange.sheets import IMPORT_MEGABYTES
from engine.exchange.spell_columns import ROWS_SAMPLED, Layout, find_layout
from engine.exchange.spell_grids import as_list
from engine.exchange.tables.delimited import SEPARATORS, read_delimited, top_rows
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
"""Those on offer in the window, when the guess is wrong."""


class SourceTable(NamedTuple):
    """One table, and how it is read."""

    table: FileTable
    layout: Layout
    is_used: bool = True
    is_grid: bool = False


class SpellSource(NamedTuple):
    parts: list[SourceTable]
    is_workbook: bool = False
    encoding: str = ""
    """Empty when it is Unicode, which leaves no doubt."""
    bullets: int = 0
    """The items of a page's lists, which are not read."""


def source_of_file(path: Path, grid: Grid, encoding: str | None = None) -> SpellSource:
    refuse_foreign(path)
    data = read_bytes(path, IMPORT_MEGABYTES)
    with about(path):
        if is_workbook(data):
            parts = [_part(each, grid) for each in read_workbook(data) if each.rows]
            best = max(parts, key=lambda each: _merit(each, grid), default=None)
            return _checked(
                SpellSource([each._replace(is_used=each is best) for each in parts], True)
            )
        if path.suffix.lower() in (".xlsx", ".xlsm", ".ods"):
            raise BonecastError(f"{NOT_A_WORKBOOK} It must have no password.")
        text, encoding = decode(data, encoding)
        is_certain = codecs.lookup(encoding).name.startswith(("utf", "ascii"))
        return source_of_text(text, grid)._replace(encoding="" if is_certain else encoding)


def source_of_text(text: str, grid: Grid) -> SpellSource:
    if len(text) > IMPORT_MEGABYTES * MEGABYTE:
        raise BonecastError(f"The list is over the limit of {IMPORT_MEGABYTES} MB.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a").lstrip("\ufeff")
    if is_markdown(text) and (tables := [each for each in read_markdown(text) if each.rows]):
        parts = [_part(each, grid) for each in tables]
        best = max(parts, key=lambda each: _merit(each, grid))
        used = [p._replace(is_used=p is best or p.layout.is_whole) for p in parts]
        return SpellSource(used, bullets=count_bullets(text))

    def merit(separator: str) -> tuple[int, ...]:
        return _merit(_part(FileTable("", top_rows(text, separator, ROWS_SAMPLED)), grid), grid)

    table = read_delimited(text, max(SEPARATORS, key=merit))
    return _checked(SpellSource([_part(table, grid)] if table.rows else []))


def _checked(source: SpellSource) -> SpellSource:
    if not source.parts:
        raise BonecastError("The list is empty.")
    return source


def _part(table: FileTable, grid: Grid) -> SourceTable:
    layout = find_layout(table, grid)
    if not (layout.is_whole and layout.header) and (listed := as_list(table, grid)):
        return SourceTable(listed, find_layout(listed, grid), is_grid=True)
    if not layout.is_whole and (split := with_cells_split(table, grid)):
        return SourceTable(split, find_layout(split, grid))
    return SourceTable(table, layout)


def _merit(part: SourceTable, grid: Grid) -> tuple[int, ...]:
    """How much it looks like the list that was meant."""
    columns, rows = part.layout.columns, part.table.rows
    spells = sum(
        match_name(row.at(columns.get("talent")), grid.talents) is not None
        and match_name(row.at(columns.get("sphere")), grid.spheres) is not None
        for row in rows
    )
    cells = sum(len(row.cells) for row in rows[:ROWS_SAMPLED])
    return part.layout.is_whole, spells, bool(part.layout.fault), len(columns), cells
