"""Finds which column of a table is what: by its heading, or else by its values."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from engine.errors import quoted
from engine.exchange.grid_names import is_one_of
from engine.exchange.tables.rows import FileRow, FileTable
from engine.talents.spells import Grid

FACTS = ("name", "talent", "sphere", "need", "notes", "pool")
"""What a list can say of a spell: the fields of `Spell`, in the order of an export's columns."""
REQUIRED = ("name", "talent", "sphere")
ROWS_SAMPLED = 150

Columns = dict[str, int]
"""The column of each fact that has one."""

_FACT_OF_HEADING = {
    "name": "name",
    "spell": "name",
    "spells": "name",
    "spellname": "name",
    "talent": "talent",
    "talents": "talent",
    "sphere": "sphere",
    "spheres": "sphere",
    "need": "need",
    "needs": "need",
    "successes": "need",
    "notes": "notes",
    "note": "notes",
    "pool": "pool",
    "usualpool": "pool",
}
LIKE_NOTES = ("description", "effect", "effects")
_LONGEST_HEADING = 60
_MOST_MATCHES_IN_A_ROW = 8
_NUMERIC = re.compile(r"[\W\d_]*+(?:(?<=\d)[eE]\+?\d+)?")


class Layout(NamedTuple):
    """Where a table keeps its header, its spells and each of their facts."""

    header: FileRow | None
    columns: Columns
    first_row: int = 0
    """The number of the first row that is not a title or the header."""
    fault: str = ""
    """Why the header was refused."""

    @property
    def is_whole(self) -> bool:
        """Whether every required fact has a column."""
        return all(fact in self.columns for fact in REQUIRED)


def find_layout(table: FileTable, grid: Grid, may_be_export: bool = True) -> Layout:
    """A full header is trusted first, then the values in the columns, then a partial header.

    A table with no header is read in the order of an export only if it `may_be_export`.
    """
    rows = table.rows[:ROWS_SAMPLED]
    if not rows:
        return Layout(None, {})
    likeliest_header = max(rows, key=count_required_headings)
    heading_count = count_required_headings(likeliest_header)
    if heading_count == len(REQUIRED):
        return _layout_by_headings(likeliest_header)
    if cell_columns := _talent_and_sphere_columns(rows, grid):
        return _layout_by_values(rows, cell_columns, grid, may_be_export)
    if heading_count > 0:
        return _layout_by_headings(likeliest_header)
    return Layout(None, {})


def heading_key(heading: str) -> str:
    """Returns a heading in lower case, with no spaces, punctuation or words in brackets."""
    plain = unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]).lower()
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", plain)


def fact_of_heading(heading: str) -> str | None:
    return _FACT_OF_HEADING.get(heading_key(heading))


def count_required_headings(row: FileRow) -> int:
    facts = {fact_of_heading(cell) for cell in row.cells}
    return len(facts.intersection(REQUIRED))


def names_talent_and_sphere(row: FileRow, columns: Columns, grid: Grid) -> bool:
    return _names_talent(row, columns, grid) and _names_sphere(row, columns, grid)


def _names_talent_or_sphere(row: FileRow, columns: Columns, grid: Grid) -> bool:
    return _names_talent(row, columns, grid) or _names_sphere(row, columns, grid)


def _names_talent(row: FileRow, columns: Columns, grid: Grid) -> bool:
    return is_one_of(row.at(columns.get("talent")), grid.talents)


def _names_sphere(row: FileRow, columns: Columns, grid: Grid) -> bool:
    return is_one_of(row.at(columns.get("sphere")), grid.spheres)


def _layout_by_headings(header: FileRow) -> Layout:
    columns: Columns = {}
    keys = [heading_key(cell) for cell in header.cells]
    for column, key in enumerate(keys):
        fact = _FACT_OF_HEADING.get(key)
        if fact is None:
            continue
        if fact in columns:
            first = quoted(header.cells[columns[fact]])
            second = quoted(header.cells[column])
            fault = f"The columns {first} and {second} mean the same. Keep one."
            return Layout(header, {}, fault=fault)
        columns[fact] = column
    for key in LIKE_NOTES:
        if key in keys:
            columns.setdefault("notes", keys.index(key))
    return Layout(header, columns, first_row=header.number + 1)


