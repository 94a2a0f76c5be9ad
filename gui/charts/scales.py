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
    """Takes the highest value, and about how many ticks there is room for."""


def _brief_number(value: Fraction) -> str:
    decimals = 0 if value.denominator == 1 or value >= 100 else 1
    return f"{float(value):.{decimals}f}"


def _exact_number(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{float(value):.3f} = {value}"


def _whole_ticks(top: float, most: int) -> Ticks:
    return number_ticks(range(ceil(top) + 1), most + 1)


def _exact_odds(chance: Fraction) -> str:
    return f"{to_one(chance)} against; {exactly(chance)}"


CHANCE = Scale(percent, exactly, percent_ticks)
ODDS = Scale(to_one, _exact_odds, percent_ticks)
NUMBER = Scale(_brief_number, _exact_number, _whole_ticks)
