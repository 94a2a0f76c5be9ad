"""The exact distribution of (Length, Height, Width) under a policy for the pick."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from itertools import repeat
from math import comb
from operator import mul

from msgspec import Struct

from engine.errors import one_of
from engine.matrix.occupancy import Occupancy
from engine.matrix.reading import FACES, SIDES, Dimension, held_by_face, length_of_sixes
from engine.work import Work, finish

Counts = dict[tuple[int, int, int], int]


class Policy(StrEnum):
    WIDEST = "widest"
    HIGHEST = "highest"


class MatrixOdds(Struct, frozen=True):
    """How many of the `total` rolls of the added dice give each (Length, Height, Width)."""

    counts: Counts
    total: int

    def along(self, dimension: Dimension) -> Counter[int]:
        at = list(Dimension).index(dimension)
        rolls = Counter[int]()
        for outcome, count in self.counts.items():
            rolls[outcome[at]] += count
        return rolls


def odds(
    added: int, policy: str = "widest", held: Iterable[int] | None = (), every_six: bool = False
) -> MatrixOdds:
    return finish(count_odds(added, policy, held, every_six))


def count_odds(
    added: int, policy: str, held: Iterable[int] | None, every_six: bool
) -> Work[MatrixOdds]:
    on_table = held_by_face(added, held)
    if one_of("The policy", policy, Policy) is Policy.HIGHEST:
        counts = _highest(added, on_table, every_six)
    else:
        counts = yield from _widest(added, on_table, every_six)
    return MatrixOdds(counts, SIDES**added)


def _highest(added: int, held: list[int], every_six: bool) -> Counts:
    """Some dice show the Height, and all the others are lower."""
    counts = {}
    for height in FACES:
        for new in range(added + 1) if not any(held[height + 1 :]) else ():
            width = held[height] + new
            rolls = comb(added, new) * (height - 1) ** (added - new)
            if width and rolls:
                length = length_of_sixes(width, every_six) if height == SIDES else height
                counts[length, height, width] = rolls
    return counts


def _widest(added: int, held: list[int], every_six: bool) -> Work[Counts]:
    """A Height wins at a Width when no lower face is wider, and every higher face is narrower."""
    counts: Counts = {}
    total = added + sum(held)
    widest_held = max(held)
    occupancy = Occupancy(added)
    lengths = [length_of_sixes(sixes, every_six) for sixes in range(held[SIDES], total + 1)]
    top_held = max([face for face in FACES if held[face]], default=0)
    # By the number of dice that miss the Height: the ways to choose those, and 6s among them.
    choices: dict[int, list[int]] = {}

    for width in range(max(widest_held, -(-total // SIDES)), added + widest_held + 1):
        level = [width - dice for dice in held]
        under = [cap - 1 for cap in level]
        last_rest = -1
        for height in FACES:
            rest = added - level[height]
            if rest < 0:
                continue
            if rest not in choices:
                row = map(comb, repeat(rest), range(min(rest, added - rest + widest_held) + 1))
                choices[rest] = list(map(mul, row, repeat(comb(added, rest))))
            chosen = choices[rest]
            # Past half of the pool no other face can catch up, so no cap binds.
            is_free = rest < width - widest_held
            if is_free and height == SIDES:
                counts[lengths[level[SIDES]], height, width] = chosen[0] * 5**rest
                continue
            if is_free and rest != last_rest:
                last_rest = rest
                fewest = 0
                rolls = [orders << 2 * (rest - sixes) for sixes, orders in enumerate(chosen)]
            elif not is_free:
                caps = level[1:height] + under[height + 1 :]
                # The last cap is the 6s', or under a Height of 6 the 5s'.
                last_rest = -1
                most = min(caps.pop(), rest)
                others = tuple(sorted(caps))
                fewest = max(rest - sum(others), 0)
                if fewest > most or others[0] < 0:
                    continue
                ways = occupancy.up_to(others, rest)[rest - most : rest - fewest + 1]
                rolls = list(map(mul, chosen[fewest:], reversed(ways)))
                if height == SIDES:
                    counts[lengths[level[SIDES]], height, width] = sum(rolls)
                    continue
            for sixes, count in enumerate(rolls, fewest):
                if sixes or top_held == SIDES:
                    counts[lengths[sixes], height, width] = count
            # With no 6 the Length is the top face. Peel the faces off from 5 down.
            top = SIDES - 1
            within = 0 if fewest or top_held == SIDES else rolls[0]
            while within:
                lower = 0
                faces = top - 2
                if top > height and top > top_held and rest <= faces * width:
                    below = (
                        faces**rest
                        if is_free
                        else occupancy.exactly(tuple(sorted(caps[:faces])), rest)
                    )
                    lower = chosen[0] * below
                if within > lower:
                    counts[top, height, width] = within - lower
                top = top - 1
                within = lower
        yield
    return counts
