"""The ladder regrades a miscast by how far the pool went past Mastery."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.errors import SchemaError, SchemaKey
from engine.talents.outcomes import Counts, Mishap
from engine.wording import n_dice


class Ladder(Struct, frozen=True, forbid_unknown_fields=True):
    """The most dice past Mastery at which a miscast is only a glitch, or only a fizzle."""

    glitch: Annotated[int, Meta(ge=0)]
    fizzle: Annotated[int, Meta(ge=0)]

    def __post_init__(self) -> None:
        if self.glitch > self.fizzle:
            raise SchemaError(
                "{key} must be from 0 to {fizzle_key} ({fizzle}), not {glitch}.",
                key=SchemaKey("ladder.glitch"),
                fizzle_key=SchemaKey("ladder.fizzle"),
                fizzle=self.fizzle,
                glitch=self.glitch,
            )

    def grade(self, extra: int) -> Mishap:
        """What a miscast becomes when the pool is `extra` dice past Mastery."""
        if extra <= self.glitch:
            return Mishap.GLITCH
        return Mishap.FIZZLE if extra <= self.fizzle else Mishap.MISCAST

    def regrade(self, counts: Counts, extra: int) -> Counts:
        grade = self.grade(extra)
        if grade is Mishap.MISCAST:
            return counts
        regraded: Counts = {}
        for (successes, mishap), rolls in counts.items():
            key = (successes, grade if mishap is Mishap.MISCAST else mishap)
            regraded[key] = regraded.get(key, 0) + rolls
        return regraded

    def explain(self, extra: int) -> str:
        reach = f"{n_dice(extra)} past Mastery" if extra > 0 else "a pool within Mastery"
        grade = self.grade(extra)
        if grade is Mishap.MISCAST:
            return f"at {reach} that is a full miscast"
        return f"at {reach} that is a {grade}"

    def describe(self) -> str:
        text = f"A miscast is only a glitch when the pool is at most {self.glitch} above Mastery"
        if self.fizzle > self.glitch:
            text += f", and a fizzle when it is at most {self.fizzle} above"
        return text + "."
