"""Spell lists in CSV or TSV, as people and spreadsheets really save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from engine.dice import MAX_DICE
from engine.errors import BonecastError, quoted, whole_number
from engine.exchange.sheets import IMPORT_MEGABYTES, unguarded, write_csv
from engine.schema import MAX_NAME
from engine.talents.ruleset import Ruleset
from engine.talents.spells import MAX_NEED, MAX_SPELLS, Spell
from engine.textfile import MEGABYTE, read_text
from engine.wording import counted, either, find

_SEPARATORS = "\t,;|"
_COLUMNS = ("name", "talent", "sphere", "need", "notes", "pool")
_ALIASES = {
    **{column: column for column in _COLUMNS},
    **dict.fromkeys(("spell", "spells", "spellname"), "name"),
    **dict.fromkeys(("needs", "successes"), "need"),
    "talents": "talent",
    "spheres": "sphere",
    "note": "notes",
    "usualpool": "pool",
}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_ROWS_ABOVE_HEADER = 100
_FAULTS_NAMED = 8

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet counts it, and its cells."""


class SpellList(NamedTuple):
    spells: list[Spell]
    ignored_columns: list[str]


def read_spell_file(path: Path, rules: Ruleset) -> SpellList:
    text = read_text(path, IMPORT_MEGABYTES)
    try:
        return read_spells(text, rules)
    except BonecastError as error:
        raise BonecastError(f"{path}: {error}") from None


def read_spells(text: str, rules: Ruleset) -> SpellList:
    """Every spell, or a refusal that names the bad rows."""
    if len(text) > IMPORT_MEGABYTES * MEGABYTE:
        raise BonecastError(f"The list is over the limit of {IMPORT_MEGABYTES} MB.")
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n")).translate(_INVISIBLE)
    separator, header_row, header = _find_header(text, rules)
    columns = _columns(header)
    spells, faults = [], []
    for number, cells in _rows(text, separator):
        is_rule = all(re.fullmatch(r"[-:=\s]*", cell) for cell in cells)
        if number <= header_row or is_rule or list(map(_key, cells)) == list(map(_key, header)):
            continue
        try:
            if any(
                cell and (at >= len(header) or not any(header[at:]))
                for at, cell in enumerate(cells)
            ):
                raise BonecastError(
                    "it has more cells than the header. "
                    f"Put text that holds {quoted(separator)} in quotes."
                )
            values = {name: cells[at] if at < len(cells) else "" for name, at in columns.items()}
            # A row with only a number in a column that we leave out is a blank row.
            if any(values.values()):
                spells.append(_spell(values, rules))
        except BonecastError as error:
            faults.append(f"Row {number}: {error}")
        if len(spells) + len(faults) > MAX_SPELLS:
            raise BonecastError(f"The list is over the limit of {MAX_SPELLS:,} spells.")
    if faults:
        more = len(faults) - _FAULTS_NAMED
        rest = [f"And {counted(more, 'more row')}."] if more > 0 else []
        raise BonecastError("\n".join(faults[:_FAULTS_NAMED] + rest))
    return SpellList(spells, [cell for cell in header if cell and not _key(cell)])


def write_spells(path: Path, spells: Iterable[Spell], separator: str = ",") -> None:
    rows = ([getattr(spell, column) for column in _COLUMNS] for spell in spells)
    write_csv(path, [[column.capitalize() for column in _COLUMNS], *rows], separator)


