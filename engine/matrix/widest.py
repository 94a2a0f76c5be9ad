"""Counts the rolls of each (Length, Height, Width) when the caster picks the widest Height.

A Height wins at a Width when no lower face is wider, and every higher face is narrower. That puts
a cap on each other face. The added dice that miss the Height are called the rest.
"""

from itertools import repeat
from math import comb
from operator import mul

from engine.matrix.occupancy import Occupancy
from engine.matrix.reading import FACES, SIDES, length_of_sixes
from engine.work import Work

Counts = dict[tuple[int, int, int], int]
"""How many rolls give each (Length, Height, Width)."""


class WidestCounter:
    __slots__ = (
        "_added",
        "_choices",
        "_counts",
        "_held",
        "_lengths",
        "_occupancy",
        "_top_held",
        "_uncapped",
        "_widest_held",
    )

    def __init__(self, added: int, held: list[int], every_six: bool) -> None:
        """`held` says how many dice on the table show each face."""
        self._added = added
        self._held = held
        self._widest_held = max(held)
        self._top_held = max([face for face in FACES if held[face]], default=0)
        all_sixes = range(held[SIDES], added + sum(held) + 1)
        self._lengths = [length_of_sixes(sixes, every_six) for sixes in all_sixes]
        """By the number of added 6s, the Length of a pool that has a 6."""
        self._occupancy = Occupancy(added)
        self._choices: dict[int, list[int]] = {}
        self._uncapped: dict[int, list[int]] = {}
        self._counts: Counts = {}

    def count(self) -> Work[Counts]:
        added = self._added
        widest_held = self._widest_held
        even_share = (added + sum(self._held) + SIDES - 1) // SIDES
        for width in range(max(widest_held, even_share), added + widest_held + 1):
            # By face, the added dice that bring it level with this Width, and to just under it.
            level = [width - dice for dice in self._held]
            under = [cap - 1 for cap in level]
            for height in FACES:
                rest = added - level[height]
                if rest < 0:
                    continue
                # Past half of the pool no other face can catch up, so no cap binds.
                if rest < width - widest_held:
                    self._count_uncapped(height, width, rest)
                else:
                    self._count_capped(height, width, rest, level[1:height] + under[height + 1 :])
            yield
        return self._counts

    def _choose(self, rest: int) -> list[int]:
        """The ways to choose which dice are the rest, and 0, 1, 2 … of them to show one face."""
        most = min(rest, self._added - rest + self._widest_held)
        row = map(comb, repeat(rest), range(most + 1))
        self._choices[rest] = list(map(mul, row, repeat(comb(self._added, rest))))
        return self._choices[rest]

    def _count_uncapped(self, height: int, width: int, rest: int) -> None:
        chosen = self._choices.get(rest) or self._choose(rest)
        if height == SIDES:
            self._counts[self._lengths[self._added - rest], height, width] = chosen[0] * 5**rest
            return
        if rest not in self._uncapped:
            # Each die that is no 6 has four faces to show, and a shift is the quickest 4 ** n.
            self._uncapped[rest] = [ways << 2 * (rest - sixes) for sixes, ways in enumerate(chosen)]
        self._record(height, width, rest, self._uncapped[rest], 0, None)

    def _count_capped(self, height: int, width: int, rest: int, caps: list[int]) -> None:
        """`caps` holds the most added dice that each other face may take, lowest face first."""
        # The last cap is the 6s', or under a Height of 6 the 5s'. That face is counted apart.
        most = min(caps.pop(), rest)
        others = tuple(sorted(caps))
        fewest = max(rest - sum(others), 0)
        if fewest > most or others[0] < 0:
            return
        chosen = self._choices.get(rest) or self._choose(rest)
        ways = self._occupancy.up_to(others, rest)[rest - most : rest - fewest + 1]
        rolls = list(map(mul, chosen[fewest:], reversed(ways)))
        if height == SIDES:
            self._counts[self._lengths[self._added - rest], height, width] = sum(rolls)
        else:
            self._record(height, width, rest, rolls, fewest, caps)

    def _record(
        self,
        height: int,
        width: int,
        rest: int,
        rolls: list[int],
        fewest: int,
        caps: list[int] | None,
    ) -> None:
        """Files the rolls of a Height below 6 by Length. They run by added 6s, from `fewest` up."""
        counts = self._counts
        lengths = self._lengths
        top_held = self._top_held
        for sixes, count in enumerate(rolls, fewest):
            if sixes or top_held == SIDES:
                counts[lengths[sixes], height, width] = count
        if fewest or top_held == SIDES:
            return
        # With no 6 the Length is the top face. Peel the faces off from 5 down.
        top = SIDES - 1
        within = rolls[0]
        while within:
            lower = 0
            faces = top - 2  # Those below the top, but for the Height.
            if top > height and top > top_held and rest <= faces * width:
                if caps is None:
                    below = faces**rest
                else:
                    below = self._occupancy.exactly(tuple(sorted(caps[:faces])), rest)
                lower = self._choices[rest][0] * below
            if within > lower:
                counts[top, height, width] = within - lower
            top -= 1
            within = lower
