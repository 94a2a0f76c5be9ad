"""What every kind of cast has. One is open while it is owed dice or a choice, and is then done."""

from enum import Enum, auto
from typing import Self

from msgspec import field
from msgspec.structs import replace

from engine.campaign.base_entry import BaseEntry
from engine.campaign.caster import Caster, new_id
from engine.campaign.casts.terms import CastTerms
from engine.campaign.details import Details
from engine.campaign.telling import Telling
from engine.wording import n_dice


class Owed(Enum):
    """What an open cast waits for."""

    DICE = auto()
    DECLARED_ROLL = auto()
    CHANT = auto()
    """More dice, or its release."""
    HEIGHT = auto()
    REACTION = auto()


class BaseCast(BaseEntry, frozen=True, kw_only=True):
    """A cast of any system. It is in play while it is open, and then moves to the log."""

    uid: str = field(default_factory=new_id)
    """Its id from the moment that it is sent or begun. `id` is only its place in the log."""
    pool: int = 0
    """The dice that its pool has, or is to have. Other dice, such as a reaction's, don't count."""
    practice: bool = False
    is_due: bool = False
    beat: int = 0
    """When it last moved or came due."""
    details: Details = Details()

    @property
    def terms(self) -> CastTerms:
        raise NotImplementedError

    @property
    def owed(self) -> Owed | None:
        """What it waits for, or None once it is done or interrupted."""
        raise NotImplementedError

    @property
    def is_let_loose(self) -> bool:
        """Whether its spell has taken shape, so that onlookers can tell what it is."""
        raise NotImplementedError

    def check_dice(self, dice: tuple[int, ...]) -> None:
        """Refuse dice that cannot be the next ones of this cast."""
        raise NotImplementedError

    def with_dice(self, dice: tuple[int, ...], typed: bool) -> Self:
        raise NotImplementedError

    def interrupted(self) -> Self:
        raise NotImplementedError

    @property
    def is_timed(self) -> bool:
        """Whether it waits for a round to pass."""
        return self.owed in (Owed.DECLARED_ROLL, Owed.CHANT)

    @property
    def is_open(self) -> bool:
        return self.owed is not None

    @property
    def dice_owed(self) -> int:
        """The dice that must be rolled next, with no choice to be made first."""
        return 0

    @property
    def dice_spent(self) -> int:
        """How many it took from its caster's reserve."""
        return 0

    @property
    def is_practice(self) -> bool:
        return self.practice

    @property
    def key(self) -> str:
        """Its key among the things in play. A caster works one spell at a time."""
        return self.caster_id

    @property
    def label(self) -> str:
        return self.details.name or self.spell

    @property
    def status(self) -> str:
        """How it stands while it is in play, in a word or two."""
        if self.dice_owed:
            return f"{self.dice_owed} more"
        return n_dice(len(self.dice)) if self.dice else "declared"

    @property
    def link_words(self) -> str:
        if self.counter:
            return f"{self.counter.caster} countered it."
        if self.cause is None:
            return ""
        if not self.cause.has_worked:
            return f"{self.cause.words} had failed anyway."
        return f"{self.cause.words} is {'countered' if self.has_worked else 'not countered'}."

    @property
    def target(self) -> str:
        return self.details.target

    @property
    def counter_need(self) -> int:
        """The need that a counter to it starts at. It must have worked."""
        raise NotImplementedError

    def _as_countered(self, result: str) -> str:
        return f"Countered · {result}" if self.counter else result

    def without_asides(self) -> Self:
        return replace(super().without_asides(), details=replace(self.details, note=""))

    def _why_lost(self) -> str:
        if self.dice:
            return f"The pool of {n_dice(len(self.dice))} is lost."
        return "The spell is lost before its roll."


def first_telling(caster: Caster) -> Telling:
    """The telling for a new cast. What a foe is about to cast is for the GM to tell."""
    told = Telling.of(caster)
    return told if told.is_whole else told.without_spell()
