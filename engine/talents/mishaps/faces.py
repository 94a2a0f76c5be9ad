"""Certain faces fizzle and others miscast. Each point of Mastery cancels one such die."""

from collections.abc import Sequence
from typing import ClassVar

from engine.errors import SchemaError, SchemaKey
from engine.talents.dice_names import name_dice
from engine.talents.face_lists import FaceList, any_of, check_faces
from engine.talents.mishaps.base import Harm, MishapKind, Ruling, Sweep, Terms, counts_of
from engine.talents.mishaps.budget import Subject, explain, settle
from engine.talents.outcomes import Counts, Mark, Mishap, Prefer
from engine.talents.point_table import PointTable, Split, bound_with
from engine.talents.scoring import Scoring
from engine.talents.series import Packing
from engine.talents.tally import Tally, Watch, WatchedFaces
from engine.wording import either, n_dice, spelled
from engine.work import Work


class Faces(MishapKind, frozen=True, tag="faces"):
    is_tallied: ClassVar[bool] = True

    fizzle: FaceList = ()
    miscast: FaceList = ()

    def check(self, sides: int, scoring: Scoring) -> None:
        check_faces("mishap.fizzle", self.fizzle, sides)
        check_faces("mishap.miscast", self.miscast, sides)
        if both := set(self.fizzle) & set(self.miscast):
            raise SchemaError(
                "face {face} is in both {fizzle} and {miscast}. A face may be in one list only.",
                face=min(both),
                fizzle=SchemaKey("mishap.fizzle"),
                miscast=SchemaKey("mishap.miscast"),
            )

    def resolve(self, dice: tuple[int, ...], successes: int, terms: Terms) -> Ruling:
        low = [at for at, face in enumerate(dice) if face in self.fizzle]
        high = [at for at, face in enumerate(dice) if face in self.miscast]
        marks = [Mark.NONE] * len(dice)
        for at in low:
            marks[at] = Mark.FIZZLE
        for at in high:
            marks[at] = Mark.WILD
        paying_order = high + low if terms.prefer is Prefer.FIZZLE else low + high
        for at in paying_order[: terms.mastery]:
            marks[at] = Mark.CANCELLED

        cancelled = _marked(Mark.CANCELLED, dice, marks)
        spent = f"Mastery {terms.mastery} cancelled {cancelled.name}" if cancelled else ""
        mishap = settle(len(low), len(low) + len(high), terms.mastery, terms.prefer)
        why = explain(
            terms, spent, _marked(Mark.FIZZLE, dice, marks), _marked(Mark.WILD, dice, marks)
        )
        return Ruling(successes, mishap, marks, why)

    def watch(self, mastery: int) -> Watch:
        lists = (WatchedFaces(frozenset(each), mastery + 1) for each in (self.fizzle, self.miscast))
        return Watch(lists=tuple(lists))

    def judge(self, tally: Tally, pool: int, terms: Terms) -> Harm:
        _, low, high = tally
        return Harm(settle(low, low + high, terms.mastery, terms.prefer))

    def count(self, pool: int, terms: Terms) -> Work[Counts]:
        packing = Packing(terms.sides, pool, terms.scoring)
        die = packing.die(range(1, terms.sides + 1))
        low = packing.die(set(self.fizzle))
        high = packing.die(set(self.miscast))
        safe = die - low - high
        every = yield from packing.rolls(die)
        # Mastery pays for all of a covered roll. A tamed roll is an unfizzled one that is covered.
        covered = yield from packing.rolls(safe, low + high, terms.mastery)
        if not high:
            miscast = 0
        elif not low:
            miscast = every - covered
        elif terms.prefer is Prefer.FIZZLE:
            unfizzled = yield from packing.rolls(safe + high)
            tamed = yield from packing.rolls(safe, high, terms.mastery)
            miscast = unfizzled - tamed
        else:
            unfizzled = yield from packing.rolls(safe + high, low, terms.mastery)
            miscast = unfizzled - covered
        return counts_of(
            (Mishap.NONE, packing.unpack(covered)),
            (Mishap.MISCAST, packing.unpack(miscast)),
            (Mishap.FIZZLE, packing.unpack(every - covered - miscast)),
        )

    def sweep(self, cap: int, terms: Terms, masteries: Sequence[int]) -> Work[list[Sweep]]:
        low = set(self.fizzle)
        high = set(self.miscast)
        most = terms.mastery
        safe = set(range(1, terms.sides + 1)) - low - high
        need = terms.need * terms.scoring.step
        bound = bound_with(most, terms.points(low | high), need)
        of_safe = yield from PointTable.count(terms.points(safe), cap, bound)
        covered = yield from of_safe.with_at_most(most, terms.points(low | high), need)
        if not high:
            return [Sweep(covered[m], covered[m].without(covered[m])) for m in masteries]
        no_low = yield from PointTable.count(terms.points(safe | high), cap, bound)
        if low and terms.prefer is Prefer.FIZZLE:
            unfizzled = [Split(no_low.every, no_low.below(need))] * (most + 1)
            tamed = yield from of_safe.with_at_most(most, terms.points(high), need)
        else:
            unfizzled = yield from no_low.with_at_most(most, terms.points(low), need)
            tamed = covered
        return [Sweep(covered[m], unfizzled[m].without(tamed[m])) for m in masteries]

    def describe(self, sides: int) -> list[str]:
        lines = []
        if self.fizzle:
            lines.append(f"Any {any_of(self.fizzle)} fizzles the spell.")
        if self.miscast:
            lines.append(f"Any {any_of(self.miscast)} runs wild: a miscast.")
        return lines or ["No face causes a mishap."]

    def describe_cancelling(self) -> list[str]:
        if not (self.fizzle or self.miscast):
            return []
        return ["Each point of Mastery cancels one such die, which still scores."]

    def describe_mastery(self, mastery: int) -> str:
        faces = sorted({*self.fizzle, *self.miscast})
        if not (faces and mastery):
            return "cancels nothing"
        if len(faces) > 3:
            return f"cancels {n_dice(mastery)}"
        plural = "s" if mastery > 1 else ""
        return f"cancels {spelled(mastery)} {either(f'{face}{plural}' for face in faces)}"

    @property
    def offers_choice(self) -> bool:
        return bool(self.fizzle and self.miscast)


def _marked(mark: Mark, dice: tuple[int, ...], marks: list[Mark]) -> Subject | None:
    """Names the dice that have this mark, if any has."""
    faces = sorted(face for face, its_mark in zip(dice, marks, strict=True) if its_mark is mark)
    if not faces:
        return None
    name = name_dice(faces, dice, are_the_rest=mark is not Mark.CANCELLED)
    return Subject(name, is_plural=len(faces) > 1)
