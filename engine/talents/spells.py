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
        talent, sphere = find(self.talent, rules.talents), find(self.sphere, rules.spheres)
        return None if talent is None or sphere is None else Cell(talent, sphere)


class Incoming(NamedTuple):
    """A spell from a list."""

    spell: Spell
    absent: tuple[str, ...] = ()
    """The facts that its list has no column for."""

    def over(self, known: Spell | None) -> Spell:
        kept = {fact: getattr(known, fact) for fact in self.absent if known}
        return replace(self.spell, **kept)


def merged(known: Iterable[Spell], incoming: Iterable[Incoming]) -> tuple[Spell, ...]:
    """Each updates the known spell of its name and cell, or else is added."""
    spells = list(known)
    places = {spell.identity: at for at, spell in enumerate(spells)}
    for each in incoming:
        at = places.setdefault(each.spell.identity, len(spells))
        spells[at : at + 1] = [each.over(spells[at] if at < len(spells) else None)]
    return tuple(spells)


def spell_notes(text: str) -> str:
    if len(text) > MAX_SPELL_NOTES:
        raise BonecastError(
            f"A spell's notes have at most {MAX_SPELL_NOTES:,} characters, not {len(text):,}."
        )
    return text
