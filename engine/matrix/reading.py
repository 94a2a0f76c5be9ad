"""Reading a pool of d6."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from engine.dice import MAX_DICE, checked_dice
from engine.errors import BonecastError, whole_number

SYSTEM_NAME = "Spell Matrix"
SIDES = 6
FACES = range(1, SIDES + 1)


class Dimension(StrEnum):
    LENGTH = "length"
    HEIGHT = "height"
    WIDTH = "width"


class Reading(Struct, frozen=True):
    length: int
    choices: tuple[tuple[int, int], ...]
    """Each (Height, Width) that the caster may pick, lowest Height first."""


def length_of_sixes(sixes: int, every_six: bool) -> int:
    """The Length of a pool with one 6 or more."""
    if every_six and sixes != 1:
        return SIDES + sixes
    return SIDES + sixes - 1


def read(dice: Iterable[int], every_six: bool = False) -> Reading:
    """The Length of a pool, and the Heights that the caster may pick from it.

    >>> read([2, 3, 3, 1, 1, 6])
    Reading(length=6, choices=((1, 2), (2, 1), (3, 2), (6, 1)))
    """
    widths = Counter(checked_dice(dice, SIDES))
    if not widths:
        raise BonecastError(f"A Matrix pool has 1 to {MAX_DICE} dice, not 0.")
    length = length_of_sixes(widths[SIDES], every_six) if SIDES in widths else max(widths)
    return Reading(length, tuple(sorted(widths.items())))


def held_by_face(added: int, held: Iterable[int] | None) -> list[int]:
    """How many held dice show each face (index 0 is unused). An illegal pool is refused."""
    faces = checked_dice(held, SIDES) if held is not None else ()
    total = whole_number("The number of dice to add", added, 0, MAX_DICE) + len(faces)
    if not 1 <= total <= MAX_DICE:
        raise BonecastError(f"A Matrix pool has 1 to {MAX_DICE} dice in all, not {total}.")
    return list(map(faces.count, range(SIDES + 1)))


def describe(every_six: bool) -> list[str]:
    """The rules in plain sentences."""
    sixes = "two or more 6s give 6 + their number" if every_six else "each 6 after the first adds 1"
    return [
        f"Roll a pool of d6, sized by the GM. Length is the highest die; {sixes}.",
        "Height is any face that shows, picked after the roll. Width is how many dice show it.",
        "Before the roll, give each of the spell's factors a different one of the three: its X.",
        "A prepared spell rolls at once, and a declared one in the next round. A chant adds dice "
        "each round until it is released; an interruption loses them.",
        "A reaction is 2d6 + X. A Potency is checked each round with a d6, and ends the spell on "
        "X or more; at 7 or more it lasts until dismissed.",
    ]
