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
    """As a spreadsheet or an editor counts it."""
    cells: list[str]
    """The last one is filled."""

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class FileTable(NamedTuple):
    name: str
    rows: list[FileRow]
    separator: str = ""
    """If one in a cell would have split it."""


def tidy(numbered: Iterable[tuple[int, Sequence[str]]]) -> list[FileRow]:
    """Blank rows, and blank cells at a row's end, count toward no limit."""
    rows = list[FileRow]()
    total = 0
    for number, cells in numbered:
        if not any(cells) or not "".join(cells).strip():
            continue
        width = max(compress(count(1), map(str.strip, cells)))
        total += width
        if width > MAX_COLUMNS:
            raise BonecastError(f"Row {number} is over the limit of {MAX_COLUMNS} columns.")
        if len(rows) == MAX_ROWS:
            raise BonecastError(f"The list is over the limit of {MAX_ROWS:,} filled rows.")
        if total > MAX_CELLS:
            raise BonecastError(f"The list is over the limit of {MAX_CELLS:,} cells.")
        rows.append(FileRow(number, list(map(_plain, cells[:width]))))
    return rows


def _plain(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE)
    return cell.replace("\0", "").strip()
