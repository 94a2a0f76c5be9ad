"""Dice that match form sets. A low set fizzles, and a high set miscasts."""

from collections import Counter
from collections.abc import Sequence
from operator import sub
from typing import ClassVar, Literal

from engine.talents.mishaps.base import MishapKind, Ruling, Sweep, Terms, tally
from engine.talents.mishaps.budget import Subject, explain, settle
from engine.talents.mishaps.set_counter import SetCounter, Tariff
from engine.talents.outcomes import Counts, Mark, Mishap, Prefer
from engine.talents.scoring import Count
from engine.wording import counted, listed, spelled
from engine.work import Work

_TARIFFS = {
    "set": Tariff(pair=1, extra=0, discount=0),
    "die": Tariff(pair=1, extra=1, discount=0),
    # Every die of every set is paid for, except the very last.
    "whole-set": Tariff(pair=2, extra=1, discount=1),
}
_MASTERY_RULES = {
    "face": "Sets whose face is at most Mastery are ignored. A low set beats a high one.",
    "set": "Each point of Mastery cancels one set, whatever its size.",
    "die": "Each point of Mastery cancels one die. A set breaks when one die is left.",
    "whole-set": "Each point of Mastery cancels one die. A set breaks when one die is left, "
    "but Mastery must cancel that die too before it starts on another set.",
}


