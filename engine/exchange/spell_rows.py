"""Reads one row of a list as a spell, or says why it is refused."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.dice import MAX_DICE
from engine.errors import BonecastError, quoted, whole_number
from engine.exchange.grid_names import match_name
from engine.exchange.source_tables import SourceTable
from engine.exchange.spell_columns import FACTS
from engine.exchange.tables.rows import FileRow
from engine.schema import MAX_NAME
from engine.talents.spells import MAX_NEED, Grid, Spell, spell_notes
from engine.wording import either, one_line

RowKey = tuple[int, int]
"""A row, by its table's place in the source and its own in that table."""

BLANK = re.compile(r"[-:=–—\s]*+")
"""An empty cell, or one that holds only a dash or a ruled line."""
_LIST_MARK = re.compile(r"^(?:[-*•–]|[0-9]{1,4}[.)]) +")
_NUMBER = re.compile(r"['+]?(\d{1,9}(?:[.,]\d{1,2})?(?:[eE]\+?0\d)?) ?\+?")


class SpellRow(NamedTuple):
    """A row that is meant as a spell. It has either the spell or a fault."""

    key: RowKey
    number: int
    values: dict[str, str]
    """The text of each fact that the row gives."""
    absent: tuple[str, ...]
    """The facts that have no column and no fix, which a known spell keeps as they are."""
    spell: Spell | None
    fault: str = ""
    wrong_fact: str | None = None
    """The fact that the fault names, if it names one."""


class _WrongFactError(BonecastError):
    def __init__(self, fact: str, message: str) -> None:
        super().__init__(message)
        self.fact = fact


def read_row(
    key: RowKey, row: FileRow, part: SourceTable, grid: Grid, fixes: Mapping[str, str]
) -> SpellRow:
    """Reads a row, with the text in `fixes` in place of what its cells say of those facts."""
    values = {fact: row.at(column) for fact, column in part.layout.columns.items()}
    # Found before a code adds to the notes, so that a mere level never replaces the user's own.
    absent = tuple(fact for fact in FACTS if fact not in values and fact not in fixes)
    if part.split and (code_notes := part.split.notes.get(row.number)):
        values["notes"] = f"{code_notes}\n{values.get('notes', '')}".strip()
    values.update(fixes)
    try:
        if not fixes:
            _refuse_extra_cells(row, part)
        spell = Spell(
            name=_name(values["name"], has_header=part.layout.header is not None),
            talent=_one_of("talent", values["talent"], grid.talents),
            sphere=_one_of("sphere", values["sphere"], grid.spheres),
            need=_number("need", values.get("need", ""), MAX_NEED) or 1,
            pool=_number("pool", values.get("pool", ""), MAX_DICE),
            notes=spell_notes(values.get("notes", "")),
        )
    except _WrongFactError as error:
        return SpellRow(key, row.number, values, absent, None, str(error), error.fact)
    except BonecastError as error:
        return SpellRow(key, row.number, values, absent, None, str(error))
    return SpellRow(key, row.number, values, absent, spell)


def _refuse_extra_cells(row: FileRow, part: SourceTable) -> None:
    header = part.layout.header
    separator = part.table.separator
    if header is None or not separator:
        return
    # A header that ends in a separator has a last column with no heading.
    if len(row.cells) > len(header.cells) and row.written_width > header.written_width:
        raise BonecastError(
            f"it has more cells than the header. Put text that holds {quoted(separator)} in "
            "quotes, or give the last column a heading."
        )


def _name(text: str, has_header: bool) -> str:
    name = one_line(text[: 100 * MAX_NAME])
    if not has_header:
        # Typed by hand. An export has a header, so its names come back as they were.
        name = _LIST_MARK.sub("", name)
    if not 0 < len(name) <= MAX_NAME:
        raise _WrongFactError("name", f"the Name must have 1 to {MAX_NAME} characters.")
    return name


def _one_of(fact: str, text: str, names: tuple[str, ...]) -> str:
    at = match_name(text, names)
    if at is not None:
        return names[at]
    if text:
        message = f"the {fact.capitalize()} must be {either(names)}, not {quoted(text)}."
    else:
        message = f"the {fact.capitalize()} must be {either(names)}, and it is blank."
    raise _WrongFactError(fact, message)


def _number(fact: str, text: str, highest: int) -> int | None:
    if BLANK.fullmatch(text):
        return None
    try:
        return whole_number(f"the {fact.capitalize()}", _as_whole_number(text), 1, highest)
    except BonecastError as error:
        raise _WrongFactError(fact, str(error)) from None


def _as_whole_number(text: str) -> int | str:
    """Returns the whole number that the text spells, or else the text, for a refusal to quote.

    Spreadsheets write 2 as 2.0, 2,00 or 2E+00. Three decimals may be thousands, so they stay text.
    """
    number = _NUMBER.fullmatch(text)
    if number is None:
        return text
    value = float(number[1].replace(",", "."))
    return int(value) if value.is_integer() else text
