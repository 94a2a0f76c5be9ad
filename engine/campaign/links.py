"""A link from one entry to a cast: from a wound to its cause, or between a cast and its counter."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.campaign.telling import Telling


class Link(Struct, frozen=True, kw_only=True):
    """What an entry knows of the cast that it is linked to. It is rewritten when that cast is."""

    id: int
    caster: str
    spell: str
    has_worked: bool
    secret: bool
    """Whether that cast is. If so, the link is too."""
    told: Telling

    @property
    def words(self) -> str:
        return f"{self.caster}'s {self.spell}"

    def as_told(self) -> Self | None:
        """The link under the name that players were given, or None if it is secret."""
        return None if self.secret else replace(self, caster=self.told.shown_name)
