"""Intents that change a caster for good, or for a while. Each is told of in the log."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Command, Write
from engine.campaign.caster import Caster
from engine.campaign.commands import changed_casters, put_caster
from engine.campaign.conditions import Condition
from engine.campaign.journal_entries import Milestone
from engine.campaign.telling import Telling
from engine.errors import whole_number
from engine.play import conditions
from engine.play.change import NOTHING, Change, Intent
from engine.play.in_play import logged, numbered, starting_beat
from engine.play.intents.books import edited
from engine.play.situation import Situation
from engine.play.viewers import HiddenError
from engine.talents.ruleset import MAX_RANK
from engine.talents.spells import Axis


class Advance(Intent, frozen=True):
    """Set one of a caster's ranks."""

    caster_id: str
    axis: Axis
    at: int
    rank: int

    def decide(self, situation: Situation) -> Change:
        caster = situation.caster(self.caster_id)
        at = whole_number("A rank's place", self.at, 0, len(caster.ranks(self.axis)) - 1)
        before, after = caster.ranks(self.axis)[at], whole_number("A rank", self.rank, 0, MAX_RANK)
        if after == before:
            return NOTHING
        entry = Milestone(
            caster_id=caster.id,
            caster=caster.name,
            spell=caster.names(self.axis)[at],
            ranks=(before, after),
            secret=caster.secret,
            told=Telling.of(caster),
        )
        return _with_entry(situation, caster.with_rank(self.axis, at, after), "Advancement", entry)


class ChangeCondition(Intent, frozen=True):
    """Edit a condition. With no `old` it adds one, and with no `new` it removes one."""

    caster_id: str
    old: Condition | None
    new: Condition | None
    others: tuple[str, ...] = ()
    """The ids of more casters to do the same for."""

    def decide(self, situation: Situation) -> Change:
        ids = dict.fromkeys((self.caster_id, *self.others))
        edits = [_edited(situation, situation.caster(each), self.old, self.new) for each in ids]
        return _stored(situation.campaign, edits)


class _ConditionEdit(NamedTuple):
    caster: Caster
    label: str
    entry: Milestone | None = None
    other_writes: Sequence[Write] = ()


def help_given(situation: Situation, caster: Caster, condition: Condition, helper: str) -> Change:
    """The change that puts a condition on a caster, and logs it as help from `helper`."""
    edit = _edited(situation, caster, None, condition)
    assert edit.entry
    entry = replace(edit.entry, helper=helper)
    return _stored(situation.campaign, [edit._replace(label="Help", entry=entry)])


def _edited(
    situation: Situation, before: Caster, old: Condition | None, new: Condition | None
) -> _ConditionEdit:
    was = _same_as(old, before)
    if was and not situation.sender.may_see(was):
        raise HiddenError
    if new and not (old and old.rounds_left):
        new = replace(new, beat=starting_beat(situation.campaign, before.id))
    if new and not was:
        new = replace(new, is_told=before.is_partys)
    caster = replace(before, conditions=edited(before.conditions, old, new))
    now = _same_as(new, caster)
    if was and now:
        return _edit(situation.campaign, caster, was, now)
    if now:
        return _ConditionEdit(caster, "Add Condition", conditions.start(caster, now))
    assert was  # With neither, `edited` has refused.
    return _ConditionEdit(caster, "Remove Condition", conditions.removal(caster, was))


def _stored(campaign: Campaign, edits: Sequence[_ConditionEdit]) -> Change:
    entries = numbered(campaign, [each.entry for each in edits if each.entry])
    writes = (
        *changed_casters(campaign, (each.caster for each in edits)),
        *(write for each in edits for write in each.other_writes),
        *map(logged, entries),
    )
    return Change(Command(edits[0].label, writes), takes_table=False)


def _same_as(condition: Condition | None, caster: Caster) -> Condition | None:
    """The caster's present version of a condition, if they still have it."""
    return next((each for each in caster.conditions if condition and each.id == condition.id), None)


def _edit(campaign: Campaign, caster: Caster, was: Condition, now: Condition) -> _ConditionEdit:
    edit = _ConditionEdit(caster, "Edit Condition")
    if now.is_shown and not was.is_shown and caster.is_partys:
        # Players learn of it now, and under its present name. Its first entry stays secret.
        return edit._replace(entry=conditions.start(caster, now))
    if now.secret and not was.secret:
        return edit._replace(
            other_writes=conditions.entries_made_secret(campaign, caster.id, now.id)
        )
    return edit


def _with_entry(situation: Situation, caster: Caster, label: str, entry: Milestone) -> Change:
    entries = map(logged, numbered(situation.campaign, [entry]))
    return Change(Command(label, (*put_caster(caster, label).writes, *entries)))
