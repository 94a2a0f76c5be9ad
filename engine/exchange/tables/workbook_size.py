"""Measures a workbook before it is read.

The reader lays each sheet out in full and copies shared text into every cell, so a file of a few
kilobytes can ask for all the memory there is.
"""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from engine.errors import BonecastError
from engine.exchange.tables.rows import MAX_CELLS
from engine.textfile import MEGABYTE

UNPACKED_MEGABYTES = 20

NOT_A_WORKBOOK = "this is not a workbook that can be read. Save it again as .xlsx, .ods or .csv."
_TOO_LARGE = f"the workbook is over the limit of {UNPACKED_MEGABYTES} MB when it is unpacked."
_TOO_SPREAD = (
    f"the workbook's sheets are over the limit of {MAX_CELLS:,} cells, counted from A1 to the "
    "last one that is filled."
)
_PLACE = re.compile(r"([A-Z]{1,7})(\d{1,9})", re.IGNORECASE)

# XML tags, without their prefixes. Where both formats have one, that of .xlsx comes first.
_SHEETS = ("sheetData", "table")
_ROWS = ("row", "table-row")
_CELLS = ("c", "table-cell", "covered-table-cell")
_VALUES = ("v", "is")
_SHARED_TEXT = "si"
_RUN_OF_SPACES = "s"


def check_size(data: bytes) -> None:
    """Refuses a workbook that is damaged, or that would be too large once it was read."""
    meter = _Meter()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if not is_picture(part.filename)]
            meter.add_text(sum(part.file_size for part in parts))
            # Shared text first, since the sheets refer to it.
            parts.sort(key=lambda part: "sharedstrings" not in part.filename.lower())
            for part in parts:
                content = archive.read(part)
                if _is_xml(content):
                    meter.read(content)
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, RuntimeError, ValueError):
        raise BonecastError(NOT_A_WORKBOOK) from None


def is_picture(name: str) -> bool:
    return name.lower().endswith((".png", ".jpg", ".jpeg", ".gif"))


def _is_xml(content: bytes) -> bool:
    return content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<")


def _column_number(letters: str) -> int:
    """Column A is 1, and AA is 27."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


class _Meter:
    """Adds up a workbook's text and cells from its XML, and refuses it at either limit.

    It reads both formats. A cell is placed by its name in .xlsx, and by repeats in .ods.
    """

    def __init__(self) -> None:
        # The whole workbook.
        self._text_size = 0
        self._cells_in_earlier_sheets = 0
        self._shared_lengths: list[int] = []
        # The sheet that is being read.
        self._last_filled_row = 0
        self._last_filled_column = 0
        # The cell that is being read.
        self._row = 0
        self._column = 0
        self._row_repeats = 1
        self._column_repeats = 1
        self._text: list[str] = []
        self._has_shared_text = False
        self._has_value = False

    def add_text(self, size: int) -> None:
        self._text_size += size
        if self._text_size > UNPACKED_MEGABYTES * MEGABYTE:
            raise BonecastError(_TOO_LARGE)

    def read(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text.append
        parser.StartDoctypeDeclHandler = self._refuse
        parser.Parse(content, True)

    def _refuse(self, *_: object) -> None:
        raise BonecastError(NOT_A_WORKBOOK)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag in _CELLS:
            self._start_cell(attributes)
        elif tag in _ROWS:
            self._start_row(attributes)
        elif tag in _SHEETS:
            self._start_sheet()
        elif tag == _SHARED_TEXT:
            self._text.clear()
        elif tag in _VALUES:
            self._has_value = True
        elif tag == _RUN_OF_SPACES:
            spaces = abs(int(attributes.get("text:c", 0)))
            self.add_text(spaces * self._column_repeats * self._row_repeats)

    def _end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag == _SHARED_TEXT:
            self._shared_lengths.append(sum(map(len, self._text)))
        elif tag in _CELLS:
            text = "".join(self._text).strip()
            if self._has_value or text:
                self._count_filled_cell(text)

    def _start_sheet(self) -> None:
        self._cells_in_earlier_sheets += self._last_filled_row * self._last_filled_column
        self._last_filled_row = 0
        self._last_filled_column = 0
        self._row = 0

    def _start_row(self, attributes: dict[str, str]) -> None:
        self._row_repeats = int(attributes.get("table:number-rows-repeated", 1))
        self._row = int(attributes.get("r", self._row + self._row_repeats))
        self._column = 0

    def _start_cell(self, attributes: dict[str, str]) -> None:
        self._column_repeats = int(attributes.get("table:number-columns-repeated", 1))
        self._column += self._column_repeats
        self._has_shared_text = attributes.get("t") == "s"
        self._has_value = "office:value-type" in attributes
        self._text.clear()
        self._text.append(attributes.get("office:string-value", ""))
        if place := _PLACE.fullmatch(attributes.get("r", "")):
            self._row = int(place[2])
            self._column = _column_number(place[1])

    def _count_filled_cell(self, text: str) -> None:
        self._last_filled_row = max(self._last_filled_row, self._row)
        self._last_filled_column = max(self._last_filled_column, self._column)
        cells_in_sheet = self._last_filled_row * self._last_filled_column
        if self._cells_in_earlier_sheets + cells_in_sheet > MAX_CELLS:
            raise BonecastError(_TOO_SPREAD)
        if self._has_shared_text and text.isdecimal() and int(text) < len(self._shared_lengths):
            self.add_text(self._shared_lengths[int(text)])
        else:
            # The size of the file's parts has counted the first copy.
            self.add_text(len(text) * (self._column_repeats * self._row_repeats - 1))
