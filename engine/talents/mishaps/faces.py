"""Certain faces fizzle and others miscast. Each point of Mastery cancels one such die."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from engine.errors import SchemaError, SchemaKey, quoted
from engine.talents.dice_names import name_dice
from engine.talents.mishaps.base import MishapKind, Ruling, Sweep, Terms, tally
from engine.talents.mishaps.budget import Subject, explain, settle
from engine.talents.outcomes import Counts, Mark, Mishap, Prefer
from engine.talents.point_table import PointTable, Split, bound_with
from engine.talents.scoring import Scoring
from engine.talents.series import Packing
from engine.wording import either, n_dice, spelled
from engine.work import Work

FaceList = Annotated[tuple[int, ...], Meta(description="a list of the die's faces, such as [1]")]


class Faces(MishapKind, frozen=True, tag="faces"):
    fizzle: FaceList = ()
    miscast: FaceList = ()

    def check(self, sides: int, scoring: Scoring) -> None:
        fizzle_key = SchemaKey("mishap.fizzle")
        miscast_key = SchemaKey("mishap.miscast")
        for key, faces in ((fizzle_key, self.fizzle), (miscast_key, self.miscast)):
            for face in faces:
                if not 1 <= face <= sides:
                    raise SchemaError(
                        "each face in {key} must be a whole number from 1 to {sides}, not {face}.",
                        key=key,
                        sides=sides,
                        face=quoted(face),
                    )
        if both := set(self.fizzle) & set(self.miscast):
            raise SchemaError(
                "face {face} is in both {fizzle} and {miscast}. A face may be in one list only.",
                face=min(both),
                fizzle=fizzle_key,
                miscast=miscast_key,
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
        why = explain(spent, _marked(Mark.FIZZLE, dice, marks), _marked(Mark.WILD, dice, marks))
        return Ruling(successes, mishap, marks, why)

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
        return tally(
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
            lines.append(f"Any {either(sorted(set(self.fizzle)))} fizzles the spell.")
        if self.miscast:
            lines.append(f"Any {either(sorted(set(self.miscast)))} runs wild: a miscast.")
        if not lines:
            return ["No face causes a mishap."]
        return [*lines, "Each point of Mastery cancels one such die, which still scores."]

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
