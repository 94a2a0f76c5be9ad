"""A ruleset in words."""

from engine.talents.judging import severity
from engine.talents.ruleset_schema import RulesetSchema
from engine.talents.suggestions import TIERS
from engine.wording import n_dice


def summary(rules: RulesetSchema) -> str:
    return f"d{rules.die}, {rules.scoring.summary()}"


def describe(rules: RulesetSchema) -> list[str]:
    """The rules in plain sentences."""
    ritual = f", or {rules.ritual_dice} with a ritual or sacrifice" if rules.ritual_dice else ""
    lines = [
        f"Roll up to {n_dice(rules.max_dice)} (d{rules.die}){ritual}.",
        rules.scoring.describe(),
        *rules.mishap.describe(rules.die),
    ]
    if rules.mishap.offers_choice:
        lines.append(
            "Mastery pays for fizzles first, unless the caster prefers a fizzle to a miscast."
        )
    if rules.ladder:
        lines.append(rules.ladder.describe())
    if rules.severity_by == "dice":
        lines.append("A miscast is worse the more dice were rolled.")
    else:
        lines.append("A miscast is worse the more successes it had.")
    return lines


def describe_severity(rules: RulesetSchema, pool: int, bound: str = "≤ {tier}") -> str:
    """Names a miscast's tier with this pool.

    Where successes decide it, the worst tier is put into `bound`.
    """
    tier = severity(rules, pool, rules.most_successes(pool))
    name = TIERS[tier - 1]
    may_be_lower = rules.severity_by == "successes" and tier > 1
    return bound.format(tier=name) if may_be_lower else name
