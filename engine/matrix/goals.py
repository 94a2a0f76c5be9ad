"""A goal (L, H, W) is met when Length ≥ L and some face ≥ H shows on at least W dice."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb
from typing import Any

from engine.errors import BonecastError, one_of, quoted, whole_number
from engine.matrix.factors import LARGEST_NUMBER, chance_to_reach
from engine.matrix.occupancy import Occupancy
from engine.matrix.reading import FACES, SIDES, Dimension, held_by_face, length_of_sixes
from engine.work import Work, finish

Goal = tuple[int, int, int]
Reach = tuple[Dimension, int]
"""The total that 2d6 plus this dimension must reach."""


def chance(
    added: int,
    goal: Sequence[int],
    held: Iterable[int] | None = (),
    every_six: bool = False,
    *,
    reaction: tuple[str, int] | None = None,
) -> Fraction:
    """The chance that the goal is met, and the reaction's total too if one is named."""
    return finish(chances((added,), goal, held, every_six, reaction))[added]


def chances(
    pools: Sequence[int],
    goal: Sequence[int],
    held: Iterable[int] | None,
    every_six: bool,
    reaction: tuple[str, int] | None = None,
) -> Work[dict[int, Fraction]]:
    """The chance of the goal for each of these numbers of added dice, given in rising order."""
    counter = _GoalCounter(pools[-1], held, every_six)
    steps = _steps(checked_goal(goal), checked_reaction(reaction))
    result = {}
    for added in reversed(pools):  # The largest first, so that the others reuse its tables.
        result[added] = Fraction(0)
        for harder, gain in steps:
            result[added] += gain * Fraction(counter.rolls(added, harder), SIDES**added)
            yield
    return {added: result[added] for added in pools}


def _steps(goal: Goal, reach: Reach | None) -> list[tuple[Goal, Fraction]]:
    """Each higher X is a harder goal, and meeting it adds this much to the reaction's chance."""
    if reach is None:
        return [(goal, Fraction(1))]
    dimension, total = reach
    at = list(Dimension).index(dimension)
    steps = []
    x = max(goal[at], total - 2 * SIDES)
    before = Fraction(0)
    while before < 1:
        length, height, width = (x if place == at else least for place, least in enumerate(goal))
        reached = chance_to_reach(total, x)
        steps.append(((length, height, width), reached - before))
        before = reached
        x += 1
    return steps


class _GoalCounter:
    def __init__(self, most: int, held: Iterable[int] | None, every_six: bool) -> None:
        self._held = held_by_face(most, held)
        self._most = most
        self._every_six = every_six
        self._occupancy = Occupancy(most)

    def rolls(self, added: int, goal: Goal) -> int:
        """The rolls that meet the goal: those that are long enough, less the too narrow ones."""
        length, height, width = goal
        unlimited = [self._most] * SIDES
        long_enough = self._long_enough(unlimited, added, length)
        if not long_enough:
            return 0
        too_narrow = [
            self._most if face < height else width - 1 - self._held[face] for face in FACES
        ]
        return long_enough - self._long_enough(too_narrow, added, length)

    def _ways(self, caps: list[int], dice: int) -> int:
        return self._occupancy.exactly(tuple(sorted(caps)), dice)

    def _long_enough(self, caps: list[int], added: int, length: int) -> int:
        """The rolls of this Length or more in which no face takes more added dice than its cap."""
        if min(caps) < 0:
            return 0
        if length <= SIDES:
            too_short = 0 if any(self._held[length:]) else self._ways(caps[: length - 1], added)
            return self._ways(caps, added) - too_short
        return sum(
            comb(added, new) * self._ways(caps[:-1], added - new)
            for new in range(min(added, caps[-1]) + 1)
            if length_of_sixes(self._held[SIDES] + new, self._every_six) >= length
        )


def trade_off(added: int, held: Sequence[int], widths: range) -> Work[list[list[Fraction]]]:
    """By Height and then by Width, the chance that the caster can pick at least both."""
    rows = []
    for height in FACES:
        row = []
        for width in widths:
            by_pool = yield from chances((added,), (1, height, width), held, every_six=False)
            row.append(by_pool[added])
        rows.append(row)
    return rows


def checked_goal(goal: Sequence[int]) -> Goal:
    if isinstance(goal, str) or not isinstance(goal, Sequence) or len(goal) != 3:
        raise BonecastError(f"A goal is (Length, Height, Width), not {quoted(goal)}.")
    return (
        whole_number("The goal's Length", goal[0], 1),
        whole_number("The goal's Height", goal[1], 1),
        whole_number("The goal's Width", goal[2], 1),
    )


def checked_reaction(reaction: Any) -> Reach | None:
    if reaction is None:
        return None
    if isinstance(reaction, str) or not isinstance(reaction, Sequence) or len(reaction) != 2:
        raise BonecastError(f"A reaction is (dimension, total), not {quoted(reaction)}.")
    return (
        one_of("The reaction's dimension", reaction[0], Dimension),
        whole_number("The reaction's total", reaction[1], -LARGEST_NUMBER),
    )
