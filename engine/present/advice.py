"""Advice on a pool, as rows and sentences."""

from engine.talents.advice import Advice, PoolChances
from engine.talents.prose import describe_severity
from engine.talents.ruleset import Ruleset
from engine.wording import n_dice, percent

_POOLS_SPOKEN = 12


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


def spoken_advice(rules: Ruleset, advice: Advice) -> str:
    """The advice in one line, for a screen reader."""
    best = f"Best is {describe_pool(rules, advice.best)}" if advice.best else advice.why_none
    pools = (describe_pool(rules, row) for row in advice.pools[:_POOLS_SPOKEN])
    return "; ".join((best, *pools))