class Doubles(MishapKind, frozen=True, tag="doubles"):
    groups_matches: ClassVar[bool] = True
    needs_count: ClassVar[bool] = True

    cancel: Literal["face", "set", "die", "whole-set"]

    @property
    def offers_choice(self) -> bool:
        return self.cancel != "face"

    def resolve(self, dice: tuple[int, ...], successes: int, terms: Terms) -> Ruling:
        sets = {face: size for face, size in sorted(Counter(dice).items()) if size > 1}
        low = {face: size for face, size in sets.items() if 2 * face <= terms.sides}
        if self.cancel == "face":
            cancelled = {face: size * (face <= terms.mastery) for face, size in sets.items()}
            standing = [face for face in sets if not cancelled[face]]
            mishap = Mishap.MISCAST if standing else Mishap.NONE
            mishap = Mishap.FIZZLE if low.keys() & standing else mishap
        else:
            mishap = settle(self._cost(low), self._cost(sets), terms.mastery, terms.prefer)
            order = sorted(sets, reverse=terms.prefer is Prefer.FIZZLE)
            budget = min(terms.mastery, self._cost(sets))
            cancelled = self._spend(budget, {face: sets[face] for face in order})
            standing = [face for face, size in sets.items() if size - cancelled[face] > 1]

        marks = []
        seen = Counter[int]()
        for face in dice:
            seen[face] += 1
            threat = (Mark.FIZZLE if face in low else Mark.WILD) if face in standing else Mark.NONE
            marks.append(Mark.CANCELLED if seen[face] <= cancelled.get(face, 0) else threat)

        broken = _name({face: size for face, size in sets.items() if face not in standing})
        verb = {"face": "ignores", "set": "cancelled"}.get(self.cancel, "broke")
        spent = f"Mastery {terms.mastery} {verb} {broken.name}" if broken else ""
        if standing and terms.mastery and not broken:
            spent = f"Mastery {terms.mastery} is not enough"
        fizzling = _name({face: sets[face] for face in standing if face in low})
        wild = _name({face: sets[face] for face in standing if face not in low})
        return Ruling(successes, mishap, marks, explain(spent, fizzling, wild))

    def count(self, pool: int, terms: Terms) -> Work[Counts]:
        assert isinstance(terms.scoring, Count)
        sides = terms.sides
        mastery = terms.mastery
        middle = terms.sides // 2 + 1
        tariff = _TARIFFS.get(self.cancel, _TARIFFS["set"])
        counter = SetCounter(pool, sides, terms.scoring.target, tariff, mastery)
        every = counter.all_rolls()
        low, high = range(1, middle), range(middle, sides + 1)
        if self.cancel == "face":
            covered = yield from counter.rolls(barred=range(mastery + 1, sides + 1))
            no_fizzle = yield from counter.rolls(barred=range(mastery + 1, middle))
            miscast = list(map(sub, no_fizzle, covered))
        else:
            covered = yield from counter.rolls(charged=range(1, sides + 1))
            if terms.prefer is Prefer.FIZZLE:
                no_low = yield from counter.rolls(barred=low)
                miscast = list(map(sub, no_low, (yield from counter.rolls(high, barred=low))))
            else:
                miscast = list(map(sub, (yield from counter.rolls(charged=low)), covered))
        fizzle = list(map(sub, map(sub, every, covered), miscast))
        return tally((Mishap.NONE, covered), (Mishap.MISCAST, miscast), (Mishap.FIZZLE, fizzle))

    def sweep(self, cap: int, terms: Terms, masteries: Sequence[int]) -> Work[list[Sweep]]:
        assert isinstance(terms.scoring, Count)
        sides = terms.sides
        need = terms.need
        middle = terms.sides // 2 + 1
        tariff = _TARIFFS.get(self.cancel, _TARIFFS["set"])
        counter = SetCounter(cap, sides, terms.scoring.target, tariff, terms.mastery)
        low, high = range(1, middle), range(middle, sides + 1)
        if self.cancel == "face":
            sweeps = []
            for mastery in masteries:
                [safe] = yield from counter.sweep(need, [0], barred=range(mastery + 1, sides + 1))
                [no_fizzle] = yield from counter.sweep(need, [0], barred=range(mastery + 1, middle))
                sweeps.append(Sweep(safe, no_fizzle.without(safe)))
            return sweeps
        covered = tamed = yield from counter.sweep(need, masteries, range(1, sides + 1))
        if terms.prefer is Prefer.FIZZLE:
            unfizzled = (yield from counter.sweep(need, [0], barred=low)) * len(masteries)
            tamed = yield from counter.sweep(need, masteries, high, barred=low)
        else:
            unfizzled = yield from counter.sweep(need, masteries, low)
        return [Sweep(a, b.without(c)) for a, b, c in zip(covered, unfizzled, tamed, strict=True)]

    def describe(self, sides: int) -> list[str]:
        return [
            f"Dice that match form a set. A low set (1 to {sides // 2}) fizzles the spell, and a "
            f"high set ({sides // 2 + 1} to {sides}) runs wild: a miscast.",
            _MASTERY_RULES[self.cancel],
        ]

    def describe_mastery(self, mastery: int) -> str:
        if not mastery:
            return "cancels nothing"
        if self.cancel == "face":
            return f"ignores sets of {'1s' if mastery == 1 else f'{mastery}s and lower'}"
        if self.cancel == "set":
            return f"cancels {counted(mastery, 'set')}"
        return f"cancels {counted(mastery, 'matching die', 'matching dice')}"

    def why_never_clean(self, terms: Terms) -> str:
        return f"Any {terms.need} successes hold more matches than Mastery {terms.mastery} covers."

    def _cost(self, sets: dict[int, int]) -> int:
        tariff = _TARIFFS[self.cancel]
        return max(sum(map(tariff.price, sets.values())) - tariff.discount, 0)

    def _spend(self, budget: int, sets: dict[int, int]) -> dict[int, int]:
        """How many dice of each set the budget cancels, taking the sets in order."""
        cancelled = {}
        for face, size in sets.items():
            paid = min(budget, _TARIFFS[self.cancel].price(size))
            cancelled[face] = paid * size if self.cancel == "set" else paid
            budget -= paid
        return cancelled


def _name(sets: dict[int, int]) -> Subject | None:
    if not sets:
        return None
    if len(sets) > 2:
        return Subject(
            f"the sets of {listed(f'{face}s' for face in sets)}"
            if len(sets) < 5
            else f"{len(sets)} sets",
            True,
        )
    names = (
        f"the {'pair of' if size == 2 else 'set of' if size > 9 else spelled(size)} {face}s"
        for face, size in sets.items()
    )
    return Subject(listed(names), len(sets) > 1 or 2 < max(sets.values()) <= 9)
