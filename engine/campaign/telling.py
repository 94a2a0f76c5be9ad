"""What players are told of a record that is not secret. It is written down with the record.

So renaming a caster, moving them to another side or deleting them changes no past telling.
"""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.campaign.caster import Caster


class Detail(StrEnum):
    ALL = "all"
    """All but the GM's notes. It is for the party."""
    OUTLINE = "outline"
    """Names, dice and verdicts: no hit points, ranks, Mastery or odds."""
    NO_SPELL = "no spell"
    """An outline without the spell's name, for one that has not been cast."""


class Telling(Struct, frozen=True):
    """The name and the amount of detail that players get of one record."""

    name: str = ""
    """The caster's, as players know it. It is empty for a secret caster."""
    detail: Detail = Detail.OUTLINE

    @classmethod
    def of(cls, caster: Caster) -> Self:
        """What players are told of something that this caster does now."""
        name = "" if caster.secret else caster.told_name
        return cls(name, Detail.ALL if caster.is_partys else Detail.OUTLINE)

    @property
    def shown_name(self) -> str:
        return self.name or "Someone"

    @property
    def is_whole(self) -> bool:
        return self.detail is Detail.ALL

    def in_outline(self) -> Self:
        return replace(self, detail=Detail.OUTLINE)

    def without_spell(self) -> Self:
        return replace(self, detail=Detail.NO_SPELL)

    def on_revealing(self, caster: Caster | None) -> "Telling":
        """The telling under the name that players know today, in no more detail than it had."""
        if caster is None:
            return self
        today = Telling.of(caster)
        return today if self.is_whole else replace(today, detail=self.detail)


FOR_EVERYONE = Telling(detail=Detail.ALL)
"""For an entry that is the players', and has no caster."""
