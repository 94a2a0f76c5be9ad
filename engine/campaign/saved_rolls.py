"""Plain rolls that a caster keeps under a name, such as 'Spear d20+3'."""

import re
from typing import Annotated, Self

from msgspec import Meta, Struct

from engine.dice import Formula, parse_formula
from engine.errors import BonecastError, quoted
from engine.schema import MAX_NAME
from engine.wording import one_line

MOST_SAVED_ROLLS = 20


class SavedRoll(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=MAX_NAME)]
    dice: str

    def __post_init__(self) -> None:
        if parse_formula(self.dice) is None:
            raise BonecastError(f"{quoted(self.dice)} is no roll, such as d20+3.")

    @classmethod
    def read(cls, text: str) -> Self:
        """A name, if there is one, and then a roll."""
        words = text.split()
        # A roll may be typed with spaces, as in 2d6 + 1. The shortest leaves a 2 in 'Claw 2 d6'.
        for at in reversed(range(max(len(words) - 3, 0), len(words))):
            if formula := parse_formula(" ".join(words[at:])):
                name = " ".join(words[:at]).rstrip(":")
                return cls(name[:MAX_NAME], str(formula))
        raise BonecastError(
            f"{quoted(one_line(text))} does not end in a roll, as Spear d20+3 does."
        )

    @property
    def formula(self) -> Formula:
        formula = parse_formula(self.dice)
        assert formula
        return formula

    @property
    def words(self) -> str:
        return f"{self.name} {self.dice}".lstrip()


def read_saved_rolls(text: str) -> tuple[SavedRoll, ...]:
    """The rolls in a text that parts them with commas, semicolons or lines."""
    parts = [each for each in re.split(r"[,;\n]", text) if each.strip()]
    if len(parts) > MOST_SAVED_ROLLS:
        raise BonecastError(f"At most {MOST_SAVED_ROLLS} rolls can be saved for one caster.")
    return tuple(map(SavedRoll.read, parts))
