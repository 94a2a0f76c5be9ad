"""Intents that prepare a cast."""

from functools import partial
from typing import ClassVar

from msgspec.structs import asdict, replace

from engine.campaign.base_entry import Ref
from engine.campaign.caster import Caster
from engine.matrix.distribution import Policy
from engine.matrix.spells import Assignment, Timing
from engine.play.change import Change, Intent, SelectionIntent, editing_own, planned
from engine.play.matrix_plan import MatrixPlan
from engine.play.showing import show
from engine.play.situation import Situation
from engine.play.talent_plan import TalentPlan
from engine.play.viewers import HiddenError
from engine.talents.contents import usual_need
from engine.talents.spells import Cell, Spell, spell_name
from engine.wording import capitalised


class Select(SelectionIntent, frozen=True):
    """Turn the GM to a caster."""

    caster_id: str

    def decide(self, situation: Situation) -> Change:
        return Change(turns_to=situation.caster(self.caster_id))


class LookAt(SelectionIntent, frozen=True):
    """Put a cast back on the table."""

    cast: Ref

    def decide(self, situation: Situation) -> Change:
        return Change(shows=show(situation.entry(self.cast)))


class ClearTable(SelectionIntent, frozen=True):
    """Take the cast off the GM's table, so that its place says what is due."""

    def decide(self, situation: Situation) -> Change:
        return Change(clears_table=True)


class Choose(SelectionIntent, frozen=True):
    """Change some choices. None leaves one as it is, and a number stops at its limit."""

    for_players: ClassVar[bool] = True
    caster_id: str
    cell: Cell | None = None
    pool: int | None = None
    need: int | None = None
    modifier: int | None = None
    ritual: bool | None = None
    practice: bool | None = None
    policy: Policy | None = None
    interruption: int | None = None

    @property
    def would_change_sent_cast(self) -> bool:
        """The risk of interruption is no term: it is only what a chant's odds are counted for."""
        return self != Choose(self.caster_id, interruption=self.interruption)

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan(self.caster_id)
        changes = {name: value for name, value in asdict(self).items() if value is not None}
        del changes["caster_id"]
        if not situation.sender.is_gm and changes.keys() & {"modifier", "practice"}:
            raise HiddenError("Only the GM can set that.")
        if self.cell is not None:
            changes["is_cell_picked"] = True
        if self.cell in (None, plan.choices.cell):
            chosen = plan.choosing(**changes)
        elif plan.choices.improvised:
            chosen = plan.choosing_spell(**changes)
        else:
            chosen = plan.choosing_spell(spell="", **changes)
        # The practice banner must not stand over a cast that is logged.
        starts_practice = chosen.choices.practice and not plan.choices.practice
        return planned(chosen)._replace(clears_table=starts_practice)


class ChooseCell(SelectionIntent, frozen=True):
    """Choose a cell with no spell in it. An improvised name goes along."""

    for_players: ClassVar[bool] = True
    caster_id: str
    cell: Cell

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_in(TalentPlan, self.caster_id)
        name = plan.choices.spell if plan.choices.improvised else ""
        return planned(plan.choosing_spell(cell=self.cell, spell=name, is_cell_picked=True))


class ChooseSpell(SelectionIntent, frozen=True):
    """Choose a Talents spell, in its own cell."""

    for_players: ClassVar[bool] = True
    caster_id: str
    spell: Spell
    improvised: bool = False
    pool: int | None = None
    """A pool to use in place of the spell's usual one."""

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_in(TalentPlan, self.caster_id)
        spell = replace(self.spell, pool=self.pool or self.spell.pool)
        return planned(plan.with_spell(spell, self.improvised))


class Improvise(SelectionIntent, frozen=True):
    """Name the next cast, in this cell or else the one that is chosen."""

    for_players: ClassVar[bool] = True
    caster_id: str
    name: str
    cell: Cell | None = None

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_in(TalentPlan, self.caster_id)
        name = spell_name(capitalised(self.name.strip()))
        cell = self.cell or plan.choices.cell
        choices = plan.choices
        if choices.spell and not (choices.improvised or choices.countering):
            # The need was that spell's own, and would pass for a ruling on this one.
            plan = plan.choosing(need=usual_need(plan.rules))
        return planned(plan.choosing_spell(spell=name, improvised=True, cell=cell))


class Unchoose(SelectionIntent, frozen=True):
    """Keep the cell, and drop the spell's name."""

    for_players: ClassVar[bool] = True
    caster_id: str

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan(self.caster_id)
        return planned(plan.choosing(spell="", improvised=False))


class ChooseMatrixSpell(SelectionIntent, frozen=True):
    for_players: ClassVar[bool] = True
    caster_id: str
    name: str

    def decide(self, situation: Situation) -> Change:
        return planned(situation.plan_in(MatrixPlan, self.caster_id).with_spell(self.name))


class ChooseTiming(SelectionIntent, frozen=True):
    for_players: ClassVar[bool] = True
    caster_id: str
    timing: Timing

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_in(MatrixPlan, self.caster_id)
        plan.check_unlocked()
        return planned(plan.choosing(timing=self.timing))


class ChooseWish(SelectionIntent, frozen=True):
    """Set the least that is wanted of one factor of a spell. None is anything."""

    for_players: ClassVar[bool] = True
    caster_id: str
    factor: int
    least: int | None
    spell: str = ""
    """Its name, unless it is the chosen one."""

    @property
    def would_change_sent_cast(self) -> bool:
        return False

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_in(MatrixPlan, self.caster_id)
        return planned(plan.wishing(self.spell or plan.spell_name, self.factor, self.least))


class Assign(Intent, frozen=True):
    """Give each factor of the chosen spell its dimension."""

    for_players: ClassVar[bool] = True
    caster_id: str
    assignment: Assignment

    def needs_file(self, situation: Situation) -> bool:
        return situation.plan_in(MatrixPlan, self.caster_id).saves_assignment

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_in(MatrixPlan, self.caster_id)
        plan.check_unlocked()
        assignment = replace(plan.spell, assignment=self.assignment).assignment
        if not plan.saves_assignment:
            return planned(plan.choosing(assignment=assignment))
        edit = partial(_with_assignment, plan.known_spell.name, assignment)
        change = editing_own(situation, self.caster_id, edit, "Edit Spell")
        return change._replace(choices=planned(plan.choosing(assignment=None)).choices)


def _with_assignment(name: str, assignment: Assignment, caster: Caster) -> Caster:
    spells = tuple(
        replace(each, assignment=assignment) if each.name == name else each
        for each in caster.matrix_spells
    )
    return replace(caster, matrix_spells=spells)
