"""A chant that is released at the best moment, by a caster who sees each round's dice."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from msgspec import Struct

from engine.dice import MAX_DICE, checked_dice
from engine.errors import checked_chance, whole_number
from engine.matrix.chant_pools import ChantPools
from engine.matrix.goals import Goal, Reach, checked_goal, checked_reaction
from engine.matrix.reading import SIDES
from engine.work import Work, finish

MOST_ROUNDS = 10
_EFFORT_OF_A_NEW_POOL = 25
"""Against 1 for passing over a pool that is known."""
_POOLS_PER_PAUSE = 40


class ChantChances(Struct, frozen=True):
    """The chance of a goal on releasing now, and on going on."""

    now: float
    later: float


class Chant(NamedTuple):
    """All that the odds of a chant depend on."""

    per_round: int
    goal: Goal
    reach: Reach | None
    held: tuple[int, ...]
    every_six: bool
    interruption: Fraction
    is_round_open: bool = False
    """Whether the next dice are this round's, which risk no interruption."""

    @property
    def rounds_ahead(self) -> int:
        """How many more rounds of dice are looked at."""
        return min(MOST_ROUNDS, (MAX_DICE - len(self.held)) // self.per_round)

    def unbroken(self, rounds: int) -> Fraction:
        """The chance that this many more rounds of dice, 1 or more, are added."""
        risky_rounds = rounds - 1 if self.is_round_open else rounds
        return (1 - self.interruption) ** risky_rounds


class Lookahead(NamedTuple):
    chances: ChantChances
    rounds: int
    """How many rounds ahead they were counted."""


def chant(
    per_round: int,
    goal: Sequence[int],
    held: Iterable[int] | None = (),
    every_six: bool = False,
    *,
    reaction: tuple[str, int] | None = None,
    interruption: Fraction | float = 0,
    rounds: int = MOST_ROUNDS,
) -> ChantChances:
    """The goal's chance on releasing now, and on going on until the best moment."""
    terms = Chant(
        whole_number("The number of dice a round", per_round, 1, MAX_DICE),
        checked_goal(goal),
        checked_reaction(reaction),
        checked_dice(held, SIDES) if held is not None else (),
        every_six,
        checked_chance("`interruption`", interruption),
    )
    rounds = min(whole_number("`rounds`", rounds, 1, MOST_ROUNDS), terms.rounds_ahead)
    return finish(look_ahead(terms, rounds)).chances


def look_ahead(terms: Chant, rounds: int, most_effort: float = inf) -> Work[Lookahead]:
    """Counts a chant over this many rounds, or over as many as the effort allows."""
    pools = ChantPools(terms.goal, terms.reach, terms.every_six)
    start = pools.of_dice(terms.held)
    now = pools.chances[start]
    stages = yield from _reachable(pools, start, rounds * terms.per_round, most_effort)
    rounds = (len(stages) - 1) // terms.per_round
    if not rounds:
        return Lookahead(ChantChances(now, 0.0), rounds)
    mean = yield from _mean_worth(pools, stages[: rounds * terms.per_round + 1], terms)
    return Lookahead(ChantChances(now, mean * float(terms.unbroken(1))), rounds)


def _reachable(
    pools: ChantPools, start: int, dice: int, most_effort: float
) -> Work[list[list[int]]]:
    """The pools that still have a chance, after no dice, one die and so on."""
    stages = [[start]]
    passed = 0
    for dice_left in reversed(range(dice)):
        following: set[int] = set()
        for number in stages[-1]:
            following.update(pools.followers(number))
            passed += 1
            if passed % _POOLS_PER_PAUSE == 0:
                if passed + len(pools) * _EFFORT_OF_A_NEW_POOL > most_effort:
                    return stages
                yield
        stages.append([each for each in following if pools.shortfalls[each] <= dice_left])
    return stages


def _mean_worth(pools: ChantPools, stages: list[list[int]], terms: Chant) -> Work[float]:
    """The mean, over the next round's dice, of the better of releasing and going on.

    It works back from the last die, and the caster chooses only where a round's dice end.
    """
    unbroken = float(1 - terms.interruption)
    worth = {number: pools.chances[number] for number in stages[-1]}
    for dice in reversed(range(len(stages) - 1)):
        may_release = dice > 0 and dice % terms.per_round == 0
        earlier = {}
        for at, number in enumerate(stages[dice], 1):
            mean = sum([worth.get(each, 0.0) for each in pools.followers(number)]) / SIDES
            earlier[number] = max(pools.chances[number], unbroken * mean) if may_release else mean
            if at % (10 * _POOLS_PER_PAUSE) == 0:
                yield
        worth = earlier
        yield
    [mean] = worth.values()
    return mean
