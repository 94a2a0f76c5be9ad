"""Intents that change a caster for good, or for a while. Each is told of in the log."""

from typing import Any

from msgspec.structs import replace

from engine.campaign.campaign import Command
from engine.campaign.caster import Caster
from engine.campaign.commands import put_caster
from engine.campaign.conditions import Condition
from engine.campaign.journal_entries import Milestone
from engine.errors import whole_number
from engine.play.change import NOTHING, Change, Intent
from engine.play.in_play import logged, numbered, starting_beat
from engine.play.intents.books import edited
from engine.play.situation import Situation
from engine.talents.ruleset import MAX_RANK
from engine.talents.spells import Axis


class Advance(Intent, frozen=True):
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
        advanced, name = caster.with_rank(self.axis, at, after), caster.names(self.axis)[at]
        return _told(situation, advanced, "Advancement", spell=name, ranks=(before, after))


class ChangeCondition(Intent, frozen=True):
    """With no `old` it adds one, and with no `new` it removes one."""

    caster_id: str
    old: Condition | None
    new: Condition | None

    def decide(self, situation: Situation) -> Change:
        caster, old, new = situation.caster(self.caster_id), self.old, self.new
        if new and not (old and old.rounds_left):
            new = replace(new, beat=starting_beat(situation.campaign, caster.id))
        caster = replace(caster, conditions=edited(caster.conditions, old, new))
        if new and not old:
            return _told(situation, caster, "Add Condition", spell=new.name, terms=new.terms)
        if old and not new:
            return _told(situation, caster, "Remove Condition", spell=old.name, is_over=True)
        return Change(put_caster(caster, "Edit Condition"))


def _told(situation: Situation, caster: Caster, label: str, **facts: Any) -> Change:
    entry = Milestone(caster_id=caster.id, caster=caster.name, secret=caster.secret, **facts)
    entries = map(logged, numbered(situation.campaign, [entry]))
    return Change(Command(label, (*put_caster(caster, label).writes, *entries)))
