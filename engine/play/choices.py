"""What has been chosen for a caster's next cast."""

from enum import StrEnum
from typing import Any, NamedTuple, Self

import msgspec
from msgspec import Struct, field
from msgspec.structs import asdict, replace

from engine.campaign.links import Link
from engine.matrix.distribution import Policy
from engine.matrix.spells import Assignment, Timing
from engine.matrix.wishes import Leasts
from engine.talents.spells import Cell


class SecretScope(StrEnum):
    """What becomes of a Secret switch that is on, when the GM turns to another caster."""

    GOES_ALONG = "goes along"
    """The GM may press it first, and pick the caster next."""
    STAYS_AND_GOES_ALONG = "stays and goes along"
    """A spell has been chosen under it, so it waits for this caster's cast too."""
    STAYS = "stays"
    """It has gone along once already."""


class ChosenSpell(Struct, frozen=True):
    """The fields of `Choices` that say which spell is chosen, and how it is to be cast."""

    cell: Cell
    spell: str
    improvised: bool
    pool: int
    need: int
    ritual: bool
    matrix_spell: str
    assignment: Assignment | None
    timing: Timing | None
    is_spell_secret: bool
    is_spell_told: bool


class Countering(Struct, frozen=True):
    """A counter that is being prepared."""

    cast: Link
    set_aside: ChosenSpell
    """It comes back when the counter is made or given up."""


class Choices(Struct, frozen=True, omit_defaults=True):
    """What is set up for a caster's next cast. The GM has one set, and the player another."""

    cell: Cell
    spell: str = ""
    improvised: bool = False
    """The spell's name is for one cast only."""
    pool: int = 3
    need: int = 1
    is_need_a_total: bool = False
    """As it was in the game that it was chosen for. A need means nothing in the other kind."""
    modifier: int = 0
    ritual: bool = False
    matrix_spell: str = ""
    assignment: Assignment | None = None
    timing: Timing | None = None
    """An assignment or a timing of None means the Matrix spell's own."""
    policy: Policy = Policy.WIDEST
    wishes: tuple[tuple[str, Leasts], ...] = ()
    """By the name of the Matrix spell."""
    interruption: int = 10
    """The risk to a chant in each further round, in percent."""
    secret: bool = False
    """The Secret switch."""
    secret_scope: SecretScope = SecretScope.GOES_ALONG
    is_spell_secret: bool = field(default=False, name="veiled")
    """The spell was chosen under Secret, or last cast in secret."""
    is_spell_told: bool = True
    """False if the spell was chosen while the caster was not one of the party."""
    is_cell_picked: bool = False
    """The cell was picked by hand since the last cast, so an improvised spell is meant for it."""
    practice: bool = False
    countering: Countering | None = None

    @property
    def chosen_spell(self) -> ChosenSpell:
        return msgspec.convert(asdict(self), ChosenSpell)

    def with_chosen(self, spell: ChosenSpell) -> Self:
        return replace(self, **asdict(spell))

    def without_counter(self) -> Self:
        if self.countering is None:
            return self
        return replace(self.with_chosen(self.countering.set_aside), countering=None)


class OneCast(NamedTuple):
    """The choices that last for one cast. A real cast spends them, and undo gives them back."""

    modifier: int = 0
    secret: bool = False
    ritual: bool = False
    improvised_name: str = ""
    # A ritual is made again with its pool, and an improvised spell with its cell and need too.
    pool: int = 0
    cell: Cell | None = None
    need: int = 1
    secret_spell: str = ""
    """The chosen spell's name, if it was secret. An open cast of it ends that."""
    counter: tuple[Link, ChosenSpell] | None = None
    """The cast that was being countered, and what was chosen for that."""
    is_cell_picked: bool = False

    @classmethod
    def among(cls, choices: Choices) -> "OneCast":
        """Those that a cast made with these choices would spend."""
        return cls(
            modifier=choices.modifier,
            secret=choices.secret,
            ritual=choices.ritual,
            improvised_name=choices.spell if choices.improvised else "",
            pool=choices.pool,
            cell=choices.cell,
            need=choices.need,
            counter=(choices.countering.cast, choices.chosen_spell) if choices.countering else None,
            is_cell_picked=choices.is_cell_picked,
        )

    def changes_to_spend(self, choices: Choices) -> dict[str, Any]:
        """The fields of `choices` to reset, with their new values."""
        changes: dict[str, Any] = {}
        if self.modifier:
            changes["modifier"] = 0
        if self.secret:
            changes["secret"] = False
        if self.ritual:
            changes["ritual"] = False
        if self.is_cell_picked:
            changes["is_cell_picked"] = False
        if choices.improvised and choices.spell == self.improvised_name:
            changes.update(spell="", improvised=False)
        if self.counter and choices.countering:
            changes.update(asdict(choices.countering.set_aside), countering=None)
        return changes

    def changes_to_give_back(self) -> dict[str, Any]:
        """The fields to set again. Those that the cast did not spend may be set for the retry."""
        changes: dict[str, Any] = {}
        if self.modifier:
            changes["modifier"] = self.modifier
        if self.secret:
            changes["secret"] = True
        if self.ritual:
            changes.update(ritual=True, pool=self.pool)
        if self.is_cell_picked:
            changes["is_cell_picked"] = True
        if self.improvised_name:
            changes.update(spell=self.improvised_name, improvised=True)
            changes.update(cell=self.cell, need=self.need, pool=self.pool)
        return changes


class Spending(NamedTuple):
    """What one step of a cast has spent. It is kept with the step, for undo and redo."""

    caster_id: str
    gm_terms: OneCast = OneCast()
    player_terms: OneCast = OneCast()
    request_id: str = ""
    """The request that it was made from, if a phone sent it."""
