"""Generating functions, each packed into one integer.

A series holds, in slot p, the number of rolls worth p points. With slots wide enough never to
overflow, adding or multiplying two series is one operation on Python integers. Where faces
are worth less than nothing, each die is counted from its lowest face.
"""

from collections.abc import Iterable
from itertools import groupby
from math import comb

from engine.talents.scoring import Scoring
from engine.work import Work

# Above this size one multiplication takes over a millisecond, so a power is raised in steps.
_BITS_AT_ONCE = 100_000


def slot_bits(most: int) -> int:
    """The width of a slot for counts up to `most`. It is whole bytes, for `to_bytes`."""
    return (most.bit_length() + 7) & ~7


def slots_of(series: int, bits: int) -> list[int]:
    size = bits >> 3
    read = int.from_bytes
    data = series.to_bytes((series.bit_length() + 7) >> 3, "little")
    return [read(data[at : at + size], "little") for at in range(0, len(data), size)]


def first_slots(series: int, count: int, bits: int) -> int:
    return series & ((1 << count * bits) - 1)


def sum_of_slots(series: int, bits: int) -> int:
    """As the digits of a number add up to its remainder by 9. The sum must not fill a slot."""
    return series % ((1 << bits) - 1)


class Packing:
    """The slot layout for one pool of dice."""

    __slots__ = ("bits", "least", "pool", "scoring", "total")

    def __init__(self, sides: int, pool: int, scoring: Scoring) -> None:
        self.pool = pool
        self.scoring = scoring
        self.least = min(0, *map(scoring.points, range(1, sides + 1)))
        self.total: int = sides**pool
        self.bits = slot_bits(max(self.total, sides))

    def die(self, faces: Iterable[int]) -> int:
        """The series of one die that shows one of these faces."""
        bits = self.bits
        points = self.scoring.points
        return sum([1 << bits * (points(face) - self.least) for face in faces])

    def rolls(self, other: int, limited: int = 0, limit: int = 0) -> Work[int]:
        """The series of the pool, when at most `limit` dice are `limited` and the rest `other`."""
        pool = self.pool
        if limit >= pool:
            other += limited
            limited = 0
        if not limited:
            limit = 0
        # Horner's rule on the sum of C(pool, k) × limited^k × other^(pool − k).
        series = 1
        power = 1
        if max(other, limited).bit_length() * pool <= _BITS_AT_ONCE:
            for taken in range(1, limit + 1):
                power *= limited
                series = series * other + comb(pool, taken) * power
            return series * int(other ** (pool - limit))
        other_runs = self._runs(other)
        limited_runs = self._runs(limited)
        for taken in range(1, pool + 1):
            series = self._times(series, other_runs)
            if taken <= limit:
                power = self._times(power, limited_runs)
                series += comb(pool, taken) * power
            yield
        return series

    def unpack(self, series: int) -> list[int]:
        """The number of rolls with 0, 1, 2 … successes, up to the last that can happen."""
        slots = slots_of(series, self.bits)
        step = self.scoring.step
        zero = -self.least * self.pool
        if zero:
            # Successes stop at 0, so every slot up to that of no points counts as none.
            slots[: zero + 1] = [sum(slots[: zero + 1])]
        if step == 1:
            return slots
        return [sum(slots[start : start + step]) for start in range(0, len(slots), step)]

    def _runs(self, die: int) -> list[tuple[int, int, int]]:
        """A die's series as runs of equal slots: (first slot, length, faces in each)."""
        runs = []
        start = 0
        for faces, slots in groupby(slots_of(die, self.bits)):
            length = len(list(slots))
            if faces:
                runs.append((start, length, faces))
            start += length
        return runs

    def _times(self, series: int, runs: list[tuple[int, int, int]]) -> int:
        """Multiply by one die. Its series is mostly zero bits, which shifts skip."""
        product = 0
        for start, length, faces in runs:
            run = self._repeated(series if faces == 1 else series * faces, length)
            product += run << start * self.bits
        return product

    def _repeated(self, series: int, length: int) -> int:
        """The series times 1 + x + … + x^(length − 1), by doubling."""
        if length == 1:
            return series
        if length % 2:
            return series + (self._repeated(series, length - 1) << self.bits)
        half = self._repeated(series, length // 2)
        return half + (half << length // 2 * self.bits)
