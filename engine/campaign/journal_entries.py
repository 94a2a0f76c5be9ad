"""Entries that are no roll: the GM's notes, what befalls a caster, and what players are told."""

from typing import ClassVar

from engine.campaign.base_entry import BaseEntry


class Note(BaseEntry, frozen=True, kw_only=True, tag="note"):
    """A note of the GM's. Its text is in `note`, and it has no caster."""

    is_play: ClassVar[bool] = False

    @property
    def title(self) -> str:
        return "Note"

    @property
    def headline(self) -> str:
        return "Note"

    @property
    def why(self) -> str:
        return self.note


class Milestone(BaseEntry, frozen=True, kw_only=True, tag="milestone"):
    """An advancement or a condition. Its `spell` is the rank's name, or the condition's."""

    is_play: ClassVar[bool] = False
    ranks: tuple[int, int] | None = None
    """Before and after, for an advancement."""
    terms: str = ""
    is_over: bool = False
    condition_id: str = ""

    @property
    def headline(self) -> str:
        if self.ranks:
            return f"Rank {self.ranks[0]} to {self.ranks[1]}"
        return "Condition removed" if self.is_over else "Condition"

    @property
    def why(self) -> str:
        return self.terms

    @property
    def mood(self) -> str:
        return "advancement" if self.ranks else "condition"


class Outline(BaseEntry, frozen=True, kw_only=True, tag="outline"):
    """All that players get of an entry that is told only in outline. It is never stored."""

    of_kind: str
    die: int
    result: str
    of_outcome: str
    of_mood: str
    consequence: str = ""

    @property
    def kind(self) -> str:
        return self.of_kind

    @property
    def sides(self) -> int:
        return self.die

    @property
    def headline(self) -> str:
        return self.result

    @property
    def why(self) -> str:
        return ""

    @property
    def outcome(self) -> str:
        return self.of_outcome

    @property
    def mood(self) -> str:
        return self.of_mood
