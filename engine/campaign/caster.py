"""Casters and their spells."""

import re
import uuid
from collections.abc import Iterable
from typing import Annotated, Final, Literal, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from engine.campaign.axis_move import AxisMove
from engine.campaign.conditions import MAX_CONDITIONS, Condition
from engine.campaign.hit_points import HitPoints
from engine.campaign.saved_rolls import MOST_SAVED_ROLLS, SavedRoll
from engine.errors import BonecastError
from engine.matrix.spells import MatrixSpell, shipped_spells
from engine.schema import MAX_NAME, Name
from engine.talents.pool_limit import PoolLimit
from engine.talents.reserve import LARGEST_RESERVE, ReserveSize
from engine.talents.ruleset import MAX_MASTERY, MAX_RANK, Ranks, Ruleset
from engine.talents.spells import MAX_SPELLS, Axis, Cell, Incoming, Spell, merged
from engine.talents.stance import USUAL_RISK_LIMIT, Priorities, Stance
from engine.wording import find, folded

MAX_LEVEL = 99
MAX_NOTES = 20_000
MAX_CASTERS = 1000

NO_MAGIC: Final = "No magic"
SPELL_MATRIX: Final = "Spell Matrix"
MagicSystem = Ruleset | Literal["Spell Matrix"]
"""What a campaign plays. A ruleset is a game of Talents × Spheres."""
System = MagicSystem | Literal["No magic"]
"""What one caster plays."""

DiceColour = Literal["ivory", "rose", "coral", "lemon", "mint", "aqua", "orchid"]


def new_id() -> str:
    return uuid.uuid4().hex


def within_mastery(total: int) -> int:
    """A sum of ranks and changes, kept within what Mastery can be."""
    return min(max(total, 0), MAX_MASTERY)


InGrid = TypeVar("InGrid", Spell, Condition)


