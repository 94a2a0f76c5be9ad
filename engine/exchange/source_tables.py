"""One table of a spell list, and how it is read: as it stands, as a grid, or by a joined column."""

from typing import NamedTuple

from engine.exchange.joined_column import Split, with_cells_split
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
    split: Split | None = None

    def column_number(self, column: int) -> int:
        """Returns a column's number in the file, where a joined column counts once."""
        if self.split is None or column <= self.split.column:
            return column + 1
        return max(column - self.split.added_columns, self.split.column) + 1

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
    return _by_joined_column(table, grid) or SourceTable(table, layout)


def _by_joined_column(table: FileTable, grid: Grid) -> SourceTable | None:
    found = with_cells_split(table, grid)
    if found is None:
        return None
    table, split = found
    # A number after a code such as 'CrIg' is a level, and must not pass for a Need.
    layout = find_layout(table, grid, may_be_export=split.is_plain)
    if split.has_names and layout.header is None:
        others = {fact: at for fact, at in layout.columns.items() if at != split.column}
        layout = layout._replace(columns=others | {"name": split.column})
    return SourceTable(table, layout, split=split)
