"""The paragraphs of a recap, and how they are written as Markdown and as HTML."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from html import escape
from typing import NamedTuple

from engine.wording import isolated, one_line


class BlockKind(Enum):
    PAUSE = auto()
    """Nothing to write: a chance to draw a frame."""
    TITLE = auto()
    EVENING = auto()
    SUMMARY = auto()
    FIGHT = auto()
    ROUND = auto()
    DEED = auto()
    NOTE = auto()


class Block(NamedTuple):
    """One paragraph of a recap, in no format yet."""

    part: BlockKind
    text: str = ""
    """Its names are `isolated`. In a deed, it runs on from `who`, after a space or a comma."""
    who: str = ""
    asides: tuple[str, ...] = ()
    mood: str = ""


_MARKDOWN_MARKS = {
    BlockKind.TITLE: "# ",
    BlockKind.EVENING: "## ",
    BlockKind.FIGHT: "### ",
    BlockKind.ROUND: "#### ",
    BlockKind.NOTE: "> ",
}


def markdown(blocks: Iterable[Block]) -> Iterator[str]:
    """Yields the Markdown of each block. That of a pause is empty."""
    last_part = None
    for block in blocks:
        if block.part is BlockKind.PAUSE:
            yield ""
            continue
        continues_list = last_part is BlockKind.DEED and block.part is BlockKind.DEED
        gap = "" if last_part is None or continues_list else "\n"
        yield gap + _markdown_of(block)
        last_part = block.part


def _markdown_of(block: Block) -> str:
    block = _fenced(block)
    text = _escaped(block.text)
    if block.part is not BlockKind.DEED:
        return f"{_MARKDOWN_MARKS.get(block.part, '')}{text}\n"
    # Escaping trims the space that parts the text from the name.
    space = " " if block.text.startswith(" ") else ""
    asides = "".join(f"  - {_escaped(aside)}\n" for aside in block.asides)
    return f"- **{_escaped(block.who)}**{space}{text}\n{asides}"


def html(block: Block) -> str:
    """Returns a block as HTML, with a class for each part, for whoever shows it to style."""
    name = block.part.name.lower()
    block = _fenced(block)
    who = f'<b class="{block.mood}">{escape(block.who)}</b>' if block.who else ""
    asides = "".join(f'<p class="aside">{escape(each)}</p>' for each in block.asides)
    return f'<p class="{name}">{who}{escape(block.text)}</p>{asides}'


def _fenced(block: Block) -> Block:
    """A line that starts with a right-to-left name is marked as running from the left."""
    who = isolated(block.who)
    return block._replace(who=who if who == block.who else f"\u200e{who}")


def _escaped(text: str) -> str:
    """Returns the text on one line, escaped so that Markdown shows it as it is."""
    text = re.sub(r"[\\`*_\[\]|~#$]", r"\\\g<0>", one_line(text))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # Text that starts like an item of a list.
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text)
