"""Dice that match form sets. A low set fizzles, and a high set miscasts."""

from collections import Counter
from collections.abc import Sequence
from operator import sub
from typing import ClassVar, Literal

from engine.talents.mishaps.base import MishapKind, Ruling, Sweep, Terms, counts_of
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
_MASTERY_VERBS = {"face": "ignores", "set": "cancelled", "die": "broke", "whole-set": "broke"}

Sets = dict[int, int]
"""For each face that shows more than once, how many dice show it."""


class Doubles(MishapKind, frozen=True, tag="doubles"):
    needs_count: ClassVar[bool] = True

    cancel: Literal["face", "set", "die", "whole-set"]

    @property
    def groups_matches(self) -> bool:
        return True

    @property
    def offers_choice(self) -> bool:
        return self.cancel != "face"

    def resolve(self, dice: tuple[int, ...], successes: int, terms: Terms) -> Ruling:
        sets = {face: size for face, size in sorted(Counter(dice).items()) if size > 1}
        cancelled = self._cancelled_dice(sets, terms)
        # A set stands while two of its dice are left.
        standing = {face: size for face, size in sets.items() if size - cancelled[face] > 1}
        broken = {face: size for face, size in sets.items() if face not in standing}
        fizzling, wild = _low_and_high(standing, terms.sides)
        if self.cancel != "face":
            low, _ = _low_and_high(sets, terms.sides)
            mishap = settle(self._cost(low), self._cost(sets), terms.mastery, terms.prefer)
        elif fizzling:
            mishap = Mishap.FIZZLE
        elif wild:
            mishap = Mishap.MISCAST
        else:
            mishap = Mishap.NONE
        spent = self._what_mastery_did(terms.mastery, broken, standing)
        why = explain(terms, spent, _name(fizzling), _name(wild))
        return Ruling(successes, mishap, _marks(dice, cancelled, fizzling, wild), why)

    def count(self, pool: int, terms: Terms) -> Work[Counts]:
        counter = self._counter(pool, terms)
        every = counter.all_rolls()
        low, high = _low_and_high_faces(terms.sides)
        # Mastery pays for all of a covered roll. A tamed roll is an unfizzled one that is covered.
        if self.cancel == "face":
            covered = yield from counter.rolls(barred=range(terms.mastery + 1, high.stop))
            unfizzled = yield from counter.rolls(barred=range(terms.mastery + 1, low.stop))
            tamed = covered
        else:
            covered = yield from counter.rolls(charged=range(1, terms.sides + 1))
            if terms.prefer is Prefer.FIZZLE:
                unfizzled = yield from counter.rolls(barred=low)
                tamed = yield from counter.rolls(charged=high, barred=low)
            else:
                unfizzled = yield from counter.rolls(charged=low)
                tamed = covered
        miscast = list(map(sub, unfizzled, tamed))
        fizzle = list(map(sub, map(sub, every, covered), miscast))
        return counts_of((Mishap.NONE, covered), (Mishap.MISCAST, miscast), (Mishap.FIZZLE, fizzle))

    def sweep(self, cap: int, terms: Terms, masteries: Sequence[int]) -> Work[list[Sweep]]:
        counter = self._counter(cap, terms)
        need = terms.need
        low, high = _low_and_high_faces(terms.sides)
        if self.cancel == "face":
            sweeps = []
            for mastery in masteries:
                [safe] = yield from counter.sweep(need, [0], barred=range(mastery + 1, high.stop))
                [no_fizzle] = yield from counter.sweep(
                    need, [0], barred=range(mastery + 1, low.stop)
                )
                sweeps.append(Sweep(safe, no_fizzle.without(safe)))
            return sweeps
        covered = yield from counter.sweep(need, masteries, charged=range(1, terms.sides + 1))
        if terms.prefer is Prefer.FIZZLE:
            [no_low] = yield from counter.sweep(need, [0], barred=low)
            unfizzled = [no_low] * len(masteries)
            tamed = yield from counter.sweep(need, masteries, charged=high, barred=low)
        else:
            unfizzled = yield from counter.sweep(need, masteries, charged=low)
            tamed = covered
        return [Sweep(safe, unfizzled[at].without(tamed[at])) for at, safe in enumerate(covered)]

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
            return "ignores sets of 1s" if mastery == 1 else f"ignores sets of {mastery}s and lower"
        if self.cancel == "set":
            return f"cancels {counted(mastery, 'set')}"
        return f"cancels {counted(mastery, 'matching die', 'matching dice')}"

    def why_never_clean(self, terms: Terms) -> str:
        return f"Any {terms.need} successes hold more matches than Mastery {terms.mastery} covers."

    def _counter(self, pool: int, terms: Terms) -> SetCounter:
        assert isinstance(terms.scoring, Count)
        # Cancelling by face charges for no set, so any tariff will do.
        tariff = _TARIFFS["set" if self.cancel == "face" else self.cancel]
        return SetCounter(pool, terms.sides, terms.scoring.target, tariff, terms.mastery)

    def _cost(self, sets: Sets) -> int:
        """The Mastery that it takes to break all of these sets."""
        tariff = _TARIFFS[self.cancel]
        return max(sum(map(tariff.price, sets.values())) - tariff.discount, 0)

    def _cancelled_dice(self, sets: Sets, terms: Terms) -> dict[int, int]:
        """For the face of each set, how many of its dice Mastery cancels."""
        if self.cancel == "face":
            return {face: size if face <= terms.mastery else 0 for face, size in sets.items()}
        budget = min(terms.mastery, self._cost(sets))
        cancelled = {}
        for face in sorted(sets, reverse=terms.prefer is Prefer.FIZZLE):
            size = sets[face]
            paid = min(budget, _TARIFFS[self.cancel].price(size))
            cancelled[face] = paid * size if self.cancel == "set" else paid
            budget -= paid
        return cancelled

    def _what_mastery_did(self, mastery: int, broken: Sets, standing: Sets) -> str:
        if subject := _name(broken):
            return f"Mastery {mastery} {_MASTERY_VERBS[self.cancel]} {subject.name}"
        if standing and mastery:
            return f"Mastery {mastery} is not enough"
        return ""


