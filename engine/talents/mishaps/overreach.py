"""More successes than Mastery is a miscast."""

from collections.abc import Sequence

from engine.talents.mishaps.base import MishapKind, Ruling, Sweep, Terms, counts_of
from engine.talents.outcomes import Counts, Mark, Mishap
from engine.talents.point_table import PointTable, Split
from engine.talents.series import Packing
from engine.wording import n_successes
from engine.work import Work


class Overreach(MishapKind, frozen=True, tag="overreach"):
    def resolve(self, dice: tuple[int, ...], successes: int, terms: Terms) -> Ruling:
        # Counting up from the lowest die, the ones that take the score past Mastery are excess.
        marks = [Mark.NONE] * len(dice)
        points = 0
        scoring = terms.scoring
        for at in sorted(range(len(dice)), key=lambda at: (scoring.points(dice[at]), dice[at])):
            points += scoring.points(dice[at])
            if points // scoring.step > terms.mastery:
                marks[at] = Mark.EXCESS
        over = successes - terms.mastery
        if over > 0:
            why = f"a power of {successes} is {over} more than Mastery {terms.mastery} can hold"
            return Ruling(successes, Mishap.MISCAST, marks, why)
        why = f"Mastery {terms.mastery} holds {n_successes(successes)}"
        return Ruling(successes, Mishap.NONE, marks, why if successes >= terms.need else "")

    def count(self, pool: int, terms: Terms) -> Work[Counts]:
        packing = Packing(terms.sides, pool, terms.scoring)
        series = yield from packing.rolls(packing.die(range(1, terms.sides + 1)))
        every = packing.unpack(series)
        held = every[: terms.mastery + 1]
        over = [0] * len(held) + every[len(held) :]
        return counts_of((Mishap.NONE, held), (Mishap.MISCAST, over))

    def sweep(self, cap: int, terms: Terms, masteries: Sequence[int]) -> Work[list[Sweep]]:
        step = terms.scoring.step
        need = terms.need
        table = yield from PointTable.count(
            terms.points(), cap, max(need, terms.mastery + 1) * step
        )
        every = Split(table.every, table.below(need * step))
        sweeps = []
        for mastery in masteries:
            too_many = mastery + 1
            held = Split(table.below(too_many * step), table.below(min(too_many, need) * step))
            sweeps.append(Sweep(held, every.without(held)))
        return sweeps

    def describe(self, sides: int) -> list[str]:
        return [
            "More successes than Mastery is a miscast.",
            "A need above Mastery can never be met cleanly.",
        ]

    def describe_mastery(self, mastery: int) -> str:
        return f"holds up to {n_successes(mastery)}" if mastery else "any success miscasts"

    def why_never_clean(self, terms: Terms) -> str:
        return (
            f"Need {terms.need} is above Mastery {terms.mastery}, so meeting it always overreaches."
        )
