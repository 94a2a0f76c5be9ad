"""Spell lists: each row read as a spell or refused with its cause, and lists written as CSV."""

from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from engine.errors import BonecastError, about
from engine.exchange.csv_files import csv_pieces, write_importable
from engine.exchange.source_tables import SourceTable
from engine.exchange.spell_columns import FACTS, REQUIRED, Columns, heading_key
from engine.exchange.spell_remarks import MOST_NAMED, remarks_on
from engine.exchange.spell_rows import BLANK, RowKey, SpellRow, read_row
from engine.exchange.spell_sources import SpellSource, source_of_file
from engine.exchange.tables.rows import FileRow
from engine.talents.spells import MAX_SPELLS, Grid, Incoming, Spell, spell_notes
from engine.wording import counted, either

Fixes = Mapping[RowKey, Mapping[str, str]]
"""The text that the user typed over some facts of some rows."""


class SpellList(NamedTuple):
    """All that came of reading a list."""

    rows: list[SpellRow]
    incoming: list[Incoming]
    """From the sound rows that are not left out. Of rows that name one spell, the last counts."""
    faults: list[str]
    remarks: list[str]

    @property
    def spells(self) -> list[Spell]:
        return [each.spell for each in self.incoming]

    def checked(self) -> "SpellList":
        """Returns this list if it has no faults, or else refuses it, naming the first few."""
        if not self.faults:
            return self
        lines = self.faults[:MOST_NAMED]
        if len(self.faults) > MOST_NAMED:
            lines.append(f"And {counted(len(self.faults) - MOST_NAMED, 'more row')}.")
        raise BonecastError("\n".join(lines))


def read_spell_file(path: Path, grid: Grid, encoding: str | None = None) -> SpellList:
    """Reads every spell in a file, or refuses the file and names its bad rows."""
    source = source_of_file(path, grid, encoding)
    with about(path):
        return read_source(source, grid).checked()


def read_source(
    source: SpellSource,
    grid: Grid,
    fixes: Fixes | None = None,
    left_out: Container[RowKey] = (),
) -> SpellList:
    """Reads the tables in use. A bad row is noted as a fault, and only too long a list raises."""
    rows, section_headings = _read_rows(source, grid, fixes or {})
    kept = [row for row in rows if row.key not in left_out]

    unreadable = [part for part in source.parts if part.is_used and not part.layout.is_whole]
    faults = [_why_unreadable(part, grid) for part in unreadable]
    faults += [f"Row {row.number}: {row.fault}" for row in kept if row.fault]

    spells = []
    incoming = {}
    for row in kept:
        if row.spell:
            spells.append(row.spell)
            incoming[row.spell.identity] = Incoming(row.spell, row.absent)
    remarks = remarks_on(source, section_headings, spells)
    return SpellList(rows, list(incoming.values()), faults, remarks)


def write_spells(path: Path, spells: Iterable[Spell], separator: str = ",") -> None:
    rows: list[list[object]] = [[fact.capitalize() for fact in FACTS]]
    for spell in spells:
        with about(spell.name):
            # Refuses notes that are too long to be imported again.
            spell_notes(spell.notes)
        rows.append([getattr(spell, fact) for fact in FACTS])
    write_importable(path, b"".join(csv_pieces(rows, separator)))


def _read_rows(source: SpellSource, grid: Grid, fixes: Fixes) -> tuple[list[SpellRow], list[str]]:
    """Returns the rows that are meant as spells, and the headings that stand between them."""
    rows = []
    section_headings = []
    for part_at, part in enumerate(source.parts):
        if not (part.is_used and part.layout.is_whole):
            continue
        columns = part.layout.columns
        for row_at, row in _body(part):
            if heading := _section_heading(row, columns):
                section_headings.append(heading)
            elif not all(BLANK.fullmatch(row.at(column)) for column in columns.values()):
                key = (part_at, row_at)
                rows.append(read_row(key, row, part, grid, fixes.get(key, {})))
            if len(rows) > MAX_SPELLS:
                raise BonecastError(f"The list is over the limit of {MAX_SPELLS:,} spells.")
    return rows, section_headings


def _body(part: SourceTable) -> Iterator[tuple[int, FileRow]]:
    """Yields each row with its place, but for the titles, and the header wherever it comes."""
    header = part.layout.header
    header_keys = [heading_key(cell) for cell in header.cells] if header else []
    for at, row in enumerate(part.table.rows):
        if row.number >= part.layout.first_row and not _repeats_header(row, header_keys):
            yield at, row


def _repeats_header(row: FileRow, header_keys: list[str]) -> bool:
    if len(row.cells) != len(header_keys):
        return False
    return all(heading_key(cell) == key for cell, key in zip(row.cells, header_keys, strict=True))


def _section_heading(row: FileRow, columns: Columns) -> str | None:
    """Returns the text of a row that only heads a group of spells, such as 'First circle'."""
    filled = [cell for cell in row.cells if not BLANK.fullmatch(cell)]
    if len(filled) != 1 or filled[0].isdecimal():
        return None
    if row.at(columns["talent"]) and row.at(columns["sphere"]):
        return None
    return filled[0]


def _why_unreadable(part: SourceTable, grid: Grid) -> str:
    layout = part.layout
    if layout.fault:
        return layout.fault
    missing = either(fact.capitalize() for fact in REQUIRED if fact not in layout.columns)
    if layout.header:
        return f"Row {layout.header.number}: the header has no {missing} column."
    if layout.columns:
        return f"There is no {missing} column."
    return (
        "No header with Name, Talent and Sphere was found, and no table's columns hold this "
        f"grid's names, such as {grid.talents[0]} and {grid.spheres[0]}. "
        f"Write a spell to a line, like this: My spell, {grid.talents[0]}, {grid.spheres[0]}, 2"
    )
