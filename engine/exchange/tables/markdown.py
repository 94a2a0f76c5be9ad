"""The tables of a Markdown page, without their emphasis and links."""

import html
import re
from itertools import islice

from engine.errors import BonecastError
from engine.exchange.tables.rows import MAX_ROWS, FileRow, FileTable, tidy

_RULE = re.compile(
    r"^[ >\t]*+(?=[^\n|]*+\|)\|?+(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*+$", re.MULTILINE
)
_BLOCK = re.compile(r"^(?:[^\n|]*+\|[^\n]*+\n?)++", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} ([^\n]{1,200})$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_MARKUP = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"<br ?/?>", "\n"),
        (r"\[\[(?:[^][|]{0,200}\|)?([^][|]{1,200})\]\]", r"\1"),
        (r"\[([^][]{1,200})\]\([^()]{0,500}\)", r"\1"),
        *[
            (rf"(?<![\\\w{m}]){m}{{1,3}}+(?! )([^{m}]++)(?<![ \\]){m}{{1,3}}+(?!\w)", r"\1")
            for m in map(re.escape, "*_`*")
        ],
        (r"\\([!-/:-@\[-`{-~])", r"\1"),
    )
]
_ANY_MARKUP = re.compile(r"[<\[*_`\\&]")
_LONGEST_MARKED_UP = 5000
_MOST_TABLES = 1000


def is_markdown(text: str) -> bool:
    return "|" in text and _RULE.search(text) is not None


def count_bullets(text: str) -> int:
    return text.count("\n- ") + text.count("\n* ")


def read_markdown(text: str) -> list[FileTable]:
    """Each is named after the heading above it."""
    tables = list[FileTable]()
    name = ""
    done = 0
    number = 1
    room = MAX_ROWS
    for block in _BLOCK.finditer(text):
        name = _plain([name, *_HEADING.findall(text, done, block.start())][-1].strip("# "))
        number += text.count("\n", done, block.start())
        done = block.start()
        lines = block[0].split("\n", room + 2)
        rule = next((at for at, line in enumerate(islice(lines, 10)) if _RULE.match(line)), None)
        room -= len(lines)
        if room < 0 or len(tables) == _MOST_TABLES:
            raise BonecastError(
                f"The page is over the limit of {MAX_ROWS:,} rows in {_MOST_TABLES:,} tables."
            )
        if rule is None:
            continue
        numbered = islice(enumerate(lines, number), max(rule - 1, 0), None)
        rows = tidy((n, _cells(line)) for n, line in numbered if not _RULE.match(line))
        tables.append(FileTable(name, [FileRow(n, list(map(_plain, cells))) for n, cells in rows]))
    return tables


def _cells(line: str) -> list[str]:
    return _BAR.split(line.lstrip("> \t").removeprefix("|"))


def _plain(cell: str) -> str:
    if len(cell) > _LONGEST_MARKED_UP or not _ANY_MARKUP.search(cell):
        return cell
    cell = cell.replace("\\|", "|")
    for pattern, plain in _MARKUP:
        cell = pattern.sub(plain, cell)
    return html.unescape(cell).strip()
