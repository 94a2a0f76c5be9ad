"""Where ranks would serve some wanted spells best, and which rank to raise."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from engine.errors import BonecastError, quoted, whole_number
from engine.talents.placings import Deal, Placing, Worth, best_placings
from engine.talents.pool_advice import advise
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset_schema import MAX_MASTERY, MAX_RANK, RulesetSchema
from engine.talents.spells import Axis
from engine.talents.stance import STEADY
from engine.wording import either, find
from engine.work import Work, finish

MOST_SUGGESTIONS = 10_000


class RankStep(NamedTuple):
    """One rank raised by one."""

    axis: Axis
    at: int
    score: Fraction


class RankAdvice(NamedTuple):
    present: Placing
    best: Placing
    """It moves no rank that need not move, so it is the present one if none is better."""
    step: RankStep | None
    """The raise that helps most, or None if no raise helps."""


def advise_ranks(
    rules: RulesetSchema,
    talents: Deal,
    spheres: Deal,
    wanted: Sequence[tuple[int, int, int]],
    limit: PoolLimit,
) -> Work[RankAdvice]:
    """How well a caster's present ranks serve some (Talent, Sphere, need), and what would help."""
    masteries = _masteries(talents, spheres)
    raised = {mastery + 1 for mastery in masteries if mastery != MAX_MASTERY}
    worth = yield from weigh(rules, wanted, masteries | raised, limit)
    [best] = yield from best_placings(worth, talents, spheres, 1, only_distinct=True)
    step = _best_step(worth, talents, spheres)
    return RankAdvice(worth.placing(talents, spheres), best, step)


def suggest_ranks(
    rules: RulesetSchema, wanted: Iterable[tuple[str, str, int]], count: int
) -> list[Placing]:
    """The best placings of the ruleset's ranks for these (Talent, Sphere, need), best first."""
    count = whole_number("`count`", count, 1, MOST_SUGGESTIONS)
    spells = (
        [_checked_spell(rules, each) for each in wanted] if isinstance(wanted, Iterable) else []
    )
    if not spells:
        raise BonecastError("Ranks are suggested for one or more (Talent, Sphere, need).")
    talents = rules.ranks
    spheres = rules.ranks_of_spheres
    worth = finish(weigh(rules, spells, _masteries(talents, spheres), PoolLimit()))
    return finish(best_placings(worth, talents, spheres, count))


def weigh(
    rules: RulesetSchema,
    wanted: Sequence[tuple[int, int, int]],
    masteries: set[int],
    limit: PoolLimit,
) -> Work[Worth]:
    """What each of these Masteries is worth to some (Talent, Sphere, need)."""
    # A spell's points are its best clean chance, out of this many.
    perfect = rules.rolls_of(limit.at_most(rules))
    points_by_need = {}
    for need in {need for _, _, need in wanted}:
        advice = yield from advise(rules, masteries, need, limit, STEADY)
        points_by_need[need] = {
            mastery: each.best.cleans * (perfect // each.best.total) if each.best else 0
            for mastery, each in advice.items()
        }
    cells = {(talent, sphere): dict.fromkeys(masteries, 0) for talent, sphere, _ in wanted}
    for (talent, sphere, need), spells in Counter(wanted).items():
        for mastery, points in points_by_need[need].items():
            cells[talent, sphere][mastery] += points * spells
    return Worth(cells, perfect * len(wanted))


def _masteries(talents: Deal, spheres: Deal) -> set[int]:
    """Every Mastery that some placing of these ranks gives."""
    return {talent + sphere for talent in talents for sphere in spheres}


def _checked_spell(rules: RulesetSchema, spell: Any) -> tuple[int, int, int]:
    if isinstance(spell, str) or not isinstance(spell, Sequence) or len(spell) != 3:
        raise BonecastError(f"A wanted spell is (Talent, Sphere, need), not {quoted(spell)}.")
    return (
        _place("The Talent", spell[0], rules.talents),
        _place("The Sphere", spell[1], rules.spheres),
        whole_number("The need", spell[2], 1),
    )


def _place(what: str, name: object, names: tuple[str, ...]) -> int:
    at = find(name, names) if isinstance(name, str) else None
    if at is None:
        raise BonecastError(f"{what} must be {either(names)}, not {quoted(name)}.")
    return at


def _best_step(worth: Worth, talents: Deal, spheres: Deal) -> RankStep | None:
    steps = []
    for at, raised in _each_raised(talents):
        steps.append(RankStep(axis="talent", at=at, score=worth.placing(raised, spheres).score))
    for at, raised in _each_raised(spheres):
        steps.append(RankStep(axis="sphere", at=at, score=worth.placing(talents, raised).score))
    present = worth.placing(talents, spheres).score
    helpful = [step for step in steps if step.score > present]
    return max(helpful, key=lambda step: step.score, default=None)


def _each_raised(ranks: Deal) -> Iterator[tuple[int, Deal]]:
    """Each place whose rank can rise, and the ranks once it has."""
    for at, rank in enumerate(ranks):
        if rank < MAX_RANK:
            yield at, (*ranks[:at], rank + 1, *ranks[at + 1 :])
