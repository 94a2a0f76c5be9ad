"""Intents that edit spells and suggestions.

Each says what the user was shown and what they made of it. Only the difference is applied, to the
records as they are now, so an edit made elsewhere in the meantime is kept.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from engine.campaign.commands import put_caster, put_settings
from engine.campaign.conditions import Condition
from engine.campaign.settings import Settings
from engine.errors import BonecastError
from engine.matrix.spells import MatrixSpell
from engine.play.change import Change, Intent, planned
from engine.play.plan import Plan
from engine.play.situation import Situation
from engine.play.talent_plan import TalentPlan
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Incoming, Spell, merged
from engine.talents.suggestions import Chart, Guide
from engine.wording import counted

AnyPlan = TypeVar("AnyPlan", bound=Plan)
Item = TypeVar("Item", bound=Spell | MatrixSpell | Condition)


class ChangeSpell(Intent, frozen=True):
    """With no `old` it adds a spell, and with no `new` it deletes one. It chooses what it saves."""

    caster_id: str
    old: Spell | None
    new: Spell | None
    is_example: bool = False

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan(self.caster_id)
        campaign = situation.campaign
        if self.is_example:
            now = campaign.settings.examples(plan.caster.rules)
            alike = tuple(each for each in now if self.old and each.identity == self.old.identity)
            new = next(iter(edited(alike[:1], self.old, self.new)), None)
            command = put_settings(campaign.settings.with_example(self.old, new), "Edit Example")
        else:
            spells = edited(plan.caster.spells, self.old, self.new)
            command = put_caster(replace(plan.caster, spells=spells), _label(self.old, self.new))
        if self.new and isinstance(plan, TalentPlan):
            plan = _no_less_secret(plan.with_spell(self.new, not self.is_example), plan, self.old)
        return planned(plan, command)


class ChangeSpells(Intent, frozen=True):
    """Edit or delete several of a caster's spells in one step. It chooses none of them.

    An edited example becomes one of their own.
    """

    caster_id: str
    changes: tuple[tuple[Spell, Spell | None], ...]

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_in(TalentPlan, self.caster_id)
        chosen = plan.chosen_spell(())
        spells = list(plan.caster.spells)
        # Looked up once, since a change may name thousands.
        places: dict[object, list[int]] = {}
        for at, spell in enumerate(spells):
            places.setdefault(spell.identity, []).append(at)
        gone = set()
        for old, new in self.changes:
            alike = places.get(old.identity, [])
            at = next((at for at in alike if spells[at] == old), alike[0] if alike else -1)
            if at < 0:
                spells += edited((), old, new)
                continue
            alike.remove(at)
            if new is None:
                gone.add(at)
                continue
            before = spells[at]
            [spells[at]] = edited((spells[at],), old, new)
            if before == chosen:
                plan = _no_less_secret(plan.with_spell(spells[at], sets_need=True), plan, old)
        kept = tuple(spell for at, spell in enumerate(spells) if at not in gone)
        count = len(self.changes)
        label = (
            f"{'Delete' if gone else 'Edit'} {counted(count, 'Spell') if count > 1 else 'Spell'}"
        )
        return planned(plan, put_caster(replace(plan.caster, spells=kept), label))


class ChangeMatrixSpell(Intent, frozen=True):
    """As ChangeSpell."""

    caster_id: str
    old: MatrixSpell | None
    new: MatrixSpell | None

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan(self.caster_id)
        spells = edited(plan.caster.matrix_spells, self.old, self.new)
        command = put_caster(replace(plan.caster, matrix_spells=spells), _label(self.old, self.new))
        if self.new and not plan.open_cast:
            saved = plan.choosing(assignment=None, timing=None)
            saved = replace(saved, caster=replace(plan.caster, matrix_spells=spells))
            plan = _no_less_secret(saved.choosing_spell(matrix_spell=self.new.name), plan, self.old)
        return planned(plan, command)


class ImportSpells(Intent, frozen=True):
    caster_id: str
    spells: tuple[Spell, ...]
    absent: tuple[tuple[str, ...], ...] = ()
    """For each spell, the facts that its list has no column for. A known spell keeps those."""

    def decide(self, situation: Situation) -> Change:
        caster = situation.caster(self.caster_id)
        absent = self.absent or [()] * len(self.spells)
        spells = merged(caster.spells, map(Incoming, self.spells, absent))
        return Change(put_caster(replace(caster, spells=spells), "Import Spells"))


class EditSuggestions(Intent, frozen=True):
    rules: Ruleset
    shown: Settings
    chart: Chart
    guide: Guide

    def decide(self, situation: Situation) -> Change:
        now = situation.campaign.settings
        rules = self.rules
        chart = _merged(now.chart(rules), self.shown.chart(rules), self.chart)
        guide = _merged(now.guide(rules), self.shown.guide(rules), self.guide)
        return Change(put_settings(now.with_suggestions(rules, chart, guide), "Edit Suggestions"))


def _no_less_secret(plan: AnyPlan, before: Plan, old: Spell | MatrixSpell | None) -> AnyPlan:
    """A secret spell that is edited or learned is still that spell, even under a new name."""
    if old is None or old.name != before.chosen_name:
        return plan
    return plan.choosing(
        is_spell_secret=plan.choices.is_spell_secret or before.choices.is_spell_secret,
        is_spell_told=plan.choices.is_spell_told and before.choices.is_spell_told,
    )


def _label(old: object, new: object) -> str:
    return "Add Spell" if old is None else "Edit Spell" if new else "Delete Spell"


def edited(spells: tuple[Item, ...], old: Item | None, new: Item | None) -> tuple[Item, ...]:
    alike = [at for at, each in enumerate(spells) if old and each.identity == old.identity]
    if old is None or not alike:
        if new is None:
            raise BonecastError("That is no longer there to delete.")
        return (*spells, new)
    at = spells.index(old) if old in spells else alike[0]
    if new is None:
        return spells[:at] + spells[at + 1 :]
    kept = replace(new, **_merged(asdict(spells[at]), asdict(old), asdict(new)))
    return (*spells[:at], kept, *spells[at + 1 :])


def _merged(
    now: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]
) -> dict[str, Any]:
    """`now`, with whatever differs between `old` and `new`."""
    result = {key: value for key, value in now.items() if key in new or key not in old}
    for key, value in new.items():
        if key in old and value == old[key]:
            continue
        is_table = isinstance(value, dict)
        result[key] = _merged(now.get(key, {}), old.get(key, {}), value) if is_table else value
    return result
