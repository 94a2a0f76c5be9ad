"""How many rolls stay below some number of points, for every pool at once.

Each pool is built from the last, and only the totals below the bound are kept. Lists run over
pools, from no dice up to the cap. They are combined with `map` and `operator`, which keeps the
inner loops out of Python.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, repeat
from operator import add, mul, sub
from typing import NamedTuple, Self

from engine.work import Work

_WORTH_A_PAUSE = 60


class Split(NamedTuple):
    """By pool: some rolls, and those of them that fall short of the need."""

    rolls: list[int]
    short: list[int]

    def without(self, part: "Split") -> "Split":
        return Split(list(map(sub, self.rolls, part.rolls)), list(map(sub, self.short, part.short)))


def powers(base: int, highest: int) -> list[int]:
    return list(accumulate(repeat(base, highest), mul, initial=1))


class PointTable:
    """The rolls below each total, for dice whose faces are worth these points."""

    def __init__(self, points: Sequence[int], cap: int) -> None:
        self.every = powers(len(points), cap)
        self._least = min(points, default=0)
        # Row j, at t: the rolls of j dice that are less than t above their lowest total.
        self._rows = [[0, 1]]
        self._columns: dict[int, list[int]] = {}

    @classmethod
    def count(cls, points: Sequence[int], cap: int, highest_bound: int) -> Work[Self]:
        """Builds a table that can answer for any bound up to `highest_bound`."""
        table = cls(points, cap)
        least = table._least
        row = table._rows[0]
        span = max(points, default=0) - least
        runs = _runs(points)
        for dice in range(1, cap + 1):
            # Faces below zero can bring any total back under the bound, up to the last die.
            lowest_total = least * dice if least > 0 else least * cap
            size = min(dice * span + 1, highest_bound - lowest_total)
            if size <= 0 or not runs:
                break
            padded = [0] * span + row + [row[-1]] * (size + 1 - len(row))
            totals: Iterator[int] | None = None
            for start, length, faces in runs:
                at = span + 1 - start
                ways = map(sub, padded[at : at + size], padded[at - length : at - length + size])
                if faces > 1:
                    ways = map(mul, ways, repeat(faces))
                totals = ways if totals is None else map(add, totals, ways)
            row = list(accumulate(totals or (), initial=0))
            table._rows.append(row)
            if size > _WORTH_A_PAUSE:
                yield
        return table

    def below(self, bound: int) -> list[int]:
        """For each pool, how many rolls are worth fewer points than `bound`."""
        if bound not in self._columns:
            column = [0] * len(self.every)
            at = bound
            for dice, row in enumerate(self._rows):
                if at >= len(row):
                    column[dice] = row[-1]
                elif at > 0:
                    column[dice] = row[at]
                at -= self._least
            self._columns[bound] = column
        return self._columns[bound]

    def with_at_most(self, most: int, others: Sequence[int], bound: int) -> Work[list[Split]]:
        """For each limit up to `most`: the rolls in which no more dice show these other faces."""
        splits = [Split(self.every, self.below(bound))]
        orders = [1] * len(self.every)
        worth = {0: 1}
        die = Counter(others)
        most_taken = min(most, len(orders) - 1) if others else 0
        for taken in range(1, most_taken + 1):
            orders = list(accumulate(orders[:-1]))
            worth = _with_die(worth, die)
            short: Iterable[int] = repeat(0)
            for points, ways in worth.items():
                if points < bound or self._least < 0:
                    column = self.below(bound - points)
                    short = list(map(add, short, map(mul, column, repeat(ways))))
                    if len(worth) > _WORTH_A_PAUSE // 3:
                        yield
            every = map(mul, self.every, repeat(len(others) ** taken))
            before = splits[-1]
            splits.append(
                Split(
                    _plus_term(before.rolls, taken, orders, every),
                    _plus_term(before.short, taken, orders, short),
                )
            )
            yield
        return splits + [splits[-1]] * (most + 1 - len(splits))


def bound_with(most: int, others: Sequence[int], bound: int) -> int:
    """The highest bound that `with_at_most` asks of a table."""
    return bound - most * min([0, *others])


def _plus_term(before: list[int], taken: int, orders: list[int], ways: Iterable[int]) -> list[int]:
    """Adds one term of the binomial sum, `orders` times `ways`, to the pools from `taken` up."""
    return [*before[:taken], *map(add, before[taken:], map(mul, orders, ways))]


def _runs(points: Sequence[int]) -> list[tuple[int, int, int]]:
    """Runs of values that equally many faces have: (first above the least, length, faces)."""
    faces = Counter(points)
    least = min(points, default=0)
    runs = []
    start = 0
    faces_by_value = [faces.get(value, 0) for value in range(least, max(points, default=0) + 1)]
    for count, run in groupby(faces_by_value):
        length = len(list(run))
        if count:
            runs.append((start, length, count))
        start += length
    return runs


def _with_die(worth: dict[int, int], die: Counter[int]) -> dict[int, int]:
    """The ways to reach each number of points, with one more such die."""
    grown: dict[int, int] = {}
    for points, ways in worth.items():
        for more, faces in die.items():
            grown[points + more] = grown.get(points + more, 0) + ways * faces
    return grown
