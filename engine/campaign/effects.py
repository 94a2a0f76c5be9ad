"""Spells that last, and the log entries for their checks and ends."""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.campaign.base_entry import BaseEntry
from engine.campaign.casts.matrix import MatrixCast, Stage
from engine.campaign.details import Details
from engine.campaign.telling import Telling
from engine.matrix.factors import Amount, Potency, chance_to_last, expected_checks
from engine.matrix.reading import SIDES
from engine.wording import counted, percent


class Effect(Struct, frozen=True, kw_only=True, tag="effect", tag_field="kind", cache_hash=True):
    """A spell that lasts. It is in play until a check, its rounds or the GM end it."""

    key: str
    time: float
    """When its spell was cast."""
    cast_id: int = 0
    """Its cast in the log. 0 if that was deleted under format 2."""
    factor: int | None = None
    """Which of a Matrix spell's factors it comes from."""
    caster_id: str
    caster: str
    spell: str
    detail: str = ""
    potency: int = 0
    """0 for a pinned cast, which makes no checks."""
    rounds_left: int = 0
    """0 for no limit."""
    checks_due: int = 0
    checks_waived: int = 0
    secret: bool = False
    is_kept_secret: bool = False
    """It stays secret when its cast is revealed."""
    told: Telling = Telling()
    attitude: str = ""
    beat: int = 0
    """When it began, or last came due."""
    details: Details = Details()
    is_countered: bool = False
    """If so it is out of play, and is kept only in case the counter is deleted or corrected."""

    @property
    def label(self) -> str:
        """The name that the GM gave it, or else its spell's."""
        return self.details.name or self.spell

    @property
    def status(self) -> str:
        """How it stands, in a word or two."""
        if self.rounds_left:
            return counted(self.rounds_left, "round")
        if self.checks_waived:
            return f"safe for {self.checks_waived}"
        return f"Potency {self.potency}" if self.is_checked else "lasting"

    @property
    def is_checked(self) -> bool:
        """Whether it makes Potency checks. One with a Potency above a d6 never does."""
        return 0 < self.potency <= SIDES

    @property
    def is_timed(self) -> bool:
        """Whether the passing of a round can end it."""
        return self.rounds_left > 0 or self.is_checked

    @property
    def is_due(self) -> bool:
        return self.checks_due > 0

    def with_secret_switch(self, is_on: bool) -> Self:
        """The effect with its own Secret switch set. Revealing its cast does not turn it off."""
        return replace(self, secret=is_on, is_kept_secret=is_on)

    @property
    def life(self) -> list[str]:
        """How long it may last, in a line or two."""
        if self.is_checked and self.checks_waived:
            return [
                f"Potency {self.potency} · extended past {counted(self.checks_waived, 'check')}"
            ]
        if self.is_checked:
            lasts = percent(chance_to_last(self.potency))
            checks = expected_checks(self.potency)
            life = f"{float(checks):g} {'check' if checks == 1 else 'checks'} on average"
            return [f"Potency {self.potency} · {lasts} to last a check", life]
        if self.rounds_left:
            return [f"{counted(self.rounds_left, 'round')} left"]
        return [f"Potency {self.potency} · until dismissed" if self.potency else "Until dismissed"]


def amounts_of(cast: MatrixCast) -> str:
    """What a Matrix cast's amounts came to, such as '6 Hit Dice'."""
    return ", ".join(
        factor.meaning(x, cast.rules.level)
        for factor, x in cast.results
        if isinstance(factor, Amount)
    )


def effects_of(cast: MatrixCast) -> list[Effect]:
    """An effect for each Potency factor of a finished Matrix cast."""
    if cast.stage is not Stage.DONE:
        return []
    return [
        Effect(
            key=f"{cast.id}-{at}",
            time=cast.time,
            cast_id=cast.id,
            factor=at,
            caster_id=cast.caster_id,
            caster=cast.caster,
            spell=cast.spell,
            detail=amounts_of(cast),
            potency=x,
            secret=cast.secret,
            told=cast.told,
            attitude=cast.attitude,
            beat=cast.beat,
            details=cast.details,
        )
        for at, (factor, x) in enumerate(cast.results)
        if isinstance(factor, Potency)
    ]


class Fate(StrEnum):
    LASTS = "lasts"
    ENDS = "ends"
    DISMISSED = "dismissed"
    EXPIRED = "expired"


class EffectEvent(BaseEntry, frozen=True, kw_only=True, tag="event"):
    """The entry for a Potency check, or for the end of an effect or a condition."""

    fate: Fate
    cast_id: int = 0
    """The cast whose effect this befell. 0 in entries of format 2."""
    potency: int = 0
    is_dispel: bool = False
    is_kept_secret: bool = False
    """Whether its effect was. If so, it stays secret when the cast is revealed."""
    condition_id: str = ""
    """For the end of a condition, which is no effect."""

    @classmethod
    def of(
        cls, effect: Effect, fate: Fate, dice: tuple[int, ...] = (), typed: bool = False
    ) -> "EffectEvent":
        return cls(
            caster_id=effect.caster_id,
            caster=effect.caster,
            spell=effect.label,
            secret=effect.secret,
            is_kept_secret=effect.is_kept_secret,
            told=effect.told,
            cast_id=effect.cast_id,
            potency=effect.potency,
            fate=fate,
            dice=dice,
            typed=typed,
        )

    @classmethod
    def check(cls, effect: Effect, face: int, typed: bool) -> "EffectEvent":
        return cls.of(effect, Fate.ENDS if face >= effect.potency else Fate.LASTS, (face,), typed)

    @property
    def title(self) -> str:
        check = "dispel" if self.is_dispel else "Potency check"
        return f"{super().title} · {check}" if self.dice else super().title

    @property
    def mood(self) -> str:
        return "lasts" if self.fate is Fate.LASTS else "ends"

    @property
    def headline(self) -> str:
        return f"The spell {self.fate}" if self.dice else self.fate.capitalize()

    @property
    def why(self) -> str:
        if not self.dice:
            return "Its time ran out." if self.fate is Fate.EXPIRED else "The GM ended it."
        verb = "reaches" if self.fate is Fate.ENDS else "is under"
        return f"The {self.dice[0]} {verb} Potency {self.potency}."
