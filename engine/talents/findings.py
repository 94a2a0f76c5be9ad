"""What a ruleset's odds say, in sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from engine.talents.advice import Advice
from engine.talents.mishaps import Triggers
from engine.talents.ruleset_schema import RulesetSchema
from engine.wording import listed, n_dice, percent

_SLIGHT_RISK = Fraction(1, 10)


def findings(by_mastery: Sequence[Advice], need: int) -> list[str]:
    """Sentences on the odds. `by_mastery` holds this need's advice for Mastery 0, 1, 2 and on."""
    return [
        *_hopeless(by_mastery, need),
        *_too_many_dice(by_mastery, need),
        *_all_in(by_mastery),
        *_riskless(by_mastery),
        *_biggest_step(by_mastery),
    ]


def cautions(rules: RulesetSchema) -> Iterator[str]:
    """What a reader of the findings should know of the rules themselves."""
    if isinstance(rules.mishap, Triggers):
        for each in rules.mishap.shadowed(rules.cap(ritual=True)):
            yield (
                f"“If {each.describe()}” never decides, since an earlier trigger always fits "
                "first. Move it up."
            )
    if rules.ritual_dice:
        yield "These figures include the dice that a ritual adds."


def _hopeless(by_mastery: Sequence[Advice], need: int) -> Iterator[str]:
    if never := [mastery for mastery, advice in enumerate(by_mastery) if not advice.best]:
        yield f"{_masteries(never)} can never cast cleanly at need {need}."


def _largest_best(advice: Advice) -> int:
    """The most dice that give the best clean chance, or 0 if there is no pool to choose."""
    if not advice.best or len(advice.pools) == 1:
        return 0
    return max(row.pool for row in advice.pools if row.clean == advice.best.clean)


def _too_many_dice(by_mastery: Sequence[Advice], need: int) -> Iterator[str]:
    masteries_by_pool = defaultdict(list)
    losses = {}
    for mastery, advice in enumerate(by_mastery):
        pool = _largest_best(advice)
        if 0 < pool < len(advice.pools):
            masteries_by_pool[pool].append(mastery)
            losses[mastery] = advice.pools[pool - 1].clean - advice.pools[-1].clean
    if not losses:
        return
    (pool, masteries), *others = masteries_by_pool.items()
    clauses = [f"more than {n_dice(pool)} is worse at {_masteries(masteries)}"]
    clauses += (f"more than {pool} at {_masteries(masteries)}" for pool, masteries in others)
    worst = max(losses, key=losses.__getitem__)
    pools = by_mastery[worst].pools
    full = pools[-1].clean
    best = full + losses[worst]
    decimals = _decimals_to_tell_apart(best, full)
    yield (
        f"At need {need}, {'; '.join(clauses)}. At Mastery {worst} the best pool is "
        f"{percent(best, decimals)} clean, against {percent(full, decimals)} with {len(pools)}."
    )


def _all_in(by_mastery: Sequence[Advice]) -> Iterator[str]:
    """Where the largest pool is the likeliest to be clean, it may still be a gamble."""
    risks = {
        mastery: advice.pools[-1].risk
        for mastery, advice in enumerate(by_mastery)
        if _largest_best(advice) == len(advice.pools)
    }
    if risky := [mastery for mastery, risk in risks.items() if risk > _SLIGHT_RISK]:
        yield (
            f"At {_masteries(risky)} the largest pool is the likeliest to be clean, but it is a "
            f"gamble: up to {percent(max(risks.values()))} of its casts have consequences."
        )
    if safe := [mastery for mastery, risk in risks.items() if risk <= _SLIGHT_RISK]:
        yield f"At {_masteries(safe)} there is no gamble: the largest pool is best."


def _decimals_to_tell_apart(one: Fraction, other: Fraction) -> int:
    """The fewest decimals at which two percentages differ, or 1 if even five are too few."""
    for decimals in range(1, 6):
        if percent(one, decimals) != percent(other, decimals):
            return decimals
    return 1


def _riskless(by_mastery: Sequence[Advice]) -> Iterator[str]:
    safe = [
        mastery
        for mastery, advice in enumerate(by_mastery)
        if not any(row.any_mishap for row in advice.pools)
    ]
    if safe:
        yield f"At {_masteries(safe)} no pool can have a mishap."


def _biggest_step(by_mastery: Sequence[Advice]) -> Iterator[str]:
    chances = [advice.best.clean if advice.best else Fraction(0) for advice in by_mastery]
    gains = [after - before for before, after in pairwise(chances)]
    biggest = max(gains, default=Fraction(0))
    if biggest <= 0:
        return
    at = gains.index(biggest)
    worth = "the most" if gains.count(biggest) == 1 else "as much as any"
    yield (
        f"The step from Mastery {at} to {at + 1} is worth {worth}: the best clean chance "
        f"goes from {percent(chances[at], 1)} to {percent(chances[at + 1], 1)}."
    )


def _masteries(values: list[int]) -> str:
    """Names rising Masteries, such as 'Mastery 0, 1 and 3 to 6'."""
    runs: list[list[int]] = []
    for value in values:
        if runs and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    parts: list[object] = []
    for run in runs:
        if len(run) > 2:
            parts.append(f"{run[0]} to {run[-1]}")
        else:
            parts.extend(run)
    return f"Mastery {listed(parts)}"
