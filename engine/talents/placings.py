"""The best ways to deal ranks over the Talents and the Spheres, for some wanted spells.

With one axis dealt, the other is an assignment problem, which `_Dealer` solves exactly.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from random import Random

from msgspec import Struct

from engine.work import Work

Ranks = tuple[int, ...]
Gains = list[dict[int, int]]
"""For each place on an axis, what each rank is worth there."""

MOST_DEALT_IN_FULL = 1000
_MOST_RANKED = 5000
_RESTARTS = 24
# A rank that stays where it is earns one point, and so settles ties. There are at most 24.
_ABOVE_ANY_TIE = 25


class Placing(Struct, frozen=True):
    talent_ranks: Ranks
    sphere_ranks: Ranks
    score: Fraction
    """The mean of the wanted spells' best clean chances."""
    is_exact: bool = True
    """Otherwise it comes from a search, and a better one may exist."""


class Worth(Struct, frozen=True):
    cells: Mapping[tuple[int, int], Mapping[int, int]]
    """For each wanted (Talent, Sphere), what its spells add to a score at each Mastery."""
    perfect: int

    def points(self, talents: Ranks, spheres: Ranks) -> int:
        return sum(row[talents[t] + spheres[s]] for (t, s), row in self.cells.items())

    def placing(self, talents: Ranks, spheres: Ranks, is_exact: bool = True) -> Placing:
        score = Fraction(self.points(talents, spheres), self.perfect)
        return Placing(talents, spheres, score, is_exact)


class _Dealer:
    """Deals one axis's ranks over some of its places. A state is the ranks that are left."""

    def __init__(self, axis: int, present: Ranks, places: Sequence[int]) -> None:
        self.axis = axis
        self.present = present
        self.places = places
        self.ranks = sorted(set(present))
        self._moves: list[list[list[tuple[int, int]]]] = []
        """By place and state: each rank that can go there, and the state that it leaves."""
        ways = {tuple(map(present.count, self.ranks)): 1}
        for _ in places:
            after: dict[tuple[int, ...], int] = {}
            numbers: dict[tuple[int, ...], int] = {}
            self._moves.append([])
            for left, count in ways.items():
                self._moves[-1].append([])
                for at in (at for at, number in enumerate(left) if number):
                    state = (*left[:at], left[at] - 1, *left[at + 1 :])
                    after[state] = after.get(state, 0) + count
                    move = (self.ranks[at], numbers.setdefault(state, len(numbers)))
                    self._moves[-1][-1].append(move)
            ways = after
        self.count = sum(ways.values())
        self._ends = len(ways)

    def every_deal(self) -> list[Ranks]:
        partial: list[tuple[Ranks, int]] = [((), 0)]
        for moves in self._moves:
            partial = [((*dealt, rank), to) for dealt, at in partial for rank, to in moves[at]]
        return [self.whole(dealt) for dealt, _ in partial]

    def gains(self, worth: Worth, other: Ranks) -> Gains:
        gains = {
            at: {rank: int(rank == self.present[at]) for rank in self.ranks} for at in self.places
        }
        for cell, row in worth.cells.items():
            here = gains[cell[self.axis]]
            others = other[cell[1 - self.axis]]
            for rank in here:
                here[rank] += row[rank + others] * _ABOVE_ANY_TIE
        return list(gains.values())

    def prospects(self, gains: Gains) -> list[list[int]]:
        """By place and state, the most that is still to be gained."""
        rows = [[0] * self._ends]
        for gain, states in zip(reversed(gains), reversed(self._moves), strict=True):
            later = rows[-1]
            rows.append([max([gain[rank] + later[to] for rank, to in moves]) for moves in states])
        return rows[::-1]

    def best_first(self, gains: Gains) -> Iterator[tuple[int, Ranks]]:
        """Every deal, with its points."""
        prospects = self.prospects(gains)
        heap: list[tuple[int, int, Ranks, int]] = [(-prospects[0][0], 0, (), 0)]
        while heap:
            # Of equals the fullest goes first, or a tie would fan out.
            loss, _, dealt, state = heapq.heappop(heap)
            if (at := len(dealt)) == len(self.places):
                yield -loss, self.whole(dealt)
                continue
            gained = -loss - prospects[at][state]
            for rank, to in self._moves[at][state]:
                most = gained + gains[at][rank] + prospects[at + 1][to]
                heapq.heappush(heap, (-most, -at - 1, (*dealt, rank), to))

    def kept(self, deal: Ranks) -> int:
        return sum(deal[at] == self.present[at] for at in self.places)

    def whole(self, dealt: Ranks) -> Ranks:
        """The other places keep their ranks where they can."""
        ranks = dict(zip(self.places, dealt, strict=True))
        left = Counter(self.present) - Counter(dealt)
        for at, rank in enumerate(self.present):
            if at not in ranks and left[rank]:
                ranks[at] = rank
                left[rank] -= 1
        spare = left.elements()
        return tuple(ranks[at] if at in ranks else next(spare) for at in range(len(self.present)))


