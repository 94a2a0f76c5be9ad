"""A table as every reader gives it: tidy cells, and no blank rows."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import NamedTuple

from engine.errors import BonecastError

MAX_ROWS = 20_000
MAX_COLUMNS = 256
MAX_CELLS = 1_000_000

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


class FileRow(NamedTuple):
    number: int
    """The row's number, as a spreadsheet or an editor counts it."""
    cells: list[str]
    """The cells up to the last that is filled."""
    written_width: int = 0
    """How many cells the file has in this row, with the blank ones at its end."""

    def at(self, column: int | None) -> str:
        """Returns the text in a column. A column that the row lacks is blank."""
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column]


class FileTable(NamedTuple):
    name: str
    rows: list[FileRow]
    separator: str = ""
    """What parts the cells, in a format where one within a cell would have split it."""


def tidy(numbered: Iterable[tuple[int, Sequence[str]]]) -> list[FileRow]:
    """Trims each cell, and drops blank rows and the blank cells at a row's end.

    What is dropped counts toward no limit.
    """
    rows: list[FileRow] = []
    cell_count = 0
    for number, cells in numbered:
        if not any(cells) or not "".join(cells).strip():
            continue
        # The number of the last filled cell. A spreadsheet can pad every row with thousands of
        # blanks, so this and the test above have no loop in Python.
        width = max(compress(count(1), map(str.strip, cells)))
        cell_count += width
        if width > MAX_COLUMNS:
            raise BonecastError(f"Row {number} is over the limit of {MAX_COLUMNS} columns.")
        if len(rows) == MAX_ROWS:
            raise BonecastError(f"The list is over the limit of {MAX_ROWS:,} filled rows.")
        if cell_count > MAX_CELLS:
            raise BonecastError(f"The list is over the limit of {MAX_CELLS:,} cells.")
        rows.append(FileRow(number, list(map(_plain, cells[:width])), len(cells)))
    return rows


def _plain(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE)
    return cell.replace("\0", "").strip()
