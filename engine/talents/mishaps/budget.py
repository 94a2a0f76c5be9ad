"""Shared by the kinds in which Mastery is one budget for a low cost and a high cost."""

from typing import NamedTuple

from engine.talents.outcomes import Mishap, Prefer


class Subject(NamedTuple):
    """Dice as the subject of a clause."""

    name: str
    is_plural: bool

    def does(self, verb: str) -> str:
        return f"{self.name} {verb}{'' if self.is_plural else 's'}"


def settle(low: int, whole: int, mastery: int, prefer: Prefer) -> Mishap:
    if whole <= mastery:
        return Mishap.NONE
    fizzles = low > (0 if prefer is Prefer.FIZZLE else mastery)
    return Mishap.FIZZLE if fizzles else Mishap.MISCAST


def explain(spent: str, fizzling: Subject | None, wild: Subject | None) -> str:
    """What Mastery did, then what the dice that it left did."""
    left = ""
    if fizzling:
        left = f"{fizzling.does('fizzle')} the spell"
        if wild:
            left += f" before {wild.name} can run wild"
    elif wild:
        left = f"{wild.does('run')} wild"
    if left and not spent:
        return f"with no Mastery to stop it, {left}" if not (fizzling and wild) else left
    return "; ".join(filter(None, (spent, left)))
