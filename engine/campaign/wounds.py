"""The log entry for a change of hit points."""

from typing import ClassVar, Self

from msgspec.structs import replace

from engine.campaign.base_entry import BaseEntry
from engine.campaign.hit_points import HitPoints
from engine.wording import signed


class WoundEntry(BaseEntry, frozen=True, kw_only=True, tag="wound"):
    """A wound, a cure, or hit points that were set. Its `caster` is whoever they belong to."""

    is_play: ClassVar[bool] = False
    change: int = 0
    """The amount of a cure or, below 0, of a wound. It is 0 if they were set."""
    after: HitPoints | None = None
    """None in what players are told of a foe."""
    has_fallen: bool = False
    has_risen: bool = False

    @property
    def headline(self) -> str:
        if self.has_fallen:
            return "Down"
        if self.has_risen:
            return "Up again"
        if self.change:
            return "Healed" if self.change > 0 else "Wounded"
        return "Hit points set"

    @property
    def brief(self) -> str:
        if self.after is None:
            return self.headline
        left = "down" if self.after.is_down else self.after.words
        return f"{signed(self.change)}, {left}" if self.change else left

    @property
    def why(self) -> str:
        sentences = []
        if self.after and self.change:
            sentences.append(f"{signed(self.change)} leaves {self.after.words}.")
        elif self.after:
            sentences.append(f"Now {self.after.words}.")
        if self.cause:
            sentences.append(f"{self.cause.words} did it.")
        return " ".join(sentences)

    @property
    def mood(self) -> str:
        if self.has_fallen:
            return "fallen"
        return "wound" if self.change < 0 else "cure"

    def in_outline(self) -> Self | None:
        """What players are told of a foe's: who fell or rose, and whom a cast struck. No number."""
        if not (self.has_fallen or self.has_risen or self.cause):
            return None
        return replace(self, after=None, change=min(max(self.change, -1), 1))
