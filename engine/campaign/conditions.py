"""Conditions: named changes to Mastery that stay on a caster."""

import re
import uuid
from typing import Annotated

from msgspec import Meta, Struct, field

from engine.errors import BonecastError
from engine.schema import MAX_NAME, Name
from engine.talents.ruleset import MAX_MASTERY
from engine.wording import counted, one_line, shortened, signed

MAX_CONDITIONS = 50
MAX_ROUNDS = 9999

_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_FOR_ROUNDS = re.compile(rf"\bfor ([0-9]{{1,4}}|{'|'.join(_NUMBERS)}) rounds?\b")
_FOR_THE_SCENE = re.compile(r"\b(this|for the|rest of the) (scene|fight)\b")


class Condition(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    change: Annotated[int, Meta(ge=-MAX_MASTERY, le=MAX_MASTERY)] = 0
    """0 for one that is only words, such as a scar."""
    talent: str = ""
    sphere: str = ""
    """With neither, it is for every cell."""
    rounds_left: Annotated[int, Meta(ge=0, le=MAX_ROUNDS)] = 0
    for_fight: bool = False
    """With neither, it stays until it is removed."""
    id: Name = field(default_factory=lambda: uuid.uuid4().hex)
    beat: int = 0
    secret: bool = False
    is_told: bool = True
    """False if it befell a caster who was not one of the party, even if they have since joined."""

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise BonecastError("A condition needs a name.")
        if self.talent and self.sphere:
            raise BonecastError("A condition has a `talent` or a `sphere`, not both.")

    @property
    def identity(self) -> str:
        return self.id

    @property
    def is_shown(self) -> bool:
        """Whether players may know of it."""
        return self.is_told and not self.secret

    @property
    def effect(self) -> str:
        """'Bone −1', or nothing."""
        return (
            f"{self.talent or self.sphere or 'Mastery'} {signed(self.change)}"
            if self.change
            else ""
        )

    @property
    def span(self) -> str:
        """Nothing, for one that stays."""
        if self.rounds_left:
            return counted(self.rounds_left, "round")
        return "this fight" if self.for_fight else ""

    @property
    def terms(self) -> str:
        return ", ".join(filter(None, (self.effect, self.span)))

    @property
    def words(self) -> str:
        return f"{self.name} ({self.terms})" if self.terms else self.name


def left_by(consequence: str, sphere: str, is_fighting: bool) -> Condition:
    """It lasts as long as the consequence says, if that is in rounds or for the scene."""
    text = one_line(consequence)
    found = _FOR_ROUNDS.search(text.lower())
    rounds = (_NUMBERS.get(found[1]) or int(found[1])) if found else 0
    for_fight = is_fighting and not rounds and _FOR_THE_SCENE.search(text.lower()) is not None
    name = shortened(text, MAX_NAME)
    return Condition(name, sphere=sphere, rounds_left=rounds, for_fight=for_fight)
