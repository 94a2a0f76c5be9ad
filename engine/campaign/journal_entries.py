"""Entries that are no roll: the GM's notes, what befalls a caster, and what players are told."""

from typing import ClassVar

from engine.campaign.base_entry import BaseEntry


class Note(BaseEntry, frozen=True, kw_only=True, tag="note"):
    """A note, which has no caster. What is for the GM alone is in `note`."""

    is_play: ClassVar[bool] = False
    text: str = ""
    """What is for the players."""

    @property
    def title(self) -> str:
        return self.headline

    @property
    def headline(self) -> str:
        return "Note for the players" if self.text else "Note"

    @property
    def why(self) -> str:
        return self.text or self.note


class FightEnd(BaseEntry, frozen=True, kw_only=True, tag="fight"):
    """How a fight ended. It has no caster."""

    is_play: ClassVar[bool] = False
    text: str = ""
    """What happened, in the GM's words. It is for the players."""
    are_foes_down: bool = False
    is_party_down: bool = False

    @property
    def title(self) -> str:
        return self.headline

    @property
    def headline(self) -> str:
        return "The fight ended"

    @property
    def why(self) -> str:
        how = {
            (False, False): "The fight ended in round {round}.",
            (True, False): "The fight ended in round {round}, with every foe down.",
            (False, True): "The fight ended in round {round}, with the whole party down.",
            (True, True): "The fight ended in round {round}, with nobody left standing.",
        }[self.are_foes_down, self.is_party_down]
        return f"{how.format(round=self.round)} {self.text}".rstrip()


class Milestone(BaseEntry, frozen=True, kw_only=True, tag="milestone"):
    """An advancement or a condition. Its `spell` is the rank's name, or the condition's."""

    is_play: ClassVar[bool] = False
    ranks: tuple[int, int] | None = None
    """Before and after, for an advancement."""
    terms: str = ""
    is_over: bool = False
    condition_id: str = ""
    helper: str = ""
    """Who gave the help, if the condition is that."""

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
    of_links: str = ""
    of_target: str = ""
    worked: bool = False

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
        return self.of_links

    @property
    def link_words(self) -> str:
        return self.of_links

    @property
    def target(self) -> str:
        return self.of_target

    @property
    def has_worked(self) -> bool:
        return self.worked

    @property
    def outcome(self) -> str:
        return self.of_outcome

    @property
    def mood(self) -> str:
        return self.of_mood
