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
_ROWS = ("row", "table-row")
_CELLS = ("c", "table-cell", "covered-table-cell")


def check_size(data: bytes) -> None:
    meter = _Meter()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [each for each in archive.infolist() if not is_picture(each.filename)]
            meter.add_text(sum(each.file_size for each in parts))
            # Shared text first, since the sheets refer to it.
            for part in sorted(
                parts, key=lambda each: "sharedstrings" not in each.filename.lower()
            ):
                if (content := archive.read(part)).lstrip(b"\xef\xbb\xbf \r\n")[:1] == b"<":
                    meter.read(content)
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, RuntimeError, ValueError):
        raise BonecastError(NOT_A_WORKBOOK) from None


def is_picture(name: str) -> bool:
    return name.lower().endswith((".png", ".jpg", ".jpeg", ".gif"))


class _Meter:
    """For both formats. A cell is placed by its name in .xlsx, and by repeats in .ods."""

    def __init__(self) -> None:
        self._size = self._area = self._rows = self._columns = self._row = self._column = 0
        self._down = self._across = 1
        self._shared: list[int] = []
        self._text: list[str] = []
        self._is_shared = self._is_filled = False

    def add_text(self, size: int) -> None:
        self._size += size
        if self._size > UNPACKED_MEGABYTES * MEGABYTE:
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
            self._text.clear()
            self._across = int(attributes.get("table:number-columns-repeated", 1))
            self._column += self._across
            self._is_shared = attributes.get("t") == "s"
            self._is_filled = "office:value-type" in attributes
            self._text.append(attributes.get("office:string-value", ""))
            if place := _PLACE.fullmatch(attributes.get("r", "")):
                self._row, self._column = int(place[2]), 0
                for letter in place[1].upper():
                    self._column = self._column * 26 + ord(letter) - ord("A") + 1
        elif tag in _ROWS:
            self._down = int(attributes.get("table:number-rows-repeated", 1))
            self._row, self._column = int(attributes.get("r", self._row + self._down)), 0
        elif tag in ("sheetData", "table"):
            self._area += self._rows * self._columns
            self._rows = self._columns = self._row = 0
        elif tag == "si":
            self._text.clear()
        elif tag in ("v", "is"):
            self._is_filled = True
        elif tag == "s":
            self.add_text(abs(int(attributes.get("text:c", 0))) * self._across * self._down)

    def _end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "si":
            self._shared.append(sum(map(len, self._text)))
        elif tag in _CELLS and (self._is_filled or any(map(str.strip, self._text))):
            self._rows, self._columns = max(self._rows, self._row), max(self._columns, self._column)
            if self._area + self._rows * self._columns > MAX_CELLS:
                raise BonecastError(_TOO_SPREAD)
            text = "".join(self._text).strip()
            if self._is_shared and text.isdecimal() and int(text) < len(self._shared):
                self.add_text(self._shared[int(text)])
            else:
                self.add_text(len(text) * (self._across * self._down - 1))
