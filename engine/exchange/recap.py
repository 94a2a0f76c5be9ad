"""A recap of some evenings: the GM's is a record, and the players' a story."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.campaign.casts.talents import TalentCast
from engine.campaign.chapters import Evening, FightSpan
from engine.campaign.entries import Entry
from engine.campaign.journal_entries import FightEnd, Note
from engine.campaign.store import EVERYTHING, LogFilter
from engine.exchange.logs import csv_rows, faces
from engine.exchange.recap_blocks import Block, BlockKind
from engine.exchange.story import told, with_names_isolated
from engine.play.log import Log
from engine.present.summary import summarise
from engine.wording import isolated
from engine.work import Progress, Work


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
        for (fight, number), run in groupby(entries, key=self._moment_of):
            if fight != last_fight:
                headings = [Block(BlockKind.FIGHT, isolated(fight.name) if fight else "Afterward")]
            else:
                headings = []
            if fight:
                headings.append(Block(BlockKind.ROUND, f"Round {number}"))
            for block in map(_recorded, run) if self.log.viewer.is_gm else told(run):
                if block.part is not BlockKind.PAUSE:
                    yield from (*heading, *headings)
                    heading = []
                    headings = []
                    last_fight = fight
                yield block

    def _moment_of(self, entry: Entry) -> tuple[FightSpan | None, int]:
        """Its fight, and its round in that."""
        fight = self.log.chapters.fight_of(entry.id)
        return fight, entry.round if fight else 0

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
    if isinstance(entry, Note | FightEnd):
        parts = dict.fromkeys(filter(None, (entry.why, entry.note)))
        return Block(BlockKind.NOTE, " · ".join(parts))
    on = f" on {isolated(entry.target)}" if entry.target else ""
    text = f", {isolated(entry.deed.rstrip('.'))}{on}: {entry.headline}"
    if entry.dice:
        text += f" ({faces(entry)})"
    if entry.corrected:
        text += " (corrected)"
    if entry.secret:
        text += " (secret)"
    entry = with_names_isolated(entry)
    facts = (entry.link_words, entry.consequence) if isinstance(entry, TalentCast) else (entry.why,)
    asides = tuple(filter(None, (*facts, entry.note)))
    return Block(BlockKind.DEED, text, entry.caster, asides, entry.mood)
