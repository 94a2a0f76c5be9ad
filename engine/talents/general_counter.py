"""Counts any mixture of triggers, dice that roll again, and what Mastery does.

It goes through the die's faces, and at each asks how many dice show it. Rolls that the mishap
rule cannot tell apart share one series (see `series`), so the work follows the number of tallies,
and not the number of rolls. Added dice only score, so they are multiplied in last.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from math import comb
from operator import mul
from typing import NamedTuple

from engine.talents.again import MOST_WAVES
from engine.talents.mishaps.base import Harm, MishapKind, Terms
from engine.talents.series import first_slots, slot_bits, slots_of, sum_of_slots
from engine.talents.tally import Tally, Watch, WatchedFaces
from engine.work import Work

_STEPS_PER_PAUSE = 200


class HarmCounts(NamedTuple):
    """By pool and harm."""

    rolls: Counter[tuple[int, Harm]]
    short: Counter[tuple[int, Harm]]
    """Those of the rolls that fall short of the need."""


class _Lot(NamedTuple):
    """Rolls that are alike in all but their points."""

    pool: int
    agains: int
    """How many of the pool's dice add a die."""
    harms: tuple[Harm, ...]
    """One for each of the terms."""


class GeneralCounter:
    """Counts pools up to a size, under each of some terms that differ only in a rising Mastery."""

    def __init__(self, mishap: MishapKind, all_terms: Sequence[Terms], cap: int) -> None:
        self._mishap = mishap
        self._all_terms = all_terms
        self._cap = cap
        self._sides = all_terms[0].sides
        self._scoring = all_terms[0].scoring
        self._faces = range(1, self._sides + 1)
        self._least = min(0, *map(self._scoring.points, self._faces))
        self._bits = slot_bits(self._sides**cap)
        self._waves = MOST_WAVES if self._scoring.again else 0

    def distribution(self) -> Work[Counter[tuple[int, Harm]]]:
        """How many rolls of the largest pool give each (successes, harm), under the first terms."""
        pool = self._cap
        by_harm: dict[Harm, dict[int, int]] = defaultdict(dict)
        lots = yield from self._lots(only_largest=True)
        for lot, series in lots.items():
            by_harm[lot.harms[0]][lot.agains] = series
        bonus = self._all_terms[0].bonus if pool else 0
        fewest_points = self._least * pool * (1 + self._waves) + bonus
        counts: Counter[tuple[int, Harm]] = Counter()
        for harm, by_agains in by_harm.items():
            slots = yield from self._with_added_dice(by_agains, pool)
            for points, rolls in enumerate(slots, fewest_points):
                if rolls:
                    counts[max(points, 0) // self._scoring.step, harm] += rolls
        return counts

    def sweep(self) -> Work[list[HarmCounts]]:
        """The count of every pool from no dice up, under each of the terms."""
        found = [HarmCounts(Counter(), Counter()) for _ in self._all_terms]
        step = self._scoring.step
        points_wanted = [each.need * step - each.bonus for each in self._all_terms]
        different_wants = set(points_wanted)
        # Only these slots can fall short, and no series has more than the second number.
        dice = self._cap * (1 + self._waves)
        spread = max(map(self._scoring.points, self._faces)) - self._least
        low_slots = min(max(max(points_wanted) - self._least * dice, 0), spread * dice + 1)
        added_below = yield from self._added_below(low_slots)
        lots = yield from self._lots(only_largest=False)
        for (pool, agains, harms), series in lots.items():
            slots = slots_of(first_slots(series, low_slots, self._bits), self._bits)
            rolls = sum_of_slots(series, self._bits) * self._sides ** (self._waves * pool)
            unrolled = self._sides ** (self._waves * (pool - agains))
            # What the pool and its added dice have in their lowest slots.
            fewest = self._least * (pool + agains * self._waves)
            short = {
                wanted: unrolled * _falling_short(slots, added_below[agains], wanted - fewest)
                for wanted in different_wants
            }
            for counts, harm, wanted in zip(found, harms, points_wanted, strict=True):
                counts.rolls[pool, harm] += rolls
                counts.short[pool, harm] += short[wanted]
            yield
        return found

    def mean_successes(self) -> Work[list[list[Fraction]]]:
        """Under each of the terms, for each pool from one die up. No mishap changes them."""
        dice_in_a_chain = 1 + self._waves
        bits = slot_bits(self._sides ** (self._cap * dice_in_a_chain))
        chain = self._chain(dice_in_a_chain, bits)
        means: dict[int, list[Fraction]] = {each.bonus: [] for each in self._all_terms}
        series = 1
        for pool in range(1, self._cap + 1):
            series *= chain
            slots = slots_of(series, bits)
            for bonus, found in means.items():
                by_points = enumerate(slots, self._least * pool * dice_in_a_chain + bonus)
                step = self._scoring.step
                successes = sum(max(points, 0) // step * rolls for points, rolls in by_points)
                found.append(Fraction(successes, sum(slots)))
                yield
        return [means[each.bonus] for each in self._all_terms]

    def _lots(self, only_largest: bool) -> Work[dict[_Lot, int]]:
        """The series of each lot of rolls, without their added dice."""
        watch = self._mishap.watch(max(each.mastery for each in self._all_terms))
        again = WatchedFaces(frozenset(self._scoring.again), self._cap)
        by_tally = yield from self._by_tally(watch._replace(lists=(*watch.lists, again)))
        judged: dict[tuple[Tally, int], tuple[Harm, ...]] = {}
        lots: dict[_Lot, int] = defaultdict(int)
        for tally, by_pool in by_tally.items():
            own, agains = tally[:-1], tally[-1]
            for pool, series in by_pool.items():
                if only_largest and pool != self._cap:
                    continue
                if (own, pool) not in judged:
                    judged[own, pool] = self._harms(own, pool)
                lots[_Lot(pool, agains, judged[own, pool])] += series
            yield
        return lots

    def _harms(self, tally: Tally, pool: int) -> tuple[Harm, ...]:
        """The harm under each of the terms. Only a Mastery that cancels makes them differ."""
        judge = self._mishap.judge
        if self._all_terms[0].mastery == self._all_terms[-1].mastery:
            return (judge(tally, pool, self._all_terms[0]),) * len(self._all_terms)
        return tuple([judge(tally, pool, each) for each in self._all_terms])

    def _by_tally(self, watch: Watch) -> Work[dict[Tally, dict[int, int]]]:
        """By tally and then by pool, the series of the rolls."""
        states = {watch.start: {0: 1}}
        faces = self._in_cheapest_order(watch)
        if watch.largest_set:
            runs = [[face] for face in faces]
        else:
            # With no sets to find, faces that are watched and scored alike are one step.
            alike = groupby(faces, lambda face: (watch.tally([face]), self._scoring.points(face)))
            runs = [list(each) for _, each in alike]
        for run in runs:
            states = yield from self._after_faces(states, watch, run)
        return states

    def _after_faces(
        self, states: dict[Tally, dict[int, int]], watch: Watch, faces: Sequence[int]
    ) -> Work[dict[Tally, dict[int, int]]]:
        """The states, once any number of dice may also show these faces, which are alike."""
        face = faces[0]
        shift = (self._scoring.points(face) - self._least) * self._bits
        following: dict[Tally, dict[int, int]] = defaultdict(dict)
        steps = 0
        # Each is dropped once it is used, which spares memory and one long pause to free it.
        while states:
            tally, by_pool = states.popitem()
            for showing in range(self._cap - min(by_pool) + 1):
                after = following[watch.step(tally, face, showing)]
                ways = len(faces) ** showing
                for others, series in by_pool.items():
                    pool = others + showing
                    if pool <= self._cap:
                        gained = (series * (ways * comb(pool, showing))) << (shift * showing)
                        after[pool] = after.get(pool, 0) + gained
                steps += len(by_pool)
            if steps >= _STEPS_PER_PAUSE:
                steps = 0
                yield
        return following

    def _in_cheapest_order(self, watch: Watch) -> list[int]:
        """Faces that are watched alike go together, since each new kind multiplies the tallies.

        Those that are not watched come first, and then the commonest kinds.
        """
        kinds: dict[tuple[bool, ...], list[int]] = defaultdict(list)
        for face in self._faces:
            kinds[tuple(face in each.faces for each in watch.lists)].append(face)
        order = sorted(kinds, key=lambda kind: (any(kind), -len(kinds[kind])))
        return [face for kind in order for face in kinds[kind]]

    def _chain(self, longest: int, bits: int) -> int:
        """The series of a die and those that it adds, up to this many dice in all."""
        series = 1
        unrolled = 1
        for _ in range(longest):
            # A die that is never rolled has no points, which is above the least.
            following = 0
            for face in self._faces:
                rest = series if face in self._scoring.again else unrolled
                following += rest << (self._scoring.points(face) - self._least) * bits
            series = following
            unrolled = (unrolled * self._sides) << -self._least * bits
        return series

    def _with_added_dice(self, by_agains: dict[int, int], pool: int) -> Work[list[int]]:
        """The rolls by points, from the fewest that the pool and every wave could have."""
        bits = slot_bits(self._sides ** (pool * (1 + self._waves)))
        adding = self._chain(self._waves, bits)
        series = 0
        # Horner's rule, on the sum of series × adding^agains.
        for agains in reversed(range(max(by_agains) + 1)):
            unrolled_dice = self._waves * (pool - agains)
            slots = slots_of(by_agains.get(agains, 0), self._bits)
            wide = sum(rolls << at * bits for at, rolls in enumerate(slots))
            padded = (wide * self._sides**unrolled_dice) << -self._least * unrolled_dice * bits
            series = series * adding + padded
            yield
        return slots_of(series, bits)

    def _added_below(self, low_slots: int) -> Work[list[list[int]]]:
        """By how many dice add one, and then by slot: the rolls of added dice below that slot."""
        most = self._cap if self._waves else 0
        bits = slot_bits(self._sides ** (self._waves * most))
        adding = self._chain(self._waves, bits)
        series = 1
        tables = [[0, 1]]
        for _ in range(most):
            series = first_slots(series * adding, low_slots, bits)
            tables.append(list(accumulate(slots_of(series, bits), initial=0)))
            yield
        return tables


def _falling_short(slots: list[int], added_below: list[int], wanted: int) -> int:
    """The rolls in which the pool's slot and the added dice's slot come to less than `wanted`."""
    if wanted <= 0:
        return 0
    # Up to this slot of the pool, no roll of the added dice is enough.
    hopeless = max(wanted - len(added_below) + 1, 0)
    doubtful = slots[hopeless:wanted]
    short_by_slot = added_below[wanted - hopeless : 0 : -1]
    return sum(slots[:hopeless]) * added_below[-1] + sum(map(mul, doubtful, short_by_slot))
