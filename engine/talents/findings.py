"""What a ruleset's odds say, in sentences."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby, pairwise

from engine.talents.advice import Advice
from engine.wording import listed, n_dice, percent


def findings(by_mastery: Sequence[Advice], need: int) -> list[str]:
    """`by_mastery` holds the advice for Mastery 0, 1, 2 and so on, at this need."""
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
    for mastery, (pools, best) in enumerate((each.pools, each.best) for each in by_mastery):
        if not best or len(pools) == 1:
            continue
        last = max(row.pool for row in pools if row.clean == best.clean)
        if last == len(pools):
            all_in.append(mastery)
        else:
            # With as many decimals as it takes to tell the two apart.
            places = next(
                (n for n in range(1, 6) if percent(best.clean, n) != percent(pools[-1].clean, n)), 1
            )
            yield (
                f"At Mastery {mastery}, need {need}, more than {n_dice(last)} is worse: "
                f"{percent(best.clean, places)} clean, against {percent(pools[-1].clean, places)} "
                f"with {len(pools)}."
            )
    if all_in:
        cap = n_dice(len(by_mastery[0].pools))
        yield f"At {_masteries(all_in)} there is no gamble in the pool: the full {cap} are best."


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
    for at in (at for at, gain in enumerate(gains) if 0 < gain == max(gains)):
        worth = "the most" if gains.count(gains[at]) == 1 else "as much as any"
        yield (
            f"The step from Mastery {at} to {at + 1} is worth {worth}: the best clean chance "
            f"goes from {percent(chances[at], 1)} to {percent(chances[at + 1], 1)}."
        )


def _masteries(values: list[int]) -> str:
    """'Mastery 0, 1 and 3 to 6'."""
    parts: list[object] = []
    for _, pairs in groupby(enumerate(values), lambda pair: pair[1] - pair[0]):
        run = [value for _, value in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return f"Mastery {listed(parts)}"
