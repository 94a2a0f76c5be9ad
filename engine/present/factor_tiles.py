"""The Spell Matrix's board: which factor each dimension gives, in plain words."""

from typing import NamedTuple

from engine.campaign.casts.matrix import MatrixCast, Stage
from engine.campaign.casts.terms import MatrixRules
from engine.matrix.factors import Amount, Factor, Potency, Reaction
from engine.matrix.reading import SIDES, Dimension

READINGS = {
    Dimension.LENGTH: "the top die",
    Dimension.HEIGHT: "the face you take",
    Dimension.WIDTH: "how many show it",
}
_WIDTHS_NAMED = (1, 2, 3)


class FactorTile(NamedTuple):
    dimension: Dimension
    name: str
    about: str
    """What the factor is for or may come to, such as '2 to 7 Hit Dice'."""
    figure: str
    """What it came to, once the dice have said."""
    formula: str


def factor_tiles(rules: MatrixRules, cast: MatrixCast | None = None) -> tuple[FactorTile, ...]:
    """A tile for Length, for Height and for Width."""
    known = _known_values(cast) if cast else {}
    tiles = []
    for dimension in Dimension:
        factor = rules.spell.on(dimension)
        x = known.get(dimension)
        tiles.append(
            FactorTile(
                dimension=dimension,
                name=factor.name,
                about=_about(factor, dimension, rules.level, x),
                figure=factor.figure(x, rules.level) if x else "",
                formula=f"{factor.name}: {factor.formula()}. X is the {dimension.capitalize()}.",
            )
        )
    return tuple(tiles)


def _known_values(cast: MatrixCast) -> dict[Dimension, int]:
    if cast.stage is Stage.HEIGHT:
        return {Dimension.LENGTH: cast.reading.length}
    return cast.values if cast.is_let_loose else {}


def _about(factor: Factor, dimension: Dimension, level: int, x: int | None) -> str:
    if isinstance(factor, Potency):
        return "How long it stays"
    if isinstance(factor, Reaction):
        return "Added to its reaction roll"
    return factor.meaning(x, level) if x else _span(factor, dimension, level)


def _span(factor: Amount, dimension: Dimension, level: int) -> str:
    """The amounts that this dimension usually gives."""
    first = factor.amount(1, level)
    last = factor.amount(SIDES, level)
    if first == last:
        return f"{first} {factor.unit}".strip()
    if dimension is Dimension.WIDTH:
        amounts = ", ".join(factor.figure(x, level) for x in _WIDTHS_NAMED)
        return f"{amounts}… {factor.unit}".strip()
    span = f"{first} to {last} {factor.unit}".strip()
    if dimension is Dimension.HEIGHT:
        return span
    return f"{span}, or {'more' if last > first else 'less'} with two 6s"
