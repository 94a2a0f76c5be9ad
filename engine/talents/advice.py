"""Every pool size side by side, and which of them is best."""

from fractions import Fraction

from msgspec import Struct

from engine.talents.outcomes import WORKING, Verdict
from engine.talents.ruleset import Ruleset
from engine.wording import n_dice, n_successes
from engine.work import Work


class PoolChances(Struct, frozen=True):
    pool: int
    rolls: dict[Verdict, int]
    total: int

    def chance(self, *verdicts: Verdict) -> Fraction:
        return Fraction(sum(self.rolls[verdict] for verdict in verdicts), self.total)

    @property
    def clean(self) -> Fraction:
        return self.chance(Verdict.CLEAN)

    @property
    def works(self) -> Fraction:
        return self.chance(*WORKING)


class Advice(Struct, frozen=True):
    pools: tuple[PoolChances, ...]
    """From one die up to the cap."""
    best: PoolChances | None
    """None when no pool can be clean."""
    why_none: str


def advise(rules: Ruleset, mastery: int, need: int, cap: int) -> Work[Advice]:
    terms = rules.terms(mastery, need)
    pools: list[PoolChances] = []
    best = None
    for pool in range(1, cap + 1):
        odds = yield from rules.count_odds(pool, terms)
        row = PoolChances(pool, odds.by_verdict(), odds.total)
        pools.append(row)
        if row.clean > (best.clean if best else 0):
            best = row
        yield
    if best:
        return Advice(tuple(pools), best, "")
    most = rules.most_successes(cap)
    why = rules.mishap.why_never_clean(terms)
    if most < need:
        why = f"Need {need} is out of reach: the most from {n_dice(cap)} is {n_successes(most)}."
    return Advice(tuple(pools), None, why)
