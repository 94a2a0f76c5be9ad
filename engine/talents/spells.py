"""A spell, and its cell in a grid."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, Protocol

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.dice import MAX_DICE
from engine.errors import BonecastError
from engine.schema import MAX_NAME, Name
from engine.wording import find, folded, one_line

MAX_NEED = 2000
MAX_SPELLS = 5000
MAX_SPELL_NOTES = 250_000

Axis = Literal["talent", "sphere"]
Identity = tuple[str, str, str]


class Grid(Protocol):
    @property
    def talents(self) -> tuple[str, ...]: ...

    @property
    def spheres(self) -> tuple[str, ...]: ...


class Cell(NamedTuple):
    talent: int
    sphere: int


def spell_name(text: str) -> str:
    """The text as a spell's name, on one line. A blank or overlong one is refused."""
    name = one_line(text)
    if not 0 < len(name) <= MAX_NAME:
        raise BonecastError(f"A spell's name has 1 to {MAX_NAME} characters.")
    return name


class Spell(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    talent: Name
    sphere: Name
    need: Annotated[int, Meta(ge=1, le=MAX_NEED)] = 1
    pool: Annotated[int, Meta(ge=1, le=MAX_DICE)] | None = None
    notes: str = ""

    @property
    def identity(self) -> Identity:
        return folded(self.name), folded(self.talent), folded(self.sphere)

    def cell(self, rules: Grid) -> Cell | None:
        """Where it sits in this grid, if the grid has its Talent and Sphere."""
        talent = find(self.talent, rules.talents)
        sphere = find(self.sphere, rules.spheres)
        return None if talent is None or sphere is None else Cell(talent, sphere)


class Incoming(NamedTuple):
    """A spell from a list."""

    spell: Spell
    absent: tuple[str, ...] = ()
    """The facts that its list has no column for."""

    def over(self, known: Spell | None) -> Spell:
        """The incoming spell, with the facts that its list lacks taken from the known one."""
        if known is None:
            return self.spell
        return replace(self.spell, **{fact: getattr(known, fact) for fact in self.absent})


def merged(known: Iterable[Spell], incoming: Iterable[Incoming]) -> tuple[Spell, ...]:
    """The known spells, each updated by an incoming one of its name and cell, then the new ones."""
    spells = list(known)
    places = {spell.identity: at for at, spell in enumerate(spells)}
    for each in incoming:
        identity = each.spell.identity
        if identity in places:
            at = places[identity]
            spells[at] = each.over(spells[at])
        else:
            places[identity] = len(spells)
            spells.append(each.spell)
    return tuple(spells)


def spell_notes(text: str) -> str:
    """The text as a spell's notes. Overlong ones are refused."""
    if len(text) > MAX_SPELL_NOTES:
        raise BonecastError(
            f"A spell's notes have at most {MAX_SPELL_NOTES:,} characters, not {len(text):,}."
        )
    return text
