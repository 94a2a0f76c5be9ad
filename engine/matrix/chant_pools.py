"""The pools that a chant may come to, each reduced to what still matters for one goal."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from engine.matrix.factors import REACTION_DICE, chance_to_reach
from engine.matrix.goals import Goal, Reach
from engine.matrix.reading import FACES, SIDES, Dimension, length_of_sixes

_LOWEST_ROLL = REACTION_DICE
_HIGHEST_ROLL = REACTION_DICE * SIDES


class _Pool(NamedTuple):
    length: int
    widths: tuple[int, ...]
    """For each face that would do as the Height, lowest first."""


class ChantPools:
    """Gives each pool a number. Pools that the goal cannot tell apart share one.

    That is what keeps a chant of 100 dice countable: its pools are few, though its rolls are not.
    """

    def __init__(self, goal: Goal, reach: Reach | None, every_six: bool) -> None:
        self._reach = reach
        self._every_six = every_six
        self._least = dict(zip(Dimension, goal, strict=True))
        self._enough = dict(self._least)
        """Past these values, the goal's chance rises no further."""
        if reach:
            dimension, total = reach
            self._least[dimension] = max(self._least[dimension], total - _HIGHEST_ROLL)
            self._enough[dimension] = max(self._least[dimension], total - _LOWEST_ROLL)
        self._heights = [face for face in FACES if face >= self._least[Dimension.HEIGHT]]
        self._reaction_chances: dict[int, float] = {}
        self._alike_by_length: dict[int, list[slice]] = {}
        self._numbers: dict[_Pool, int] = {}
        self._pools: list[_Pool] = []
        self._followers: dict[int, tuple[int, ...]] = {}
        self.chances: list[float] = []
        """By number: the goal's chance on releasing."""
        self.shortfalls: list[int] = []
        """By number: with fewer more dice than this, the goal has no chance."""

    def __len__(self) -> int:
        return len(self._pools)

    def of_dice(self, dice: Iterable[int]) -> int:
        pool = _Pool(0, (0,) * len(self._heights))
        for face in dice:
            # Sorting must wait for the last die, or a face could land on another's count.
            pool = self._with_die(pool, face)
        return self._number(self._sorted(pool))

    def followers(self, number: int) -> tuple[int, ...]:
        """The pool that each face of one more die would make."""
        if number not in self._followers:
            pool = self._pools[number]
            following = (self._sorted(self._with_die(pool, face)) for face in FACES)
            self._followers[number] = tuple(map(self._number, following))
        return self._followers[number]

    def _number(self, pool: _Pool) -> int:
        if pool not in self._numbers:
            self._numbers[pool] = len(self._pools)
            self._pools.append(pool)
            self.chances.append(self._chance(pool))
            self.shortfalls.append(self._shortfall(pool))
        return self._numbers[pool]

    def _with_die(self, pool: _Pool, face: int) -> _Pool:
        length = self._lengthened(pool.length, face)
        if face not in self._heights:
            return _Pool(length, pool.widths)
        at = self._heights.index(face)
        enough = self._enough[Dimension.WIDTH]
        widths = list(pool.widths)
        widths[at] += 1
        if widths[at] >= enough:
            # No Height that is worth the same or less matters from now on.
            for other, height in enumerate(self._heights):
                if self._worth(height) <= self._worth(face):
                    widths[other] = enough
        return _Pool(length, tuple(widths))

    def _lengthened(self, length: int, face: int) -> int:
        if face < min(self._least[Dimension.LENGTH], SIDES):
            return length
        if face < SIDES or length < SIDES:
            longer = max(length, face)
        elif length == SIDES:
            longer = length_of_sixes(2, self._every_six)
        else:
            longer = length + 1
        return min(longer, self._enough[Dimension.LENGTH])

    def _sorted(self, pool: _Pool) -> _Pool:
        widths = list(pool.widths)
        for run in self._alike(pool.length):
            widths[run] = sorted(widths[run])
        return _Pool(pool.length, tuple(widths))

    def _alike(self, length: int) -> list[slice]:
        """The runs of Heights that are worth the same, and can no longer add to the Length."""
        if length not in self._alike_by_length:
            by_worth = defaultdict(list)
            for at, height in enumerate(self._heights):
                if self._lengthened(length, height) == length:
                    by_worth[self._worth(height)].append(at)
            runs = [slice(places[0], places[-1] + 1) for places in by_worth.values()]
            self._alike_by_length[length] = runs
        return self._alike_by_length[length]

    def _worth(self, height: int) -> int:
        return min(height, self._enough[Dimension.HEIGHT])

    def _chance(self, pool: _Pool) -> float:
        least_width = self._least[Dimension.WIDTH]
        if pool.length < self._least[Dimension.LENGTH] or max(pool.widths, default=0) < least_width:
            return 0.0
        if self._reach is None:
            return 1.0
        dimension, total = self._reach
        choices = zip(self._heights, pool.widths, strict=True)
        best = {
            Dimension.LENGTH: pool.length,
            Dimension.HEIGHT: max(height for height, width in choices if width >= least_width),
            Dimension.WIDTH: max(pool.widths),
        }
        x = best[dimension]
        if x not in self._reaction_chances:
            self._reaction_chances[x] = float(chance_to_reach(total, x))
        return self._reaction_chances[x]

    def _shortfall(self, pool: _Pool) -> int:
        too_narrow = self._least[Dimension.WIDTH] - max(pool.widths, default=0)
        # From a Length of 6, a second 6 may add two, and any other die adds one at most.
        too_short = self._least[Dimension.LENGTH] - max(pool.length, SIDES) - 1
        return max(too_narrow, too_short)
