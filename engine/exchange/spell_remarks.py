"""Tells the user what was guessed, skipped or left out when a spell list was read."""

from collections.abc import Iterator

from engine.errors import quoted
from engine.exchange.spell_columns import REQUIRED, heading_key
from engine.exchange.spell_sources import SpellSource
from engine.wording import counted, listed, one_line

MOST_NAMED = 8


def remarks_on(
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
    for name, times in repeated[:MOST_NAMED]:
        yield f"{name} came {'twice' if times == 2 else f'{times} times'}. Its last row is used."
    if len(repeated) > MOST_NAMED:
        yield f"So did {len(repeated) - MOST_NAMED:,} more."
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
    more = [f"{len(names) - MOST_NAMED:,} more"] if len(names) > MOST_NAMED else []
    return listed([*map(quoted, map(one_line, names[:MOST_NAMED])), *more])
