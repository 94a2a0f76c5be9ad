"""Counts the exact odds of one pool under a ruleset."""

from collections import Counter

from engine.errors import whole_number
from engine.talents.general_counter import GeneralCounter
from engine.talents.judging import severity
from engine.talents.mishaps.base import Terms
from engine.talents.outcomes import TIERS, Counts, Mishap, Odds
from engine.talents.ruleset_schema import RulesetSchema
from engine.work import Work


def count_odds(rules: RulesetSchema, pool: int, terms: Terms) -> Work[Odds]:
    pool = whole_number("The pool", pool, 0, rules.largest_pool)
    if rules.general_key:
        return (yield from _count_generally(rules, pool, terms))
    counts = yield from rules.mishap.count(pool, terms)
    if rules.ladder:
        counts = rules.ladder.regrade(counts, pool - terms.mastery)
    return Odds(counts, rules.die**pool, terms.need, _severities(rules, pool, counts))


def _count_generally(rules: RulesetSchema, pool: int, terms: Terms) -> Work[Odds]:
    counter = GeneralCounter(rules.mishap, [terms], pool)
    by_harm = yield from counter.distribution()
    counts: Counter[tuple[int, Mishap]] = Counter()
    severities = [0] * len(TIERS)
    for (successes, harm), rolls in by_harm.items():
        counts[successes, harm.mishap] += rolls
        if harm.mishap is Mishap.MISCAST:
            severities[(harm.severity or severity(rules, pool, successes)) - 1] += rolls
    is_open_ended = bool(pool and rules.scoring.again)
    return Odds(dict(counts), rules.rolls_of(pool), terms.need, tuple(severities), is_open_ended)


def _severities(rules: RulesetSchema, pool: int, counts: Counts) -> tuple[int, ...]:
    severities = [0] * len(TIERS)
    if rules.severity_by == "dice":
        # All have one tier, which is much quicker to look up once.
        miscast = Mishap.MISCAST
        every = sum([rolls for (_, mishap), rolls in counts.items() if mishap is miscast])
        severities[severity(rules, pool, successes=0) - 1] = every
        return tuple(severities)
    for (successes, mishap), rolls in counts.items():
        if mishap is Mishap.MISCAST:
            severities[severity(rules, pool, successes) - 1] += rolls
    return tuple(severities)
