"""A table laid out as the grid itself, with the names of spells in its cells."""

import re

from engine.errors import BonecastError
from engine.exchange.grid_names import match_name
from engine.exchange.spell_columns import ROWS_SAMPLED
from engine.exchange.tables.rows import MAX_ROWS, FileRow, FileTable
from engine.talents.spells import MAX_SPELLS, Grid

_RANK = re.compile(r" ?[(\[]?(?:rank )?\+?\d{1,2}[)\]]?$", re.IGNORECASE)
_BETWEEN_SPELLS = re.compile(r"[\n;•]")


def as_list(table: FileTable, grid: Grid) -> FileTable | None:
    """One row for each spell, if the table is a grid. Its Spheres may run across or down."""
    for at, top in enumerate(table.rows[:ROWS_SAMPLED]):
        for across, down in ((grid.spheres, grid.talents), (grid.talents, grid.spheres)):
            places = [n for n, cell in enumerate(top.cells) if _name(cell, across) in across]
            if len({_name(top.cells[n], across) for n in places}) < 2:
                continue
            body = table.rows[at + 1 :]
            if any(
                _name(cell, down) in down for n, cell in enumerate(top.cells) if n not in places
            ):
                continue
            # Rows copied from a spreadsheet may have lost the empty corner.
            for heads in (top.cells, ["", *top.cells]):
                names = [_name(cell, across) for cell in heads]
                if (side := _side(body, names, across, down)) is not None:
                    is_whole = set(across) <= set(names)
                    others = [
                        n
                        for n, name in enumerate(names)
                        if is_whole and name not in across and n != side
                    ]
                    rows = _listed(body, side, others, names, down, across is grid.spheres)
                    header = FileRow(0, ["Name", "Talent", "Sphere", *(names[n] for n in others)])
                    return FileTable(table.name, [header, *rows])
    return None


def _side(
    body: list[FileRow], heads: list[str], across: tuple[str, ...], down: tuple[str, ...]
) -> int | None:
    """The column that names the rows."""
    free = (n for n, head in enumerate([*heads, ""]) if head not in across)
    return next((n for n in free if any(_name(r.at(n), down) in down for r in body[:12])), None)


def _name(cell: str, names: tuple[str, ...]) -> str:
    """Its rank may follow it. Text that is none of the names stays as it is."""
    at = match_name(cell, names)
    at = match_name(_RANK.sub("", cell[:500]), names) if at is None else at
    return cell if at is None else names[at]


def _listed(
    body: list[FileRow],
    side: int,
    others: list[int],
    heads: list[str],
    down: tuple[str, ...],
    is_upright: bool,
) -> list[FileRow]:
    rows = list[FileRow]()
    label = ""
    for row in body:
        # A blank label is a merged cell, or more spells of the row above.
        label = _name(row.at(side), down) or label
        for at, cell in enumerate(row.cells):
            if at == side or at in others:
                continue
            head = heads[at] if at < len(heads) else ""
            place = [label, head] if is_upright else [head, label]
            names = (each.strip(" -*–—") for each in _BETWEEN_SPELLS.split(cell, MAX_ROWS))
            rows += (FileRow(row.number, [name, *place]) for name in names if name)
            if len(rows) > MAX_ROWS:
                raise BonecastError(f"The list is over the limit of {MAX_SPELLS:,} spells.")
    return rows
