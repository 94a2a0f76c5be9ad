"""The figures that designers argue over, for every pool at several Masteries."""

from fractions import Fraction
from itertools import takewhile
from operator import add, sub
from typing import NamedTuple

from engine.talents.advice import Advice
from engine.talents.point_table import PointTable
from engine.talents.ruleset import Ruleset
from engine.work import Work


class Study(NamedTuple):
    advice: dict[int, Advice]
    means: dict[int, list[Fraction]]
    """By Mastery, the mean successes of each pool from one die up."""

    def least_mastery(self, pool: int, limit: Fraction) -> int | None:
        """From which up the risk stays within the limit. Fizzles can hide it lower down."""
        falling = sorted(self.advice, reverse=True)
        safe = takewhile(
            lambda mastery: self.advice[mastery].pools[pool - 1].risk <= limit, falling
        )
        return min(safe, default=None)

    def largest_pool(self, mastery: int, limit: Fraction) -> int:
        """Up to which the risk stays within the limit."""
        return len(list(takewhile(lambda row: row.risk <= limit, self.advice[mastery].pools)))


def study(rules: Ruleset, masteries: range, need: int) -> Work[Study]:
    cap = rules.cap(ritual=True)
    terms = rules.terms(0, need)
    step = rules.scoring.step
    most = rules.most_successes(cap)
    table = yield from PointTable.count(terms.points(), cap, most * step)

    def summed(successes: range) -> Work[list[int]]:
        """A roll counts once for each of these numbers of successes that it reaches."""
        sums = [0] * (cap + 1)
        for count in successes[: max(most + 1 - successes.start, 0)]:
            sums = list(map(add, sums, map(sub, table.every, table.below(count * step))))
            yield
        return sums

    rolled = yield from summed(range(1, most + 1))
    means = {}
    for mastery in masteries:
        removed = yield from summed(rules.mishap.unreported(terms._replace(mastery=mastery)))
        means[mastery] = list(map(Fraction, map(sub, rolled, removed), table.every))[1:]
        yield
    return Study((yield from rules.advise(masteries, need, cap)), means)
