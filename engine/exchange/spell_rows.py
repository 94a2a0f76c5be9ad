"""Reads one row of a list as a spell, or says why it is refused."""

import re
from typing import NamedTuple

from engine.dice import MAX_DICE
from engine.errors import BonecastError, quoted, whole_number
from engine.exchange.grid_names import match_name
from engine.exchange.spell_sources import SourceTable
from engine.exchange.tables.rows import FileRow
from engine.schema import MAX_NAME
from engine.talents.spells import MAX_NEED, Grid, Spell, spell_notes
from engine.wording import either, one_line

RowKey = tuple[int, int]
"""A row, by its table's place in the source and its own in that table."""


_LIST_MARK = re.compile(r"^(?:[-*•–]|[0-9]{1,4}[.)]) +")
BLANK = re.compile(r"[-:=–—\s]*+")


class SpellRow(NamedTuple):
    """A row that is meant as a spell."""

    key: RowKey
    number: int
    values: dict[str, str]
    """For the facts that it gives."""
    spell: Spell | None
    fault: str = ""


def read_row(
    key: RowKey, row: FileRow, values: dict[str, str], part: SourceTable, grid: Grid, is_fixed: bool
) -> SpellRow:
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
        return SpellRow(key, row.number, values, None, str(error))
    return SpellRow(key, row.number, values, spell)


def _one_of(column: str, text: str, names: tuple[str, ...]) -> str:
    at = match_name(text, names)
    if at is None:
        found = f"not {quoted(text)}" if text else "and it is blank"
        raise BonecastError(f"the {column} must be {either(names)}, {found}.")
    return names[at]


def _number(column: str, text: str, highest: int) -> int | None:
    """Spreadsheets write 2 as 2.0, 2,00 or 2E+00. Three decimals may be thousands: refused."""
    if BLANK.fullmatch(text):
        return None
    plain = re.fullmatch(r"['+]?(\d{1,9}(?:[.,]\d{1,2})?(?:[eE]\+?0\d)?) ?\+?", text)
    value = float(plain[1].replace(",", ".")) if plain else 0.5
    return whole_number(column, int(value) if value.is_integer() else text, 1, highest)
