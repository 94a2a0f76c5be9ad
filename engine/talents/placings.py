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

Deal = tuple[int, ...]
"""The ranks of one axis, in the order of its names."""
Gains = list[dict[int, int]]
"""For each place on an axis, what each rank is worth there."""
_Moves = list[list[tuple[int, int]]]
"""For one place, by state: each rank that can go there, and the number of the state it leaves."""
_Left = tuple[int, ...]
"""A state: how many of each distinct rank are still to be dealt."""

MOST_DEALT_IN_FULL = 1000
_RESTARTS = 24
# A rank that stays where it is earns one point, and so settles ties. There are at most 24.
_ABOVE_ANY_TIE = 25
# An axis is a position in a (Talent, Sphere) cell.
_TALENT_AXIS = 0
_SPHERE_AXIS = 1


class Placing(Struct, frozen=True):
    """One way to deal the ranks, and how well it serves the wanted spells."""

    talent_ranks: Deal
    sphere_ranks: Deal
    score: Fraction
    """The mean of the wanted spells' best clean chances."""
    is_exact: bool = True
    """False if it comes from a search, in which case a better placing may exist."""


class Worth(Struct, frozen=True):
    cells: Mapping[tuple[int, int], Mapping[int, int]]
    """For each wanted (Talent, Sphere), what its spells add to a score at each Mastery."""
    perfect: int
    """The points of a placing under which every wanted spell is always clean."""

    def points(self, talents: Deal, spheres: Deal) -> int:
        cells = self.cells.items()
        return sum(row[talents[talent] + spheres[sphere]] for (talent, sphere), row in cells)

    def placing(self, talents: Deal, spheres: Deal, is_exact: bool = True) -> Placing:
        score = Fraction(self.points(talents, spheres), self.perfect)
        return Placing(talents, spheres, score, is_exact)


class _Dealer:
    """Deals one axis's ranks over some of its places. A state is the ranks that are left."""

    def __init__(self, axis: int, present: Deal, places: Sequence[int]) -> None:
        self.axis = axis
        self.present = present
        self.places = places
        self.ranks = sorted(set(present))
        self._moves: list[_Moves] = []
        ways = {tuple(map(present.count, self.ranks)): 1}
        for _ in places:
            moves, ways = self._deal_one_more(ways)
            self._moves.append(moves)
        self.count = sum(ways.values())
        """How many different deals there are."""
        self._ends = len(ways)

    def _deal_one_more(self, ways: dict[_Left, int]) -> tuple[_Moves, dict[_Left, int]]:
        """From the ways to reach each state: the moves at the next place, and the ways after it."""
        moves: _Moves = []
        ways_after: dict[_Left, int] = {}
        numbers: dict[_Left, int] = {}
        for left, count in ways.items():
            from_here = []
            for at, copies in enumerate(left):
                if copies:
                    state = (*left[:at], copies - 1, *left[at + 1 :])
                    ways_after[state] = ways_after.get(state, 0) + count
                    number = numbers.setdefault(state, len(numbers))
                    from_here.append((self.ranks[at], number))
            moves.append(from_here)
        return moves, ways_after

    def every_deal(self) -> list[Deal]:
        partial: list[tuple[Deal, int]] = [((), 0)]
        for moves in self._moves:
            partial = [((*dealt, rank), to) for dealt, at in partial for rank, to in moves[at]]
        return [self.whole(dealt) for dealt, _ in partial]

    def gains(self, worth: Worth, other: Deal) -> Gains:
        """What each rank is worth at each place, when the other axis is dealt as `other`."""
        gains = {}
        for at in self.places:
            gains[at] = dict.fromkeys(self.ranks, 0)
            gains[at][self.present[at]] = 1
        for cell, row in worth.cells.items():
            here = gains[cell[self.axis]]
            other_rank = other[cell[1 - self.axis]]
            for rank in here:
                here[rank] += row[rank + other_rank] * _ABOVE_ANY_TIE
        return list(gains.values())

    def prospects(self, gains: Gains) -> list[list[int]]:
        """By place and state, the most that is still to be gained."""
        rows = [[0] * self._ends]
        for gain, states in zip(reversed(gains), reversed(self._moves), strict=True):
            later = rows[-1]
            rows.append([max([gain[rank] + later[to] for rank, to in moves]) for moves in states])
        return rows[::-1]

    def best_first(self, gains: Gains) -> Iterator[tuple[int, Deal]]:
        """Yields every deal with its points, the best first."""
        prospects = self.prospects(gains)
        heap: list[tuple[int, int, Deal, int]] = [(-prospects[0][0], 0, (), 0)]
        while heap:
            # Of equals the fullest goes first, or a tie would fan out.
            loss, _, dealt, state = heapq.heappop(heap)
            at = len(dealt)
            if at == len(self.places):
                yield -loss, self.whole(dealt)
                continue
            gained = -loss - prospects[at][state]
            for rank, to in self._moves[at][state]:
                most = gained + gains[at][rank] + prospects[at + 1][to]
                heapq.heappush(heap, (-most, -at - 1, (*dealt, rank), to))

    def kept(self, deal: Deal) -> int:
        """How many places this deal leaves with their present rank."""
        return sum(deal[at] == self.present[at] for at in self.places)

    def whole(self, dealt: Deal) -> Deal:
        """Extends a deal to the whole axis. The other places keep their ranks where they can."""
        ranks = dict(zip(self.places, dealt, strict=True))
        left = Counter(self.present) - Counter(dealt)
        for at, rank in enumerate(self.present):
            if at not in ranks and left[rank]:
                ranks[at] = rank
                left[rank] -= 1
        spare = left.elements()
        return tuple(ranks[at] if at in ranks else next(spare) for at in range(len(self.present)))


