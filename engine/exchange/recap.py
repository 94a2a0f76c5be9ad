"""A recap of some evenings: the GM's is a record, and the players' a story."""

import re
from collections.abc import Iterable, Iterator, Sequence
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
from engine.work import Progress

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
    part: BlockKind
    text: str = ""
    who: str = ""
    asides: tuple[str, ...] = ()
    mood: str = ""


class Recap(NamedTuple):
    title: str
    log: Log
    """It decides whom the recap is for."""
    evenings: Sequence[Evening]
    wanted: LogFilter = EVERYTHING

    def rows(self, progress: Progress) -> Iterator[list[object]]:
        """For a spreadsheet."""
        spans = self._measured(progress, passes=1)
        return csv_rows((e for ids in spans for e in self._read(ids, progress)), self.log.chapters)

    def blocks(self, progress: Progress) -> Iterator[Block]:
        yield Block(BlockKind.TITLE, self.title)
        for evening, ids in zip(self.evenings, self._measured(progress, passes=2), strict=True):
            summary = summarise(self._read(ids, progress))
            try:
                while True:
                    next(summary)
                    yield Block(BlockKind.PAUSE)
            except StopIteration as counted:
                heading = [
                    Block(BlockKind.EVENING, evening.title),
                    Block(BlockKind.SUMMARY, " ".join(counted.value)),
                ]
            yield from self._story(self._read(ids, progress), heading)

    def _story(self, entries: Iterable[Entry], heading: list[Block]) -> Iterator[Block]:
        """A heading comes only with something under it, so none hints at what was left out."""
        fight = None
        number = 0
        last = Block(BlockKind.PAUSE)
        for entry in entries:
            block = _recorded(entry) if self.log.viewer.is_gm else _told(entry, last)
            if block.part is not BlockKind.PAUSE:
                yield from heading
                heading = []
                last = block
                now = self.log.chapters.fight_of(entry.id)
                if now != fight:
                    yield Block(BlockKind.FIGHT, now.name if now else "Afterward")
                    fight = now
                    number = 0
                if fight and entry.round != number:
                    number = entry.round
                    yield Block(BlockKind.ROUND, f"Round {number}")
            yield block

    def _measured(self, progress: Progress, passes: int) -> list[range]:
        """Progress is by ids, which cost nothing to count."""
        end = self.log.campaign.store.last_entry_id() + 1
        wanted = self.wanted.ids
        spans = [self.log.chapters.ids_of(each) for each in self.evenings]
        spans = [
            range(max(ids.start, wanted.start), min(ids.stop, wanted.stop, end)) for ids in spans
        ]
        progress.total = passes * sum(map(len, spans))
        return spans

    def _read(self, ids: range, progress: Progress) -> Iterator[Entry]:
        before = progress.done
        for entry in self.log.oldest_first(self.wanted._replace(ids=ids)):
            progress.done = before + entry.id - ids.start
            yield entry
        progress.done = before + len(ids)


def _recorded(entry: Entry) -> Block:
    if isinstance(entry, Note):
        return Block(BlockKind.NOTE, entry.note)
    dice = f" ({faces(entry)})" if entry.dice else ""
    flags = "".join(f" ({flag})" for flag in ("corrected", "secret") if getattr(entry, flag))
    asides = (getattr(entry, "consequence", entry.why), entry.note)
    text = f", {entry.spell.rstrip('.')}: {entry.headline}{dice}{flags}"
    return Block(BlockKind.DEED, text, entry.caster, tuple(filter(None, asides)), entry.mood)


def _told(entry: Entry, last: Block) -> Block:
    """Plain rolls, and checks that changed nothing, are no part of the story."""
    if isinstance(entry, Milestone):
        is_just_told = entry.spell in last.asides and not entry.is_over
        text = f"was marked by it{_terms(entry)}." if is_just_told else _befell(entry)
        return Block(BlockKind.DEED, f" {text}", entry.caster, (), entry.mood)
    if entry.mood not in _DEEDS:
        return Block(BlockKind.PAUSE)
    aside = entry.why if entry.mood == "matrix" else getattr(entry, "consequence", "")
    text = f" {_DEEDS[entry.mood].format(entry.spell)}"
    return Block(BlockKind.DEED, text, entry.caster, (aside,) if aside else (), entry.mood)


def _befell(entry: Milestone) -> str:
    if entry.ranks:
        verb = "rose" if entry.ranks[1] > entry.ranks[0] else "fell"
        return f"{verb} to rank {entry.ranks[1]} in {entry.spell}."
    name = entry.spell.rstrip(".")
    if entry.is_over:
        return f"was rid of this: {name}."
    return f"now bears this: {name}{_terms(entry)}."


def _terms(entry: Milestone) -> str:
    return f" ({entry.terms})" if entry.terms else ""


def markdown(blocks: Iterable[Block]) -> Iterator[str]:
    marks = {
        BlockKind.TITLE: "# ",
        BlockKind.EVENING: "## ",
        BlockKind.FIGHT: "### ",
        BlockKind.ROUND: "#### ",
        BlockKind.NOTE: "> ",
    }
    last = None
    for block in blocks:
        if block.part is BlockKind.PAUSE:
            yield ""
            continue
        gap = "" if last is None or last is block.part is BlockKind.DEED else "\n"
        last = block.part
        if block.part is BlockKind.DEED:
            joint = " " if block.text[0] == " " else ""
            asides = "".join(f"  - {_plain(each)}\n" for each in block.asides)
            yield f"{gap}- **{_plain(block.who)}**{joint}{_plain(block.text)}\n{asides}"
        else:
            yield f"{gap}{marks.get(block.part, '')}{_plain(block.text)}\n"


def html(block: Block) -> str:
    """With a class for each part, for whoever shows it to style."""
    name = block.part.name.lower()
    who = f'<b class="{block.mood}">{escape(block.who)}</b>' if block.who else ""
    asides = "".join(f'<p class="aside">{escape(each)}</p>' for each in block.asides)
    return f'<p class="{name}">{who}{escape(block.text)}</p>{asides}'


def _plain(text: str) -> str:
    """Text that Markdown shows as it is, on one line."""
    text = re.sub(r"[\\`*_\[\]|~#$]", r"\\\g<0>", one_line(text))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text)
