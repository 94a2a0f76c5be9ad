"""What every kind of log entry has."""

import time
from typing import ClassVar, NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

from engine.campaign.links import Link
from engine.campaign.telling import Telling


class Ref(NamedTuple):
    """Names one entry. An unfinished or practice cast has no id, and two copies of a file that
    were played apart give out the same ids, so the caster and the time must match too."""

    id: int
    caster_id: str
    time: float


class BaseEntry(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """One thing that happened. A subclass says how it reads as a verdict and in the log."""

    is_play: ClassVar[bool] = True
    """False for a kind that is only for the Journal, and never comes to the table."""

    id: int = 0
    """0 until it is logged."""
    time: float = field(default_factory=lambda: time.time())
    round: int = 1
    caster_id: str
    caster: str
    spell: str
    dice: tuple[int, ...] = ()
    typed: bool = False
    secret: bool = False
    told: Telling = Telling()
    corrected: bool = False
    note: str = ""
    cause: Link | None = None
    """The cast that this wound came of, or that this cast is a counter to."""
    counter: Link | None = None
    """The cast that countered this one."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.caster_id, self.time)

    @property
    def link(self) -> Link:
        """What another entry keeps of this one."""
        return Link(
            id=self.id,
            caster=self.caster,
            spell=self.spell,
            has_worked=self.has_worked,
            secret=self.secret,
            told=self.told,
        )

    @property
    def is_practice(self) -> bool:
        return not self.id

    @property
    def sides(self) -> int:
        return 6

    @property
    def title(self) -> str:
        """Who casts what, with nothing of the result."""
        return f"{self.caster} · {self.deed}"

    @property
    def deed(self) -> str:
        """Its spell or, for a counter, what that is against."""
        if self.cause and self.is_play:
            return f"Counter to {self.cause.spell}"
        return self.spell

    @property
    def link_words(self) -> str:
        """A sentence on what it is linked to, if anything."""
        return ""

    @property
    def target(self) -> str:
        """Whom or what it was cast on, if the GM has said."""
        return ""

    @property
    def headline(self) -> str:
        """The result in large type, such as 'Clean · 2 successes'."""
        raise NotImplementedError

    @property
    def why(self) -> str:
        """One sentence that explains the result."""
        raise NotImplementedError

    @property
    def brief(self) -> str:
        """The result in a few words, for a list."""
        return self.headline

    @property
    def outcome(self) -> str:
        """The key that the log's filter sorts it under."""
        return self.kind

    @property
    def mood(self) -> str:
        """The key for the sort of result, which gives it its icon and colour."""
        return self.outcome

    @property
    def has_worked(self) -> bool:
        return False

    @property
    def took_effect(self) -> bool:
        """Whether it is a cast that worked, and was not countered."""
        return self.has_worked and self.counter is None

    @property
    def rules_name(self) -> str:
        return ""

    @property
    def words(self) -> str:
        """The text that a search of the log looks through."""
        return f"{self.caster} {self.spell} {self.headline} {self.why} {self.note}"

    def without_asides(self) -> Self:
        """The entry without the notes and prompts that are for the GM alone."""
        return replace(self, note="")

    def without_links(self) -> Self:
        return replace(self, cause=None, counter=None) if self.cause or self.counter else self

    def with_links_as_told(self) -> Self:
        """The entry with only the links that players may know of, under the names they know."""
        if not (self.cause or self.counter):
            return self
        cause = self.cause.as_told() if self.cause else None
        counter = self.counter.as_told() if self.counter else None
        return replace(self, cause=cause, counter=counter)

    def as_of(self, end: int) -> Self:
        """The entry while those from the id `end` are in the air. One of them may counter it."""
        return replace(self, counter=None) if self.counter and self.counter.id >= end else self

    def every_die(self) -> list[tuple[int, bool]]:
        """Each face that was rolled for it, and whether it was typed."""
        return [(face, self.typed) for face in self.dice]
