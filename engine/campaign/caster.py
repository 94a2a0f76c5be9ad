"""Casters and their spells."""

import unicodedata
import uuid
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Final, Literal, NamedTuple

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from engine.dice import MAX_DICE
from engine.errors import BonecastError
from engine.matrix.spells import MatrixSpell, shipped_spells
from engine.talents.ruleset import MAX_MASTERY, Name, Ranks, Ruleset

MAX_LEVEL = 99
MAX_NEED = 2000
MAX_NAME = 200
MAX_SPELLS = 5000
MAX_CASTERS = 1000

NO_MAGIC: Final = "No magic"
System = Ruleset | Literal["No magic"] | None
"""None is the Spell Matrix."""

DiceColour = Literal["ivory", "rose", "coral", "lemon", "mint", "aqua", "orchid"]
Axis = Literal["talent", "sphere"]


class Cell(NamedTuple):
    talent: int
    sphere: int


def new_id() -> str:
    return uuid.uuid4().hex


def folded(name: str) -> str:
    """A name without the differences that people don't mean: letter case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def spell_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= MAX_NAME:
        raise BonecastError(f"A spell's name has 1 to {MAX_NAME} characters.")
    return name


def with_modifier(ranks: int, modifier: int) -> int:
    """Mastery, from the sum of two ranks and the GM's modifier."""
    return min(max(ranks + modifier, 0), MAX_MASTERY)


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

    def cell(self, rules: Ruleset) -> Cell | None:
        """Where it sits in this grid, if the grid has its Talent and Sphere."""
        talent, sphere = find(self.talent, rules.talents), find(self.sphere, rules.spheres)
        return None if talent is None or sphere is None else Cell(talent, sphere)


@lru_cache(maxsize=1024)
def find(name: str, names: tuple[str, ...]) -> int | None:
    return next((at for at, each in enumerate(names) if folded(each) == folded(name)), None)


