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
        mastery = terms.mastery
        top = terms.sides
        excess = max(successes - terms.need, 0)
        marks = [Mark.NONE] * len(dice)
        highest_first = sorted(range(len(dice)), key=dice.__getitem__, reverse=True)
        for place, at in enumerate(highest_first):
            if place < excess:
                marks[at] = Mark.REMOVED if place < mastery else Mark.EXCESS
            if dice[at] == top and marks[at] is not Mark.REMOVED:
                marks[at] = Mark.CANCELLED if place < mastery else Mark.WILD

        removed, cancelled, wild = map(marks.count, (Mark.REMOVED, Mark.CANCELLED, Mark.WILD))
        spent = (
            [f"removed {counted(removed, 'extra success', 'extra successes')}"] if removed else []
        )
        spent += (
            [f"cancelled {spelled(cancelled)} {top}{'s' if cancelled > 1 else ''}"]
            if cancelled
            else []
        )
        left = [f"it overshoots the need by {excess - removed}"] if excess > mastery else []
        left += [f"{spelled(wild)} {top}{'s run' if wild > 1 else ' runs'} wild"] if wild else []
        clauses = (spent and f"Mastery {mastery} {listed(spent)}", left and listed(left))
        why = "; ".join(clause for clause in clauses if clause)
        return Ruling(successes - removed, Mishap.MISCAST if left else Mishap.NONE, marks, why)

    def count(self, pool: int, terms: Terms) -> Work[Counts]:
        packing = Packing(terms.sides, pool, terms.scoring)
        top = packing.die([terms.sides])
        rest = packing.die(range(1, terms.sides))
        every = packing.unpack((yield from packing.rolls(rest + top)))
        few_tops = dict(
            enumerate(packing.unpack((yield from packing.rolls(rest, top, terms.mastery))))
        )
        counts: Counter[tuple[int, Mishap]] = Counter()
        for rolled, rolls in enumerate(every):
            excess = max(rolled - terms.need, 0)
            safe = few_tops.get(rolled, 0) if excess <= terms.mastery else 0
            reported = rolled - min(excess, terms.mastery)
            counts[reported, Mishap.NONE] += safe
            counts[reported, Mishap.MISCAST] += rolls - safe
        return dict(+counts)

    def sweep(self, cap: int, terms: Terms, masteries: Sequence[int]) -> Work[list[Sweep]]:
        need = terms.need
        (*rest, top) = terms.points()
        table = yield from PointTable.count([*rest, top], cap, need)
        every = Split(table.every, table.below(need))
        sweeps = []
        no_top = yield from PointTable.count(rest, cap, need + terms.mastery + 1)
        few_tops = yield from no_top.with_at_most(terms.mastery, [top], need)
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
