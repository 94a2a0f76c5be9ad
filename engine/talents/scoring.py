"""How faces become successes: each face is worth points, and `step` points make a success."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct, field

from engine.errors import SchemaError, SchemaKey, quoted
from engine.talents.dice_names import name_dice
from engine.talents.face_lists import FaceList
from engine.wording import listed, n_successes, signed

MOST_POINTS = 10


class _Scoring(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    tag_field="kind",
    forbid_unknown_fields=True,
):
    again: FaceList = ()
    """Each die that shows one of these adds a die."""

    @property
    def is_a_total(self) -> bool:
        """Whether each point of the dice's sum is a success."""
        return False

    @property
    def measure(self) -> str:
        """What a histogram counts."""
        return "Total" if self.is_a_total else "Successes"

    def name(self, successes: int) -> str:
        """Such as '3 successes', or 'total 14'."""
        return f"total {successes}" if self.is_a_total else n_successes(successes)

    def points(self, face: int) -> int:
        raise NotImplementedError

    def worth(self, face: int) -> int:
        """The successes that one die with this face gives. It is 0 where dice are added up."""
        return self.points(face)

    def total(self, dice: Sequence[int]) -> int | None:
        """The sum of the dice, or None under rules that do not add them."""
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
        if not 1 <= self.target <= sides:
            raise SchemaError(
                "{key} must be a whole number from 1 to {sides}, not {target}.",
                key=SchemaKey("scoring.target"),
                sides=sides,
                target=quoted(self.target),
            )

    def points(self, face: int) -> int:
        return 1 if face >= self.target else 0

    def summary(self) -> str:
        return f"{self.target}+"

    def describe(self) -> str:
        return f"Each die that shows {self.target} or more is a success."


class Sum(_Scoring, frozen=True, tag="sum"):
    step: Annotated[int, Meta(ge=1)]

    @property
    def is_a_total(self) -> bool:
        return self.step == 1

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
            return "Add the dice: their total must reach the need."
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
            raise SchemaError(
                "{key} must have one value for each of the die's {sides} faces, not {values}.",
                key=SchemaKey("scoring.points"),
                sides=sides,
                values=len(self.by_face),
            )

    def points(self, face: int) -> int:
        return self.by_face[face - 1]

    def explain(self, dice: Sequence[int]) -> list[str]:
        clauses = []
        if rich := [face for face in dice if self.points(face) > 1]:
            verb = "counts for" if len(rich) == 1 else "count for"
            clauses.append(self._clause(rich, verb, dice))
        if costly := [face for face in dice if self.points(face) < 0]:
            verb = "takes away" if len(costly) == 1 else "take away"
            clauses.append(self._clause(costly, verb, dice))
        if sum(map(self.points, dice)) < 0:
            clauses[-1] += ", but successes stop at 0"
        return clauses

    def _clause(self, chosen: list[int], verb: str, dice: Sequence[int]) -> str:
        """A clause such as 'both 10s count for 4'."""
        name = name_dice(sorted(chosen), dice, are_the_rest=False)
        points = sum(map(self.points, chosen))
        return f"{name} {verb} {abs(points)}"

    def summary(self) -> str:
        return "faces with values"

    def describe(self) -> str:
        parts = []
        for points, run in groupby(range(1, len(self.by_face) + 1), self.points):
            if not points:
                continue
            faces = list(run)
            if len(faces) == 1:
                parts.append(f"{faces[0]} is worth {signed(points)}")
            else:
                parts.append(f"{faces[0]} to {faces[-1]} are each worth {signed(points)}")
        if not parts:
            return "No face is worth a success."
        floor = ", and never below 0" if min(self.by_face) < 0 else ""
        return f"Faces have values: {listed(parts)}. The successes are their total{floor}."


Scoring = Count | Sum | FaceTable