def best_placings(
    worth: Worth, talents: Deal, spheres: Deal, count: int, only_distinct: bool = False
) -> Work[list[Placing]]:
    """The `count` best ways to rearrange these ranks, best first.

    With `only_distinct`, any two of them differ in a rank that some wanted spell uses.
    """
    dealers = []
    for axis, ranks in enumerate((talents, spheres)):
        used = sorted({cell[axis] for cell in worth.cells})
        dealers.append(_Dealer(axis, ranks, used if only_distinct else range(len(ranks))))
        yield
    outer, inner = sorted(dealers, key=lambda each: each.count)
    is_exact = outer.count <= MOST_DEALT_IN_FULL
    if is_exact:
        deals = outer.every_deal()
    else:
        deals = yield from _search(worth, outer, inner)
    best = yield from _best_of(deals, worth, outer, inner, count)
    return [worth.placing(talents, spheres, is_exact) for _, talents, spheres in best]


def _best_of(
    deals: list[Deal], worth: Worth, outer: _Dealer, inner: _Dealer, count: int
) -> Work[list[tuple[int, Deal, Deal]]]:
    """The best (points, Talents' ranks, Spheres' ranks) that have one of these outer deals."""
    most = {}
    for deal in deals:
        most[deal] = inner.prospects(inner.gains(worth, deal))[0][0] + outer.kept(deal)
        yield
    found: list[tuple[int, Deal, Deal]] = []
    for deal in heapq.nlargest(count, most, key=lambda deal: most[deal]):
        if len(found) == count and most[deal] <= found[-1][0]:
            break
        kept = outer.kept(deal)
        for points, other in islice(inner.best_first(inner.gains(worth, deal)), count):
            if outer.axis == _TALENT_AXIS:
                found.append((points + kept, deal, other))
            else:
                found.append((points + kept, other, deal))
        found = heapq.nlargest(count, found, key=lambda each: each[0])
        yield
    return found


def _search(worth: Worth, outer: _Dealer, inner: _Dealer) -> Work[list[Deal]]:
    """Deals of the outer axis, met while solving each axis in turn against the other."""
    source = Random(0)
    present = outer.present
    shuffles = [tuple(source.sample(present, len(present))) for _ in range(_RESTARTS)]
    met: set[Deal] = set()
    for deal in (present, *shuffles):
        while True:
            used = tuple(deal[at] for at in outer.places)
            if used in met:
                break
            met.add(used)
            _, other = next(inner.best_first(inner.gains(worth, deal)))
            yield
            _, deal = next(outer.best_first(outer.gains(worth, other)))
            yield
    return [outer.whole(used) for used in sorted(met)]
