"""The histogram of successes, with few enough bars for a phone."""

import math
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from engine.talents.outcomes import Odds, Verdict

_MOST_BARS = 16


class PhoneBar(NamedTuple):
    """A bar of the histogram."""

    label: str
    chance: Fraction
    shares: list[tuple[Verdict, float]]
    """Its verdicts, each as a share of the tallest bar."""


def bars_of(odds: Odds) -> list[PhoneBar]:
    groups = _grouped_successes(odds)
    tallest = max(rolls.total() for _, rolls in groups)
    bars = []
    for label, rolls in groups:
        shares = [(verdict, rolls[verdict] / tallest) for verdict in Verdict if rolls[verdict]]
        bars.append(PhoneBar(label, Fraction(rolls.total(), odds.total), shares))
    return bars


def verdicts_in(bars: list[PhoneBar]) -> list[Verdict]:
    """The verdicts for the legend, in the order in which they first appear."""
    verdicts = [verdict for bar in bars for verdict, _ in bar.shares]
    return list(dict.fromkeys(verdicts))


def _grouped_successes(odds: Odds) -> list[tuple[str, Counter[str]]]:
    """Runs of numbers of successes, few enough for a phone, each with its rolls by verdict."""
    rows = odds.gathered().by_successes()
    shown = list(rows)
    if len(rows) > _MOST_BARS:
        # Leave out the tails, whose bars would be too short to see.
        tallest = max(sum(row.values()) for row in rows.values())
        shown = [number for number, row in rows.items() if sum(row.values()) * 500 > tallest]
    width = math.ceil(len(shown) / _MOST_BARS)
    groups = []
    for first in range(shown[0], shown[-1] + 1, width):
        numbers = [number for number in range(first, first + width) if number in rows]
        rolls: Counter[str] = Counter()
        for number in numbers:
            rolls.update(rows[number])
        label = f"{first}–{numbers[-1]}" if len(numbers) > 1 else str(first)
        if odds.is_open_ended and numbers[-1] == max(rows):
            label = f"{first}+"
        groups.append((label, rolls))
    return groups
