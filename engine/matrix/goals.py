"""A goal (L, H, W) is met when Length ≥ L and some face ≥ H shows on at least W dice."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb

from engine.errors import BonecastError, quoted, whole_number
from engine.matrix.occupancy import Occupancy
from engine.matrix.reading import FACES, SIDES, held_by_face, length_of_sixes
from engine.work import Work, finish

Goal = tuple[int, int, int]


def chance(
    added: int, goal: Sequence[int], held: Iterable[int] | None = (), every_six: bool = False
) -> Fraction:
    return finish(chances((added,), goal, held, every_six))[added]


def chances(
    pools: Sequence[int], goal: Sequence[int], held: Iterable[int] | None, every_six: bool
) -> Work[dict[int, Fraction]]:
    """The chance of the goal for each of these numbers of added dice, given in rising order."""
    most = pools[-1]
    on_table, occupancy = held_by_face(most, held), Occupancy(most)
    length, height, width = _checked(goal)
    unlimited = [most] * SIDES
    too_narrow = [most if face < height else width - 1 - on_table[face] for face in FACES]

    def ways(caps: list[int], dice: int) -> int:
        return occupancy.exactly(tuple(sorted(caps)), dice)

    def long_enough(caps: list[int], added: int) -> int:
        if min(caps) < 0:
            return 0
        if length <= SIDES:
            return ways(caps, added) - (
                0 if any(on_table[length:]) else ways(caps[: length - 1], added)
            )
        return sum(
            comb(added, new) * ways(caps[:-1], added - new)
            for new in range(min(added, caps[-1]) + 1)
            if length_of_sixes(on_table[SIDES] + new, every_six) >= length
        )

    result = {}
    for added in reversed(pools):  # The largest first, so that the others reuse its tables.
        rolls = long_enough(unlimited, added) - long_enough(too_narrow, added)
        result[added] = Fraction(rolls, SIDES**added)
        yield
    return {added: result[added] for added in pools}


def trade_off(added: int, held: Sequence[int], widths: range) -> Work[list[list[Fraction]]]:
    """By Height and then by Width, the chance that the caster can pick at least both."""
    rows: list[list[Fraction]] = [[] for _ in FACES]
    for height, row in zip(FACES, rows, strict=True):
        for width in widths:
            row.append((yield from chances((added,), (1, height, width), held, False))[added])
    return rows


def _checked(goal: Sequence[int]) -> Goal:
    if isinstance(goal, str) or not isinstance(goal, Sequence) or len(goal) != 3:
        raise BonecastError(f"A goal is (Length, Height, Width), not {quoted(goal)}.")
    return (
        whole_number("The goal's Length", goal[0], 1),
        whole_number("The goal's Height", goal[1], 1),
        whole_number("The goal's Width", goal[2], 1),
    )
