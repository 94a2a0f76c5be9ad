"""How many rolls stay below some number of points, for every pool at once.

Each pool is built from the last, and only the totals below the bound are kept. Lists run over
pools, from no dice up to the cap.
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
    """For dice whose faces are worth these points."""

    def __init__(self, points: Sequence[int], cap: int) -> None:
        self.every = powers(len(points), cap)
        self._least = min(points, default=0)
        # Row j, at t: the rolls of j dice that are less than t above their lowest total.
        self._rows = [[0, 1]]
        self._columns: dict[int, list[int]] = {}

    @classmethod
    def count(cls, points: Sequence[int], cap: int, highest_bound: int) -> Work[Self]:
        table = cls(points, cap)
        least = table._least
        row = table._rows[0]
        span = max(points, default=0) - least
        runs = _runs(points)
        for dice in range(1, cap + 1):
            # Faces below zero can bring any total back under the bound, up to the last die.
            size = min(dice * span + 1, highest_bound - least * (dice if least > 0 else cap))
            if size <= 0 or not runs:
                break
            padded = [0] * span + row + [row[-1]] * (size + 1 - len(row))
            totals: Iterator[int] | None = None
            for start, length, faces in runs:
                at = span + 1 - start
                ways = map(sub, padded[at : at + size], padded[at - length : at - length + size])
                ways = ways if faces == 1 else map(mul, ways, repeat(faces))
                totals = map(add, totals, ways) if totals else ways
            row = list(accumulate(totals or (), initial=0))
            table._rows.append(row)
            if size > _WORTH_A_PAUSE:
                yield
        return table

    def below(self, bound: int) -> list[int]:
        if bound not in self._columns:
            places = accumulate(repeat(-self._least), initial=bound)
            column = [
                0 if at <= 0 else row[at] if at < len(row) else row[-1]
                for row, at in zip(self._rows, places, strict=False)
            ]
            self._columns[bound] = column + [0] * (len(self.every) - len(column))
        return self._columns[bound]

    def with_at_most(self, most: int, others: Sequence[int], bound: int) -> Work[list[Split]]:
        """For each limit up to `most`: the rolls in which no more dice show these other faces."""
        splits = [Split(self.every, self.below(bound))]
        orders = [1] * len(self.every)
        worth = {0: 1}
        die = Counter(others)
        for taken in range(1, min(most, len(orders) - 1) + 1 if others else 0):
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
            splits.append(
                Split(
                    *(
                        [*before[:taken], *map(add, before[taken:], map(mul, orders, more))]
                        for before, more in zip(splits[-1], (every, short), strict=True)
                    )
                )
            )
            yield
        return splits + [splits[-1]] * (most + 1 - len(splits))


def bound_with(most: int, others: Sequence[int], bound: int) -> int:
    """The highest bound that `with_at_most` asks of a table."""
    return bound - most * min([0, *others])


def _runs(points: Sequence[int]) -> list[tuple[int, int, int]]:
    """Runs of values that equally many faces have: (first above the least, length, faces)."""
    faces = Counter(points)
    least = min(points, default=0)
    runs = []
    start = 0
    for count, values in groupby(range(least, max(points, default=0) + 1), faces.__getitem__):
        length = len(list(values))
        if count:
            runs.append((start, length, count))
        start += length
    return runs


def _with_die(worth: dict[int, int], die: Counter[int]) -> dict[int, int]:
    grown: dict[int, int] = {}
    for points, ways in worth.items():
        for more, faces in die.items():
            grown[points + more] = grown.get(points + more, 0) + ways * faces
    return grown
