"""A table in which one column holds both Talent and Sphere: alone, or in brackets after a name."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from engine.exchange.grid_names import LONGEST_MATCHED
from engine.exchange.joined_codes import Code, read_code, read_misspelt_code
from engine.exchange.spell_columns import count_required_headings
from engine.exchange.tables.markdown import without_markup
from engine.exchange.tables.rows import FileRow, FileTable
from engine.talents.spells import Grid

_ROWS_TRIED = 20
_BRACKETS_TRIED = 3
# A code may have brackets of its own, for its requisites.
_BRACKETS = re.compile(r"[(\[]((?:[^()\[\]]++|\([^()]*+\))++)[)\]]")
_HEADING_MARK = re.compile(r"^#{1,6} +")
_MARK_BEFORE_WORDS = re.compile(r"^[:.–—-](?:\s+|$)")

_CodeReader = Callable[[str, Grid], Code | None]


class Split(NamedTuple):
    """What was learnt in giving the Talent and the Sphere a column each."""

    column: int
    """Where the joined column was."""
    has_names: bool
    """Whether its codes were in brackets after the spells' names."""
    notes: dict[int, str]
    """What its cells said besides, by the number of their row."""
    is_plain: bool
    """Whether no cell had more than two names with a gap between them."""
    cuts_sentences: bool
    """Whether words after a code run on into another cell, which hints at a wrong separator."""

    @property
    def added_columns(self) -> int:
        return 2 if self.has_names else 1


class _Place(NamedTuple):
    column: int
    has_names: bool


class _Joined(NamedTuple):
    """What a joined cell holds."""

    code: Code
    name: str = ""
    words_after: str = ""

    @property
    def notes(self) -> str:
        return "\n".join(filter(None, (self.code.notes, self.words_after)))


def with_cells_split(table: FileTable, grid: Grid) -> tuple[FileTable, Split] | None:
    """Returns the table with its joined column taken apart, or None if it has none."""
    place = _joined_place(table, grid)
    if place is None:
        return None
    rows = []
    notes: dict[int, str] = {}
    header_cells = None
    is_plain = not place.has_names
    cuts_sentences = False
    for row in table.rows:
        joined = _read_cell(row, place, grid, read_code)
        is_above_spells = not notes
        if joined is None and is_above_spells and _is_header(row, place):
            header_cells = row.cells
        if row.cells == header_cells:
            rows.append(_split_row(row, place, row.at(place.column), "Talent", "Sphere"))
            continue
        joined = joined or _read_cell(row, place, grid, read_misspelt_code)
        if joined is None:
            rows.append(_widened_row(row, place))
            continue
        rows.append(_split_row(row, place, joined.name, joined.code.talent, joined.code.sphere))
        notes[row.number] = joined.notes
        is_plain = is_plain and joined.code.is_plain
        if joined.words_after and row.cells[place.column + 1 :] and header_cells is None:
            cuts_sentences = True
    split = Split(place.column, place.has_names, notes, is_plain, cuts_sentences)
    return table._replace(rows=rows), split


def _joined_place(table: FileTable, grid: Grid) -> _Place | None:
    """Returns the column that holds a code in the most of the first rows."""
    codes: Counter[_Place] = Counter()
    plain_codes: Counter[_Place] = Counter()
    for row in table.rows[:_ROWS_TRIED]:
        filled_columns = [column for column, cell in enumerate(row.cells) if cell]
        for column in filled_columns:
            for place in (_Place(column, has_names=False), _Place(column, has_names=True)):
                if joined := _read_cell(row, place, grid, read_code):
                    codes[place] += 1
                    plain_codes[place] += joined.code.is_plain

    def merit(place: _Place) -> tuple[bool, int, int]:
        # Brackets come last, since a title or a note may well mention a code.
        return not place.has_names, codes[place], plain_codes[place]

    return max(codes, key=merit, default=None)


def _is_header(row: FileRow, place: _Place) -> bool:
    """A row of one cell, such as 'Spells', is a title."""
    return len(row.cells) > max(place.column, 1) and count_required_headings(row) > 0


def _read_cell(row: FileRow, place: _Place, grid: Grid, read: _CodeReader) -> _Joined | None:
    text = row.at(place.column)
    if place.has_names:
        if len(row.cells) == 1:
            # It is a line of a page, more than a cell of a table.
            text = without_markup(_HEADING_MARK.sub("", text))
        return _name_and_code(text, grid, read)
    code = read(text, grid)
    # A code that is alone in its row heads a group of spells.
    if code is None or sum(map(bool, row.cells)) == 1:
        return None
    return _Joined(code)


def _name_and_code(text: str, grid: Grid, read: _CodeReader) -> _Joined | None:
    """Reads text such as 'Kettle Song (CrIg 10): Boils a pot'."""
    for brackets in islice(_BRACKETS.finditer(text[:LONGEST_MATCHED]), _BRACKETS_TRIED):
        name = text[: brackets.start()].strip()
        after = text[brackets.end() :].strip()
        # Such a cell is a whole row that was split by the wrong separator.
        if after.startswith((",", ";", "|")) or "\t" in text:
            return None
        code = read(brackets[1].strip(), grid)
        if name and code:
            return _Joined(code, name, _MARK_BEFORE_WORDS.sub("", after))
    return None


def _split_row(row: FileRow, place: _Place, name: str, talent: str, sphere: str) -> FileRow:
    parts = [name, talent, sphere] if place.has_names else [talent, sphere]
    cells = [*row.cells[: place.column], *parts, *row.cells[place.column + 1 :]]
    return FileRow(row.number, cells, row.written_width + len(parts) - 1)


def _widened_row(row: FileRow, place: _Place) -> FileRow:
    """Returns a row that has no code, with blanks that keep its later cells in their columns."""
    blanks = ["", ""] if place.has_names else [""]
    before = row.cells[: place.column + 1]
    after = row.cells[place.column + 1 :]
    cells = [*before, *blanks, *after] if after else before
    return FileRow(row.number, cells, row.written_width + len(blanks))
