"""Evenings and fights. Each is a run of log ids, and so no entry itself."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

QUIET_SECONDS = 6 * 3600
PAST_THE_END = 2**63 - 1


class Evening(Struct, frozen=True, tag="evening", tag_field="kind"):
    """A run of entries, from its first until the next evening begins."""

    first_id: int
    time: float
    name: str = ""

    @property
    def key(self) -> str:
        return f"evening {self.first_id}"

    @property
    def day(self) -> str:
        start = datetime.fromtimestamp(self.time)
        return f"{start:%A} {start.day} {start:%B %Y}"

    @property
    def hour(self) -> str:
        return f"{datetime.fromtimestamp(self.time):%H:%M}"

    @property
    def title(self) -> str:
        return f"{self.name} · {self.day}" if self.name else self.day


class FightSpan(Struct, frozen=True, tag="fight", tag_field="kind"):
    """The run of entries that a fight took up."""

    first_id: int
    name: str
    end: int = PAST_THE_END

    @property
    def key(self) -> str:
        return f"fight {self.first_id}"


Chapter = Evening | FightSpan


class Chapters:
    """A campaign's evenings and fights, each oldest first."""

    def __init__(self, chapters: Iterable[Chapter]) -> None:
        in_order = sorted(chapters, key=lambda each: each.first_id)
        self.evenings = [each for each in in_order if isinstance(each, Evening)]
        self.fights = [each for each in in_order if isinstance(each, FightSpan)]

    def evening_of(self, entry_id: int) -> Evening | None:
        at = bisect_right(self.evenings, entry_id, key=lambda each: each.first_id)
        return self.evenings[at - 1] if at else None

    def fight_of(self, entry_id: int) -> FightSpan | None:
        at = bisect_right(self.fights, entry_id, key=lambda each: each.first_id)
        return self.fights[at - 1] if at and entry_id < self.fights[at - 1].end else None

    def ids_of(self, chapter: Chapter) -> range:
        if isinstance(chapter, FightSpan):
            return range(chapter.first_id, chapter.end)
        at = bisect_right(self.evenings, chapter.first_id, key=lambda each: each.first_id)
        end = self.evenings[at].first_id if at < len(self.evenings) else PAST_THE_END
        return range(chapter.first_id, end)
