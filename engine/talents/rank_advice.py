"""Where a caster's present ranks would serve some spells best, and which one to raise."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.talents.placings import Placing, Ranks, Worth, best_placings, standing
from engine.talents.ruleset import MAX_MASTERY, MAX_RANK, Ruleset
from engine.work import Work

_BEST_FEW = 3


class RankStep(NamedTuple):
    """One rank raised by one."""

    is_sphere: bool
    at: int
    score: Fraction


class RankAdvice(NamedTuple):
    present: Placing
    standing: tuple[int, int] | None
    """The present placing's position, and how many there are."""
    best: list[Placing]
    """Best first. It includes the present one, if that is among them."""
    step: RankStep | None
    """The one that helps most, if any helps."""


def advise_ranks(
    rules: Ruleset, talents: Ranks, spheres: Ranks, wanted: Sequence[tuple[int, int, int]], cap: int
) -> Work[RankAdvice]:
    sums = {talent + sphere + more for talent in talents for sphere in spheres for more in (0, 1)}
    worth = yield from rules.weigh(wanted, sums - {MAX_MASTERY + 1}, cap)
    return RankAdvice(
        worth.placing(talents, spheres),
        (yield from standing(worth, talents, spheres)),
        (yield from best_placings(worth, talents, spheres, _BEST_FEW, only_distinct=True)),
        _best_step(worth, talents, spheres),
    )


def _best_step(worth: Worth, talents: Ranks, spheres: Ranks) -> RankStep | None:
    steps = []
    for is_sphere, ranks in ((False, talents), (True, spheres)):
        for at in (at for at, rank in enumerate(ranks) if rank < MAX_RANK):
            raised = (*ranks[:at], ranks[at] + 1, *ranks[at + 1 :])
            after = worth.placing(talents, raised) if is_sphere else worth.placing(raised, spheres)
            steps.append(RankStep(is_sphere, at, after.score))
    now = worth.placing(talents, spheres).score
    return max((each for each in steps if each.score > now), key=lambda s: s.score, default=None)
