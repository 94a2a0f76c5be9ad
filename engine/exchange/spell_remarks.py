"""Tells the user what was guessed, skipped or left out when a spell list was read."""

from collections import Counter
from collections.abc import Iterator

from engine.errors import quoted
from engine.exchange.source_tables import SourceTable
from engine.exchange.spell_columns import REQUIRED, heading_key
from engine.exchange.spell_sources import SpellSource
from engine.talents.spells import Spell
from engine.wording import counted, first_few, one_line

MOST_NAMED = 8


def remarks_on(source: SpellSource, section_headings: list[str], spells: list[Spell]) -> list[str]:
    """`spells` has one for each sound row, so a spell that came twice is there twice."""
    used = [part for part in source.parts if part.is_used]
    remarks = []
    if source.encoding:
        remarks.append(f"The text was read as {source.encoding}.")
    if source.bullets:
        items = counted(source.bullets, "list item")
        remarks.append(f"Only tables are read, so {items} stayed out.")
    remarks += _on_section_headings(section_headings)
    remarks += _on_repeats(spells)
    remarks += _on_unused_tables(source)
    for part in used:
        remarks += _on_top_rows(part)
    remarks += _on_unused_columns(used)
    return remarks


def _on_section_headings(headings: list[str]) -> Iterator[str]:
    if len(headings) == 1:
        yield f"1 heading row was skipped: {_named(headings)}."
    elif headings:
        yield f"{len(headings):,} heading rows were skipped: {_named(headings)}."


def _on_repeats(spells: list[Spell]) -> Iterator[str]:
    identities = [spell.identity for spell in spells]
    last_of_each = dict(zip(identities, spells, strict=True))
    repeats = [(identity, times) for identity, times in Counter(identities).items() if times > 1]
    for identity, times in repeats[:MOST_NAMED]:
        name = last_of_each[identity].name
        if times == 2:
            yield f"{name} came twice. Its last row is used."
        else:
            yield f"{name} came {times} times. Its last row is used."
    if len(repeats) > MOST_NAMED:
        yield f"So did {len(repeats) - MOST_NAMED:,} more."


def _on_unused_tables(source: SpellSource) -> Iterator[str]:
    unused = [part.table for part in source.parts if not part.is_used]
    if not unused:
        return
    names = _named([table.name or f"row {table.rows[0].number}" for table in unused])
    yield f"Sheets left out: {names}." if source.is_workbook else f"Tables left out: {names}."


def _on_top_rows(part: SourceTable) -> Iterator[str]:
    """Says which rows were skipped for want of a header, or which was guessed to be one.

    Row 0 holds a JSON list's keys, and is no row of the file.
    """
    layout = part.layout
    if layout.header is None:
        above = [row for row in part.table.rows if 0 < row.number < layout.first_row]
        if above:
            texts = [" ".join(row.cells) for row in above]
            yield f"Rows above the first spell were skipped: {_named(texts)}."
    elif layout.is_whole and layout.header.number > 0:
        is_guessed = not any(heading_key(cell) in REQUIRED for cell in layout.header.cells)
        if is_guessed:
            yield f"Row {layout.header.number} was taken as the header."


def _on_unused_columns(parts: list[SourceTable]) -> Iterator[str]:
    names = [name for part in parts if part.layout.is_whole for name in _unused_columns(part)]
    if names:
        each_once = list(dict.fromkeys(names))
        yield f"Columns left out: {first_few(each_once, MOST_NAMED)}."


def _unused_columns(part: SourceTable) -> Iterator[str]:
    """Names each by its heading or, if it has none, by its number and its first text."""
    header = part.layout.header
    headings = {at: cell for at, cell in enumerate(header.cells) if cell} if header else {}
    first_values = part.first_values()
    for column in sorted({*headings, *first_values}):
        if column in part.layout.columns.values():
            continue
        if column in headings:
            yield quoted(one_line(headings[column]))
        else:
            first_value = quoted(one_line(first_values[column]))
            yield f"column {part.column_number(column)} ({first_value})"


def _named(names: list[str]) -> str:
    return first_few([quoted(one_line(name)) for name in names], MOST_NAMED)
