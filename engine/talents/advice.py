"""Every pool size side by side, and which of them is best."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from operator import add, mul, sub

from msgspec import Struct

from engine.talents.general_counter import HarmCounts
from engine.talents.ladder import Ladder
from engine.talents.mishaps.base import Sweep
from engine.talents.outcomes import TIERS, Mishap, Verdict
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
    """How many of the weak rolls had a glitch, which their verdict does not show."""
    severities: tuple[int, ...] = ()
    """Under triggers, how many rolls give a miscast of each tier."""

    @classmethod
    def of_harms(cls, pool: int, total: int, counts: HarmCounts) -> "PoolChances":
        """From the general counter's count of every pool."""
        met: Counter[Mishap] = Counter()
        short: Counter[Mishap] = Counter()
        by_tier: Counter[int] = Counter()
        for (its_pool, harm), rolls in counts.rolls.items():
            if its_pool == pool:
                met[harm.mishap] += rolls - counts.short[pool, harm]
                short[harm.mishap] += counts.short[pool, harm]
                by_tier[harm.severity] += rolls
        severities = tuple(by_tier[tier] for tier in range(1, len(TIERS) + 1))
        return cls(
            pool,
            total,
            cleans=met[Mishap.NONE],
            glitches=met[Mishap.GLITCH],
            miscasts=met[Mishap.MISCAST],
            backfires=short[Mishap.MISCAST],
            weaks=short[Mishap.NONE] + short[Mishap.GLITCH],
            hidden_glitches=short[Mishap.GLITCH],
            severities=severities if any(severities) else (),
        )

    @property
    def rolls(self) -> dict[Verdict, int]:
        others = (self.cleans, self.glitches, self.miscasts, self.backfires, self.weaks)
        return dict(zip(Verdict, (*others, self.total - sum(others)), strict=True))

    @property
    def shares(self) -> tuple[tuple[Verdict, float], ...]:
        """Each verdict that can happen, with its chance as a float for drawing."""
        return tuple((each, rolls / self.total) for each, rolls in self.rolls.items() if rolls)

    def chance(self, *verdicts: Verdict) -> Fraction:
        rolls = self.rolls
        return Fraction(sum(rolls[verdict] for verdict in verdicts), self.total)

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

    def works_within(self, tries: int) -> Fraction:
        return 1 - (1 - self.works) ** tries


class Advice(Struct, frozen=True):
    """The chances of every pool at one Mastery and need, and the best pool."""

    pools: tuple[PoolChances, ...]
    """From one die up to the cap."""
    best: PoolChances | None
    """None when no pool has a chance of the aim."""
    is_over: bool = False
    """Even the best pool, the least risky one, is over the limit."""
    why_none: str = ""
    is_out_of_dice: bool = False


def pool_chances(
    sweep: Sweep, totals: Sequence[int], ladder: Ladder | None, mastery: int
) -> tuple[PoolChances, ...]:
    """The verdicts of each pool from one die up. The sweep and the totals start at no dice."""
    # Whole columns are worked on at once, which is much faster than a pool at a time.
    pools = range(1, len(totals))
    weaks = sweep.safe.short[1:]
    backfires = sweep.miscast.short[1:]
    cleans = list(map(sub, sweep.safe.rolls[1:], weaks))
    miscasts = list(map(sub, sweep.miscast.rolls[1:], backfires))
    glitches = [0] * len(pools)
    weak_glitches = [0] * len(pools)
    if ladder:
        # The smallest pools glitch and the next ones fizzle, so each grade is one slice.
        grades = [ladder.grade(pool - mastery) for pool in pools]
        glitching = grades.count(Mishap.GLITCH)
        regraded = len(grades) - grades.count(Mishap.MISCAST)
        glitches[:glitching] = miscasts[:glitching]
        weak_glitches[:glitching] = backfires[:glitching]
        weaks[:glitching] = map(add, weaks[:glitching], backfires)
        miscasts[:regraded] = [0] * regraded
        backfires[:regraded] = [0] * regraded
    columns = (cleans, glitches, miscasts, backfires, weaks, weak_glitches)
    return tuple(map(PoolChances, pools, totals[1:], *columns))


def choose_pool(pools: tuple[PoolChances, ...], priorities: Priorities) -> Advice:
    """Picks the likeliest pool within the limit on risk, or failing that the least risky one."""
    # Fractions would be slow. Multiplied by its scale, a pool's rolls are out of the largest total.
    scales = [*(row.total for row in pools[-2::-1]), 1] if pools else []
    chances = list(map(mul, _rolls_that_meet(priorities.aim, pools), scales))
    possible = [at for at, chance in enumerate(chances) if chance]
    if not possible:
        return Advice(pools, None)
    limit = priorities.max_risk
    if limit is not None:
        risks = {at: (pools[at].miscasts + pools[at].backfires) * scales[at] for at in possible}
        most = limit.numerator * pools[-1].total // limit.denominator
        possible = [at for at, risk in risks.items() if risk <= most]
        if not possible:
            safest = min(risks, key=lambda at: risks[at])
            return Advice(pools, pools[safest], is_over=True)
    likeliest = max(possible, key=lambda at: chances[at])
    return Advice(pools, pools[likeliest])


def _rolls_that_meet(aim: Aim, pools: tuple[PoolChances, ...]) -> list[int]:
    if aim is Aim.CLEAN:
        return [row.cleans for row in pools]
    return [row.cleans + row.glitches + row.miscasts for row in pools]
