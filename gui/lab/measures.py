"""What the Lab can plot."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from operator import attrgetter, methodcaller
from typing import Literal, NamedTuple

from engine.talents.advice import PoolChances
from engine.talents.outcomes import Verdict
from engine.talents.study import Study


class Measure(NamedTuple):
    name: str
    row: Callable[[Study, int], list[Fraction]]
    """For the heat map: each pool's value at one Mastery."""
    is_chance: bool = True
    finds: Literal["mastery", "pool"] | None = None
    """The least Mastery, or the largest pool, within a limit on risk."""


def _chances(of: Callable[[PoolChances], Fraction], study: Study, mastery: int) -> list[Fraction]:
    return list(map(of, study.advice[mastery].pools))


_RISK = partial(_chances, attrgetter("risk"))

MEASURES = (
    *(Measure(each.label, partial(_chances, methodcaller("chance", each))) for each in Verdict),
    Measure("Works at all", partial(_chances, attrgetter("works"))),
    Measure("Risk", _RISK),
    Measure("Any mishap", partial(_chances, attrgetter("any_mishap"))),
    Measure("Mean successes", lambda study, mastery: study.means[mastery], is_chance=False),
    Measure("Least Mastery for a risk", _RISK, finds="mastery"),
    Measure("Largest pool within a risk", _RISK, finds="pool"),
)
