"""Dice: drawing them, checking them, and reading them from typed text."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum, auto
from itertools import islice
from random import Random
from typing import NamedTuple

from engine.errors import BonecastError, quoted, whole_number
from engine.wording import either, signed

MAX_DICE = 100
DIE_SIZES = (4, 6, 8, 10, 12, 20)

_SEPARATORS = re.compile(r"[\s,;+/]+")
# Besides d: the German, Czech and Russian letters for a die, and what its key types in Russian
# and Greek.
_FORMULA = re.compile(r"(\d{0,4})[dwkкдвδ](\d{1,4})([+-]\d{1,4})?")
_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))
_TOO_MANY = f"That is more than {MAX_DICE} dice, the most that a pool can hold."


class Role(StrEnum):
    """The part that a die played in a result. It decides the die's icon and colour."""

    SUCCESS = auto()
    SUBTRACTS = auto()
    MISS = auto()
    LOST = auto()
    FIZZLE = auto()
    WILD = auto()
    EXCESS = auto()
    MADE_SAFE = auto()
    REMOVED = auto()
    GLITCH = auto()
    AGAIN = auto()
    ADDED = auto()
    SPENT = auto()
    LENGTH = auto()
    HEIGHT = auto()
    REACTION = auto()
    LASTS = auto()
    ENDS = auto()


_WORD_OF_ROLE = {
    Role.SUCCESS: "success",
    Role.SUBTRACTS: "subtracts",
    Role.MISS: "miss",
    Role.LOST: "lost",
    Role.FIZZLE: "fizzle",
    Role.WILD: "wild",
    Role.EXCESS: "excess",
    Role.MADE_SAFE: "made safe",
    Role.REMOVED: "removed",
    Role.GLITCH: "glitch",
    Role.AGAIN: "again",
    Role.ADDED: "added",
    Role.SPENT: "spent",
    Role.LENGTH: "Length",
    Role.HEIGHT: "Height",
    Role.REACTION: "reaction",
    Role.LASTS: "lasts",
    Role.ENDS: "ends",
}


class Tag(NamedTuple):
    """One of the labels under a die."""

    role: Role
    worth: int | None = None
    """The die's successes, if it is worth more than one or less than none."""

    @property
    def word(self) -> str:
        return _WORD_OF_ROLE[self.role] if self.worth is None else signed(self.worth)


class Piece(NamedTuple):
    """A die on the table."""

    face: int
    tags: tuple[Tag, ...] = ()
    heap: int = 0
    """Heaps lie apart, in order, whatever their faces."""


class Formula(NamedTuple):
    """A plain roll, such as 2d6+1."""

    dice: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        dice = f"{self.dice if self.dice > 1 else ''}d{self.sides}"
        return f"{dice}{signed(self.bonus)}" if self.bonus else dice


def parse_formula(text: str) -> Formula | None:
    """A plain roll, or None if the text is not meant as one.

    >>> parse_formula("2d6 + 1")
    Formula(dice=2, sides=6, bonus=1)
    """
    compact = "".join(text.casefold().replace("−", "-").split())
    found = _FORMULA.fullmatch(compact)
    if not found:
        return None
    count = whole_number("The number of dice", int(found[1] or 1), 1, MAX_DICE)
    sides = int(found[2])
    if sides not in DIE_SIZES:
        raise BonecastError(f"A die has {either(DIE_SIZES)} sides, not {sides}.")
    return Formula(count, sides, int(found[3] or 0))


def draw(count: int, sides: int, source: Random) -> tuple[int, ...]:
    return tuple(source.randint(1, sides) for _ in range(count))


def checked_dice(dice: Iterable[int], sides: int) -> tuple[int, ...]:
    """The dice as a tuple. Too many dice, or a face that this die lacks, is refused."""
    if isinstance(dice, str | bytes) or not isinstance(dice, Iterable):
        raise BonecastError(f"Dice must be a list of faces, not {quoted(dice)}.")
    faces = tuple(islice(dice, MAX_DICE + 1))
    if len(faces) > MAX_DICE:
        raise BonecastError(_TOO_MANY)
    name = f"A face of a d{sides}"
    return tuple(whole_number(name, face, 1, sides) for face in faces)


def parse_dice(text: str, sides: int = 10) -> tuple[int, ...]:
    """The faces in typed text, in the order typed.

    >>> parse_dice("0 1 6", sides=10)
    (10, 1, 6)
    """
    if not isinstance(sides, int) or sides not in DIE_SIZES:
        raise BonecastError(f"A die has {either(DIE_SIZES)} sides, not {quoted(sides)}.")
    if not isinstance(text, str):
        raise BonecastError(f"Typed dice must be text, not {quoted(text)}.")
    _refuse_raised_digits(text)
    # Keyboards for East Asian languages type full-width digits and commas.
    text = _without_brackets(unicodedata.normalize("NFKC", text).strip())
    faces: list[int] = []
    for word in filter(None, _SEPARATORS.split(text)):
        faces += (_face(digits, sides) for digits in _split_run(word, sides)[: MAX_DICE + 1])
        if len(faces) > MAX_DICE:
            raise BonecastError(_TOO_MANY)
    return tuple(faces)


def refuse_slip(text: str, sides: int) -> None:
    """Refuses 12 among faces that are typed apart, where it is likelier a slip than two dice."""
    words = re.findall(r"\d+", unicodedata.normalize("NFKC", text))
    pairs = [each for each in words if len(each) == 2 and each != "10"]
    are_typed_apart = any(len(each) == 1 or each == "10" for each in words)
    if sides <= 10 and pairs and are_typed_apart:
        raise BonecastError(f"A d{sides} has no face {quoted(pairs[0])}. For two, add a space.")


def _refuse_raised_digits(text: str) -> None:
    """A digit such as ², which lies beside the 1 on a French keyboard, is a slip and not a 2."""
    for letter in text:
        if letter.isdigit() and not letter.isdecimal():
            raise BonecastError(f"{quoted(letter)} is not a face. Type numbers, such as 3 4 1.")


def _without_brackets(text: str) -> str:
    for opening, closing in _BRACKETS:
        if text.startswith(opening) and text.endswith(closing):
            return text[1:-1]
    return text


def _split_run(word: str, sides: int) -> list[str]:
    """The faces in a run of digits, which is one face a digit unless the die is too large."""
    if not (word.isascii() and word.isdigit()):
        raise BonecastError(f"{quoted(word)} is not a face. Type numbers, such as 3 4 1.")
    if sides > 10 or word == "10":
        return [word]
    if sides == 10 and "10" in word:
        raise BonecastError(f"{quoted(word)} is ambiguous: 10, or 1 and 0? Add spaces.")
    return list(word)


def _face(digits: str, sides: int) -> int:
    if sides == 10 and digits == "0":
        return 10
    if len(digits) > 2 or not 1 <= int(digits) <= sides:
        raise BonecastError(f"A d{sides} has no face {quoted(digits)}: it shows 1 to {sides}.")
    return int(digits)
