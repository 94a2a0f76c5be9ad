"""The fields of a ruleset's file, and the checks that they agree with each other."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.dice import MAX_DICE
from engine.errors import BonecastError, one_of, quoted, whole_number
from engine.matrix.spells import MatrixSpell
from engine.schema import Name
from engine.talents.ladder import Ladder
from engine.talents.mishaps import MishapRule
from engine.talents.mishaps.base import Terms
from engine.talents.outcomes import Prefer
from engine.talents.scoring import Scoring
from engine.talents.spells import MAX_SPELLS, Spell
from engine.talents.suggestions import GENERAL, Prompts, Steps, sphere_icons
from engine.wording import either, find, folded

MAX_MASTERY = 20
MAX_RANK = 10
MOST_NAMES = 12

Names = Annotated[
    tuple[Name, ...],
    Meta(min_length=2, max_length=MOST_NAMES, description="a list of 2 to 12 names"),
]
Ranks = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=MAX_RANK)], ...],
    Meta(description="a list of whole numbers from 0 to 10"),
]
Pool = Annotated[int, Meta(ge=1, le=MAX_DICE)]


class RulesetSchema(
    Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    cache_hash=True,
):
    name: Name
    description: str = ""
    die: Literal[4, 6, 8, 10, 12, 20]
    max_dice: Pool
    ritual_dice: Pool | None = None
    severity_by: Literal["dice", "successes"] = "dice"
    ranks: Ranks = (0, 0, 1, 2)
    talents: Names = ("Commune", "Evoke", "Manipulate", "Assume")
    spheres: Names = ("Darkness", "Essence", "Bone", "Beast")
    sphere_ranks: Ranks | None = None
    scoring: Scoring
    mishap: MishapRule
    ladder: Ladder | None = None
    sphere_icons: Annotated[tuple[str, ...], Meta(description="a list of icons' names")] | None = (
        None
    )
    examples: tuple[Spell, ...] | None = None
    chart: tuple[Prompts, ...] | None = None
    guide: tuple[Steps, ...] | None = None
    """None, here and above, is Bonecast's own."""
    matrix_spells: tuple[MatrixSpell, ...] = ()

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise BonecastError("`name` must not be blank.")
        if self.ritual_dice is not None and self.ritual_dice <= self.max_dice:
            raise BonecastError(
                f"`ritual_dice` must be above `max_dice` ({self.max_dice}) and at most "
                f"{MAX_DICE}, not {self.ritual_dice}."
            )
        _check_axis("talents", self.talents, "ranks", self.ranks)
        _check_axis("spheres", self.spheres, "sphere_ranks", self.ranks_of_spheres)
        self.scoring.check(self.die)
        self.mishap.check(self.die, self.scoring)
        self._check_contents()

    @property
    def ranks_of_spheres(self) -> tuple[int, ...]:
        return self.ranks if self.sphere_ranks is None else self.sphere_ranks

    def cap(self, ritual: bool = False) -> int:
        """The most dice that a caster may roll."""
        return (ritual and self.ritual_dice) or self.max_dice

    def most_successes(self, pool: int) -> int:
        return pool * max(0, *map(self.scoring.points, range(1, self.die + 1))) // self.scoring.step

    def terms(self, mastery: int, need: int = 1, prefer: str = "miscast") -> Terms:
        return Terms(
            self.die,
            self.scoring,
            whole_number("Mastery", mastery, 0, MAX_MASTERY),
            whole_number("The need", need, 1),
            one_of("`prefer`", prefer, Prefer),
        )

    def _check_contents(self) -> None:
        icons = self.sphere_icons
        if icons is not None and len(icons) != len(self.spheres):
            raise BonecastError(
                f"`sphere_icons` must have one icon for each of the {len(self.spheres)} `spheres`, "
                f"not {len(icons)}."
            )
        for icon in filter(None, icons or ()):
            _place("each of `sphere_icons`", icon, sphere_icons())
        if len(self.examples or ()) > MAX_SPELLS:
            raise BonecastError(f"`examples` holds at most {MAX_SPELLS:,} spells.")
        for at, spell in enumerate(self.examples or (), 1):
            _place(f"`examples[{at}].talent`", spell.talent, self.talents)
            _place(f"`examples[{at}].sphere`", spell.sphere, self.spheres)
        for key, names, allowed in (
            ("`chart.sphere`", [each.sphere for each in self.chart or ()], self.spheres),
            ("`guide.talent`", [each.talent for each in self.guide or ()], self.talents),
            ("`matrix_spells.name`", [each.name for each in self.matrix_spells], None),
        ):
            for name, times in Counter(map(folded, names)).items():
                if times > 1:
                    raise BonecastError(f"{key} is {quoted(name)} more than once.")
            for name in names if allowed else ():
                _place(key, name, (*(allowed or ()), GENERAL))


def _place(what: str, name: object, names: tuple[str, ...]) -> int:
    at = find(name, names) if isinstance(name, str) else None
    if at is None:
        raise BonecastError(f"{what} must be {either(names)}, not {quoted(name)}.")
    return at


def _check_axis(key: str, names: tuple[str, ...], ranks_key: str, ranks: tuple[int, ...]) -> None:
    seen = {""}
    for name in names:
        if name.strip().casefold() in seen:
            raise BonecastError(
                f"`{key}` needs names that differ and are not blank: {quoted(name)}."
            )
        seen.add(name.strip().casefold())
    if len(ranks) != len(names):
        default = " (it defaults to `ranks`)" if ranks_key != "ranks" else ""
        raise BonecastError(
            f"`{ranks_key}`{default} must have one rank for each of the {len(names)} `{key}`, "
            f"not {len(ranks)}."
        )
