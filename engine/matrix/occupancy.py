"""The ways that dice can fall on some faces when each face may show only so many times."""

from itertools import accumulate, repeat
from math import comb
from operator import mul

Caps = tuple[int, ...]
"""The most dice that each face may take, smallest first. No cap is negative."""


class Occupancy:
    """One more die can land on any face that is not yet full, which gives the recurrence

    ways(caps, m + 1) = faces × ways(caps, m) − Σ C(m, cap) × ways(caps without it, m − cap).
    """

    __slots__ = ("_columns", "_most", "_powers", "_ways")

    def __init__(self, most_dice: int) -> None:
        self._most = most_dice
        self._ways: dict[Caps, list[int]] = {}
        self._powers = [
            list(accumulate(repeat(faces, most_dice), mul, initial=1)) for faces in range(7)
        ]
        self._columns: dict[int, list[int]] = {}

    def exactly(self, caps: Caps, dice: int) -> int:
        """The ways for this many dice."""
        if dice > sum(caps):
            return 0
        if caps and dice > caps[0]:
            return self.up_to(caps, dice)[dice]
        return int(len(caps) ** dice)

    def up_to(self, caps: Caps, dice: int) -> list[int]:
        """The ways for 0, 1, 2 … dice: at least as far as `dice`, unless the faces fill first."""
        # This is the Matrix's innermost step, so its two methods are not split into further calls.
        faces = len(caps)
        if faces < 2:
            return [1] * (sum(caps) + 1)
        smallest = caps[0]
        powers = self._powers[faces]
        if dice <= smallest:
            return powers[: smallest + 1]
        ways = self._ways.get(caps, [])
        room = sum(caps)
        if dice > room:
            dice = room
        if len(ways) > dice:
            return ways
        # Most tables are a known one with one cap raised: add the ways that fill that face.
        cap = caps[-1]
        at = caps.index(cap)
        if known := self._ways.get((*caps[:at], cap - 1, *caps[at + 1 :])):
            if len(known) == room:
                known = [*known, 0]
            if len(known) > dice:
                ways = known[: dice + 1]
                self._ways[caps] = ways
                others = self.up_to(caps[:-1], dice - cap)
                for m, orders, count in zip(
                    range(cap, dice + 1), self._column(cap), others, strict=False
                ):
                    ways[m] += orders * count
                return ways
        # Otherwise use the recurrence. `blocked` holds its sum, in which equal caps share a term.
        previous = -1
        blocked = [0] * (dice - smallest)
        for at, cap in enumerate(caps):
            if previous < cap < dice:
                previous = cap
                alike = caps.count(cap)
                others = self.up_to(caps[:at] + caps[at + 1 :], dice - 1 - cap)
                for m, orders, count in zip(
                    range(cap - smallest, dice - smallest), self._column(cap), others, strict=False
                ):
                    blocked[m] += alike * orders * count
        ways = powers[: smallest + 1]
        running = powers[smallest]
        for count in blocked:
            running = faces * running - count
            ways.append(running)
        self._ways[caps] = ways
        return ways

    def _column(self, taken: int) -> list[int]:
        """C(m, taken) for m from `taken` up."""
        if taken not in self._columns:
            self._columns[taken] = list(map(comb, range(taken, self._most + 1), repeat(taken)))
        return self._columns[taken]
