"""Whether to release a chant, counted within the time that a screen can wait."""

from fractions import Fraction
from math import isclose
from typing import NamedTuple

from engine.matrix.chants import Chant, look_ahead
from engine.matrix.goals import chances
from engine.work import Work

EFFORT_OF_A_SECOND = 800_000
"""About what a modest laptop counts in that time. Effort is counted, and not timed, so that every
screen gives the same advice."""
_NEARLY_CERTAIN = 1 - Fraction(1, 10**12)


class ChantAdvice(NamedTuple):
    now: Fraction
    later: Fraction
    is_least: bool = False
    """True if it looked fewer rounds ahead than the rules do, so that `later` may be higher."""

    @property
    def chance(self) -> Fraction:
        return max(self.now, self.later)

    @property
    def is_time_to_release(self) -> bool:
        is_no_worse = self.now >= self.later or isclose(self.now, self.later)
        return self.now > 0 and is_no_worse


def advise_on_chant(terms: Chant, most_effort: int = EFFORT_OF_A_SECOND) -> Work[ChantAdvice]:
    """The goal's chance on releasing now, and on going on until the best moment."""
    now = Fraction(0)
    if terms.held:
        found = yield from chances((0,), terms.goal, terms.held, terms.every_six, terms.reach)
        now = found[0]
    if not terms.rounds_ahead:
        return ChantAdvice(now, Fraction(0))
    ahead = yield from look_ahead(terms, terms.rounds_ahead, most_effort)
    # A float cannot tell a certainty from a near one, and "always" must be true.
    later = min(Fraction(ahead.chances.later), _NEARLY_CERTAIN)
    is_cut_short = ahead.rounds < terms.rounds_ahead
    if is_cut_short or isclose(later, 1):
        without_looking = yield from _best_set_length(terms)
        later = max(later, without_looking)
    return ChantAdvice(now, later, is_least=is_cut_short and later < terms.unbroken(1))


def _best_set_length(terms: Chant) -> Work[Fraction]:
    """The best exact chance of a caster who decides beforehand how many rounds to chant."""
    pools = [rounds * terms.per_round for rounds in range(1, terms.rounds_ahead + 1)]
    by_pool = yield from chances(pools, terms.goal, terms.held, terms.every_six, terms.reach)
    return max(terms.unbroken(pool // terms.per_round) * by_pool[pool] for pool in pools)
