"""How faces become successes: each face is worth points, and `step` points make a success."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from engine.errors import whole_number


class Count(Struct, frozen=True, tag="count", tag_field="kind", forbid_unknown_fields=True):
    target: Annotated[int, Meta(ge=1, description="a whole number from 1 to the die's size")]

    @property
    def step(self) -> int:
        return 1

    def check(self, sides: int) -> None:
        whole_number("`scoring.target`", self.target, 1, sides)

    def points(self, face: int) -> int:
        return int(face >= self.target)

    def is_success(self, face: int) -> bool:
        return face >= self.target

    def total(self, dice: Sequence[int]) -> int | None:
        return None

    def summary(self) -> str:
        return f"{self.target}+"

    def describe(self) -> str:
        return f"Each die that shows {self.target} or more is a success."


class Sum(Struct, frozen=True, tag="sum", tag_field="kind", forbid_unknown_fields=True):
    step: Annotated[int, Meta(ge=1)]

    def check(self, sides: int) -> None:
        """Any step suits any die."""

    def points(self, face: int) -> int:
        return face

    def is_success(self, face: int) -> bool:
        return False

    def total(self, dice: Sequence[int]) -> int | None:
        return sum(dice)

    def summary(self) -> str:
        return "sum" if self.step == 1 else f"sum ÷ {self.step}"

    def describe(self) -> str:
        if self.step == 1:
            return "Add the dice: the total is the number of successes."
        return f"Add the dice: every full {self.step} is a success."


Scoring = Count | Sum
