"""The entries of a JSON list as a table: a row for each entry, and a column for each field."""

from collections.abc import Iterator, Sequence

from engine.errors import BonecastError
from engine.exchange.spell_columns import LIKE_NOTES, fact_of_heading, heading_key
from engine.exchange.tables.json_text import DEEPEST, TOO_DEEP, whole_text
from engine.exchange.tables.rows import MAX_COLUMNS, FileRow, FileTable, tidy

_Keys = tuple[str, ...]
"""The keys that lead from an entry to one of its fields."""

_LONGEST_KEY = 60


def table_of_entries(name: str, entries: Sequence[object], first_number: int) -> FileTable:
    """The header is row 0, since the file has no such row."""
    columns: dict[_Keys, None] = {}
    records = []
    for entry in entries:
        record = {}
        # An entry that is only text may be a name with its code.
        for keys, text in _fields(entry, () if isinstance(entry, dict) else ("name",)):
            record[keys] = text
            columns[keys] = None
            if len(columns) > MAX_COLUMNS:
                raise BonecastError(
                    f"The JSON is over the limit of {MAX_COLUMNS} fields in a list."
                )
        records.append(record)
    cells = ([record.get(keys, "") for keys in columns] for record in records)
    header = FileRow(0, _headings(list(columns)))
    return FileTable(name, [header, *tidy(enumerate(cells, first_number))])


def _fields(value: object, keys: _Keys) -> Iterator[tuple[_Keys, str]]:
    """Yields the text of each field, with those of sub-objects."""
    if len(keys) > DEEPEST:
        raise BonecastError(TOO_DEEP)
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(inner, (*keys, key))
    elif not isinstance(value, list):
        yield _without_wrapper(keys), _text(value)
    elif any(isinstance(each, dict | list) for each in value):
        # It fits in no cell. Under a heading of its own, it is named as left out.
        yield (*keys[:-1], f"list of {keys[-1]}"), ""
    elif value:
        yield _without_wrapper(keys), "\n".join(map(_text, value))


def _without_wrapper(keys: _Keys) -> _Keys:
    """Virtual tabletops write a field as {"form": {"value": "ig"}}."""
    if len(keys) > 1 and keys[-1] == "value":
        return keys[:-1]
    return keys


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    return whole_text(str(value))


def _headings(columns: list[_Keys]) -> list[str]:
    """Heads each column with its keys, as 'system.level', or with the fact that it gives.

    Of fields that mean the same the outermost is taken, so a book's name is not the spell's.
    """
    headings = {keys: _dotted(keys) for keys in columns}
    taken = set()
    for keys in sorted(columns, key=_precedence):
        meaning = _meaning(keys[-1])
        if meaning and meaning not in taken:
            taken.add(meaning)
            headings[keys] = "name" if meaning == "name" else _dotted(keys[-1:])
    return list(headings.values())


def _dotted(keys: _Keys) -> str:
    # A key is repeated in the heading of every field under it.
    return whole_text(".".join(key[:_LONGEST_KEY] for key in keys))


def _precedence(keys: _Keys) -> tuple[int, bool]:
    return len(keys), _is_title(keys[-1])


def _meaning(key: str) -> str | None:
    if _is_title(key):
        return "name"
    if heading_key(key) in LIKE_NOTES:
        return heading_key(key)
    return fact_of_heading(key)


def _is_title(key: str) -> bool:
    return heading_key(key) == "title"
