"""Counts rolls by their successes, when the sets on some faces are limited.

A roll splits into the dice that succeed and the dice that fail, and each part is counted alone.
`ways[k]` is the number of ways that k dice can fall on a group of faces. Where sets have a price,
that number is kept for each total price within the budget, in the slots of one integer.

Rows are combined with `map` and `operator`, which keeps the inner loops out of Python.
"""

from collections.abc import Sequence
from itertools import accumulate, repeat
from math import perm
from operator import add, mul
from typing import NamedTuple

from engine.talents.point_table import Split, powers
from engine.work import Work

_NO_FACES = range(0)
# Past these sizes, a step is slow enough to be worth a pause.
_BITS_WORTH_A_PAUSE = 4000
_FACES_WORTH_A_PAUSE = 3
_DICE_WORTH_A_PAUSE = 30


class Tariff(NamedTuple):
    """What sets cost in Mastery."""

    pair: int
    extra: int
    """The price of each die of a set after its second."""
    discount: int
    """The Mastery that is taken off the total price."""

    def price(self, size: int) -> int:
        return self.pair + self.extra * (size - 2)


class SetCounter:
    """Counts one pool's rolls. Sets are paid for on `charged` faces, and banned on `barred`."""

    __slots__ = ("_bits", "_budget", "_charged", "_orders", "_pool", "_sides", "_target", "_tariff")

    def __init__(self, pool: int, sides: int, target: int, tariff: Tariff, mastery: int) -> None:
        self._pool = pool
        self._sides = sides
        self._target = target
        self._tariff = tariff
        self._budget = mastery + tariff.discount
        self._bits = (sides**pool).bit_length() + 1
        self._orders = _binomials(pool)
        self._charged: dict[int, list[int]] = {0: [1]}

    def all_rolls(self) -> list[int]:
        """The number of rolls with 0, 1, 2 … successes, whatever their sets."""
        failing = self._free(self._target - 1)
        succeeding = self._free(self._sides - self._target + 1)
        failing += [0] * (self._pool + 1 - len(failing))
        return list(map(mul, self._orders, map(mul, succeeding, reversed(failing))))

    def rolls(self, charged: range = _NO_FACES, barred: range = _NO_FACES) -> Work[list[int]]:
        """By successes, the rolls with no set on `barred` whose sets on `charged` are in budget."""
        pool = self._pool
        bits = self._bits
        orders = self._orders
        failing = yield from self._part(1, self._target, charged, barred)
        succeeding = yield from self._part(self._target, self._sides + 1, charged, barred)
        in_budget = (1 << bits * (self._budget + 1)) - 1
        slot = (1 << bits) - 1
        rolls = [0] * (pool + 1)
        for successes in range(max(pool + 1 - len(failing), 0), min(len(succeeding), pool + 1)):
            ways = succeeding[successes] * failing[pool - successes]
            # Modulo one full slot, a packed integer is the sum of its slots.
            affordable = (ways & in_budget) % slot if charged else ways
            rolls[successes] = orders[successes] * affordable
            if ways.bit_length() > _BITS_WORTH_A_PAUSE:
                yield
        return rolls

    def sweep(
        self,
        need: int,
        masteries: Sequence[int],
        charged: range = _NO_FACES,
        barred: range = _NO_FACES,
    ) -> Work[list[Split]]:
        """Counts what `rolls` does for every pool up to the counter's, at each of these Masteries.

        None of them may be above the counter's own.
        """
        failing = yield from self._part(1, self._target, charged, barred)
        succeeding = yield from self._part(self._target, self._sides + 1, charged, barred)
        every = yield from self._part(1, self._sides + 1, charged, barred)
        short = yield from self._merged(succeeding[:need], failing)
        splits = []
        for mastery in masteries:
            splits.append(Split(self._affordable(every, mastery), self._affordable(short, mastery)))
            yield
        return splits

    def _affordable(self, row: list[int], mastery: int) -> list[int]:
        """For each pool, the sum of the slots whose price this Mastery can pay."""
        slot = (1 << self._bits) - 1
        in_budget = (1 << self._bits * (mastery + self._tariff.discount + 1)) - 1
        return [(ways & in_budget) % slot for ways in row] + [0] * (self._pool + 1 - len(row))

    def _part(self, first: int, end: int, charged: range, barred: range) -> Work[list[int]]:
        """The ways for the faces from `first` up to, but not including, `end`."""
        paying = max(min(end, charged.stop) - max(first, charged.start), 0)
        single = max(min(end, barred.stop) - max(first, barred.start), 0)
        free = end - first - paying - single
        if paying not in self._charged:
            self._charged[paying] = yield from self._within_budget(paying)
        ways = self._charged[paying]
        if single:
            distinct = [perm(single, dice) for dice in range(min(single, self._pool) + 1)]
            if paying:
                ways = yield from self._merged(distinct, ways)
            else:
                ways = distinct
        if free:
            if paying or single:
                ways = yield from self._merged(ways, self._free(free))
            else:
                ways = self._free(free)
        return ways

    def _free(self, faces: int) -> list[int]:
        """The ways for faces on which any set is allowed, and costs nothing."""
        return powers(faces, self._pool if faces else 0)

    def _within_budget(self, faces: int) -> Work[list[int]]:
        """The ways for faces whose sets are paid for, found by adding one die at a time.

        A state is (faces that show once, faces with a set). A shift of a slot adds 1 to a price.
        """
        in_budget = (1 << self._bits * (self._budget + 1)) - 1
        pair = self._tariff.pair * self._bits
        extra = self._tariff.extra * self._bits
        states = {(0, 0): 1}
        ways = [1]
        for _ in range(self._pool):
            grown: dict[tuple[int, int], int] = {}
            for (singles, sets), count in states.items():
                if unused := faces - singles - sets:
                    key = (singles + 1, sets)
                    grown[key] = grown.get(key, 0) + count * unused
                if singles and (paid := count << pair & in_budget):
                    key = (singles - 1, sets + 1)
                    grown[key] = grown.get(key, 0) + paid * singles
                if sets and (paid := count << extra & in_budget):
                    key = (singles, sets)
                    grown[key] = grown.get(key, 0) + paid * sets
            if not grown:
                break
            states = grown
            ways.append(sum(grown.values()))
            if faces > _FACES_WORTH_A_PAUSE:
                yield
        return ways

    def _merged(self, first: list[int], second: list[int]) -> Work[list[int]]:
        """The ways for two groups of faces together."""
        merged = [0] * min(len(first) + len(second) - 1, self._pool + 1)
        orders = [1] * len(merged)
        merged[: len(second)] = second
        for taken in range(1, len(first)):
            orders = list(accumulate(orders[:-1]))
            more = list(map(mul, map(mul, orders, second), repeat(first[taken])))
            end = taken + len(more)
            merged[taken:end] = map(add, merged[taken:end], more)
            if len(merged) > _DICE_WORTH_A_PAUSE:
                yield
        return merged


def _binomials(n: int) -> list[int]:
    row = [1]
    for k in range(n):
        row.append(row[-1] * (n - k) // (k + 1))
    return row
