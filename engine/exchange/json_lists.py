"""Finds the lists of spells in JSON, under whichever keys they are."""

from collections import defaultdict

from engine.errors import BonecastError
from engine.exchange.json_entries import table_of_entries
from engine.exchange.source_tables import SourceTable, laid_out
from engine.exchange.spell_columns import ROWS_SAMPLED, fact_of_heading
from engine.exchange.tables.json_text import DEEPEST, TOO_DEEP, parse_json, whole_text
from engine.exchange.tables.rows import MAX_CELLS, MAX_ROWS, FileTable
from engine.talents.spells import Grid

_MOST_LISTS = 1000
_MOST_CELLS_WITHOUT_SPELLS = 100_000
"""A list that has no spells is tried in every way, so its cells cost far more than a spell's."""


def parts_of_json(text: str, grid: Grid) -> list[SourceTable]:
    """Returns a table for each list. Those that hold spells are used."""
    document = parse_json(text)
    search = _Search(grid)
    search.look_in([document], "the outer list", depth=0)
    if not search.has_spells and _is_one_spell(document):
        search = _Search(grid)
        search.add_list("the spell", [document])
    if not search.has_spells:
        raise BonecastError(_why_no_spells(search.parts, grid))
    return search.parts


class _Search:
    """The lists that have been found so far."""

    def __init__(self, grid: Grid) -> None:
        self.parts: list[SourceTable] = []
        self._grid = grid
        self._spell_count = 0
        self._entry_count = 0
        self._cell_count = 0
        self._cells_tried_in_vain = 0

    @property
    def has_spells(self) -> bool:
        return any(part.is_used for part in self.parts)

    def look_in(self, values: list[object], name: str, depth: int) -> None:
        """Takes values that share a key together, so that a list of groups gives one table."""
        if depth > DEEPEST:
            raise BonecastError(TOO_DEEP)
        entries = [entry for value in values if isinstance(value, list) for entry in value]
        # What a spell itself lists, such as its effects, is not searched for more spells.
        if entries and not self.add_list(name, entries).is_used:
            values = [*values, *entries]
        for key, inner in _containers_by_key(values).items():
            self.look_in(inner, whole_text(key), depth + 1)

    def add_list(self, name: str, entries: list[object]) -> SourceTable:
        self._entry_count += len(entries)
        if self._entry_count > MAX_ROWS or len(self.parts) == _MOST_LISTS:
            raise BonecastError(
                f"The JSON is over the limit of {MAX_ROWS:,} entries in {_MOST_LISTS:,} lists."
            )
        # The numbers run on from list to list, so that a row's number names one spell.
        table = table_of_entries(name, entries, first_number=self._spell_count + 1)
        self._cell_count += sum(len(row.cells) for row in table.rows)
        if self._cell_count > MAX_CELLS:
            raise BonecastError(f"The JSON is over the limit of {MAX_CELLS:,} cells.")
        part = laid_out(table, self._grid)
        part = part._replace(is_used=part.layout.is_whole)
        if part.is_used:
            self._spell_count += len(entries)
        else:
            self._count_in_vain(table)
        self.parts.append(part)
        return part

    def _count_in_vain(self, table: FileTable) -> None:
        self._cells_tried_in_vain += sum(len(row.cells) for row in table.rows[:ROWS_SAMPLED])
        if self._cells_tried_in_vain > _MOST_CELLS_WITHOUT_SPELLS:
            raise BonecastError(
                f"The JSON is over the limit of {_MOST_CELLS_WITHOUT_SPELLS:,} cells in lists "
                "that hold no spells."
            )


def _containers_by_key(values: list[object]) -> dict[str, list[object]]:
    containers: dict[str, list[object]] = defaultdict(list)
    for value in values:
        if not isinstance(value, dict):
            continue
        for key, inner in value.items():
            if inner and isinstance(inner, dict | list):
                containers[key].append(inner)
    return containers


def _is_one_spell(document: object) -> bool:
    """A character has a name too, but what it has under 'spells' is no text."""
    if not isinstance(document, dict):
        return False
    names = [value for key, value in document.items() if fact_of_heading(key) == "name"]
    return bool(names) and all(isinstance(name, str) for name in names)


def _why_no_spells(parts: list[SourceTable], grid: Grid) -> str:
    for part in parts:
        if part.layout.fault:
            return part.layout.fault
    return (
        "The JSON holds no list of spells with this grid's Talents and Spheres. Write it like "
        f'this: [{{"name": "My spell", "talent": "{grid.talents[0]}", '
        f'"sphere": "{grid.spheres[0]}"}}]'
    )
