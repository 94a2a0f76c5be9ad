"""Intents that edit spells and suggestions.

Each says what the user was shown and what they made of it. Only the difference is applied, to the
records as they are now, so an edit made elsewhere in the meantime is kept.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from engine.campaign.campaign import Command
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
from engine.talents.spells import Identity, Incoming, Spell, merged
from engine.talents.suggestions import Chart, Guide
from engine.wording import counted

AnyPlan = TypeVar("AnyPlan", bound=Plan)
Item = TypeVar("Item", bound=Spell | MatrixSpell | Condition)


class ChangeSpell(Intent, frozen=True):
    """Edit a spell, and choose it. With no `old` it adds one, and with no `new` it deletes one."""

    caster_id: str
    old: Spell | None
    new: Spell | None
    is_example: bool = False

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan(self.caster_id)
        if self.is_example:
            command = self._of_example(situation.campaign.settings, plan.caster.rules)
        else:
            spells = edited(plan.caster.spells, self.old, self.new)
            command = put_caster(replace(plan.caster, spells=spells), _label(self.old, self.new))
        if self.new and isinstance(plan, TalentPlan):
            chosen = plan.with_spell(self.new)
            plan = _no_less_secret(chosen, plan, self.old)
        return planned(plan, command)

    def _of_example(self, settings: Settings, rules: Ruleset) -> Command:
        examples = settings.examples(rules)
        at = _place_of(self.old, examples)
        present = () if at is None else (examples[at],)
        remaining = edited(present, self.old, self.new)
        old = [self.old] if self.old else []
        return put_settings(settings.with_examples(rules, old, remaining), "Edit Example")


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
        places: dict[Identity, list[int]] = {}
        for at, spell in enumerate(spells):
            places.setdefault(spell.identity, []).append(at)
        deleted = set()
        for old, new in self.changes:
            alike = places.get(old.identity)
            if not alike:
                spells += edited((), old, new)
                continue
            at = next((at for at in alike if spells[at] == old), alike[0])
            alike.remove(at)
            if new is None:
                deleted.add(at)
                continue
            was_chosen = spells[at] == chosen
            spells[at] = _with_edits(spells[at], old, new)
            if was_chosen:
                plan = _no_less_secret(plan.with_spell(spells[at]), plan, old)
        kept = tuple(spell for at, spell in enumerate(spells) if at not in deleted)
        command = put_caster(replace(plan.caster, spells=kept), self._label(bool(deleted)))
        return planned(plan, command)

    def _label(self, deletes: bool) -> str:
        count = len(self.changes)
        spells = counted(count, "Spell") if count > 1 else "Spell"
        return f"Delete {spells}" if deletes else f"Edit {spells}"


class ChangeMatrixSpell(Intent, frozen=True):
    """Add, edit or delete a Matrix spell, in the way that `ChangeSpell` does."""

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
    """Edit what the campaign suggests for one game."""

    rules: Ruleset
    shown: Settings
    chart: Chart
    guide: Guide
    examples: tuple[Spell, ...] | None = None
    """None leaves them as they are."""

    def decide(self, situation: Situation) -> Change:
        return Change(put_settings(self.made_to(situation.campaign.settings), "Edit Suggestions"))

    def made_to(self, now: Settings) -> Settings:
        """The settings with this edit."""
        rules = self.rules
        if self.examples is not None:
            now = now.with_examples(rules, self.shown.examples(rules), self.examples)
        chart = _merged(now.chart(rules), self.shown.chart(rules), self.chart)
        guide = _merged(now.guide(rules), self.shown.guide(rules), self.guide)
        return now.with_suggestions(rules, chart, guide)


def _no_less_secret(plan: AnyPlan, before: Plan, old: Spell | MatrixSpell | None) -> AnyPlan:
    """The plan after an edit of its chosen spell, which stays secret even under a new name."""
    if old is None or old.name != before.chosen_name:
        return plan
    return plan.choosing(
        is_spell_secret=plan.choices.is_spell_secret or before.choices.is_spell_secret,
        is_spell_told=plan.choices.is_spell_told and before.choices.is_spell_told,
    )


def _label(old: object, new: object) -> str:
    if old is None:
        return "Add Spell"
    return "Edit Spell" if new else "Delete Spell"


def edited(items: tuple[Item, ...], old: Item | None, new: Item | None) -> tuple[Item, ...]:
    """The items with `old` changed to `new`. With no `old` it adds, and with no `new` it deletes.

    An edit of an item that has gone in the meantime adds it again.
    """
    at = _place_of(old, items)
    if old is None or at is None:
        if new is None:
            raise BonecastError("That is no longer there to delete.")
        return (*items, new)
    if new is None:
        return items[:at] + items[at + 1 :]
    return (*items[:at], _with_edits(items[at], old, new), *items[at + 1 :])


def _place_of(shown: Item | None, items: tuple[Item, ...]) -> int | None:
    """Where an item is now: unchanged if possible, or else the first with its identity."""
    if shown is None:
        return None
    if shown in items:
        return items.index(shown)
    return next((at for at, each in enumerate(items) if each.identity == shown.identity), None)


def _with_edits(now: Item, old: Item, new: Item) -> Item:
    return replace(new, **_merged(asdict(now), asdict(old), asdict(new)))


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
