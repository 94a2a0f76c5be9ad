"""What a ruleset's odds say, in sentences."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from engine.talents.advice import Advice
from engine.wording import listed, n_dice, percent


def findings(by_mastery: Sequence[Advice], need: int) -> list[str]:
    """Sentences on the odds. `by_mastery` holds this need's advice for Mastery 0, 1, 2 and on."""
    return [
        *_hopeless(by_mastery, need),
        *_best_pools(by_mastery, need),
        *_riskless(by_mastery),
        *_biggest_step(by_mastery),
    ]


def _hopeless(by_mastery: Sequence[Advice], need: int) -> Iterator[str]:
    if never := [mastery for mastery, advice in enumerate(by_mastery) if not advice.best]:
        yield f"{_masteries(never)} can never cast cleanly at need {need}."


def _best_pools(by_mastery: Sequence[Advice], need: int) -> Iterator[str]:
    all_in = []
    for mastery, advice in enumerate(by_mastery):
        pools = advice.pools
        if not advice.best or len(pools) == 1:
            continue
        best_chance = advice.best.clean
        largest_best = max(row.pool for row in pools if row.clean == best_chance)
        if largest_best == len(pools):
            all_in.append(mastery)
            continue
        full_chance = pools[-1].clean
        decimals = _decimals_to_tell_apart(best_chance, full_chance)
        yield (
            f"At Mastery {mastery}, need {need}, more than {n_dice(largest_best)} is worse: "
            f"{percent(best_chance, decimals)} clean, against {percent(full_chance, decimals)} "
            f"with {len(pools)}."
        )
    if all_in:
        cap = n_dice(len(by_mastery[0].pools))
        yield f"At {_masteries(all_in)} there is no gamble in the pool: the full {cap} are best."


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
    biggest = max(gains, default=0)
    if biggest <= 0:
        return
    steps = [at for at, gain in enumerate(gains) if gain == biggest]
    worth = "the most" if len(steps) == 1 else "as much as any"
    for at in steps:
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
