"""Spell lists: each row read as a spell or refused with its cause, and lists written as CSV."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from engine.dice import MAX_DICE
from engine.errors import BonecastError, about, quoted, whole_number
from engine.exchange.sheets import csv_pieces, write_importable
from engine.exchange.spell_columns import FACTS, REQUIRED, heading_key, match
from engine.exchange.spell_sources import SourceTable, SpellSource, source_of_file
from engine.exchange.tables.rows import FileRow
from engine.schema import MAX_NAME
from engine.talents.spells import MAX_NEED, MAX_SPELLS, Grid, Incoming, Spell, spell_notes
from engine.wording import counted, either, listed, one_line

Key = tuple[int, int]
"""A row, by its table's place in the source and its own in that table."""

_MOST_NAMED = 8
_LIST_MARK = re.compile(r"^(?:[-*•–]|[0-9]{1,4}[.)]) +")
_NOTHING = re.compile(r"[-:=–—\s]*+")


class Entry(NamedTuple):
    """A row that is meant as a spell."""

    key: Key
    number: int
    values: dict[str, str]
    """For the facts that it gives."""
    spell: Spell | None
    fault: str = ""


class SpellList(NamedTuple):
    entries: list[Entry]
    incoming: list[Incoming]
    """From the sound rows that are not left out. Of rows that name one spell, the last counts."""
    faults: list[str]
    remarks: list[str]

    @property
    def spells(self) -> list[Spell]:
        return [each.spell for each in self.incoming]

    def checked(self) -> "SpellList":
        more = len(self.faults) - _MOST_NAMED
        if self.faults:
            rest = [f"And {counted(more, 'more row')}."] if more > 0 else []
            raise BonecastError("\n".join(self.faults[:_MOST_NAMED] + rest))
        return self


def read_spell_file(path: Path, grid: Grid, encoding: str | None = None) -> SpellList:
    """Every spell, or a refusal that names the bad rows."""
    source = source_of_file(path, grid, encoding)
    with about(path):
        return read_source(source, grid).checked()


def read_source(
    source: SpellSource,
    grid: Grid,
    fixes: Mapping[Key, Mapping[str, str]] | None = None,
    left_out: Container[Key] = (),
) -> SpellList:
    entries = list[Entry]()
    faults = list[str]()
    headings = list[str]()
    for place, part in enumerate(source.parts):
        if part.is_used and not part.layout.is_whole:
            faults.append(_lacking(part, grid))
        for at, row in _body(part) if part.is_used and part.layout.is_whole else ():
            values = {fact: row.at(column) for fact, column in part.layout.columns.items()}
            filled = [cell for cell in row.cells if not _NOTHING.fullmatch(cell)]
            if (
                len(filled) == 1
                and not filled[0].isdecimal()
                and not (values["talent"] and values["sphere"])
            ):
                headings += filled
            elif not all(map(_NOTHING.fullmatch, values.values())):
                fixed = (fixes or {}).get((place, at), {})
                entries.append(
                    _entry((place, at), row, values | dict(fixed), part, grid, bool(fixed))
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
        entries, list(incoming.values()), faults, list(_remarks(source, headings, repeated))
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


def _entry(
    key: Key, row: FileRow, values: dict[str, str], part: SourceTable, grid: Grid, is_fixed: bool
) -> Entry:
    header = part.layout.header
    separator = part.table.separator
    try:
        if header and separator and len(row.cells) > len(header.cells) and not is_fixed:
            raise BonecastError(
                "it has more cells than the header. "
                f"Put text that holds {quoted(separator)} in quotes."
            )
        name = one_line(values["name"][: 100 * MAX_NAME])
        # Typed by hand. An export has a header, so its names come back as they were.
        name = name if header else _LIST_MARK.sub("", name)
        if not 0 < len(name) <= MAX_NAME:
            raise BonecastError(f"the Name must have 1 to {MAX_NAME} characters.")
        spell = Spell(
            name,
            _one_of("Talent", values["talent"], grid.talents),
            _one_of("Sphere", values["sphere"], grid.spheres),
            _number("the Need", values.get("need", ""), MAX_NEED) or 1,
            _number("the Pool", values.get("pool", ""), MAX_DICE),
            spell_notes(values.get("notes", "")),
        )
    except BonecastError as error:
        return Entry(key, row.number, values, None, str(error))
    return Entry(key, row.number, values, spell)


def _one_of(column: str, text: str, names: tuple[str, ...]) -> str:
    at = match(text, names)
    if at is None:
        found = f"not {quoted(text)}" if text else "and it is blank"
        raise BonecastError(f"the {column} must be {either(names)}, {found}.")
    return names[at]


def _number(column: str, text: str, highest: int) -> int | None:
    """Spreadsheets write 2 as 2.0, 2,00 or 2E+00. Three decimals may be thousands: refused."""
    if _NOTHING.fullmatch(text):
        return None
    plain = re.fullmatch(r"['+]?(\d{1,9}(?:[.,]\d{1,2})?(?:[eE]\+?0\d)?) ?\+?", text)
    value = float(plain[1].replace(",", ".")) if plain else 0.5
    return whole_number(column, int(value) if value.is_integer() else text, 1, highest)


def _remarks(
    source: SpellSource, headings: list[str], repeated: list[tuple[str, int]]
) -> Iterator[str]:
    used = [each for each in source.parts if each.is_used]
    if source.encoding:
        yield f"The text was read as {source.encoding}."
    if source.bullets:
        yield f"Only tables are read, so {counted(source.bullets, 'list item')} stayed out."
    if headings:
        were = "was" if len(headings) == 1 else "were"
        yield f"{counted(len(headings), 'heading row')} {were} skipped: {_some(headings)}."
    for name, times in repeated[:_MOST_NAMED]:
        yield f"{name} came {'twice' if times == 2 else f'{times} times'}. Its last row is used."
    if len(repeated) > _MOST_NAMED:
        yield f"So did {len(repeated) - _MOST_NAMED:,} more."
    if others := [
        e.table.name or f"row {e.table.rows[0].number}" for e in source.parts if not e.is_used
    ]:
        yield f"{'Sheets' if source.is_workbook else 'Tables'} left out: {_some(others)}."
    for part in used:
        header = part.layout.header
        first = part.layout.first_row
        above = [" ".join(row.cells) for row in part.table.rows if row.number < first]
        if above and not header:
            yield f"Rows above the first spell were skipped: {_some(above)}."
        if (
            header
            and part.layout.is_whole
            and not set(REQUIRED) & set(map(heading_key, header.cells))
        ):
            yield f"Row {header.number} was taken as the header."
    ignored = [
        cell
        for part in used
        for at, cell in enumerate(part.layout.header.cells if part.layout.header else ())
        if cell and at not in part.layout.columns.values() and part.layout.is_whole
    ]
    if ignored:
        yield f"Columns left out: {_some(list(dict.fromkeys(ignored)))}."


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
    return listed([*map(quoted, map(one_line, names[:_MOST_NAMED])), *more])
