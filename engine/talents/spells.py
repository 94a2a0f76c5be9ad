"""A spell, and its cell in a grid."""

from typing import Annotated, NamedTuple, Protocol

from msgspec import Meta, Struct

from engine.dice import MAX_DICE
from engine.errors import BonecastError
from engine.schema import MAX_NAME, Name
from engine.wording import find, folded, one_line

MAX_NEED = 2000
MAX_SPELLS = 5000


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
    def identity(self) -> tuple[str, str, str]:
        return folded(self.name), folded(self.talent), folded(self.sphere)

    def cell(self, rules: Grid) -> Cell | None:
        """Where it sits in this grid, if the grid has its Talent and Sphere."""
        talent, sphere = find(self.talent, rules.talents), find(self.sphere, rules.spheres)
        return None if talent is None or sphere is None else Cell(talent, sphere)
