"""Face counts, and Pearson's chi-squared test of whether fair dice would give them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import erfc, exp, gamma, sqrt
from typing import NamedTuple

from engine.campaign.entries import Entry
from engine.wording import n_dice, one_in, percent
from engine.work import Work

# The usual rule for this test: it is sound when every face is expected at least five times.
_EXPECTED_PER_FACE = 5
_UNUSUAL = 0.05


class DiceSource(NamedTuple):
    """Whose dice, of what size, and whether they were real ones."""

    caster_id: str
    """Empty for the whole table."""
    sides: int
    typed: bool


def count_faces(entries: Iterable[Entry]) -> Work[dict[DiceSource, Counter[int]]]:
    faces: defaultdict[DiceSource, Counter[int]] = defaultdict(Counter)
    for entry in entries:
        for face, typed in entry.every_die():
            for who in ("", entry.caster_id):
                faces[DiceSource(who, entry.sides, typed)][face] += 1
        yield
    return dict(faces)


def p_value(counts: Counter[int], sides: int) -> float:
    """How often fair dice stray at least this far from even counts."""
    expected = counts.total() / sides
    half = sum((counts[face] - expected) ** 2 for face in range(1, sides + 1)) / expected / 2
    # Every die has an odd number of degrees of freedom, for which the tail has a closed form.
    series = sum(half ** (k - 0.5) / gamma(k + 0.5) for k in range(1, sides // 2))
    return min(erfc(sqrt(half)) + exp(-half) * series, 1)


def judge(counts: Counter[int], sides: int) -> str:
    """A sentence on whether these counts are unusual for fair dice."""
    rolled = counts.total()
    enough = _EXPECTED_PER_FACE * sides
    if rolled < enough:
        return f"Too few to tell: {n_dice(rolled)} so far, and a fair test needs {enough}."
    p = p_value(counts, sides)
    if p >= _UNUSUAL:
        often = percent(Fraction(p))
        return f"Nothing unusual in {n_dice(rolled)}: fair dice stray this far {often} of the time."
    # The far tail of the approximation is not worth quoting exactly.
    rarely = "less than 1 in 1,000" if p < 0.001 else f"about {one_in(Fraction(1, round(1 / p)))}"
    most = max(counts, key=lambda face: counts[face])
    runs = f"{rarely} runs of {n_dice(rolled)}"
    return f"Unusual, with {most} up most: fair dice stray this far in {runs}."
