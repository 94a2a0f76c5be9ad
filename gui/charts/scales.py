"""How a chart writes its values."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from engine.wording import percent, to_one
from gui.charts.plot import Ticks, exactly, number_ticks, percent_ticks


class Scale(NamedTuple):
    brief: Callable[[Fraction], str]
    exact: Callable[[Fraction], str]
    ticks: Callable[[float, int], Ticks]
    """Up to this value, and at most about this many."""


def _number(value: Fraction) -> str:
    return f"{float(value):.{0 if value.denominator == 1 or value >= 100 else 1}f}"


def _exact_number(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{float(value):.3f} = {value}"


CHANCE = Scale(percent, exactly, percent_ticks)
ODDS = Scale(to_one, lambda chance: f"{to_one(chance)} against; {exactly(chance)}", percent_ticks)
NUMBER = Scale(
    _number, _exact_number, lambda top, most: number_ticks(range(ceil(top) + 1), most + 1)
)
