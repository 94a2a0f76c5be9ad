"""Counts the exact odds of one pool under a ruleset."""

from engine.dice import MAX_DICE
from engine.errors import whole_number
from engine.talents.mishaps.base import Terms
from engine.talents.outcomes import Odds
from engine.talents.ruleset_schema import RulesetSchema
from engine.work import Work


def count_odds(rules: RulesetSchema, pool: int, terms: Terms) -> Work[Odds]:
    pool = whole_number("The pool", pool, 0, MAX_DICE)
    counts = yield from rules.mishap.count(pool, terms)
    if rules.ladder:
        counts = rules.ladder.regrade(counts, pool - terms.mastery)
    return Odds(counts, rules.die**pool, terms.need)
