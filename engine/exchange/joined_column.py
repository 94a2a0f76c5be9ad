"""A table in which one column holds both the Talent and the Sphere, as 'Evoke Bone' or 'Ev/Bo'."""

import re
from collections import Counter
from itertools import islice

from engine.exchange.grid_names import LONGEST_MATCHED, is_one_of
from engine.exchange.spell_columns import count_required_headings
from engine.exchange.tables.rows import FileRow, FileTable
from engine.talents.spells import Grid

_ROWS_TRIED = 20
_GAPS_TRIED = 4
_GAP = re.compile(r"[\s/×+,-]++")


def with_cells_split(table: FileTable, grid: Grid) -> FileTable | None:
    """Returns the table with two columns in place of the joined one, or None if it has none."""
    column = _joined_column(table, grid)
    if column is None:
        return None
    rows = []
    may_be_header = True
    for row in table.rows:
        pair = _talent_and_sphere(row.at(column), grid)
        if pair is None and may_be_header and count_required_headings(row):
            pair = ("Talent", "Sphere")
        if pair is not None:
            may_be_header = False
        rows.append(_split_row(row, column, pair))
    return table._replace(rows=rows)


def _joined_column(table: FileTable, grid: Grid) -> int | None:
    """Returns the column that holds both names in the most of the first rows."""
    rows_by_column = Counter(
        column
        for row in table.rows[:_ROWS_TRIED]
        for column, cell in enumerate(row.cells)
        if _talent_and_sphere(cell, grid)
    )
    if not rows_by_column:
        return None
    [(column, _)] = rows_by_column.most_common(1)
    return column


def _talent_and_sphere(text: str, grid: Grid) -> tuple[str, str] | None:
    """Splits text that names both, in either order. A name may have gaps of its own."""
    for gap in islice(_GAP.finditer(text[:LONGEST_MATCHED]), _GAPS_TRIED):
        left = text[: gap.start()]
        right = text[gap.end() :]
        for talent, sphere in ((left, right), (right, left)):
            if is_one_of(talent, grid.talents) and is_one_of(sphere, grid.spheres):
                return talent, sphere
    return None


def _split_row(row: FileRow, column: int, pair: tuple[str, str] | None) -> FileRow:
    before = row.cells[:column]
    after = row.cells[column + 1 :]
    if pair is not None and column < len(row.cells):
        return FileRow(row.number, [*before, *pair, *after])
    if after:
        # A blank keeps the later cells in their columns.
        return FileRow(row.number, [*before, row.cells[column], "", *after])
    return row
