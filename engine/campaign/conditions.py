"""Conditions: named changes to Mastery, or to the cap on dice, that stay on a caster."""

import re
import uuid
from typing import Annotated

from msgspec import Meta, Struct, field

from engine.dice import MAX_DICE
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
    """With no Talent and no Sphere, it is for every cell."""
    rounds_left: Annotated[int, Meta(ge=0, le=MAX_ROUNDS)] = 0
    for_fight: bool = False
    """With no rounds and no fight to last for, it stays until it is removed."""
    id: Name = field(default_factory=lambda: uuid.uuid4().hex)
    beat: int = 0
    """When it began, or was last counted down."""
    secret: bool = False
    is_told: bool = True
    """False if it befell a caster who was not one of the party, even if they have since joined."""
    cap: Annotated[int, Meta(ge=-MAX_DICE, le=MAX_DICE)] = 0
    """Its change to the most dice that they may roll, in any cell."""
    for_next_cast: bool = False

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
        """Its change in words, such as 'Bone −1'. It is empty if it changes nothing."""
        changes = []
        if self.change:
            changes.append(f"{self.talent or self.sphere or 'Mastery'} {signed(self.change)}")
        if self.cap:
            changes.append(f"cap {signed(self.cap)}")
        return ", ".join(changes)

    @property
    def span(self) -> str:
        """How long it lasts, in words. It is empty if it stays until it is removed."""
        if self.rounds_left:
            return counted(self.rounds_left, "round")
        if self.for_next_cast:
            return "next cast"
        return "this fight" if self.for_fight else ""

    @property
    def terms(self) -> str:
        """Its effect and its span, such as 'Bone −1, 2 rounds'."""
        return ", ".join(filter(None, (self.effect, self.span)))

    @property
    def words(self) -> str:
        """Its name and its terms."""
        return f"{self.name} ({self.terms})" if self.terms else self.name


def help_from(helper: str, secret: bool) -> Condition:
    return Condition(
        shortened(f"Helped by {helper}", MAX_NAME), 1, cap=1, for_next_cast=True, secret=secret
    )


def left_by(consequence: str, sphere: str, is_fighting: bool) -> Condition:
    """The condition to suggest for a consequence. It lasts as long as the GM's words say."""
    text = one_line(consequence)
    rounds = _rounds_named(text.lower())
    for_fight = is_fighting and not rounds and _FOR_THE_SCENE.search(text.lower()) is not None
    name = shortened(text, MAX_NAME)
    return Condition(name, sphere=sphere, rounds_left=rounds, for_fight=for_fight)


def _rounds_named(text: str) -> int:
    found = _FOR_ROUNDS.search(text)
    if found is None:
        return 0
    number = found[1]
    return _NUMBERS[number] if number in _NUMBERS else int(number)
