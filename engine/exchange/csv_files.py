"""CSV for spreadsheets, in which a user's text never becomes a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from engine.errors import BonecastError
from engine.textfile import MEGABYTE, write_atomically

IMPORT_MEGABYTES = 10

# Text that already looks guarded is guarded again, so that reading it back is exact.
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")


def csv_pieces(rows: Iterable[Iterable[object]], separator: str = ",") -> Iterator[bytes]:
    """Yields a CSV file a row at a time. With semicolons, the decimal mark is a comma."""
    # Excel reads UTF-8 only when it starts with a byte order mark.
    yield codecs.BOM_UTF8
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for row in rows:
        writer.writerow([_written(cell, separator) for cell in row])
        yield text.getvalue().encode()
        text.seek(0)
        text.truncate()


def write_csv(path: Path, rows: Iterable[Iterable[object]], separator: str = ",") -> None:
    write_atomically(path, b"".join(csv_pieces(rows, separator)))


def write_importable(path: Path, data: bytes) -> None:
    """Writes a file, unless it would be too large to import again."""
    if len(data) > IMPORT_MEGABYTES * MEGABYTE:
        raise BonecastError(
            f"The file would be over the limit of {IMPORT_MEGABYTES} MB, and could not be "
            "imported again. Shorten the spells' notes."
        )
    write_atomically(path, data)


def unguarded(cell: str) -> str:
    """Takes off the apostrophe that an export puts before text that looks like a formula."""
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    return cell


def _written(cell: object, separator: str) -> object:
    if isinstance(cell, float) and separator == ";":
        return str(cell).replace(".", ",")
    if isinstance(cell, str) and _FORMULA.match(cell):
        return f"'{cell}"
    return cell
