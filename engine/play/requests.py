"""A cast that a player has sent: a request while it waits for the GM, and then a receipt."""

import time
from enum import StrEnum

from msgspec import Struct

from engine.campaign.caster import System, new_id
from engine.campaign.casts.terms import CastTerms, Term
from engine.play.choices import Choices
from engine.play.plan import Plan, Step


class Ending(StrEnum):
    """How a request stopped waiting. It has exactly one."""

    TAKEN = "taken"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    OVERTAKEN = "overtaken"
    """The GM played a step for that caster at the laptop."""
    LOST = "lost"
    """To a restart, or to a change after which it would have been another cast."""
    TOO_LATE = "too late"
    """It was a counter, to a cast that can no longer be countered."""


class Receipt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What became of a caster's latest request. It is saved, so a restart loses no answer."""

    request_id: str
    caster_id: str
    cast_uid: str
    spell: str
    ending: Ending
    time: float
    """When it was sent."""
    after_id: int
    """The last entry in the log when it was sent. None up to that one can be its answer."""
    changes: tuple[Term, ...] = ()
    """The terms that it was taken under, where they differ from those that its player saw."""
    is_undone: bool = False
    is_read: bool = False


class Request(Struct, frozen=True, kw_only=True):
    """One step of a cast that waits for the GM. A chant is sent once in each round."""

    id: str
    cast_uid: str
    """Its own id, if it begins the cast."""
    caster_id: str
    choices: Choices
    terms: CastTerms
    """As its player saw them. In the GM's view, they are as the GM would take it."""
    dice: tuple[int, ...]
    """The player's own. With none, the dice are thrown."""
    step: Step
    system: System
    after_id: int
    time: float

    @classmethod
    def of(cls, plan: Plan, dice: tuple[int, ...], after_id: int) -> "Request":
        request_id = new_id()
        return cls(
            id=request_id,
            cast_uid=plan.open_cast.uid if plan.open_cast else request_id,
            caster_id=plan.caster.id,
            choices=plan.choices,
            terms=plan.terms,
            dice=dice,
            step=plan.step,
            system=plan.caster.system,
            after_id=after_id,
            time=time.time(),
        )

    @property
    def is_follow_up(self) -> bool:
        """Whether it is a further roll of a cast that the GM has already taken."""
        return self.step.is_follow_up

    @property
    def throws_pool(self) -> bool:
        """Whether Bonecast is to throw dice into its pool."""
        return not (self.dice or self.is_follow_up or self.step is Step.DECLARE)

    def fits(self, plan: Plan) -> bool:
        """Whether it is still the same step of the same cast, after an undo or an edit."""
        cast_uid = plan.open_cast.uid if plan.open_cast else self.id
        return (
            plan.caster.is_partys
            and cast_uid == self.cast_uid
            and plan.step is self.step
            and plan.caster.system == self.system
            and plan.spell_name == self.terms.spell
        )

    def ended(self, ending: Ending, changes: tuple[Term, ...] = ()) -> Receipt:
        """The receipt that says how it stopped waiting."""
        return Receipt(
            request_id=self.id,
            caster_id=self.caster_id,
            cast_uid=self.cast_uid,
            spell=self.terms.spell,
            ending=ending,
            time=self.time,
            after_id=self.after_id,
            changes=changes,
        )
