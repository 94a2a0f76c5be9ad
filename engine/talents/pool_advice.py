"""Finds the best pool under a ruleset, at each of some Masteries."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.errors import whole_number
from engine.talents.advice import Advice, PoolChances, choose_pool, pool_chances
from engine.talents.general_counter import GeneralCounter
from engine.talents.mishaps.base import Terms
from engine.talents.point_table import powers
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset_schema import MAX_MASTERY, RulesetSchema
from engine.talents.stance import Aim, Priorities
from engine.wording import n_dice
from engine.work import Work, finish

_Pools = tuple[PoolChances, ...]


def best_pool(
    rules: RulesetSchema, mastery: int, need: int, limit: PoolLimit, priorities: Priorities
) -> int:
    """The size of the best pool, or 1 if no pool has a chance."""
    mastery = whole_number("Mastery", mastery, 0, MAX_MASTERY)
    best = finish(advise(rules, [mastery], need, limit, priorities))[mastery].best
    return best.pool if best else 1


def advise(
    rules: RulesetSchema,
    masteries: Iterable[int],
    need: int,
    limit: PoolLimit,
    priorities: Priorities,
) -> Work[dict[int, Advice]]:
    """The advice for each Mastery. They are counted together, since they share most of the work."""
    wanted = sorted(set(masteries))
    all_terms = [rules.terms(each, need, priorities.prefer) for each in wanted]
    cap = limit.at(rules, wanted[-1])
    if rules.reserve and not cap:
        why = rules.reserve.describe_shortage(0)
        return dict.fromkeys(wanted, Advice((), None, why_none=why, is_out_of_dice=True))
    sweep = _sweep_generally if rules.general_key else _sweep
    swept = yield from sweep(rules, all_terms, cap)
    advice = {}
    for mastery, terms, pools in zip(wanted, all_terms, swept, strict=True):
        found = choose_pool(pools[: limit.at(rules, mastery)], priorities)
        if not found.best:
            why = _why_never(rules, terms, len(found.pools), priorities.aim)
            found = replace(found, why_none=why)
        advice[mastery] = found
        yield
    return advice


def _sweep(rules: RulesetSchema, all_terms: list[Terms], cap: int) -> Work[list[_Pools]]:
    """By the mishap rule's own counter, which is tuned for it."""
    masteries = [each.mastery for each in all_terms]
    totals = powers(rules.die, cap)
    sweeps = yield from rules.mishap.sweep(cap, all_terms[-1], masteries)
    swept = []
    for mastery, sweep in zip(masteries, sweeps, strict=True):
        swept.append(pool_chances(sweep, totals, rules.ladder, mastery))
        yield
    return swept


def _sweep_generally(rules: RulesetSchema, all_terms: list[Terms], cap: int) -> Work[list[_Pools]]:
    # Where Mastery only caps, every one has the same terms.
    different = list(dict.fromkeys(all_terms))
    counter = GeneralCounter(rules.mishap, different, cap)
    counts = yield from counter.sweep()
    swept = {}
    for terms, by_harm in zip(different, counts, strict=True):
        pools = range(1, cap + 1)
        swept[terms] = tuple(PoolChances.of_harms(n, rules.rolls_of(n), by_harm) for n in pools)
    return [swept[each] for each in all_terms]


def _why_never(rules: RulesetSchema, terms: Terms, cap: int, aim: Aim) -> str:
    most = rules.most_successes(cap, terms.bonus)
    if most < terms.need:
        return (
            f"Need {terms.need} is out of reach: "
            f"the most from {n_dice(cap)} is {rules.scoring.name(most)}."
        )
    if rules.mastery != "cancels":
        return f"Every roll that reaches need {terms.need} has a mishap."
    if aim is Aim.WORKS:
        return f"At Mastery {terms.mastery}, every roll that meets need {terms.need} fizzles."
    return rules.mishap.why_never_clean(terms)
