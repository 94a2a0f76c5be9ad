"""The three kinds of factor. Each turns the value X that it is given into the spell's own terms."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from engine.errors import BonecastError
from engine.matrix.reading import SIDES
from engine.talents.ruleset import Name
from engine.wording import signed

LARGEST_NUMBER = 9999
REACTION_DICE = 2

Number = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class _Factor(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    name: Name


class Amount(_Factor, frozen=True, tag="amount"):
    unit: str = ""
    multiplier: Number = 1
    offset: Number = 0
    add_level: bool = False
    floor: Number = 0

    def figure(self, x: int, level: int) -> str:
        return str(max(x * self.multiplier + self.offset + level * self.add_level, self.floor))

    def meaning(self, x: int, level: int) -> str:
        figure = self.figure(x, level)
        return f"{figure} {self.unit}" if self.unit else f"{self.name} {figure}"

    def formula(self) -> str:
        text = "X" if self.multiplier == 1 else f"{self.multiplier} × X"
        if self.add_level:
            text = f"level + {text}"
        if self.offset:
            text += f" {'+' if self.offset > 0 else '−'} {abs(self.offset)}"
        text = f"{text} {self.unit}".strip()
        return f"{text}, at least {self.floor}" if self.floor else text


class Band(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    up_to: Number | None = None
    """None on the last band, which has no ceiling."""


USUAL_BANDS = (
    Band("hostile", 3),
    Band("wary", 6),
    Band("neutral", 9),
    Band("helpful", 12),
    Band("devoted"),
)


class Reaction(_Factor, frozen=True, tag="reaction"):
    bands: tuple[Band, ...] = USUAL_BANDS

    def __post_init__(self) -> None:
        ceilings = [band.up_to for band in self.bands if band.up_to is not None]
        is_open_ended = len(ceilings) == len(self.bands) - 1 and self.bands[-1].up_to is None
        if not is_open_ended or any(low >= high for low, high in pairwise(ceilings)):
            raise BonecastError("`bands` must rise, and the last one alone must have no ceiling.")

    def band(self, total: int) -> str:
        return next(band.name for band in self.bands if band.up_to is None or total <= band.up_to)

    def figure(self, x: int, level: int) -> str:
        return signed(x)

    def meaning(self, x: int, level: int) -> str:
        return f"reaction {signed(x)}"

    def formula(self) -> str:
        return "reaction roll of 2d6 + X"


class Potency(_Factor, frozen=True, tag="potency"):
    def figure(self, x: int, level: int) -> str:
        return "∞" if x > SIDES else str(x)

    def meaning(self, x: int, level: int) -> str:
        return f"{self.name} {x}, until dismissed" if x > SIDES else f"{self.name} {x}"

    def formula(self) -> str:
        return "ends on X or more, on a d6 a round"


Factor = Amount | Reaction | Potency


def chance_to_last(potency: int) -> Fraction:
    """Through one check."""
    return Fraction(min(potency - 1, SIDES), SIDES)


def expected_checks(potency: int) -> Fraction:
    """For a Potency of at most 6."""
    return 1 / (1 - chance_to_last(potency))
