"""Finds the best pool under a ruleset, at each of some Masteries."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.talents.advice import Advice, choose_pool, pool_chances
from engine.talents.mishaps.base import Terms
from engine.talents.point_table import powers
from engine.talents.ruleset_schema import RulesetSchema
from engine.talents.stance import Aim, Priorities
from engine.wording import n_dice, n_successes
from engine.work import Work, finish


def best_pool(
    rules: RulesetSchema, mastery: int, need: int, cap: int, priorities: Priorities
) -> int:
    """The size of the best pool, or 1 if no pool has a chance."""
    mastery = rules.terms(mastery, need).mastery  # Refuses one that is out of range.
    best = finish(advise(rules, [mastery], need, cap, priorities))[mastery].best
    return best.pool if best else 1


def advise(
    rules: RulesetSchema,
    masteries: Iterable[int],
    need: int,
    cap: int,
    priorities: Priorities,
) -> Work[dict[int, Advice]]:
    """The advice for each Mastery. They are counted together, since they share most of the work."""
    wanted = sorted(set(masteries))
    totals = powers(rules.die, cap)
    terms = rules.terms(wanted[-1], need, priorities.prefer)
    sweeps = yield from rules.mishap.sweep(cap, terms, wanted)
    advice = {}
    for mastery, sweep in zip(wanted, sweeps, strict=True):
        found = choose_pool(pool_chances(sweep, totals, rules.ladder, mastery), priorities)
        if not found.best:
            why = _why_never(rules, terms._replace(mastery=mastery), cap, priorities.aim)
            found = replace(found, why_none=why)
        advice[mastery] = found
        yield
    return advice


def _why_never(rules: RulesetSchema, terms: Terms, cap: int, aim: Aim) -> str:
    most = rules.most_successes(cap)
    if most < terms.need:
        return (
            f"Need {terms.need} is out of reach: "
            f"the most from {n_dice(cap)} is {n_successes(most)}."
        )
    if aim is Aim.WORKS:
        return f"At Mastery {terms.mastery}, every roll that meets need {terms.need} fizzles."
    return rules.mishap.why_never_clean(terms)
