"""Advice on a pool, as rows and sentences."""

from typing import NamedTuple

from engine.present.chances import describe_risk, describe_working
from engine.talents.advice import Advice, PoolChances
from engine.talents.prose import describe_severity
from engine.talents.ruleset import Ruleset
from engine.wording import capitalised, n_dice, percent

_POOLS_SPOKEN = 12


class PoolAnswer(NamedTuple):
    """How many dice to roll, in plain words."""

    best: str
    """'4 dice is best.' It is empty if no pool has a chance."""
    odds: str
    """Of the chosen pool."""


def severity_of(rules: Ruleset, row: PoolChances) -> str:
    """How bad a miscast with this pool would be. It is empty if the pool cannot miscast."""
    return rules.describe_severity(row.pool) if row.risk else ""


def describe_worst_miscast(rules: Ruleset, row: PoolChances) -> str:
    severity = describe_severity(rules, row.pool, bound="at worst {tier}")
    return f"A miscast would be {severity}"


def describe_pool(rules: Ruleset, row: PoolChances) -> str:
    chances = f"clean {percent(row.clean)}, works {percent(row.works)}, risk {percent(row.risk)}"
    if severity := severity_of(rules, row):
        return f"{n_dice(row.pool)}: {chances}, {severity}"
    return f"{n_dice(row.pool)}: {chances}"


def answer_on_pool(rules: Ruleset, advice: Advice, pool: int) -> PoolAnswer:
    """Name the best pool, and say how the chosen one would go."""
    best = f"{n_dice(advice.best.pool)} is best." if advice.best else ""
    if not 0 < pool <= len(advice.pools):
        return PoolAnswer(best, "")
    row = advice.pools[pool - 1]
    works = describe_working(row.works)
    if advice.best is None or advice.best.pool != pool:
        works = f"with {n_dice(pool)}, {works}"
    severity = describe_severity(rules, pool, bound="at worst {tier}")
    risk = describe_risk(row.risk, f"{severity} consequences")
    return PoolAnswer(best, f"{capitalised(works)}. {risk}")


def pool_warning(advice: Advice, risk_limit: int) -> str:
    """Why no pool has a star, or why the one that has is still a poor choice."""
    if advice.is_over:
        return f"All are over {risk_limit}% risk. The star is the least risky."
    return advice.why_none


def spoken_advice(rules: Ruleset, advice: Advice, risk_limit: int) -> str:
    """The advice in one line, for a screen reader."""
    best = f"Best is {describe_pool(rules, advice.best)}" if advice.best else ""
    pools = (describe_pool(rules, row) for row in advice.pools[:_POOLS_SPOKEN])
    return "; ".join(filter(None, (best, pool_warning(advice, risk_limit), *pools)))
