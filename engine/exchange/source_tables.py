"""One table of a spell list, and how it is read: as it stands, as a grid, or by a joined column."""

from typing import NamedTuple

from engine.exchange.joined_column import with_cells_split
from engine.exchange.spell_columns import Layout, find_layout
from engine.exchange.spell_grids import as_list
from engine.exchange.tables.rows import FileTable
from engine.talents.spells import Grid


class SourceTable(NamedTuple):
    """One table, and how it is read."""

    table: FileTable
    layout: Layout
    is_used: bool = True
    is_grid: bool = False

    def first_values(self) -> dict[int, str]:
        """Returns the first text under the header in each column that has any."""
        values: dict[int, str] = {}
        for row in self.table.rows:
            if row.number < self.layout.first_row:
                continue
            for column, cell in enumerate(row.cells):
                if cell:
                    values.setdefault(column, cell)
        return values


def laid_out(table: FileTable, grid: Grid) -> SourceTable:
    """Finds a table's layout. A grid, or a table with a joined column, is made a plain list."""
    layout = find_layout(table, grid)
    if layout.is_whole and layout.header:
        return SourceTable(table, layout)
    if listed := as_list(table, grid):
        return SourceTable(listed, find_layout(listed, grid), is_grid=True)
    if layout.is_whole:
        return SourceTable(table, layout)
    if split := with_cells_split(table, grid):
        return SourceTable(split, find_layout(split, grid))
    return SourceTable(table, layout)
