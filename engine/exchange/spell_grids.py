"""A table laid out as the grid itself, with the names of spells in its cells."""

import re
from typing import NamedTuple

from engine.errors import BonecastError
from engine.exchange.grid_names import match_name
from engine.exchange.spell_columns import ROWS_SAMPLED
from engine.exchange.tables.rows import MAX_ROWS, FileRow, FileTable
from engine.talents.spells import MAX_SPELLS, Grid

_RANK = re.compile(r" ?[(\[]?(?:rank )?\+?\d{1,2}[)\]]?$", re.IGNORECASE)
_BETWEEN_SPELLS = re.compile(r"[\n;•]")
_LONGEST_HEADING = 500
_LABELS_TRIED = 12


class _Orientation(NamedTuple):
    """Which of the grid's names head the columns, and which label the rows."""

    across: tuple[str, ...]
    down: tuple[str, ...]
    has_spheres_across: bool


def as_list(table: FileTable, grid: Grid) -> FileTable | None:
    """Returns a table with one row for each spell, or None if this table is not a grid."""
    orientations = (
        _Orientation(across=grid.spheres, down=grid.talents, has_spheres_across=True),
        _Orientation(across=grid.talents, down=grid.spheres, has_spheres_across=False),
    )
    for at, top in enumerate(table.rows[:ROWS_SAMPLED]):
        for orientation in orientations:
            if not _is_top_of_grid(top, orientation):
                continue
            body = table.rows[at + 1 :]
            as_written = [_grid_name(cell, orientation.across) for cell in top.cells]
            # Rows copied from a spreadsheet may have lost the empty corner.
            for headings in (as_written, ["", *as_written]):
                label_column = _label_column(body, headings, orientation)
                if label_column is not None:
                    return FileTable(table.name, _listed(body, headings, label_column, orientation))
    return None


def _grid_name(cell: str, names: tuple[str, ...]) -> str:
    """Returns the name that a cell gives, with or without a rank after it, or else its text."""
    at = match_name(cell, names)
    if at is None:
        at = match_name(_RANK.sub("", cell[:_LONGEST_HEADING]), names)
    return cell if at is None else names[at]


def _is_top_of_grid(row: FileRow, orientation: _Orientation) -> bool:
    """Whether the row has two or more of the names that run across, and none that run down."""
    names_across = set()
    other_cells = []
    for cell in row.cells:
        name = _grid_name(cell, orientation.across)
        if name in orientation.across:
            names_across.add(name)
        else:
            other_cells.append(cell)
    if len(names_across) < 2:
        return False
    return not any(_is_row_label(cell, orientation) for cell in other_cells)


def _is_row_label(cell: str, orientation: _Orientation) -> bool:
    return _grid_name(cell, orientation.down) in orientation.down


def _label_column(
    body: list[FileRow], headings: list[str], orientation: _Orientation
) -> int | None:
    """Returns the column that names the rows. It may be the one after the last heading."""
    for column, heading in enumerate([*headings, ""]):
        if heading in orientation.across:
            continue
        if any(_is_row_label(row.at(column), orientation) for row in body[:_LABELS_TRIED]):
            return column
    return None


def _extra_columns(headings: list[str], label_column: int, orientation: _Orientation) -> list[int]:
    """Returns the columns that are no part of the grid, such as one of remarks."""
    if not set(orientation.across) <= set(headings):
        # An unknown heading may be the missing name, misspelt, so its spells must be refused.
        return []
    return [
        column
        for column, heading in enumerate(headings)
        if heading not in orientation.across and column != label_column
    ]


def _listed(
    body: list[FileRow], headings: list[str], label_column: int, orientation: _Orientation
) -> list[FileRow]:
    """Returns a header, and then a row of name, Talent and Sphere for each spell."""
    extra_columns = _extra_columns(headings, label_column, orientation)
    rows = []
    label = ""
    for row in body:
        # A blank label is a merged cell, or more spells of the row above.
        label = _grid_name(row.at(label_column), orientation.down) or label
        for column, cell in enumerate(row.cells):
            if column == label_column or column in extra_columns:
                continue
            heading = headings[column] if column < len(headings) else ""
            place = [label, heading] if orientation.has_spheres_across else [heading, label]
            for name in _spell_names(cell):
                rows.append(FileRow(row.number, [name, *place]))
            if len(rows) > MAX_ROWS:
                raise BonecastError(f"The list is over the limit of {MAX_SPELLS:,} spells.")
    # The extra headings stay, so that the user is told that their columns were left out.
    extra_headings = [headings[column] for column in extra_columns]
    return [FileRow(0, ["Name", "Talent", "Sphere", *extra_headings]), *rows]


def _spell_names(cell: str) -> list[str]:
    names = (each.strip(" -*–—") for each in _BETWEEN_SPELLS.split(cell, maxsplit=MAX_ROWS))
    return [name for name in names if name]
