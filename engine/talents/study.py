"""The figures that designers argue over, for every pool at several Masteries."""

from fractions import Fraction
from operator import add, sub
from typing import NamedTuple

from engine.talents.advice import Advice
from engine.talents.general_counter import GeneralCounter
from engine.talents.point_table import PointTable
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset import Ruleset
from engine.work import Work


class Study(NamedTuple):
    advice: dict[int, Advice]
    means: dict[int, list[Fraction]]
    """By Mastery, the mean successes of each pool from one die up."""

    def least_mastery(self, pool: int, limit: Fraction) -> int | None:
        """The Mastery from which upwards this pool's risk stays within the limit, if any.

        A lower Mastery may be within it too, but only because fizzles take the miscasts' place.
        """
        least = None
        for mastery in sorted(self.advice, reverse=True):
            pools = self.advice[mastery].pools
            if len(pools) < pool or pools[pool - 1].risk > limit:
                break
            least = mastery
        return least

    def largest_pool(self, mastery: int, limit: Fraction) -> int:
        """The pool up to which the risk stays within the limit, or 0 if one die is over it."""
        largest = 0
        for row in self.advice[mastery].pools:
            if row.risk > limit:
                break
            largest = row.pool
        return largest


def study(rules: Ruleset, masteries: range, need: int) -> Work[Study]:
    """Counts the advice and the mean successes of every pool, a ritual's included."""
    advice = yield from rules.advise(masteries, need, PoolLimit(ritual=True))
    if rules.general_key:
        all_terms = [rules.terms(each) for each in masteries]
        counter = GeneralCounter(rules.mishap, all_terms, rules.cap(ritual=True))
        rows = yield from counter.mean_successes()
    else:
        rows = yield from _mean_successes(rules, masteries, need)
    pairs = zip(masteries, rows, strict=True)
    return Study(advice, {mastery: row[: len(advice[mastery].pools)] for mastery, row in pairs})


def _mean_successes(rules: Ruleset, masteries: range, need: int) -> Work[list[list[Fraction]]]:
    cap = rules.cap(ritual=True)
    terms = rules.terms(0, need)
    step = rules.scoring.step
    most = rules.most_successes(cap)
    table = yield from PointTable.count(terms.points(), cap, most * step)

    def summed(successes: range) -> Work[list[int]]:
        """For each pool, its rolls, each counted once for every one of these that it reaches."""
        sums = [0] * (cap + 1)
        for count in range(successes.start, min(successes.stop, most + 1)):
            reaching = map(sub, table.every, table.below(count * step))
            sums = list(map(add, sums, reaching))
            yield
        return sums

    rolled = yield from summed(range(1, most + 1))
    means = []
    for mastery in masteries:
        removed = yield from summed(rules.mishap.unreported(terms._replace(mastery=mastery)))
        reported = map(sub, rolled, removed)
        means.append(list(map(Fraction, reported, table.every))[1:])
        yield
    return means
