"""Every pool size side by side, and which of them is best."""

from collections.abc import Sequence
from fractions import Fraction
from operator import add, sub

from msgspec import Struct

from engine.talents.ladder import Ladder
from engine.talents.mishaps.base import Sweep
from engine.talents.outcomes import Mishap, Verdict
from engine.talents.stance import Aim, Priorities


class PoolChances(Struct, frozen=True, gc=False):
    """How many of a pool's `total` rolls give each verdict."""

    pool: int
    total: int
    cleans: int
    glitches: int
    miscasts: int
    backfires: int
    weaks: int
    hidden_glitches: int
    """Of the weak rolls: their verdict does not show their mishap."""

    @property
    def rolls(self) -> dict[Verdict, int]:
        others = (self.cleans, self.glitches, self.miscasts, self.backfires, self.weaks)
        return dict(zip(Verdict, (*others, self.total - sum(others)), strict=True))

    @property
    def shares(self) -> tuple[tuple[Verdict, float], ...]:
        """For drawing."""
        return tuple((each, rolls / self.total) for each, rolls in self.rolls.items() if rolls)

    def chance(self, *verdicts: Verdict) -> Fraction:
        return Fraction(sum(map(self.rolls.__getitem__, verdicts)), self.total)

    @property
    def clean(self) -> Fraction:
        return Fraction(self.cleans, self.total)

    @property
    def works(self) -> Fraction:
        return Fraction(self.cleans + self.glitches + self.miscasts, self.total)

    @property
    def risk(self) -> Fraction:
        return Fraction(self.miscasts + self.backfires, self.total)

    @property
    def any_mishap(self) -> Fraction:
        return 1 - Fraction(self.cleans + self.weaks - self.hidden_glitches, self.total)

    def of(self, aim: Aim) -> Fraction:
        return self.clean if aim is Aim.CLEAN else self.works

    def over_tries(self, tries: int) -> tuple[Fraction, Fraction]:
        """The chances that it works, and of a consequence, for one who stops once it works."""
        uneventful = self.chance(Verdict.WEAK, Verdict.FIZZLE)
        return 1 - (1 - self.works) ** tries, self.risk * sum(uneventful**n for n in range(tries))


class Advice(Struct, frozen=True):
    pools: tuple[PoolChances, ...]
    """From one die up to the cap."""
    best: PoolChances | None
    """None when no pool has a chance of the aim."""
    is_over: bool = False
    """Even the best pool, the least risky one, is over the limit."""
    why_none: str = ""


def pool_chances(
    sweep: Sweep, totals: Sequence[int], ladder: Ladder | None, mastery: int
) -> tuple[PoolChances, ...]:
    (safe, weaks), (wild, backfires) = ((part.rolls[1:], part.short[1:]) for part in sweep)
    cleans = list(map(sub, safe, weaks))
    miscasts = list(map(sub, wild, backfires))
    glitches = [0] * len(safe)
    hidden = [0] * len(safe)
    if ladder:
        grades = [ladder.grade(pool - mastery) for pool in range(1, len(totals))]
        odd = grades.count(Mishap.GLITCH)
        regraded = len(grades) - grades.count(Mishap.MISCAST)
        glitches[:odd] = miscasts[:odd]
        weaks[:odd] = map(add, weaks[:odd], backfires)
        hidden[:odd] = backfires[:odd]
        miscasts[:regraded] = backfires[:regraded] = [0] * regraded
    pools = range(1, len(totals))
    return tuple(
        map(PoolChances, pools, totals[1:], cleans, glitches, miscasts, backfires, weaks, hidden)
    )


def choose_pool(pools: tuple[PoolChances, ...], priorities: Priorities) -> Advice:
    # Multiplied by this, a pool's rolls are out of the largest pool's total.
    scales = [*(row.total for row in pools[-2::-1]), 1]
    if priorities.aim is Aim.CLEAN:
        chances = [row.cleans * scale for row, scale in zip(pools, scales, strict=True)]
    else:
        chances = [
            (row.cleans + row.glitches + row.miscasts) * scale
            for row, scale in zip(pools, scales, strict=True)
        ]
    possible = [at for at, chance in enumerate(chances) if chance]
    if not possible:
        return Advice(pools, None)
    if (limit := priorities.max_risk) is not None:
        risks = {at: (pools[at].miscasts + pools[at].backfires) * scales[at] for at in possible}
        most = limit.numerator * pools[-1].total // limit.denominator
        possible = [at for at, risk in risks.items() if risk <= most]
        if not possible:
            return Advice(pools, pools[min(risks, key=risks.__getitem__)], is_over=True)
    return Advice(pools, pools[max(possible, key=chances.__getitem__)])
