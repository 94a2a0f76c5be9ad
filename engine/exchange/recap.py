"""A recap of some evenings: the GM's is a record, and the players' a story."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from enum import Enum, auto
from html import escape
from typing import NamedTuple

from engine.campaign.chapters import Evening
from engine.campaign.entries import Entry
from engine.campaign.journal_entries import Milestone, Note
from engine.campaign.store import EVERYTHING, LogFilter
from engine.exchange.logs import csv_rows, faces
from engine.play.log import Log
from engine.present.summary import summarise
from engine.wording import one_line
from engine.work import Progress, Work

_DEEDS = {
    "clean": "cast {}.",
    "glitch": "cast {}, with a harmless oddity.",
    "miscast": "cast {}, and the magic ran wild.",
    "backfire": "tried {}, and it backfired.",
    "weak": "tried {}, but it was too weak.",
    "fizzle": "tried {}, but it fizzled.",
    "matrix": "cast {}.",
    "interrupted": "was interrupted, and lost {}.",
    "ends": "saw the end of {}.",
}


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
    """In a deed, this runs on from `who`, so it starts with its own space or comma."""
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


class Recap(NamedTuple):
    """Some evenings of a log, to be given as rows or as blocks of text."""

    title: str
    log: Log
    """The log's viewer decides whom the recap is for."""
    evenings: Sequence[Evening]
    wanted: LogFilter = EVERYTHING

    def rows(self, progress: Progress) -> Iterator[list[object]]:
        """Returns a header and a row for each entry, for a spreadsheet."""
        spans = self._spans()
        progress.total = sum(map(len, spans))
        entries = (entry for ids in spans for entry in self._read(ids, progress))
        return csv_rows(entries, self.log.chapters)

    def blocks(self, progress: Progress) -> Iterator[Block]:
        yield Block(BlockKind.TITLE, self.title)
        spans = self._spans()
        # Each evening is read twice: for its summary, and for its story.
        progress.total = 2 * sum(map(len, spans))
        for evening, ids in zip(self.evenings, spans, strict=True):
            summary = yield from _with_pauses(summarise(self._read(ids, progress)))
            heading = [
                Block(BlockKind.EVENING, evening.title),
                Block(BlockKind.SUMMARY, " ".join(summary)),
            ]
            yield from self._story(self._read(ids, progress), heading)

    def _story(self, entries: Iterable[Entry], heading: list[Block]) -> Iterator[Block]:
        """A heading comes only with something under it, so none hints at what was left out."""
        last_fight = None
        last_round = 0
        last_block = Block(BlockKind.PAUSE)
        for entry in entries:
            block = _recorded(entry) if self.log.viewer.is_gm else _told(entry, last_block)
            if block.part is BlockKind.PAUSE:
                yield block
                continue
            yield from heading
            heading = []
            fight = self.log.chapters.fight_of(entry.id)
            if fight != last_fight:
                yield Block(BlockKind.FIGHT, fight.name if fight else "Afterward")
                last_fight = fight
                last_round = 0
            if fight and entry.round != last_round:
                yield Block(BlockKind.ROUND, f"Round {entry.round}")
                last_round = entry.round
            yield block
            last_block = block

    def _spans(self) -> list[range]:
        """Returns each evening's wanted ids. Progress is by ids, which cost nothing to count."""
        end = self.log.campaign.store.last_entry_id() + 1
        wanted = self.wanted.ids
        spans = []
        for evening in self.evenings:
            ids = self.log.chapters.ids_of(evening)
            spans.append(range(max(ids.start, wanted.start), min(ids.stop, wanted.stop, end)))
        return spans

    def _read(self, ids: range, progress: Progress) -> Iterator[Entry]:
        before = progress.done
        for entry in self.log.oldest_first(self.wanted._replace(ids=ids)):
            progress.done = before + entry.id - ids.start
            yield entry
        progress.done = before + len(ids)


def _with_pauses(work: Work[list[str]]) -> Generator[Block, None, list[str]]:
    """Runs the work, with a pause for each of its steps, and returns its result."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: list[str] = done.value
            return result
        yield Block(BlockKind.PAUSE)


def _recorded(entry: Entry) -> Block:
    """Returns an entry as the GM's record has it."""
    if isinstance(entry, Note):
        return Block(BlockKind.NOTE, entry.note)
    text = f", {entry.spell.rstrip('.')}: {entry.headline}"
    if entry.dice:
        text += f" ({faces(entry)})"
    if entry.corrected:
        text += " (corrected)"
    if entry.secret:
        text += " (secret)"
    # Only some kinds of entry have a consequence.
    asides = (getattr(entry, "consequence", entry.why), entry.note)
    return Block(BlockKind.DEED, text, entry.caster, tuple(filter(None, asides)), entry.mood)


def _told(entry: Entry, last_block: Block) -> Block:
    """Returns an entry as the players' story has it.

    Plain rolls, and checks that changed nothing, are no part of the story, and give a pause.
    """
    if isinstance(entry, Milestone):
        is_just_told = entry.spell in last_block.asides and not entry.is_over
        text = f"was marked by it{_terms(entry)}." if is_just_told else _befell(entry)
        return Block(BlockKind.DEED, f" {text}", entry.caster, mood=entry.mood)
    if entry.mood not in _DEEDS:
        return Block(BlockKind.PAUSE)
    text = _DEEDS[entry.mood].format(entry.spell)
    aside = entry.why if entry.mood == "matrix" else getattr(entry, "consequence", "")
    asides = (aside,) if aside else ()
    return Block(BlockKind.DEED, f" {text}", entry.caster, asides, entry.mood)


def _befell(entry: Milestone) -> str:
    if entry.ranks:
        old_rank, new_rank = entry.ranks
        if new_rank > old_rank:
            return f"rose to rank {new_rank} in {entry.spell}."
        return f"fell to rank {new_rank} in {entry.spell}."
    name = entry.spell.rstrip(".")
    if entry.is_over:
        return f"was rid of this: {name}."
    return f"now bears this: {name}{_terms(entry)}."


def _terms(entry: Milestone) -> str:
    return f" ({entry.terms})" if entry.terms else ""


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
    who = f'<b class="{block.mood}">{escape(block.who)}</b>' if block.who else ""
    asides = "".join(f'<p class="aside">{escape(each)}</p>' for each in block.asides)
    return f'<p class="{name}">{who}{escape(block.text)}</p>{asides}'


def _escaped(text: str) -> str:
    """Returns the text on one line, escaped so that Markdown shows it as it is."""
    text = re.sub(r"[\\`*_\[\]|~#$]", r"\\\g<0>", one_line(text))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # Text that starts like an item of a list.
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text)
