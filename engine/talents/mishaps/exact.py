"""The caster aims for exactly the need. Excess successes and top faces are both dangers."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from engine.talents.mishaps.base import MishapKind, Ruling, Sweep, Terms
from engine.talents.outcomes import Counts, Mark, Mishap
from engine.talents.point_table import PointTable, Split
from engine.talents.series import Packing
from engine.wording import counted, listed, spelled
from engine.work import Work


class Exact(MishapKind, frozen=True, tag="exact"):
    needs_count: ClassVar[bool] = True

    def resolve(self, dice: tuple[int, ...], successes: int, terms: Terms) -> Ruling:
        excess = max(successes - terms.need, 0)
        marks = _marks(dice, excess, terms)
        removed = marks.count(Mark.REMOVED)
        spent = _what_mastery_did(removed, marks.count(Mark.CANCELLED), terms.sides)
        dangers = _dangers_left(excess - removed, marks.count(Mark.WILD), terms.sides)
        clauses = []
        if spent:
            clauses.append(f"Mastery {terms.mastery} {listed(spent)}")
        if dangers:
            clauses.append(listed(dangers))
        mishap = Mishap.MISCAST if dangers else Mishap.NONE
        return Ruling(successes - removed, mishap, marks, "; ".join(clauses))

    def count(self, pool: int, terms: Terms) -> Work[Counts]:
        packing = Packing(terms.sides, pool, terms.scoring)
        top = packing.die([terms.sides])
        rest = packing.die(range(1, terms.sides))
        every_series = yield from packing.rolls(rest + top)
        few_tops_series = yield from packing.rolls(rest, top, terms.mastery)
        every = packing.unpack(every_series)
        few_tops = dict(enumerate(packing.unpack(few_tops_series)))
        counts: Counter[tuple[int, Mishap]] = Counter()
        for rolled, rolls in enumerate(every):
            excess = max(rolled - terms.need, 0)
            safe = few_tops.get(rolled, 0) if excess <= terms.mastery else 0
            reported = rolled - min(excess, terms.mastery)
            counts[reported, Mishap.NONE] += safe
            counts[reported, Mishap.MISCAST] += rolls - safe
        return {outcome: rolls for outcome, rolls in counts.items() if rolls}

    def sweep(self, cap: int, terms: Terms, masteries: Sequence[int]) -> Work[list[Sweep]]:
        need = terms.need
        *rest, top = terms.points()
        table = yield from PointTable.count([*rest, top], cap, need)
        every = Split(table.every, table.below(need))
        no_top = yield from PointTable.count(rest, cap, need + terms.mastery + 1)
        few_tops = yield from no_top.with_at_most(terms.mastery, [top], need)
        sweeps = []
        for mastery in masteries:
            *_, in_reach = yield from no_top.with_at_most(mastery, [top], need + mastery + 1)
            safe = Split(in_reach.short, few_tops[mastery].short)
            sweeps.append(Sweep(safe, every.without(safe)))
        return sweeps

    def unreported(self, terms: Terms) -> range:
        return range(terms.need + 1, terms.need + terms.mastery + 1)

    def describe(self, sides: int) -> list[str]:
        return [
            "Aim for exactly the need: any success above it is excess.",
            f"Each point of Mastery removes one excess success, {sides}s first, which cancels "
            f"that {sides} too. Mastery left over cancels further {sides}s.",
            f"Any excess or {sides} that remains is a miscast.",
        ]

    def describe_mastery(self, mastery: int) -> str:
        if not mastery:
            return "removes nothing"
        return f"removes up to {counted(mastery, 'extra success', 'extra successes')}"


def _marks(dice: tuple[int, ...], excess: int, terms: Terms) -> list[Mark]:
    """Mastery is spent on the highest dice first, which are the excess ones too."""
    marks = [Mark.NONE] * len(dice)
    highest_first = sorted(range(len(dice)), key=lambda at: dice[at], reverse=True)
    for place, at in enumerate(highest_first):
        is_paid_for = place < terms.mastery
        is_excess = place < excess
        if is_excess and is_paid_for:
            marks[at] = Mark.REMOVED
        elif dice[at] == terms.sides:
            marks[at] = Mark.CANCELLED if is_paid_for else Mark.WILD
        elif is_excess:
            marks[at] = Mark.EXCESS
    return marks


def _what_mastery_did(removed: int, cancelled: int, top: int) -> list[str]:
    deeds = []
    if removed:
        deeds.append(f"removed {counted(removed, 'extra success', 'extra successes')}")
    if cancelled == 1:
        deeds.append(f"cancelled one {top}")
    elif cancelled:
        deeds.append(f"cancelled {spelled(cancelled)} {top}s")
    return deeds


def _dangers_left(overshoot: int, wild: int, top: int) -> list[str]:
    dangers = []
    if overshoot:
        dangers.append(f"it overshoots the need by {overshoot}")
    if wild == 1:
        dangers.append(f"one {top} runs wild")
    elif wild:
        dangers.append(f"{spelled(wild)} {top}s run wild")
    return dangers
