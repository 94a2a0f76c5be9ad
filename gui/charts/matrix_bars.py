"""A Matrix pool's odds as a histogram's bars. The Play page needs them before any Matrix panel."""

from engine.matrix.distribution import MatrixOdds
from engine.matrix.reading import Dimension
from gui.charts.histogram import Bars


def plain_bars(odds: MatrixOdds, dimension: Dimension) -> Bars:
    """One bar for each value of a dimension."""
    rolls = odds.along(dimension)
    stacks = {x: {"accent": rolls[x]} for x in range(min(rolls), max(rolls) + 1)}
    return Bars(stacks, odds.total, {"accent": ""}, lambda x: f"{dimension.capitalize()} {x}")
