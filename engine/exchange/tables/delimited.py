"""CSV and its kin."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from engine.errors import BonecastError
from engine.exchange.sheets import unguarded
from engine.exchange.tables.rows import MAX_COLUMNS, FileRow, FileTable, tidy

SEPARATORS = "\t,;|"
_SAMPLE = 200_000


def read_delimited(text: str, separator: str) -> FileTable:
    rows = tidy(_rows(text, separator))
    return FileTable("", [FileRow(n, list(map(unguarded, cells))) for n, cells in rows], separator)


def top_rows(text: str, separator: str, most: int) -> list[FileRow]:
    """With the wrong separator quotes fall in the wrong places, so it stops at the first fault."""
    rows: list[FileRow] = []
    filled = (
        row for row in _rows(text.lstrip(f"{SEPARATORS}\n ")[:_SAMPLE], separator) if any(row[1])
    )
    with suppress(BonecastError):
        for number, cells in islice(filled, most):
            rows += tidy([(number, cells[:MAX_COLUMNS])])
    return rows


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    if '"' in text:
        # Spaces between a closing quote and the separator are padding, not a fault.
        text = re.sub(rf'(?<!")((?:"")*+") ++(?=[{separator}\n]|\Z)', r"\1", text)
        # A cell such as: "Dark" arts. Pasted rows hold these as they are, with no quotes around.
        plain = rf"[^{separator}\n]"
        opens_with_quote = rf'"(?<!{plain}")[^"{separator}\n]++"(?!"){plain}+'
        text = re.sub(opens_with_quote, lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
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
