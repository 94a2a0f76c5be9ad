"""Advice on a pool, as rows and sentences."""

from fractions import Fraction

from engine.talents.advice import Advice, PoolChances
from engine.talents.outcomes import TIERS
from engine.talents.prose import describe_severity, worst_tier
from engine.talents.ruleset import Ruleset
from engine.wording import n_dice, percent

_POOLS_SPOKEN = 12


def worst_tier_of(rules: Ruleset, row: PoolChances) -> int:
    return max(chances_by_tier(row), default=0) or worst_tier(rules, row.pool)


def chances_by_tier(row: PoolChances) -> dict[int, Fraction]:
    """Under triggers, the chance of each severity that can come up, the mildest first."""
    by_tier = enumerate(row.severities, 1)
    return {tier: Fraction(rolls, row.total) for tier, rolls in by_tier if rolls}


def severity_of(rules: Ruleset, row: PoolChances, bound: str = "≤ {tier}") -> str:
    """How bad a miscast with this pool would be. It is empty if the pool cannot miscast."""
    if not row.risk:
        return ""
    if not (tiers := chances_by_tier(row)):
        return describe_severity(rules, row.pool, bound)
    worst = TIERS[max(tiers) - 1]
    return worst if len(tiers) == 1 else bound.format(tier=worst)


def describe_miscasts(rules: Ruleset, row: PoolChances) -> str:
    if by_tier := chances_by_tier(row):
        each = (f"{TIERS[tier - 1]} {percent(chance, 1)}" for tier, chance in by_tier.items())
        return f"Consequences: {', '.join(each)}"
    return f"A miscast would be {severity_of(rules, row, bound='at worst {tier}')}"


def describe_pool(rules: Ruleset, row: PoolChances) -> str:
    chances = f"clean {percent(row.clean)}, works {percent(row.works)}, risk {percent(row.risk)}"
    if severity := severity_of(rules, row):
        return f"{n_dice(row.pool)}: {chances}, {severity}"
    return f"{n_dice(row.pool)}: {chances}"


def spoken_advice(rules: Ruleset, advice: Advice) -> str:
    """The advice in one line, for a screen reader."""
    best = f"Best is {describe_pool(rules, advice.best)}" if advice.best else advice.why_none
    pools = (describe_pool(rules, row) for row in advice.pools[:_POOLS_SPOKEN])
    return "; ".join((best, *pools))