def _rows(text: str, separator: str) -> Iterator[Row]:
    # Spaces between a closing quote and the separator are padding, not a fault.
    text = re.sub(rf'(?<!")((?:"")*") +(?=[{separator}\n]|\Z)', r"\1", text)
    # A cell such as: "Dark" arts. Pasted rows hold these as they are, with no quotes around them.
    plain = rf"[^{separator}\n]"
    opens_with_quote = rf'(?<!{plain})"[^"{separator}\n]+"(?!"){plain}+'
    text = re.sub(opens_with_quote, lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [unguarded(cell.strip()) for cell in cells]
    except csv.Error as error:
        cause = (
            "a cell is too long" if "limit" in str(error) else 'a quote (") is not closed properly'
        )
        raise BonecastError(f"Row {number + 1}: {cause}.") from None


def _find_header(text: str, rules: Ruleset) -> tuple[str, int, list[str]]:
    """The separator, the header's row number, and its cells."""
    tops = {separator: _top_rows(text, separator) for separator in _SEPARATORS}
    candidates = [(separator, *row) for separator, rows in tops.items() for row in rows]

    def lacking(candidate: tuple[str, int, list[str]]) -> list[str]:
        return [
            column.capitalize() for column in _COLUMNS[:3] if column not in map(_key, candidate[2])
        ]

    if not candidates:
        raise BonecastError("The list is empty.")
    best = min(candidates, key=lambda candidate: len(lacking(candidate)))
    if not lacking(best):
        return best
    # Rows copied from a spreadsheet often come without their header.
    for separator, rows in tops.items():
        cells = rows[0][1] if rows else []
        if len(cells) > 2 and None not in (
            find(cells[1], rules.talents),
            find(cells[2], rules.spheres),
        ):
            return separator, 0, list(_COLUMNS)
    if len(lacking(best)) < 3:
        raise BonecastError(f"Row {best[1]}: the header has no {either(lacking(best))} column.")
    raise BonecastError(
        "No header was found. It needs the columns Name, Talent and Sphere, "
        "separated by commas, semicolons or tabs."
    )


def _top_rows(text: str, separator: str) -> list[Row]:
    rows = []
    # With the wrong separator, quotes fall in the wrong places.
    try:
        for row in islice(_rows(text[:100_000], separator), _ROWS_ABOVE_HEADER):
            rows += [row] if any(row[1]) else []
    except BonecastError:
        pass
    return rows


def _key(heading: str) -> str:
    plain = unicodedata.normalize("NFKC", heading[:60]).lower()
    return _ALIASES.get(re.sub(r"\(.*\)|\[.*\]|[\W_]", "", plain), "")


def _columns(header: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, heading in enumerate(header):
        if (key := _key(heading)) in columns:
            first = header[columns[key]]
            raise BonecastError(
                f"The columns {quoted(first)} and {quoted(heading)} mean the same. Keep one."
            )
        if key:
            columns[key] = at
    return columns


def _spell(values: dict[str, str], rules: Ruleset) -> Spell:
    name = " ".join(values["name"].split())
    if not 0 < len(name) <= MAX_NAME:
        raise BonecastError(f"the Name must have 1 to {MAX_NAME} characters.")
    return Spell(
        name,
        _one_of("Talent", values["talent"], rules.talents),
        _one_of("Sphere", values["sphere"], rules.spheres),
        _number("the Need", values.get("need", ""), MAX_NEED) or 1,
        _number("the Pool", values.get("pool", ""), MAX_DICE),
        values.get("notes", ""),
    )


def _one_of(column: str, text: str, names: tuple[str, ...]) -> str:
    at = find(text[: MAX_NAME + 1], names)
    if at is None:
        found = f"not {quoted(text)}" if text else "and it is blank"
        raise BonecastError(f"the {column} must be {either(names)}, {found}.")
    return names[at]


def _number(column: str, text: str, highest: int) -> int | None:
    """Spreadsheets write 2 as 2.0, 2,00 or 2E+00. Three decimals may be thousands: refused."""
    if not text:
        return None
    plain = re.fullmatch(r"['+]?(\d{1,9}(?:[.,]\d{1,2})?(?:[eE]\+?0\d)?)", text)
    value = float(plain[1].replace(",", ".")) if plain else 0.5
    return whole_number(column, int(value) if value.is_integer() else text, 1, highest)
