"""What a mishap rule needs to know of a roll, gathered one face at a time."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

Tally = tuple[int, ...]
"""The size of the largest set, and then how many dice show each of the watched lists of faces."""


class WatchedFaces(NamedTuple):
    faces: frozenset[int]
    enough: int
    """Counting stops here, since more would change nothing."""


class Watch(NamedTuple):
    """Says what goes into a tally. One roll and the odds of all rolls take the same step."""

    largest_set: int = 0
    """Sets are measured up to this size. With 0, they are not looked at."""
    lists: tuple[WatchedFaces, ...] = ()

    @property
    def start(self) -> Tally:
        return (0,) * (1 + len(self.lists))

    def step(self, tally: Tally, face: int, dice: int) -> Tally:
        """The tally, once it is known that this many dice show this face."""
        largest, *counts = tally
        for at, (faces, enough) in enumerate(self.lists):
            if face in faces:
                counts[at] = min(counts[at] + dice, enough)
        return (max(largest, min(dice, self.largest_set)), *counts)

    def tally(self, dice: Iterable[int]) -> Tally:
        tally = self.start
        for face, count in Counter(dice).items():
            tally = self.step(tally, face, count)
        return tally
