"""Finds which column of a table is what: by its heading, or else by its values."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.errors import BonecastError, quoted
from engine.exchange.grid_names import match_name
from engine.exchange.tables.rows import FileRow, FileTable
from engine.talents.spells import Grid

FACTS = ("name", "talent", "sphere", "need", "notes", "pool")
REQUIRED = FACTS[:3]
ROWS_SAMPLED = 150

_HEADINGS = {
    **{fact: fact for fact in FACTS},
    **dict.fromkeys(("spell", "spells", "spellname"), "name"),
    **dict.fromkeys(("needs", "successes"), "need"),
    "talents": "talent",
    "spheres": "sphere",
    "note": "notes",
    "usualpool": "pool",
}
_LIKE_NOTES = ("description", "effect", "effects")
_NUMERIC = re.compile(r"[\W\d_]*+(?:(?<=\d)[eE]\+?\d+)?")


class Layout(NamedTuple):
    header: FileRow | None
    columns: dict[str, int]
    """For each fact that has one."""
    first_row: int = 0
    """The number of the first row that is not a title or the header."""
    fault: str = ""

    @property
    def is_whole(self) -> bool:
        return all(fact in self.columns for fact in REQUIRED)


def heading_key(heading: str) -> str:
    plain = unicodedata.normalize("NFKC", heading[:60]).lower()
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", plain)


def find_layout(table: FileTable, grid: Grid) -> Layout:
    rows = table.rows[:ROWS_SAMPLED]
    header = max(rows, key=count_required_headings, default=None)
    if header is None or count_required_headings(header) < len(REQUIRED):
        by_values = _by_values(rows, grid)
        header = _header_above(rows, by_values, grid) if by_values else header
        header = header if by_values or (header and count_required_headings(header)) else None
    else:
        by_values = {}
    try:
        columns = _by_headings(header) if header else {}
    except BonecastError as error:
        return Layout(header, {}, fault=str(error))
    for fact, at in by_values.items():
        # A list may call its columns by our words, and mean them the other way round.
        columns = {other: place for other, place in columns.items() if place != at} | {fact: at}
    first = header.number + 1 if header else 0
    if by_values:
        body = [row for row in rows if row.number >= first and _names_cell(row, columns, grid)]
        first = first or next(
            (r.number for r in rows if _names_cell(r, columns, grid, any_one=True)), 0
        )
        columns = _with_other_columns(columns, body, has_header=header is not None)
    return Layout(header, columns, first)


def count_required_headings(row: FileRow) -> int:
    return len({_HEADINGS.get(heading_key(cell)) for cell in row.cells} & set(REQUIRED))


def _by_headings(header: FileRow) -> dict[str, int]:
    columns: dict[str, int] = {}
    keys = list(map(heading_key, header.cells))
    for at, key in enumerate(keys):
        if (fact := _HEADINGS.get(key, "")) in columns:
            first = header.cells[columns[fact]]
            second = header.cells[at]
            raise BonecastError(
                f"The columns {quoted(first)} and {quoted(second)} mean the same. Keep one."
            )
        if fact:
            columns[fact] = at
    for key in _LIKE_NOTES:
        if key in keys:
            columns.setdefault("notes", keys.index(key))
    return columns


def _by_values(rows: Sequence[FileRow], grid: Grid) -> dict[str, int]:
    """The two columns that name a cell in the most rows."""
    pairs = Counter[tuple[int, int]]()
    for row in rows:
        talents, spheres = (
            [at for at, cell in enumerate(row.cells) if match_name(cell, names) is not None][:8]
            for names in (grid.talents, grid.spheres)
        )
        pairs.update((t, s) for t in talents for s in spheres if t != s)
    if not pairs:
        return {}
    # On a tie, the first column is left to be the name.
    return dict(
        zip(("talent", "sphere"), max(pairs, key=lambda p: (pairs[p], 0 not in p)), strict=True)
    )


def _names_cell(row: FileRow, columns: dict[str, int], grid: Grid, any_one: bool = False) -> bool:
    found = [
        match_name(row.at(columns[fact]), names) is not None
        for fact, names in (("talent", grid.talents), ("sphere", grid.spheres))
    ]
    return any(found) if any_one else all(found)


def _header_above(rows: Sequence[FileRow], columns: dict[str, int], grid: Grid) -> FileRow | None:
    """Above the first spell: a row with one of our headings, or else the first that is filled."""
    first = next(at for at, row in enumerate(rows) if _names_cell(row, columns, grid))
    above = [
        row
        for row in rows[:first]
        if sum(map(bool, row.cells)) > 1 and not _names_cell(row, columns, grid, any_one=True)
    ]
    headed = [row for row in above if count_required_headings(row)]
    filled = [row for row in above if all(map(row.at, columns.values()))]
    return next(iter(headed + filled), None)


def _with_other_columns(
    columns: dict[str, int], body: Sequence[FileRow], has_header: bool
) -> dict[str, int]:
    width = max((len(row.cells) for row in body), default=0)
    values = {
        at: [r.at(at) for r in body if r.at(at)]
        for at in range(width)
        if at not in columns.values()
    }
    # One slip among numbers must be refused by its row, not cost every row its Need.
    worded = [
        at
        for at, cells in values.items()
        if 2 * sum(_NUMERIC.fullmatch(each) is None for each in cells) > len(cells)
    ]
    if "name" not in columns and (
        filled := [at for at in worded if len(values[at]) * 2 > len(body)]
    ):
        # Names hardly repeat, where a column of groups does.
        varied = [at for at in filled if len(set(values[at])) * 2 > len(values[at])]
        columns = columns | {"name": (varied or filled)[0]}
    if has_header:
        return columns
    if (
        all(columns.get(fact) == at for at, fact in enumerate(REQUIRED))
        and FACTS.index("need") not in worded
    ):
        # As Bonecast exports them.
        return {
            fact: at for at, fact in enumerate(FACTS[:width]) if fact != "pool" or at not in worded
        }
    prose = [at for at in worded if at != columns.get("name") and any(" " in c for c in values[at])]
    return columns | (
        {"notes": max(prose, key=lambda at: sum(map(len, values[at])))} if prose else {}
    )
