"""A pool's odds as a hundred casts."""

from typing import NamedTuple

from engine.talents.advice import PoolChances
from engine.talents.outcomes import Verdict

CASTS = 100
# For one cast, and for any other number.
_WORDS = {
    Verdict.CLEAN: ("works cleanly", "work cleanly"),
    Verdict.GLITCH: ("works, with a harmless oddity", "work, with a harmless oddity"),
    Verdict.MISCAST: ("works, with consequences", "work, with consequences"),
    Verdict.BACKFIRE: ("fails, with consequences", "fail, with consequences"),
    Verdict.WEAK: ("is too weak", "are too weak"),
    Verdict.FIZZLE: ("fizzles out", "fizzle out"),
}


class Share(NamedTuple):
    verdict: Verdict
    casts: int
    figure: str
    words: str


def hundred_casts(row: PoolChances) -> list[Share]:
    """Each verdict that can happen. Their casts add up to 100, each within one of the truth."""
    possible = {verdict: rolls for verdict, rolls in row.rolls.items() if rolls}
    casts = {verdict: rolls * CASTS // row.total for verdict, rolls in possible.items()}
    by_remainder = sorted(possible, key=lambda each: -(possible[each] * CASTS % row.total))
    for verdict in by_remainder[: CASTS - sum(casts.values())]:
        casts[verdict] += 1
    shares = []
    for verdict, count in casts.items():
        of_one, of_many = _WORDS[verdict]
        words = of_one if count <= 1 else of_many
        shares.append(Share(verdict, count, _figure(count, len(possible)), words))
    return shares


def _figure(count: int, verdicts: int) -> str:
    """It reads 100 only for what is certain, and never 0 for what can happen."""
    if count == CASTS and verdicts > 1:
        return f">{CASTS - 1}"
    return str(count) if count else "<1"
