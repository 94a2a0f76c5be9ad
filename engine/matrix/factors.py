"""The three kinds of factor. Each turns the value X that it is given into the spell's own terms."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from engine.dice import MAX_DICE
from engine.errors import SchemaError, SchemaKey
from engine.matrix.reading import FACES, SIDES
from engine.schema import Name
from engine.wording import percent, signed

LARGEST_NUMBER = 9999
REACTION_DICE = 2
EVERY_X = range(1, SIDES + MAX_DICE + 1)

Number = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class _Factor(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    name: Name


class Amount(_Factor, frozen=True, tag="amount"):
    """A quantity, such as damage or range, that follows from X by a formula."""

    unit: str = ""
    multiplier: Number = 1
    offset: Number = 0
    add_level: bool = False
    floor: Number = 0

    def amount(self, x: int, level: int) -> int:
        amount = x * self.multiplier + self.offset
        if self.add_level:
            amount += level
        return max(amount, self.floor)

    def figure(self, x: int, level: int) -> str:
        return str(self.amount(x, level))

    def meaning(self, x: int, level: int) -> str:
        return self.wish_words(self.amount(x, level))

    def wishes(self, level: int) -> list[int]:
        """The amounts that can be wished for. There are none if the amount falls as X rises."""
        return sorted({self.amount(x, level) for x in EVERY_X}) if self.multiplier >= 0 else []

    def wish_words(self, least: int) -> str:
        return f"{least} {self.unit}" if self.unit else f"{self.name} {least}"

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
    """A roll of 2d6 + X, whose total falls in one of some named bands."""

    bands: tuple[Band, ...] = USUAL_BANDS

    def __post_init__(self) -> None:
        ceilings = [band.up_to for band in self.bands if band.up_to is not None]
        is_open_ended = len(ceilings) == len(self.bands) - 1 and self.bands[-1].up_to is None
        if not is_open_ended or any(low >= high for low, high in pairwise(ceilings)):
            raise SchemaError(
                "{key} must rise, and the last one alone must have no ceiling.",
                key=SchemaKey("bands"),
            )

    def band(self, total: int) -> str:
        return next(band.name for band in self.bands if band.up_to is None or total <= band.up_to)

    def band_chances(self, x: int) -> list[tuple[str, Fraction]]:
        """Each band that can come up, lowest first."""
        reach = [Fraction(1), *(chance_to_reach(total, x) for total in self.wishes()), Fraction(0)]
        chances = zip(self.bands, pairwise(reach), strict=True)
        return [(band.name, more - less) for band, (more, less) in chances if more > less]

    def chance_of_worst(self, x: int) -> Fraction:
        """The chance of the lowest band."""
        ceiling = self.bands[0].up_to
        return Fraction(1) if ceiling is None else 1 - chance_to_reach(ceiling + 1, x)

    def describe_chances(self, x: int) -> str:
        return " · ".join(f"{name} {percent(chance)}" for name, chance in self.band_chances(x))

    def wishes(self, level: int = 0) -> list[int]:
        """The lowest total of each band but the first."""
        return [band.up_to + 1 for band in self.bands if band.up_to is not None]

    def wish_words(self, least: int) -> str:
        return self.band(least)

    def figure(self, x: int, level: int) -> str:
        return signed(x)

    def meaning(self, x: int, level: int) -> str:
        return f"reaction {signed(x)}"

    def formula(self) -> str:
        return "reaction roll of 2d6 + X"


class Potency(_Factor, frozen=True, tag="potency"):
    """How well a spell lasts: each round, it ends on a d6 roll of X or more."""

    def figure(self, x: int, level: int) -> str:
        return "∞" if x > SIDES else str(x)

    def meaning(self, x: int, level: int) -> str:
        return f"{self.name} {x}, until dismissed" if x > SIDES else f"{self.name} {x}"

    def wishes(self, level: int) -> list[int]:
        return list(range(2, SIDES + 2))

    def wish_words(self, least: int) -> str:
        return self.meaning(least, 0)

    def formula(self) -> str:
        return "ends on X or more, on a d6 a round"


Factor = Amount | Reaction | Potency


def chance_to_reach(total: int, x: int) -> Fraction:
    """The chance that a reaction roll of 2d6 + X comes to this total or more."""
    rolls = 0
    for first in FACES:
        least_second = total - x - first
        rolls += min(max(SIDES + 1 - least_second, 0), SIDES)
    return Fraction(rolls, SIDES**REACTION_DICE)


def chance_to_last(potency: int) -> Fraction:
    """The chance that a spell of this Potency survives one check."""
    return Fraction(min(potency - 1, SIDES), SIDES)


def expected_checks(potency: int) -> Fraction:
    """The mean number of checks until the spell ends. The Potency must be at most 6."""
    return 1 / (1 - chance_to_last(potency))
