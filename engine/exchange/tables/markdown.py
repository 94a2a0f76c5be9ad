"""The tables of a Markdown page, without their emphasis and links."""

import html
import re

from engine.errors import BonecastError
from engine.exchange.tables.rows import MAX_ROWS, FileRow, FileTable, tidy

# The line under a table's header, such as |---|:-:|
_RULE = re.compile(
    r"^[ >\t]*+(?=[^\n|]*+\|)\|?+(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*+$", re.MULTILINE
)
# A run of lines that each hold a bar.
_BLOCK = re.compile(r"^(?:[^\n|]*+\|[^\n]*+\n?)++", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} ([^\n]{1,200})$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = r"(?<![\\\w{mark}]){mark}{{1,3}}+(?! )([^{mark}]++)(?<![ \\]){mark}{{1,3}}+(?!\w)"
_MARKUP = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"<br ?/?>", "\n"),
        (r"\[\[(?:[^][|]{0,200}\|)?([^][|]{1,200})\]\]", r"\1"),  # [[page|text]]
        (r"\[([^][]{1,200})\]\([^()]{0,500}\)", r"\1"),  # [text](address)
        (_EMPHASIS.format(mark=r"\*"), r"\1"),
        (_EMPHASIS.format(mark="_"), r"\1"),
        (_EMPHASIS.format(mark="`"), r"\1"),
        (_EMPHASIS.format(mark=r"\*"), r"\1"),  # Again, for stars within other emphasis.
        (r"\\([!-/:-@\[-`{-~])", r"\1"),  # Punctuation after a backslash.
    )
]
_ANY_MARKUP = re.compile(r"[<\[*_`\\&]")
_LONGEST_MARKED_UP = 5000
_MOST_TABLES = 1000
_LINES_TRIED_FOR_RULE = 10


def is_markdown(text: str) -> bool:
    return "|" in text and _RULE.search(text) is not None


def count_bullets(text: str) -> int:
    return text.count("\n- ") + text.count("\n* ")


def read_markdown(text: str) -> list[FileTable]:
    """Returns the page's tables, each named after the last heading above it."""
    tables: list[FileTable] = []
    name = ""
    position = 0
    line_number = 1
    rows_left = MAX_ROWS
    for block in _BLOCK.finditer(text):
        if headings := _HEADING.findall(text, position, block.start()):
            name = headings[-1]
        name = without_markup(name.strip("# "))
        line_number += text.count("\n", position, block.start())
        position = block.start()
        lines = block[0].split("\n", maxsplit=rows_left + 2)
        rows_left -= len(lines)
        if rows_left < 0 or len(tables) == _MOST_TABLES:
            raise BonecastError(
                f"The page is over the limit of {MAX_ROWS:,} rows in {_MOST_TABLES:,} tables."
            )
        start = _start_of_table(lines)
        if start is not None:
            tables.append(FileTable(name, _rows(lines[start:], line_number + start)))
    return tables


def _start_of_table(lines: list[str]) -> int | None:
    """Returns the place of the line above the rule, or None if the lines are not a table."""
    for at, line in enumerate(lines[:_LINES_TRIED_FOR_RULE]):
        if _RULE.match(line):
            return max(at - 1, 0)
    return None


def _rows(lines: list[str], first_number: int) -> list[FileRow]:
    numbered = enumerate(lines, first_number)
    rows = tidy((number, _cells(line)) for number, line in numbered if not _RULE.match(line))
    return [row._replace(cells=[without_markup(cell) for cell in row.cells]) for row in rows]


def _cells(line: str) -> list[str]:
    return _BAR.split(line.lstrip("> \t").removeprefix("|"))


def without_markup(cell: str) -> str:
    if len(cell) > _LONGEST_MARKED_UP or not _ANY_MARKUP.search(cell):
        return cell
    cell = cell.replace("\\|", "|")
    for pattern, plain in _MARKUP:
        cell = pattern.sub(plain, cell)
    return html.unescape(cell).strip()
