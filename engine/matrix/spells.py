"""A Matrix spell: three factors, each on a different dimension."""

import tomllib
from enum import StrEnum
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

import resources
from engine.errors import BonecastError
from engine.matrix.factors import Factor, Reaction
from engine.matrix.reading import Dimension
from engine.schema import Name

Assignment = tuple[Dimension, ...]
"""The dimension of each factor, in the factors' order."""


class Timing(StrEnum):
    PREPARED = "prepared"
    DECLARED = "declared"
    CHANTED = "chanted"


class MatrixSpell(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    factors: Annotated[
        tuple[Factor, ...], Meta(min_length=3, max_length=3, description="a list of three factors")
    ]
    assignment: Annotated[
        Assignment, Meta(description='"length", "height" and "width", in any order')
    ] = tuple(Dimension)
    timing: Timing = Timing.PREPARED
    notes: str = ""

    def __post_init__(self) -> None:
        if sorted(self.assignment) != sorted(Dimension):
            raise BonecastError(
                '`assignment` must be "length", "height" and "width", in any order.'
            )

    @property
    def identity(self) -> str:
        return self.name

    def on(self, dimension: Dimension) -> Factor:
        return self.factors[self.assignment.index(dimension)]

    def describe_choice(self, height: int, width: int, level: int) -> str:
        """'Height 5, Width 2: 6 Hit Dice, reaction +2'."""
        tall = self.on(Dimension.HEIGHT).meaning(height, level)
        wide = self.on(Dimension.WIDTH).meaning(width, level)
        return f"Height {height}, Width {width}: {tall}, {wide}"

    def describe_reactions(self, length: int, height: int, width: int) -> str:
        """'wary 17% · neutral 42% · …', after the factor's name if the spell has several."""
        values = zip(map(self.on, Dimension), (length, height, width), strict=True)
        reactions = [(each, x) for each, x in values if isinstance(each, Reaction)]
        return "; ".join(
            (f"{each.name}: " if len(reactions) > 1 else "") + each.describe_chances(x)
            for each, x in reactions
        )


def reassigned(assignment: Assignment, factor: int, dimension: Dimension) -> Assignment:
    """The factor takes this dimension, and the factor that had it takes the other's."""
    swap = {dimension: assignment[factor], assignment[factor]: dimension}
    return tuple(swap.get(each, each) for each in assignment)


@cache
def shipped_spells() -> tuple[MatrixSpell, ...]:
    spells = tomllib.loads(resources.text("spells/matrix.toml"))["spells"]
    return msgspec.convert(spells, tuple[MatrixSpell, ...])
