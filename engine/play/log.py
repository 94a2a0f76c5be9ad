"""The log, as one viewer may read it."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.campaign.campaign import Campaign
from engine.campaign.casts.talents import TalentCast
from engine.campaign.chapters import PAST_THE_END, Chapter, Chapters, Evening, FightSpan
from engine.campaign.entries import Entry
from engine.campaign.store import EVERYTHING, LogFilter
from engine.play import public
from engine.play.viewers import Viewer
from engine.talents.spells import Identity, Spell
from engine.wording import folded


class Log(NamedTuple):
    """The entries that a viewer may read. It is too long to copy, so it is read in pages."""

    campaign: Campaign
    viewer: Viewer
    end: int
    """Entries from this id on are still in the air."""

    @property
    def chapters(self) -> Chapters:
        return self.campaign.chapters

    def evenings(self) -> list[Evening]:
        """The evenings that have an entry for this viewer, oldest first."""
        return [each for each in self.chapters.evenings if self._has_entries(each)]

    def fights(self) -> list[FightSpan]:
        return [each for each in self.chapters.fights if self._has_entries(each)]

    def newest(
        self, limit: int, wanted: LogFilter = EVERYTHING, before: int = PAST_THE_END
    ) -> list[Entry]:
        """Up to `limit` matching entries with an id below `before`, newest first."""
        entries = self.campaign.store.entries(limit, self._narrowed(wanted), min(before, self.end))
        return list(filter(None, map(self._as_seen, entries)))

    def oldest_first(self, wanted: LogFilter = EVERYTHING) -> Iterator[Entry]:
        entries = self.campaign.store.oldest_first(self._narrowed(wanted), self.end)
        return filter(None, map(self._as_seen, entries))

    def improvised(self, caster_id: str) -> list[Spell]:
        """The spells that a caster has made up, each once, as it was last cast."""
        casts = self.campaign.store.improvised(caster_id, not self.viewer.sees_secrets, self.end)
        return self._spells_of(casts)

    def rulings(self) -> list[Spell]:
        """The spells that anyone has made up lately, each in the cell that it was last cast in."""
        casts = self.campaign.store.improvised_by_anyone(not self.viewer.sees_secrets, self.end)
        latest = {folded(each.name): each for each in reversed(self._spells_of(casts))}
        return list(latest.values())

    def _spells_of(self, casts: list[Entry]) -> list[Spell]:
        """`casts` has the newest first."""
        spells: dict[Identity, Spell] = {}
        for cast in reversed(casts):
            # Players were not told the cell or the need of a cast made on the GM's side.
            if isinstance(cast, TalentCast) and (self.viewer.is_gm or cast.told.is_whole):
                spells.pop(cast.as_spell.identity, None)
                spells[cast.as_spell.identity] = cast.as_spell
        return list(reversed(spells.values()))

    def _has_entries(self, chapter: Chapter) -> bool:
        wanted = self._narrowed(LogFilter(ids=self.chapters.ids_of(chapter)))
        return self.campaign.store.count(wanted, limit=1) > 0

    def _narrowed(self, wanted: LogFilter) -> LogFilter:
        return wanted._replace(public_only=not self.viewer.sees_secrets)

    def _as_seen(self, entry: Entry) -> Entry | None:
        entry = entry.as_of(self.end)
        if self.viewer.sees_secrets:
            return entry
        return public.under_told_name(entry) if self.viewer.is_gm else public.entry(entry)
