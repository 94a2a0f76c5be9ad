"""The plan of a Talents × Spheres caster."""

from collections.abc import Iterable
from typing import Self

from engine.campaign.casts.forecast import TalentForecast
from engine.campaign.casts.talents import TalentCast, check_cap
from engine.campaign.entries import Entry
from engine.errors import BonecastError
from engine.play.plan import Move, Plan, Step
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Cell, Spell


class TalentPlan(Plan, frozen=True):
    @property
    def rules(self) -> Ruleset:
        return self.caster.rules

    @property
    def system_name(self) -> str:
        return self.rules.name

    @property
    def spell_name(self) -> str:
        return self.choices.spell or " ".join(self.caster.cell_names(self.choices.cell))

    @property
    def sides(self) -> int:
        return self.rules.die

    @property
    def cap(self) -> int:
        return self.rules.cap(self.choices.ritual)

    @property
    def step(self) -> Step:
        return Step.ROLL

    @property
    def forecast(self) -> TalentForecast:
        return TalentForecast(
            self.rules, self.pool, self.mastery, self.choices.need, self.caster.priorities.prefer
        )

    @property
    def mastery(self) -> int:
        return self.mastery_at(self.choices.cell)

    def mastery_at(self, cell: Cell) -> int:
        return self.caster.mastery(cell, self.choices.modifier)

    def with_spell(self, spell: Spell, sets_need: bool, improvised: bool = False) -> Self:
        return self.choosing(
            cell=spell.cell(self.rules) or self.choices.cell,
            spell=spell.name,
            improvised=improvised,
            need=spell.need if sets_need else self.choices.need,
            pool=spell.pool or self.choices.pool,
        )

    def chosen_spell(self, examples: Iterable[Spell]) -> Spell | None:
        """From the caster's own, or else the examples."""
        if not self.choices.spell:
            return None
        named = (s for s in (*self.caster.spells, *examples) if s.name == self.choices.spell)
        return next((each for each in named if each.cell(self.rules) == self.choices.cell), None)

    def dice_to_throw(self) -> int:
        if not self.pool:
            raise BonecastError("The pool is empty, so there is nothing to roll.")
        return self.pool

    def check(self, dice: tuple[int, ...]) -> None:
        check_cap(len(dice), self.rules, self.choices.ritual)

    def cast(self, dice: tuple[int, ...], typed: bool) -> Move:
        choices = self.choices
        cast = TalentCast.make(
            self.caster,
            choices.cell,
            choices.spell,
            dice=dice,
            typed=typed,
            need=choices.need,
            modifier=choices.modifier,
            ritual=choices.ritual,
            prefer=self.caster.priorities.prefer,
            secret=self.is_secret,
            improvised=choices.improvised,
        )
        if choices.practice:
            # It is not the next cast, so it leaves the modifier and the name for that one.
            return self._move(cast, "Cast", pool=len(dice))
        name = "" if choices.improvised else choices.spell
        return self._move(cast, "Cast", pool=len(dice), modifier=0, spell=name, improvised=False)

    def repeating(self, entry: Entry) -> Self | None:
        if not isinstance(entry, TalentCast):
            return None
        cell = entry.as_spell.cell(self.rules)
        return cell and self.choosing(
            cell=cell,
            spell=entry.spell,
            improvised=entry.improvised,
            need=entry.need,
            pool=len(entry.dice),
            ritual=entry.ritual,
        )

    def _largest_pool(self, ritual: bool) -> int:
        return self.rules.cap(ritual)
