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
    measure = "dice were rolled" if rules.severity_by == "dice" else "successes it had"
    return [*lines, f"A miscast is worse the more {measure}."]


def describe_severity(rules: RulesetSchema, pool: int) -> str:
    """Of a miscast with this pool. Where it follows the successes, the worst that can come."""
    tier = severity(rules, pool, rules.most_successes(pool))
    return f"≤ {TIERS[tier - 1]}" if rules.severity_by != "dice" and tier > 1 else TIERS[tier - 1]
