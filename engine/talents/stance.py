"""What a caster wants of a pool."""

from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from engine.errors import checked_chance, one_of
from engine.talents.outcomes import Prefer
from engine.wording import percent

USUAL_RISK_LIMIT = 10


class Aim(StrEnum):
    CLEAN = "clean"
    WORKS = "works"

    @property
    def chance(self) -> str:
        return "clean chance" if self is Aim.CLEAN else "chance to work"

    @property
    def never(self) -> str:
        return "never clean" if self is Aim.CLEAN else "never works"


class Priorities(NamedTuple):
    aim: Aim = Aim.CLEAN
    max_risk: Fraction | None = None
    prefer: Prefer = Prefer.MISCAST

    @classmethod
    def checked(cls, aim: str, max_risk: Any, prefer: str) -> "Priorities":
        """The priorities that a script's arguments name. Any that is not legal is refused."""
        limit = None if max_risk is None else checked_chance("`max_risk`", max_risk)
        return cls(one_of("`aim`", aim, Aim), limit, one_of("`prefer`", prefer, Prefer))

    def describe(self) -> str:
        text = f"The best pool has the highest {self.aim.chance}"
        if self.max_risk is not None:
            text += f" at a risk of {percent(self.max_risk)} or less"
        if self.prefer is Prefer.FIZZLE:
            text += ", and casts take a fizzle rather than a miscast"
        return f"{text}."


class Stance(StrEnum):
    CAREFUL = "careful"
    STEADY = "steady"
    DESPERATE = "desperate"

    def priorities(self, risk_limit: int = USUAL_RISK_LIMIT) -> Priorities:
        """What this stance wants of a pool. `risk_limit` is in percent, and binds only Careful."""
        if self is Stance.CAREFUL:
            return Priorities(Aim.WORKS, Fraction(risk_limit, 100), Prefer.FIZZLE)
        return Priorities(Aim.WORKS if self is Stance.DESPERATE else Aim.CLEAN)


STEADY = Stance.STEADY.priorities()
