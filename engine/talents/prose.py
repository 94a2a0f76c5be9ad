"""A ruleset in words."""

from engine.talents.again import MOST_WAVES
from engine.talents.face_lists import any_of
from engine.talents.judging import severity
from engine.talents.mishaps import Triggers
from engine.talents.outcomes import TIERS
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset_schema import MAX_MASTERY, RulesetSchema
from engine.wording import n_dice, spelled


def summary(rules: RulesetSchema) -> str:
    return f"d{rules.die}, {rules.scoring.summary()}"


def describe(rules: RulesetSchema) -> list[str]:
    """The rules in plain sentences."""
    lines = [_describe_pool(rules), rules.scoring.describe()]
    if rules.scoring.again:
        lines.append(
            f"Each {any_of(rules.scoring.again)} adds a die, up to {spelled(MOST_WAVES)} times "
            "over. Added dice only score."
        )
    if rules.mastery == "adds":
        lines.append("Mastery is added to the dice's points.")
    lines += rules.mishap.describe(rules.die)
    if rules.mastery == "cancels":
        lines += rules.mishap.describe_cancelling()
    if rules.offers_choice:
        lines.append(
            "Mastery pays for fizzles first, unless the caster prefers a fizzle to a miscast."
        )
    if rules.ladder:
        lines.append(rules.ladder.describe())
    if not rules.has_triggers:
        cause = "dice were rolled" if rules.severity_by == "dice" else "successes it had"
        lines.append(f"A miscast is worse the more {cause}.")
    if rules.reserve:
        lines.append(rules.reserve.describe())
    return lines


def _describe_pool(rules: RulesetSchema) -> str:
    if rules.mastery == "caps":
        pool = f"Roll up to as many dice (d{rules.die}) as your Mastery, from 1 to {rules.max_dice}"
        more = rules.cap(ritual=True) - rules.max_dice
        return f"{pool}. A ritual or sacrifice adds {more}." if more else f"{pool}."
    ritual = f", or {rules.ritual_dice} with a ritual or sacrifice" if rules.ritual_dice else ""
    return f"Roll up to {n_dice(rules.max_dice)} (d{rules.die}){ritual}."


def describe_mastery(rules: RulesetSchema, mastery: int) -> str:
    """What this much Mastery does, to follow 'Mastery 2'."""
    if rules.mastery == "adds":
        return f"adds {mastery or 'nothing'} to the dice"
    if rules.mastery == "caps":
        return f"allows {n_dice(PoolLimit().cap(rules, mastery))}"
    return rules.mishap.describe_mastery(mastery)


def describe_severity(rules: RulesetSchema, pool: int, bound: str = "≤ {tier}") -> str:
    """Names a miscast's tier with this pool.

    Where the roll decides it, the worst tier is put into `bound`.
    """
    tier = worst_tier(rules, pool)
    name = TIERS[tier - 1]
    may_be_lower = (rules.severity_by == "successes" or rules.has_triggers) and tier > 1
    return bound.format(tier=name) if may_be_lower else name


def worst_tier(rules: RulesetSchema, pool: int) -> int:
    """The worst miscast that the rules allow this pool, at any Mastery."""
    if isinstance(rules.mishap, Triggers):
        within_reach = (each for each in rules.mishap.when if each.least(pool) <= pool)
        return max([1, *(each.harm.severity for each in within_reach)])
    return severity(rules, pool, rules.most_successes(pool, MAX_MASTERY))
