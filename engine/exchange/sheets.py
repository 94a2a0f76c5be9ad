"""CSV for spreadsheets, in which a user's text never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from engine.textfile import write_atomically

IMPORT_MEGABYTES = 10

# Text that already looks guarded is guarded again, so that reading it back is exact.
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    # Excel reads UTF-8 only when it starts with a byte order mark.
    write_atomically(path, text.getvalue().encode("utf-8-sig"))


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
