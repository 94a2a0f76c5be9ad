"""The sheets of an .xlsx or .ods file."""

import io
import re
from zipfile import ZipFile

from engine.errors import BonecastError
from engine.exchange.tables.rows import FileTable, tidy
from engine.exchange.tables.workbook_size import NOT_A_WORKBOOK, check_size, is_picture

_ERROR_TYPE = re.compile(rb'(<(?:\w++:)?c [^<>]*?\bt=)"e"')


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> list[FileTable]:
    """Returns a table for each of the workbook's visible worksheets."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    check_size(data)
    tables = []
    try:
        book = CalamineWorkbook.from_filelike(_with_errors_as_text(data))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                rows = (list(map(_text, cells)) for cells in values)
                tables.append(FileTable(sheet.name, tidy(enumerate(rows, 1))))
    except CalamineError:
        raise BonecastError(NOT_A_WORKBOOK) from None
    return tables


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """The reader gives a cell such as #REF! as a blank, which would pass for a need of 1."""
    result = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as before, ZipFile(result, "w") as after:
        # An archive may list a name twice.
        for name in dict.fromkeys(before.namelist()):
            if not is_picture(name):
                after.writestr(name, _ERROR_TYPE.sub(rb'\1"str"', before.read(name)))
    result.seek(0)
    return result


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)
