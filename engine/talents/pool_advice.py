"""Finds the best pool under a ruleset, at each of some Masteries."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from engine.talents.advice import Advice, choose_pool, pool_chances
from engine.talents.mishaps.base import Terms
from engine.talents.point_table import powers
from engine.talents.ruleset_schema import RulesetSchema
from engine.talents.stance import STEADY, Aim, Priorities
from engine.wording import n_dice, n_successes
from engine.work import Work, finish


def best_pool(
    rules: RulesetSchema,
    mastery: int,
    need: int = 1,
    ritual: bool = False,
    *,
    aim: str = "clean",
    max_risk: Fraction | float | None = None,
    prefer: str = "miscast",
) -> int:
    """The pool with the highest chance of the aim within the risk; fewest dice on a tie."""
    priorities = Priorities.checked(aim, max_risk, prefer)
    wanted = (rules.terms(mastery, need).mastery,)
    [advice] = finish(advise(rules, wanted, need, rules.cap(ritual), priorities)).values()
    return advice.best.pool if advice.best else 1


def advise(
    rules: RulesetSchema,
    masteries: Iterable[int],
    need: int,
    cap: int,
    priorities: Priorities = STEADY,
) -> Work[dict[int, Advice]]:
    """Every pool up to the cap, at each Mastery. They share most of the work."""
    wanted = sorted(set(masteries))
    totals = powers(rules.die, cap)
    advice = {}
    terms = rules.terms(wanted[-1], need, priorities.prefer)
    sweeps = yield from rules.mishap.sweep(cap, terms, wanted)
    for mastery, sweep in zip(wanted, sweeps, strict=True):
        found = choose_pool(pool_chances(sweep, totals, rules.ladder, mastery), priorities)
        if not found.best:
            why = _why_never(rules, terms._replace(mastery=mastery), cap, priorities.aim)
            found = replace(found, why_none=why)
        advice[mastery] = found
        yield
    return advice


def _why_never(rules: RulesetSchema, terms: Terms, cap: int, aim: Aim) -> str:
    if (most := rules.most_successes(cap)) < terms.need:
        reach = f"the most from {n_dice(cap)} is {n_successes(most)}"
        return f"Need {terms.need} is out of reach: {reach}."
    if aim is Aim.WORKS:
        return f"At Mastery {terms.mastery}, every roll that meets need {terms.need} fizzles."
    return rules.mishap.why_never_clean(terms)