class Caster(
    Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    cache_hash=True,
):
    """Anyone in the roster: their sheet, their side and their place in the scene.

    It is stored in campaigns and in caster files, so a new field needs a new version of both.
    """

    name: Name
    id: Name = field(default_factory=new_id)
    position: int = 0
    level: Annotated[int, Meta(ge=0, le=MAX_LEVEL)] = 1
    talent_ranks: Ranks
    sphere_ranks: Ranks
    rules: Ruleset
    spells: tuple[Spell, ...] = ()
    secret: bool = False
    dice_colour: DiceColour = "ivory"
    uses_matrix: bool = False
    """If so, their ranks and Talents spells are kept, but not used."""
    every_six: bool = False
    matrix_spells: tuple[MatrixSpell, ...] = ()
    player: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    notes: Annotated[str, Meta(max_length=MAX_NOTES)] = ""
    conditions: Annotated[
        tuple[Condition, ...],
        Meta(
            max_length=MAX_CONDITIONS, description=f"a list of at most {MAX_CONDITIONS} conditions"
        ),
    ] = ()
    stance: Stance = Stance.STEADY
    risk_limit: Annotated[int, Meta(ge=0, le=100)] = USUAL_RISK_LIMIT
    """In percent. Only a Careful caster keeps to it."""
    has_advanced: bool = False
    """If not, their ranks must be the ruleset's own, in some order."""
    is_sample: bool = False
    has_magic: bool = True
    """If not, they are only a name in the roster."""
    is_gms: bool = False
    """Whether they are on the GM's side, and not in the party."""
    is_elsewhere: bool = False
    group: str = ""
    """Casters with the same group share a row and a turn."""
    hit_points: HitPoints | None = None
    encounter_id: str = ""
    """The encounter that a foe was prepared for, and goes back to when sent elsewhere."""
    is_retired: bool = False
    """One of the party who has left it. They are elsewhere, and keep their sheet and history."""
    alias: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    """The name that players see, if it is not their own. A group's members add their numbers."""
    rolls: Annotated[tuple[SavedRoll, ...], Meta(max_length=MOST_SAVED_ROLLS)] = ()
    reserve_size: ReserveSize | None = None
    """In a game with a reserve. None is the size that the game gives."""
    dice_spent: Annotated[int, Meta(ge=0, le=LARGEST_RESERVE)] = 0

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise BonecastError("A caster needs a name.")
        if len(self.spells) > MAX_SPELLS:
            raise BonecastError(
                f"A caster has at most {MAX_SPELLS:,} spells, and {self.name} would have "
                f"{len(self.spells):,}."
            )
        if self.uses_matrix and not self.matrix_spells:
            raise BonecastError("A Matrix caster needs at least one spell in `matrix_spells`.")
        if len({folded(spell.name) for spell in self.matrix_spells}) < len(self.matrix_spells):
            raise BonecastError("Each of a caster's Matrix spells needs a name of its own.")
        if self.hit_points and not self.hit_points.most:
            raise BonecastError("`hit_points.most` must be 1 or more.")
        self._check_ranks("talent_ranks", self.talent_ranks, self.rules.ranks)
        self._check_ranks("sphere_ranks", self.sphere_ranks, self.rules.ranks_of_spheres)

    def _check_ranks(self, key: str, dealt: Ranks, allowed: Ranks) -> None:
        if self.has_advanced and len(dealt) != len(allowed):
            raise BonecastError(f"`{key}` must have {len(allowed)} ranks, not {len(dealt)}.")
        if not self.has_advanced and sorted(dealt) != sorted(allowed):
            raise BonecastError(f"`{key}` must be {list(allowed)} in any order, not {list(dealt)}.")

    @classmethod
    def new(cls, name: str, rules: Ruleset) -> "Caster":
        return cls(
            name=name, rules=rules, talent_ranks=rules.ranks, sphere_ranks=rules.ranks_of_spheres
        )

    @property
    def system(self) -> System:
        if not self.has_magic:
            return NO_MAGIC
        return SPELL_MATRIX if self.uses_matrix else self.rules

    @property
    def is_partys(self) -> bool:
        """Whether players know them as one of their own. A secret caster never is."""
        return not (self.is_gms or self.secret)

    @property
    def is_in_party(self) -> bool:
        """Whether they are on the party's side, and have not retired."""
        return not (self.is_gms or self.is_retired)

    @property
    def is_down(self) -> bool:
        return self.hit_points is not None and self.hit_points.is_down

    @property
    def has_grid(self) -> bool:
        return self.has_magic and not self.uses_matrix

    @property
    def priorities(self) -> Priorities:
        return self.stance.priorities(self.risk_limit)

    @property
    def slot(self) -> str:
        """The key that stands for them in a turn order. A group shares one."""
        return f"group {folded(self.group)}" if self.group else self.id

    @property
    def place(self) -> str | None:
        """None in the scene. Elsewhere, it is a foe's encounter, or else the party."""
        if not self.is_elsewhere:
            return None
        return self.encounter_id if self.is_gms else "party"

    @property
    def is_prepared(self) -> bool:
        """Whether they are a foe who waits in an encounter."""
        return self.is_gms and self.is_elsewhere

    @property
    def acts_in_secret(self) -> bool:
        """Whether all that they do is secret. Players see nothing of a prepared encounter."""
        return self.secret or (self.is_prepared and bool(self.encounter_id))

    @property
    def told_name(self) -> str:
        """The name that players know them by, unless they are secret."""
        if not self.alias:
            return self.name
        number = re.search(r" [0-9]{1,4}$", self.name) if self.group else None
        return self.alias[: MAX_NAME - 5] + number[0] if number else self.alias

    def as_players_know(self) -> "Caster":
        """The caster under their told name, without the conditions that players are not told."""
        return self._as_told(tuple(each for each in self.conditions if each.is_shown))

    def _as_told(self, conditions: tuple[Condition, ...]) -> "Caster":
        if conditions == self.conditions and not self.alias:
            return self
        return replace(self, name=self.told_name, conditions=conditions)

    def keeps_secret(self, condition: Condition) -> bool:
        """Whether a condition's Secret switch reads as on. A foe's go untold without it."""
        return not condition.is_shown if self.is_partys else condition.secret

    def without_secrets(self) -> "Caster":
        """The caster as Hide Secrets shows them, with no true name or secret condition."""
        return self._as_told(tuple(each for each in self.conditions if not each.secret))

    def updated_to(self, version: "Caster") -> "Caster":
        """The caster as a file has them. Their side, place and secrets stay ours."""
        known = {each.id: each for each in self.conditions}
        conditions = []
        for condition in version.conditions:
            if old := known.pop(condition.id, None):
                conditions.append(replace(condition, secret=old.secret, is_told=old.is_told))
            else:
                conditions.append(replace(condition, is_told=condition.is_told and self.is_partys))
        if self.is_partys:
            # Their player's file never had these.
            conditions += (each for each in known.values() if not each.is_shown)
        facts = ("id", "position", "secret", "is_gms", "is_elsewhere", "group", "is_sample")
        ours = {fact: getattr(self, fact) for fact in (*facts, "encounter_id", "is_retired")}
        if self.alias and version.name == self.told_name:
            # The file was made for a player, who knows no other name.
            ours.update(name=self.name, alias=self.alias)
        return replace(version, conditions=tuple(conditions), **ours)

    def names(self, axis: Axis) -> tuple[str, ...]:
        return self.rules.talents if axis == "talent" else self.rules.spheres

    def ranks(self, axis: Axis) -> tuple[int, ...]:
        return self.talent_ranks if axis == "talent" else self.sphere_ranks

    def rank_sum(self, cell: Cell) -> int:
        return self.talent_ranks[cell.talent] + self.sphere_ranks[cell.sphere]

    def conditions_at(self, cell: Cell) -> list[Condition]:
        """The conditions that change this cell's Mastery."""
        return [
            each
            for each in self.conditions
            if each.change
            and (not each.talent or find(each.talent, self.rules.talents) == cell.talent)
            and (not each.sphere or find(each.sphere, self.rules.spheres) == cell.sphere)
        ]

    def condition_sum(self, cell: Cell) -> int:
        return sum(each.change for each in self.conditions_at(cell)) if self.conditions else 0

    @property
    def cap_change(self) -> int:
        return sum(each.cap for each in self.conditions)

    @property
    def full_reserve(self) -> int:
        """The dice that a rest leaves them with. It is 0 if their game has no reserve."""
        reserve = self.rules.reserve
        return (self.reserve_size or reserve.size) if reserve and self.has_grid else 0

    @property
    def dice_left(self) -> int | None:
        """In their reserve, if their game has one."""
        return max(self.full_reserve - self.dice_spent, 0) if self.full_reserve else None

    def after_spending(self, dice: int) -> "Caster":
        """The caster with this many dice fewer in reserve or, below 0, with them back."""
        spent = min(self.dice_spent, self.full_reserve) + dice
        return replace(self, dice_spent=min(max(spent, 0), self.full_reserve)) if dice else self

    def limit(self, ritual: bool) -> PoolLimit:
        """What limits their pool, with their conditions and their reserve."""
        return PoolLimit(ritual, self.cap_change, self.dice_left)

    def mastery(self, cell: Cell, modifier: int = 0) -> int:
        """The Mastery that the sheet gives, with any modifier. A cast's own is in its terms."""
        return within_mastery(self.rank_sum(cell) + self.condition_sum(cell) + modifier)

    def examples_left(self, examples: Iterable[Spell]) -> list[Spell]:
        """The examples that no own spell of the same name replaces."""
        own = {folded(each.name) for each in self.spells}
        return [each for each in examples if folded(each.name) not in own]

    def cell_names(self, cell: Cell) -> tuple[str, str]:
        return self.rules.talents[cell.talent], self.rules.spheres[cell.sphere]

    def cells(self) -> list[Cell]:
        talents, spheres = range(len(self.talent_ranks)), range(len(self.sphere_ranks))
        return [Cell(talent, sphere) for talent in talents for sphere in spheres]

    def with_ranks_swapped(self, axis: Axis, first: int, second: int) -> "Caster":
        ranks = list(self.ranks(axis))
        ranks[first], ranks[second] = ranks[second], ranks[first]
        return self._with_ranks(axis, tuple(ranks))

    def with_rank(self, axis: Axis, at: int, rank: int) -> "Caster":
        """The caster with one rank advanced, or lowered."""
        ranks = list(self.ranks(axis))
        ranks[at] = rank
        return replace(self, has_advanced=True)._with_ranks(axis, tuple(ranks))

    def strengthened(self, by: int) -> "Caster":
        """The caster with every rank this much higher, or lower, as far as ranks can go."""

        def changed(ranks: Ranks) -> Ranks:
            return tuple(min(max(rank + by, 0), MAX_RANK) for rank in ranks)

        talents, spheres = changed(self.talent_ranks), changed(self.sphere_ranks)
        return replace(self, has_advanced=True, talent_ranks=talents, sphere_ranks=spheres)

    def unhurt(self) -> "Caster":
        """The caster with all their hit points and all their reserve."""
        hit_points = HitPoints.full(self.hit_points.most) if self.hit_points else None
        return replace(self, hit_points=hit_points, dice_spent=0)

    def _with_ranks(self, axis: Axis, ranks: Ranks) -> "Caster":
        if axis == "talent":
            return replace(self, talent_ranks=ranks)
        return replace(self, sphere_ranks=ranks)

    def with_spells(self, spells: Iterable[Spell]) -> "Caster":
        return replace(self, spells=merged(self.spells, map(Incoming, spells)))

    def with_system(self, system: System) -> "Caster":
        """The caster under another system. They keep the ranks and spells of the old one."""
        if system == NO_MAGIC:
            return replace(self, has_magic=False)
        if isinstance(system, Ruleset):
            return self.with_rules(system)
        spells = self.matrix_spells or self.rules.matrix_spells or shipped_spells()
        return replace(self, has_magic=True, uses_matrix=True, matrix_spells=spells)

    def with_rules(self, rules: Ruleset) -> "Caster":
        """The caster under other rules. Ranks carry over in order, and every spell stays."""
        old = self.rules
        talents = AxisMove(old.talents, rules.talents)
        spheres = AxisMove(old.spheres, rules.spheres)

        def moved(thing: InGrid) -> InGrid:
            talent = talents.name_for(thing.talent)
            return replace(thing, talent=talent, sphere=spheres.name_for(thing.sphere))

        keeps_reserve = rules.reserve == old.reserve
        return replace(
            self,
            reserve_size=self.reserve_size if keeps_reserve else None,
            dice_spent=self.dice_spent if keeps_reserve else 0,
            has_magic=True,
            uses_matrix=False,
            rules=rules,
            talent_ranks=talents.deal(self.talent_ranks, old.ranks, rules.ranks),
            sphere_ranks=spheres.deal(
                self.sphere_ranks, old.ranks_of_spheres, rules.ranks_of_spheres
            ),
            spells=tuple(map(moved, self.spells)),
            conditions=tuple(map(moved, self.conditions)),
        )


def has_gm_side(casters: Iterable[Caster]) -> bool:
    """Whether any of them is not the party's. If so, a newcomer may well be the GM's too."""
    return not all(each.is_partys for each in casters)