def best_placings(
    worth: Worth, talents: Ranks, spheres: Ranks, count: int, only_distinct: bool = False
) -> Work[list[Placing]]:
    """These ranks rearranged. Distinct placings differ in a rank that some wanted spell uses."""
    dealers = []
    for axis, ranks in enumerate((talents, spheres)):
        used = sorted({cell[axis] for cell in worth.cells})
        dealers.append(_Dealer(axis, ranks, used if only_distinct else range(len(ranks))))
        yield
    outer, inner = sorted(dealers, key=lambda each: each.count)
    is_exact = outer.count <= MOST_DEALT_IN_FULL
    deals = outer.every_deal() if is_exact else (yield from _search(worth, outer, inner))
    most = {}
    for deal in deals:
        most[deal] = inner.prospects(inner.gains(worth, deal))[0][0] + outer.kept(deal)
        yield
    found: list[tuple[int, Ranks, Ranks]] = []
    for deal in heapq.nlargest(count, most, key=most.__getitem__):
        if len(found) == count and most[deal] <= found[-1][0]:
            break
        kept = outer.kept(deal)
        for points, other in islice(inner.best_first(inner.gains(worth, deal)), count):
            found.append(
                (points + kept, other, deal) if outer.axis else (points + kept, deal, other)
            )
        found = heapq.nlargest(count, found, key=lambda each: each[0])
        yield
    return [worth.placing(talents, spheres, is_exact) for _, talents, spheres in found]


def standing(worth: Worth, talents: Ranks, spheres: Ranks) -> Work[tuple[int, int] | None]:
    """This placing's position among all, and their number; None if they are too many."""
    dealers = []
    for axis, ranks in enumerate((talents, spheres)):
        dealers.append(_Dealer(axis, ranks, range(len(ranks))))
        yield
    total = dealers[0].count * dealers[1].count
    if total > _MOST_RANKED:
        return None
    own = worth.points(talents, spheres)
    better = 0
    of_spheres = dealers[1].every_deal()
    for deal in dealers[0].every_deal():
        better += sum(worth.points(deal, each) > own for each in of_spheres)
        yield
    return better + 1, total


def _search(worth: Worth, outer: _Dealer, inner: _Dealer) -> Work[list[Ranks]]:
    """Deals of the outer axis, met while solving each axis in turn against the other."""
    source = Random(0)
    present = outer.present
    met = set[Ranks]()
    for deal in (present, *(tuple(source.sample(present, len(present))) for _ in range(_RESTARTS))):
        while (used := tuple(deal[at] for at in outer.places)) not in met:
            met.add(used)
            _, other = next(inner.best_first(inner.gains(worth, deal)))
            yield
            _, deal = next(outer.best_first(outer.gains(worth, other)))
            yield
    return [outer.whole(used) for used in sorted(met)]
