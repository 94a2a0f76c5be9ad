"""The exact distribution of (Length, Height, Width) under a policy for the pick."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from math import comb

from msgspec import Struct

from engine.errors import one_of
from engine.matrix.reading import FACES, SIDES, Dimension, held_by_face, length_of_sixes
from engine.matrix.widest import Counts, WidestCounter
from engine.work import Work, finish


class Policy(StrEnum):
    WIDEST = "widest"
    HIGHEST = "highest"


class MatrixOdds(Struct, frozen=True):
    """How many of the `total` rolls of the added dice give each (Length, Height, Width)."""

    counts: Counts
    total: int

    def along(self, dimension: Dimension) -> Counter[int]:
        """How many rolls give each value of this one dimension."""
        at = list(Dimension).index(dimension)
        rolls: Counter[int] = Counter()
        for outcome, count in self.counts.items():
            rolls[outcome[at]] += count
        return rolls


def odds(
    added: int, policy: str = "widest", held: Iterable[int] | None = (), every_six: bool = False
) -> MatrixOdds:
    """The exact distribution after adding these dice to those held, picking by the policy."""
    return finish(count_odds(added, policy, held, every_six))


def count_odds(
    added: int, policy: str, held: Iterable[int] | None, every_six: bool
) -> Work[MatrixOdds]:
    """Counts the same distribution as `odds`, in steps."""
    on_table = held_by_face(added, held)
    if one_of("The policy", policy, Policy) is Policy.HIGHEST:
        counts = _highest(added, on_table, every_six)
    else:
        counts = yield from WidestCounter(added, on_table, every_six).count()
    return MatrixOdds(counts, SIDES**added)


def _highest(added: int, held: list[int], every_six: bool) -> Counts:
    """Some dice show the Height, and all the others are lower."""
    counts = {}
    for height in FACES:
        if any(held[height + 1 :]):
            continue
        for new in range(added + 1):
            width = held[height] + new
            rolls = comb(added, new) * (height - 1) ** (added - new)
            if width and rolls:
                length = length_of_sixes(width, every_six) if height == SIDES else height
                counts[length, height, width] = rolls
    return counts
