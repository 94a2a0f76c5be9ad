"""Intents that change a caster for good, or for a while. Each is told of in the log."""

from msgspec.structs import replace

from engine.campaign.campaign import Command
from engine.campaign.caster import Caster
from engine.campaign.commands import put_caster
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

    def decide(self, situation: Situation) -> Change:
        before = situation.caster(self.caster_id)
        was = _same_as(self.old, before)
        if was and not situation.sender.may_see(was):
            raise HiddenError
        new = self.new
        if new and not (self.old and self.old.rounds_left):
            new = replace(new, beat=starting_beat(situation.campaign, before.id))
        if new and not was:
            new = replace(new, is_told=before.is_partys)
        caster = replace(before, conditions=edited(before.conditions, self.old, new))
        now = _same_as(new, caster)
        if was and now:
            return _edit(situation, caster, was, now)
        if now:
            return _with_entry(situation, caster, "Add Condition", conditions.start(caster, now))
        assert was  # With neither, `edited` has refused.
        return _with_entry(situation, caster, "Remove Condition", conditions.removal(caster, was))


def _same_as(condition: Condition | None, caster: Caster) -> Condition | None:
    """The caster's present version of a condition, if they still have it."""
    return next((each for each in caster.conditions if condition and each.id == condition.id), None)


def _edit(situation: Situation, caster: Caster, was: Condition, now: Condition) -> Change:
    label = "Edit Condition"
    if now.is_shown and not was.is_shown and caster.is_partys:
        # Players learn of it now, and under its present name. Its first entry stays secret.
        return _with_entry(situation, caster, label, conditions.start(caster, now))
    writes = list(put_caster(caster, label).writes)
    if now.secret and not was.secret:
        writes += conditions.entries_made_secret(situation.campaign, caster.id, now.id)
    return Change(Command(label, tuple(writes)), takes_table=False)


def _with_entry(situation: Situation, caster: Caster, label: str, entry: Milestone) -> Change:
    entries = map(logged, numbered(situation.campaign, [entry]))
    return Change(Command(label, (*put_caster(caster, label).writes, *entries)))
