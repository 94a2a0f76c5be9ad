"""What the Lab can plot."""

from collections.abc import Callable
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from engine.talents.advice import PoolChances
from engine.talents.outcomes import Verdict
from engine.talents.study import Study


class Sought(Enum):
    """What a measure looks for within a limit on risk."""

    LEAST_MASTERY = auto()
    LARGEST_POOL = auto()


class Measure(NamedTuple):
    name: str
    row: Callable[[Study, int], list[Fraction]]
    """For the heat map: each pool's value at one Mastery."""
    is_chance: bool = True
    finds: Sought | None = None
    is_spread: bool = False
    """Whether histograms of one pool take the place of the curves."""


def _means(study: Study, mastery: int) -> list[Fraction]:
    return study.means[mastery]


def _chance(
    name: str, chance_of: Callable[[PoolChances], Fraction], finds: Sought | None = None
) -> Measure:
    def row(study: Study, mastery: int) -> list[Fraction]:
        return [chance_of(pool) for pool in study.advice[mastery].pools]

    return Measure(name, row, finds=finds)


def _verdict(verdict: Verdict) -> Measure:
    return _chance(verdict.label, lambda pool: pool.chance(verdict))


MEASURES = (
    *map(_verdict, Verdict),
    _chance("Works at all", lambda pool: pool.works),
    _chance("Risk", lambda pool: pool.risk),
    _chance("Any mishap", lambda pool: pool.any_mishap),
    Measure("Mean successes", _means, is_chance=False),
    Measure("Spread of successes", _means, is_chance=False, is_spread=True),
    _chance("Least Mastery for a risk", lambda pool: pool.risk, Sought.LEAST_MASTERY),
    _chance("Largest pool within a risk", lambda pool: pool.risk, Sought.LARGEST_POOL),
)
