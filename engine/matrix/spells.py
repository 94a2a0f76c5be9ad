"""A Matrix spell: three factors, each on a different dimension."""

import tomllib
from enum import StrEnum
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

import resources
from engine.errors import SchemaError, SchemaKey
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
            raise SchemaError(
                '{key} must be "length", "height" and "width", in any order.',
                key=SchemaKey("assignment"),
            )

    @property
    def identity(self) -> str:
        return self.name

    def on(self, dimension: Dimension) -> Factor:
        """The factor that this dimension is assigned to."""
        return self.factors[self.assignment.index(dimension)]

    def describe_choice(self, height: int, width: int, level: int) -> str:
        """What a pick means, such as 'Height 5, Width 2: 6 Hit Dice, reaction +2'."""
        tall = self.on(Dimension.HEIGHT).meaning(height, level)
        wide = self.on(Dimension.WIDTH).meaning(width, level)
        return f"Height {height}, Width {width}: {tall}, {wide}"

    def describe_reactions(self, length: int, height: int, width: int) -> str:
        """Each reaction's chances, such as 'wary 17% · …', after its name if there are several."""
        values = zip(map(self.on, Dimension), (length, height, width), strict=True)
        reactions = [(each, x) for each, x in values if isinstance(each, Reaction)]
        if len(reactions) == 1:
            [(reaction, x)] = reactions
            return reaction.describe_chances(x)
        return "; ".join(f"{each.name}: {each.describe_chances(x)}" for each, x in reactions)


def reassigned(assignment: Assignment, factor: int, dimension: Dimension) -> Assignment:
    """The factor takes this dimension, and the factor that had it takes the other's."""
    swap = {dimension: assignment[factor], assignment[factor]: dimension}
    return tuple(swap.get(each, each) for each in assignment)


@cache
def shipped_spells() -> tuple[MatrixSpell, ...]:
    spells = tomllib.loads(resources.text("spells/matrix.toml"))["spells"]
    return msgspec.convert(spells, tuple[MatrixSpell, ...])
