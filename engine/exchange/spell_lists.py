"""Spell lists: each row read as a spell or refused with its cause, and lists written as CSV."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from engine.errors import BonecastError, about
from engine.exchange.sheets import csv_pieces, write_importable
from engine.exchange.spell_columns import FACTS, REQUIRED, heading_key
from engine.exchange.spell_remarks import MOST_NAMED, remarks_on
from engine.exchange.spell_rows import BLANK, RowKey, SpellRow, read_row
from engine.exchange.spell_sources import SourceTable, SpellSource, source_of_file
from engine.exchange.tables.rows import FileRow
from engine.talents.spells import MAX_SPELLS, Grid, Incoming, Spell, spell_notes
from engine.wording import counted, either


class SpellList(NamedTuple):
    rows: list[SpellRow]
    incoming: list[Incoming]
    """From the sound rows that are not left out. Of rows that name one spell, the last counts."""
    faults: list[str]
    remarks: list[str]

    @property
    def spells(self) -> list[Spell]:
        return [each.spell for each in self.incoming]

    def checked(self) -> "SpellList":
        more = len(self.faults) - MOST_NAMED
        if self.faults:
            rest = [f"And {counted(more, 'more row')}."] if more > 0 else []
            raise BonecastError("\n".join(self.faults[:MOST_NAMED] + rest))
        return self


def read_spell_file(path: Path, grid: Grid, encoding: str | None = None) -> SpellList:
    """Every spell, or a refusal that names the bad rows."""
    source = source_of_file(path, grid, encoding)
    with about(path):
        return read_source(source, grid).checked()


def read_source(
    source: SpellSource,
    grid: Grid,
    fixes: Mapping[RowKey, Mapping[str, str]] | None = None,
    left_out: Container[RowKey] = (),
) -> SpellList:
    entries = list[SpellRow]()
    faults = list[str]()
    headings = list[str]()
    for place, part in enumerate(source.parts):
        if part.is_used and not part.layout.is_whole:
            faults.append(_lacking(part, grid))
        for at, row in _body(part) if part.is_used and part.layout.is_whole else ():
            values = {fact: row.at(column) for fact, column in part.layout.columns.items()}
            filled = [cell for cell in row.cells if not BLANK.fullmatch(cell)]
            if (
                len(filled) == 1
                and not filled[0].isdecimal()
                and not (values["talent"] and values["sphere"])
            ):
                headings += filled
            elif not all(map(BLANK.fullmatch, values.values())):
                fixed = (fixes or {}).get((place, at), {})
                entries.append(
                    read_row((place, at), row, values | dict(fixed), part, grid, bool(fixed))
                )
            if len(entries) > MAX_SPELLS:
                raise BonecastError(f"The list is over the limit of {MAX_SPELLS:,} spells.")
    kept = [each for each in entries if each.key not in left_out]
    faults += (f"Row {each.number}: {each.fault}" for each in kept if each.fault)
    found = [
        Incoming(e.spell, tuple(f for f in FACTS if f not in e.values)) for e in kept if e.spell
    ]
    incoming = {each.spell.identity: each for each in found}
    times = Counter(each.spell.identity for each in found)
    repeated = [(incoming[key].spell.name, count) for key, count in times.items() if count > 1]
    return SpellList(
        entries, list(incoming.values()), faults, list(remarks_on(source, headings, repeated))
    )


def write_spells(path: Path, spells: Iterable[Spell], separator: str = ",") -> None:
    rows: list[list[object]] = [[fact.capitalize() for fact in FACTS]]
    for spell in spells:
        with about(spell.name):
            spell_notes(spell.notes)
        rows.append([getattr(spell, fact) for fact in FACTS])
    write_importable(path, b"".join(csv_pieces(rows, separator)))


def _body(part: SourceTable) -> Iterator[tuple[int, FileRow]]:
    """Without the titles above it, or its header wherever that comes again."""
    header = list(map(heading_key, part.layout.header.cells)) if part.layout.header else []
    for at, row in enumerate(part.table.rows):
        is_header = len(row.cells) == len(header) and all(
            heading_key(cell) == key for cell, key in zip(row.cells, header, strict=True)
        )
        if row.number >= part.layout.first_row and not is_header:
            yield at, row


def _lacking(part: SourceTable, grid: Grid) -> str:
    layout = part.layout
    missing = either(fact.capitalize() for fact in REQUIRED if fact not in layout.columns)
    if layout.fault:
        return layout.fault
    if layout.header:
        return f"Row {layout.header.number}: the header has no {missing} column."
    if layout.columns:
        return f"There is no {missing} column."
    return (
        "No header with Name, Talent and Sphere was found, and no table's columns hold this "
        f"grid's names, such as {grid.talents[0]} and {grid.spheres[0]}. "
        f"Write a spell to a line, like this: My spell, {grid.talents[0]}, {grid.spheres[0]}, 2"
    )
