"""The plan of a Talents × Spheres caster."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from engine.campaign.casts.talents import TalentCast, check_cap
from engine.campaign.casts.terms import TalentTerms
from engine.campaign.entries import Entry
from engine.errors import BonecastError
from engine.play.plan import Move, Plan, Step
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset import MAX_MASTERY, Ruleset
from engine.talents.spells import Cell, Spell


class TalentPlan(Plan, frozen=True):
    open_cast: TalentCast | None = None

    @cached_property
    def terms(self) -> TalentTerms:
        if self.open_cast:
            return self.open_cast.terms
        return self.terms_at(self.choices.cell)

    def terms_at(self, cell: Cell) -> TalentTerms:
        """The terms that a new cast would have in this cell."""
        choices = self.choices
        return TalentTerms.in_cell(
            self.caster,
            cell,
            choices.spell,
            pool=self.pool,
            need=choices.need,
            modifier=choices.modifier,
            ritual=choices.ritual,
            prefer=self.caster.priorities.prefer,
            improvised=choices.improvised,
            secret=self._rolls_in_secret,
            practice=choices.practice,
            cause=choices.countering.cast if choices.countering and not choices.practice else None,
        )

    @property
    def rules(self) -> Ruleset:
        return self.caster.rules

    @property
    def system_name(self) -> str:
        return self.rules.name

    @property
    def chosen_name(self) -> str:
        return self.choices.spell or " ".join(self.caster.cell_names(self.choices.cell))

    @property
    def sides(self) -> int:
        return self.open_cast.sides if self.open_cast else self.rules.die

    @property
    def limit(self) -> PoolLimit:
        return self.caster.limit(self.choices.ritual)

    @cached_property
    def cap(self) -> int:
        if self.open_cast:
            return self.open_cast.dice_owed
        return self.limit.at(self.rules, self.mastery)

    @property
    def step(self) -> Step:
        return Step.ROLL_ADDED if self.open_cast else Step.ROLL

    @cached_property
    def mastery(self) -> int:
        """The Mastery in the chosen cell, with the modifier."""
        return self.mastery_at(self.choices.cell)

    def mastery_at(self, cell: Cell) -> int:
        # Not read from the terms: their pool may depend on it, and the grid asks for every cell.
        return self.caster.mastery(cell, self.choices.modifier)

    def with_spell(self, spell: Spell, improvised: bool = False) -> Self:
        """The plan with this spell chosen, in its own cell and with its usual need and pool."""
        return self.choosing_spell(
            cell=spell.cell(self.rules) or self.choices.cell,
            spell=spell.name,
            improvised=improvised,
            is_cell_picked=False,
            need=self.choices.need if self.choices.countering else spell.need,
            pool=spell.pool or self.choices.pool,
        )

    def chosen_spell(self, examples: Iterable[Spell]) -> Spell | None:
        """The chosen spell, from the caster's own or else the examples. None if it is neither."""
        if not self.choices.spell:
            return None
        named = (s for s in (*self.caster.spells, *examples) if s.name == self.choices.spell)
        return next((each for each in named if each.cell(self.rules) == self.choices.cell), None)

    def named_spell(self, examples: Iterable[Spell]) -> Spell | None:
        """The chosen spell or, for one that is improvised, a spell of its name, cell and need."""
        known = self.chosen_spell(examples)
        choices = self.choices
        if known or not choices.spell:
            return known
        return Spell(choices.spell, *self.caster.cell_names(choices.cell), choices.need)

    def dice_to_throw(self) -> int:
        if self.open_cast:
            return self.open_cast.dice_owed
        check_cap(max(self.pool, 1), self.terms)
        if not self.pool:
            raise BonecastError("The pool is empty, so there is nothing to roll.")
        return self.pool

    def check(self, dice: tuple[int, ...]) -> None:
        if self.open_cast:
            self.open_cast.check_dice(dice)
        else:
            check_cap(len(dice), self.terms)

    def cast(self, dice: tuple[int, ...], typed: bool) -> Move:
        self.check(dice)
        if self.open_cast:
            return Move(self.open_cast.with_dice(dice, typed), "Roll")
        begun = TalentCast.begin(self.caster, replace(self.terms, pool=len(dice)))
        return Move(begun.with_dice(dice, typed), "Cast", len(dice))

    def repeating(self, entry: Entry) -> Self | None:
        if not isinstance(entry, TalentCast) or self.open_cast or self.choices.countering:
            return None
        cell = entry.as_spell.cell(self.rules)
        if cell is None:
            return None
        return self.choosing_spell(
            cell=cell,
            spell=entry.spell,
            improvised=entry.improvised,
            need=entry.need,
            pool=entry.pool,
            ritual=entry.ritual,
        )

    def _largest_pool(self, ritual: bool) -> int:
        # The chosen pool outlasts a weak cell or a low reserve.
        return self.caster.limit(ritual).cap(self.rules, MAX_MASTERY)

    def _without_other_systems_spell(self) -> Self:
        return self.choosing(matrix_spell="")
