"""CSV and its kin."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from engine.errors import BonecastError
from engine.exchange.csv_files import unguarded
from engine.exchange.tables.rows import MAX_COLUMNS, FileRow, FileTable, tidy

SEPARATORS = "\t,;|"
_CHARACTERS_SAMPLED = 200_000


def read_delimited(text: str, separator: str) -> FileTable:
    rows = [
        row._replace(cells=[unguarded(cell) for cell in row.cells])
        for row in tidy(_rows(text, separator))
    ]
    return FileTable("", rows, separator)


def top_rows(text: str, separator: str, most: int) -> list[FileRow]:
    """Returns the first filled rows, by which to judge a separator.

    With the wrong separator quotes fall in the wrong places, so it stops at the first fault.
    """
    sample = text.lstrip(f"{SEPARATORS}\n ")[:_CHARACTERS_SAMPLED]
    filled = ((number, cells) for number, cells in _rows(sample, separator) if any(cells))
    rows: list[FileRow] = []
    with suppress(BonecastError):
        for number, cells in islice(filled, most):
            rows += tidy([(number, cells[:MAX_COLUMNS])])
    return rows


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    if '"' in text:
        text = _with_strict_quotes(text, separator)
    # The file's own limit is the cell's too, so that a long note is refused by name.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells:
                yield number, cells
    except csv.Error:
        raise BonecastError(f'Row {number + 1}: a quote (") is not closed properly.') from None


def _with_strict_quotes(text: str, separator: str) -> str:
    """Rewrites two harmless uses of quotes that a strict reader would refuse."""
    # Spaces between a closing quote and the separator are padding, not a fault.
    text = re.sub(rf'(?<!")((?:"")*+") ++(?=[{separator}\n]|\Z)', r"\1", text)
    # A cell such as: "Dark" arts. Pasted rows hold these as they are, with no quotes around.
    in_cell = rf"[^{separator}\n]"
    opens_with_quote = rf'"(?<!{in_cell}")[^"{separator}\n]++"(?!"){in_cell}+'
    return re.sub(opens_with_quote, _in_quotes, text)


def _in_quotes(cell: re.Match[str]) -> str:
    escaped = cell[0].replace('"', '""')
    return f'"{escaped}"'
