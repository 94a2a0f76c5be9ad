"""How faces become successes: each face is worth points, and `step` points make a success."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct, field

from engine.errors import BonecastError, whole_number
from engine.talents.dice_names import name_dice
from engine.wording import listed, signed

MOST_POINTS = 10


class _Scoring(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    def points(self, face: int) -> int:
        raise NotImplementedError

    def worth(self, face: int) -> int:
        """In successes, for a die that is read alone."""
        return self.points(face)

    def total(self, dice: Sequence[int]) -> int | None:
        return None

    def explain(self, dice: Sequence[int]) -> list[str]:
        """Clauses on what the dice did that a count of them would not show."""
        return []


class Count(_Scoring, frozen=True, tag="count"):
    target: Annotated[int, Meta(ge=1, description="a whole number from 1 to the die's size")]

    @property
    def step(self) -> int:
        return 1

    def check(self, sides: int) -> None:
        whole_number("`scoring.target`", self.target, 1, sides)

    def points(self, face: int) -> int:
        return int(face >= self.target)

    def summary(self) -> str:
        return f"{self.target}+"

    def describe(self) -> str:
        return f"Each die that shows {self.target} or more is a success."


class Sum(_Scoring, frozen=True, tag="sum"):
    step: Annotated[int, Meta(ge=1)]

    def check(self, sides: int) -> None:
        """Any step suits any die."""

    def points(self, face: int) -> int:
        return face

    def worth(self, face: int) -> int:
        return 0

    def total(self, dice: Sequence[int]) -> int | None:
        return sum(dice)

    def summary(self) -> str:
        return "sum" if self.step == 1 else f"sum ÷ {self.step}"

    def describe(self) -> str:
        if self.step == 1:
            return "Add the dice: the total is the number of successes."
        return f"Add the dice: every full {self.step} is a success."


class FaceTable(_Scoring, frozen=True, tag="table"):
    by_face: Annotated[
        tuple[Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)], ...],
        Meta(description=f"a list of whole numbers from -{MOST_POINTS} to {MOST_POINTS}"),
    ] = field(name="points")

    @property
    def step(self) -> int:
        return 1

    def check(self, sides: int) -> None:
        if len(self.by_face) != sides:
            raise BonecastError(
                f"`scoring.points` must have one value for each of the die's {sides} faces, "
                f"not {len(self.by_face)}."
            )

    def points(self, face: int) -> int:
        return self.by_face[face - 1]

    def explain(self, dice: Sequence[int]) -> list[str]:
        clauses = []
        for verbs, chosen in (
            (("counts for", "count for"), [face for face in dice if self.points(face) > 1]),
            (("takes away", "take away"), [face for face in dice if self.points(face) < 0]),
        ):
            if chosen:
                name = name_dice(sorted(chosen), dice, are_the_rest=False)
                clauses.append(
                    f"{name} {verbs[len(chosen) > 1]} {abs(sum(map(self.points, chosen)))}"
                )
        if sum(map(self.points, dice)) < 0:
            clauses[-1] += ", but successes stop at 0"
        return clauses

    def summary(self) -> str:
        return "faces with values"

    def describe(self) -> str:
        parts = []
        face = 1
        for points, run in groupby(self.by_face):
            first = face
            face = face + len(list(run))
            faces = f"{first} to {face - 1} are each" if face - first > 1 else f"{first} is"
            parts += [f"{faces} worth {signed(points)}"] if points else []
        if not parts:
            return "No face is worth a success."
        floor = ", and never below 0" if min(self.by_face) < 0 else ""
        return f"Faces have values: {listed(parts)}. The successes are their total{floor}."


Scoring = Count | Sum | FaceTable