def _low_and_high_faces(sides: int) -> tuple[range, range]:
    first_high = sides // 2 + 1
    return range(1, first_high), range(first_high, sides + 1)


def _low_and_high(sets: Sets, sides: int) -> tuple[Sets, Sets]:
    low_faces, high_faces = _low_and_high_faces(sides)
    low = {face: size for face, size in sets.items() if face in low_faces}
    high = {face: size for face, size in sets.items() if face in high_faces}
    return low, high


def _marks(
    dice: tuple[int, ...], cancelled: dict[int, int], fizzling: Sets, wild: Sets
) -> list[Mark]:
    """Of the dice of a set, the first ones are those that were cancelled."""
    marks = []
    seen: Counter[int] = Counter()
    for face in dice:
        seen[face] += 1
        if seen[face] <= cancelled.get(face, 0):
            marks.append(Mark.CANCELLED)
        elif face in fizzling:
            marks.append(Mark.FIZZLE)
        elif face in wild:
            marks.append(Mark.WILD)
        else:
            marks.append(Mark.NONE)
    return marks


def _name(sets: Sets) -> Subject | None:
    """Names these sets, if there are any. The more there are, the less it says of each."""
    if not sets:
        return None
    if len(sets) >= 5:
        return Subject(f"{len(sets)} sets", is_plural=True)
    if len(sets) >= 3:
        faces = listed(f"{face}s" for face in sets)
        return Subject(f"the sets of {faces}", is_plural=True)
    subjects = [_name_one(face, size) for face, size in sets.items()]
    if len(subjects) == 1:
        return subjects[0]
    return Subject(listed(each.name for each in subjects), is_plural=True)


def _name_one(face: int, size: int) -> Subject:
    if size == 2:
        return Subject(f"the pair of {face}s", is_plural=False)
    if size > 9:
        return Subject(f"the set of {face}s", is_plural=False)
    return Subject(f"the {spelled(size)} {face}s", is_plural=True)
