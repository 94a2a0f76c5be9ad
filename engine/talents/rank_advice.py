"""Where a caster's present ranks would serve some spells best, and which one to raise."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from engine.errors import BonecastError, quoted, whole_number
from engine.talents.placings import Placing, Ranks, Worth, best_placings, standing
from engine.talents.pool_advice import advise
from engine.talents.ruleset_schema import MAX_MASTERY, MAX_RANK, RulesetSchema, _place
from engine.work import Work, finish

MOST_SUGGESTIONS = 10_000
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
    rules: RulesetSchema,
    talents: Ranks,
    spheres: Ranks,
    wanted: Sequence[tuple[int, int, int]],
    cap: int,
) -> Work[RankAdvice]:
    sums = {talent + sphere + more for talent in talents for sphere in spheres for more in (0, 1)}
    worth = yield from weigh(rules, wanted, sums - {MAX_MASTERY + 1}, cap)
    return RankAdvice(
        worth.placing(talents, spheres),
        (yield from standing(worth, talents, spheres)),
        (yield from best_placings(worth, talents, spheres, _BEST_FEW, only_distinct=True)),
        _best_step(worth, talents, spheres),
    )


def suggest_ranks(
    rules: RulesetSchema, wanted: Iterable[tuple[str, str, int]], *, count: int = 5
) -> list[Placing]:
    """The best placings of the ruleset's ranks for these (Talent, Sphere, need), best first."""
    count = whole_number("`count`", count, 1, MOST_SUGGESTIONS)
    spells = [_wanted(rules, each) for each in wanted] if isinstance(wanted, Iterable) else []
    if not spells:
        raise BonecastError("Ranks are suggested for one or more (Talent, Sphere, need).")
    talents, spheres = rules.ranks, rules.ranks_of_spheres
    masteries = {talent + sphere for talent in talents for sphere in spheres}
    worth = finish(weigh(rules, spells, masteries, rules.max_dice))
    return finish(best_placings(worth, talents, spheres, count))


def weigh(
    rules: RulesetSchema, wanted: Sequence[tuple[int, int, int]], masteries: set[int], cap: int
) -> Work[Worth]:
    """What each of these Masteries is worth to some (Talent, Sphere, need)."""
    perfect = rules.die**cap
    by_need = {}
    for need in {need for *_, need in wanted}:
        advice = yield from advise(rules, masteries, need, cap)
        by_need[need] = {
            mastery: each.best.cleans * (perfect // each.best.total) if each.best else 0
            for mastery, each in advice.items()
        }
    cells = {spell[:2]: dict.fromkeys(masteries, 0) for spell in wanted}
    for (talent, sphere, need), spells in Counter(wanted).items():
        for mastery, points in by_need[need].items():
            cells[talent, sphere][mastery] += points * spells
    return Worth(cells, perfect * len(wanted))


def _wanted(rules: RulesetSchema, spell: Any) -> tuple[int, int, int]:
    if isinstance(spell, str) or not isinstance(spell, Sequence) or len(spell) != 3:
        raise BonecastError(f"A wanted spell is (Talent, Sphere, need), not {quoted(spell)}.")
    return (
        _place("The Talent", spell[0], rules.talents),
        _place("The Sphere", spell[1], rules.spheres),
        whole_number("The need", spell[2], 1),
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