def _layout_by_values(
    rows: Sequence[FileRow], cell_columns: Columns, grid: Grid, may_be_export: bool
) -> Layout:
    """Works out the rest of a layout from the columns of the Talent and the Sphere."""
    header = _header_above_spells(rows, cell_columns, grid)
    if header:
        headed = _layout_by_headings(header)
        if headed.fault:
            return headed
        # A list may call its columns by our words, and mean them the other way round.
        taken = cell_columns.values()
        columns = {fact: at for fact, at in headed.columns.items() if at not in taken}
        columns |= cell_columns
        first_row = headed.first_row
    else:
        columns = cell_columns
        first_row = next(row.number for row in rows if _names_talent_or_sphere(row, columns, grid))
    spell_rows = [
        row
        for row in rows
        if row.number >= first_row and names_talent_and_sphere(row, columns, grid)
    ]
    columns = _with_other_columns(
        columns, spell_rows, has_header=header is not None, may_be_export=may_be_export
    )
    return Layout(header, columns, first_row)


def _talent_and_sphere_columns(rows: Sequence[FileRow], grid: Grid) -> Columns:
    """Returns the two columns that name a cell of the grid in the most rows, if any do."""
    rows_by_pair: Counter[tuple[int, int]] = Counter()
    for row in rows:
        talents = _columns_naming(row, grid.talents)
        spheres = _columns_naming(row, grid.spheres)
        rows_by_pair.update(pair for pair in product(talents, spheres) if pair[0] != pair[1])
    if not rows_by_pair:
        return {}
    # On a tie, the first column is left to be the name.
    talent, sphere = max(rows_by_pair, key=lambda pair: (rows_by_pair[pair], 0 not in pair))
    return {"talent": talent, "sphere": sphere}


def _columns_naming(row: FileRow, names: tuple[str, ...]) -> list[int]:
    columns = [column for column, cell in enumerate(row.cells) if is_one_of(cell, names)]
    return columns[:_MOST_MATCHES_IN_A_ROW]


def _header_above_spells(rows: Sequence[FileRow], columns: Columns, grid: Grid) -> FileRow | None:
    """Returns the first row with one of our headings, or else the first that fills the columns."""
    candidates = []
    for row in rows:
        if names_talent_and_sphere(row, columns, grid):
            break
        filled_cells = sum(cell != "" for cell in row.cells)
        if filled_cells > 1 and not _names_talent_or_sphere(row, columns, grid):
            candidates.append(row)
    for row in candidates:
        if count_required_headings(row):
            return row
    for row in candidates:
        if all(row.at(column) for column in columns.values()):
            return row
    return None


def _with_other_columns(
    known: Columns, rows: Sequence[FileRow], has_header: bool, may_be_export: bool
) -> Columns:
    """Guesses the column of the names and, where no header says, those of the other facts."""
    columns = dict(known)
    width = max((len(row.cells) for row in rows), default=0)
    worded = _worded_columns(rows, [at for at in range(width) if at not in known.values()])
    if "name" not in columns:
        name_column = _name_column(worded, len(rows))
        if name_column is not None:
            columns["name"] = name_column
    if has_header:
        return columns
    starts_like_an_export = all(columns.get(fact) == FACTS.index(fact) for fact in REQUIRED)
    if may_be_export and starts_like_an_export and FACTS.index("need") not in worded:
        return _exported_columns(width, worded)
    notes_column = _notes_column(worded, columns.get("name"))
    if notes_column is not None:
        columns["notes"] = notes_column
    return columns


def _worded_columns(rows: Sequence[FileRow], columns: list[int]) -> dict[int, list[str]]:
    """Returns the filled cells of each of these columns that holds mostly words."""
    worded = {}
    for column in columns:
        cells = [row.at(column) for row in rows if row.at(column)]
        with_words = sum(_NUMERIC.fullmatch(cell) is None for cell in cells)
        # One slip among numbers must be refused by its row, not cost every row its Need.
        if with_words > len(cells) / 2:
            worded[column] = cells
    return worded


def _name_column(worded: dict[int, list[str]], row_count: int) -> int | None:
    mostly_filled = [column for column, cells in worded.items() if len(cells) > row_count / 2]
    for column in mostly_filled:
        # Names hardly repeat, where a column of groups does.
        if len(set(worded[column])) > len(worded[column]) / 2:
            return column
    return mostly_filled[0] if mostly_filled else None


def _notes_column(worded: dict[int, list[str]], name_column: int | None) -> int | None:
    """Returns the column with the most text, of those in which some cell has several words."""
    prose = [
        column
        for column, cells in worded.items()
        if column != name_column and any(" " in cell for cell in cells)
    ]
    return max(prose, key=lambda column: sum(map(len, worded[column])), default=None)


def _exported_columns(width: int, worded: dict[int, list[str]]) -> Columns:
    """Returns the columns as Bonecast exports them, but never takes words for a pool."""
    columns = {fact: column for column, fact in enumerate(FACTS[:width])}
    if FACTS.index("pool") in worded:
        del columns["pool"]
    return columns