class Caster(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    id: Name = field(default_factory=new_id)
    position: int = 0
    level: Annotated[int, Meta(ge=0, le=MAX_LEVEL)] = 1
    talent_ranks: Ranks
    sphere_ranks: Ranks
    rules: Ruleset
    spells: Annotated[
        tuple[Spell, ...],
        Meta(max_length=MAX_SPELLS, description=f"a list of at most {MAX_SPELLS} spells"),
    ] = ()
    secret: bool = False
    dice_colour: DiceColour = "ivory"
    uses_matrix: bool = False
    """A caster keeps the ranks and spells of the system that they are not using."""
    every_six: bool = False
    matrix_spells: tuple[MatrixSpell, ...] = ()
    has_magic: bool = True
    """Without it, they are only a name in the roster."""
    is_gms: bool = False
    """Otherwise they are one of the party."""
    is_elsewhere: bool = False
    group: str = ""
    """Those with the same one share a row and a turn."""

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise BonecastError("A caster needs a name.")
        if self.uses_matrix and not self.matrix_spells:
            raise BonecastError("A Matrix caster needs at least one spell in `matrix_spells`.")
        if len({folded(spell.name) for spell in self.matrix_spells}) < len(self.matrix_spells):
            raise BonecastError("Each of a caster's Matrix spells needs a name of its own.")
        for key, dealt, allowed in (
            ("talent_ranks", self.talent_ranks, self.rules.ranks),
            ("sphere_ranks", self.sphere_ranks, self.rules.ranks_of_spheres),
        ):
            if sorted(dealt) != sorted(allowed):
                raise BonecastError(
                    f"`{key}` must be {list(allowed)} in any order, not {list(dealt)}."
                )

    @classmethod
    def new(cls, name: str, rules: Ruleset) -> "Caster":
        return cls(
            name=name, rules=rules, talent_ranks=rules.ranks, sphere_ranks=rules.ranks_of_spheres
        )

    @property
    def system(self) -> System:
        if not self.has_magic:
            return NO_MAGIC
        return None if self.uses_matrix else self.rules

    @property
    def slot(self) -> str:
        """What stands for them in a turn order."""
        return f"group {folded(self.group)}" if self.group else self.id

    def placed_as(self, other: "Caster") -> "Caster":
        """With all that is a campaign's to say, and so is in no caster file, taken from `other`."""
        facts = ("position", "secret", "is_gms", "is_elsewhere", "group")
        return replace(self, **{fact: getattr(other, fact) for fact in facts})

    def names(self, axis: Axis) -> tuple[str, ...]:
        return self.rules.talents if axis == "talent" else self.rules.spheres

    def ranks(self, axis: Axis) -> tuple[int, ...]:
        return self.talent_ranks if axis == "talent" else self.sphere_ranks

    def rank_sum(self, cell: Cell) -> int:
        return self.talent_ranks[cell.talent] + self.sphere_ranks[cell.sphere]

    def cell_names(self, cell: Cell) -> tuple[str, str]:
        return self.rules.talents[cell.talent], self.rules.spheres[cell.sphere]

    def cells(self) -> list[Cell]:
        talents, spheres = range(len(self.talent_ranks)), range(len(self.sphere_ranks))
        return [Cell(talent, sphere) for talent in talents for sphere in spheres]

    def with_ranks_swapped(self, axis: Axis, first: int, second: int) -> "Caster":
        ranks = list(self.ranks(axis))
        ranks[first], ranks[second] = ranks[second], ranks[first]
        return replace(self, **{f"{axis}_ranks": tuple(ranks)})

    def with_spells(self, spells: Iterable[Spell]) -> "Caster":
        """These are added. Each replaces any that has its name and cell."""
        added = tuple(spells)
        replaced = {spell.identity for spell in added}
        kept = tuple(spell for spell in self.spells if spell.identity not in replaced)
        return replace(self, spells=kept + added)

    def with_system(self, system: System) -> "Caster":
        if system == NO_MAGIC:
            return replace(self, has_magic=False)
        if isinstance(system, Ruleset):
            return self.with_rules(system)
        spells = self.matrix_spells or shipped_spells()
        return replace(self, has_magic=True, uses_matrix=True, matrix_spells=spells)

    def with_rules(self, rules: Ruleset) -> "Caster":
        """Ranks carry over in order, and every spell stays, in the same cell where there is one."""
        talents = _carried(self.rules.talents, rules.talents)
        spheres = _carried(self.rules.spheres, rules.spheres)

        def moved(name: str, old: tuple[str, ...], new: tuple[str, ...], to: dict[int, int]) -> str:
            at = find(name, old)
            return new[to[at]] if at is not None and at in to else name

        return replace(
            self,
            has_magic=True,
            uses_matrix=False,
            rules=rules,
            talent_ranks=_deal(rules.ranks, self.talent_ranks, talents),
            sphere_ranks=_deal(rules.ranks_of_spheres, self.sphere_ranks, spheres),
            spells=tuple(
                replace(
                    spell,
                    talent=moved(spell.talent, self.rules.talents, rules.talents, talents),
                    sphere=moved(spell.sphere, self.rules.spheres, rules.spheres, spheres),
                )
                for spell in self.spells
            ),
        )


def _carried(old: tuple[str, ...], new: tuple[str, ...]) -> dict[int, int]:
    """Where each old name goes: to the same name, or else to a new name in its place."""
    to = {at: same for at, name in enumerate(old) if (same := find(name, new)) is not None}
    taken = set(to.values())
    return {at: at for at in range(min(len(old), len(new))) if at not in taken} | to


def _deal(
    ranks: tuple[int, ...], old_ranks: tuple[int, ...], to: dict[int, int]
) -> tuple[int, ...]:
    """The highest new rank goes where the highest old one was, and so on down."""
    before = {new: old_ranks[old] for old, new in to.items()}
    order = sorted(range(len(ranks)), key=lambda at: before.get(at, -1))
    dealt = dict(zip(order, sorted(ranks), strict=True))
    return tuple(dealt[at] for at in range(len(ranks)))
