"""A table in which one column holds both the Talent and the Sphere."""

import re
from collections import Counter
from itertools import islice

from engine.exchange.grid_names import match_name
from engine.exchange.spell_columns import count_required_headings
from engine.exchange.tables.rows import FileRow, FileTable
from engine.schema import MAX_NAME
from engine.talents.spells import Grid

_ROWS_TRIED = 20
_BETWEEN = re.compile(r"[\s/×+,-]++")


def with_cells_split(table: FileTable, grid: Grid) -> FileTable | None:
    """If one column holds both, as in 'Evoke Bone' or 'Ev/Bo', the table with two in its place."""

    def halves(text: str) -> list[str] | None:
        for gap in islice(_BETWEEN.finditer(text[: 2 * MAX_NAME]), 4):
            both = [text[: gap.start()], text[gap.end() :]]
            for talent, sphere in (both, both[::-1]):
                if None not in (match_name(talent, grid.talents), match_name(sphere, grid.spheres)):
                    return [talent, sphere]
        return None

    sample = table.rows[:_ROWS_TRIED]
    found = Counter(at for row in sample for at, cell in enumerate(row.cells) if halves(cell))
    if not found:
        return None
    [(at, _)] = found.most_common(1)
    rows = []
    is_above = True
    for row in table.rows:
        cell = row.at(at)
        pair = halves(cell)
        if pair is None and is_above and count_required_headings(row):
            pair = ["Talent", "Sphere"]
        is_above = is_above and pair is None
        cells = [*row.cells[:at], *(pair or [cell, ""]), *row.cells[at + 1 :]]
        rows.append(
            FileRow(row.number, cells if len(row.cells) > at + (pair is None) else row.cells)
        )
    return table._replace(rows=rows)
