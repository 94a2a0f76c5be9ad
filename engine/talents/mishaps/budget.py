"""Shared by the kinds in which Mastery is one budget for a low cost and a high cost."""

from typing import NamedTuple

from engine.talents.mishaps.base import Terms
from engine.talents.outcomes import Mishap, Prefer


class Subject(NamedTuple):
    """Dice as the subject of a clause."""

    name: str
    is_plural: bool

    def does(self, verb: str) -> str:
        return f"{self.name} {verb}" if self.is_plural else f"{self.name} {verb}s"


def settle(low: int, whole: int, mastery: int, prefer: Prefer) -> Mishap:
    """The mishap of a roll. `low` is the cost of the dice that fizzle, and `whole` that of all."""
    if whole <= mastery:
        return Mishap.NONE
    # A caster who prefers a fizzle spends no Mastery on the low dice.
    spent_on_low = 0 if prefer is Prefer.FIZZLE else mastery
    return Mishap.FIZZLE if low > spent_on_low else Mishap.MISCAST


def explain(terms: Terms, spent: str, fizzling: Subject | None, wild: Subject | None) -> str:
    """Says what Mastery did, which is `spent`, and then what the dice that it left did."""
    if fizzling and wild:
        left = f"{fizzling.does('fizzle')} the spell before {wild.name} can run wild"
        return f"{spent}; {left}" if spent else left
    if fizzling:
        left = f"{fizzling.does('fizzle')} the spell"
    elif wild:
        left = f"{wild.does('run')} wild"
    else:
        return spent
    if spent:
        return f"{spent}; {left}"
    return f"with no Mastery to stop it, {left}" if terms.mastery_cancels else left
