"""The game as an intent finds it. Each look-up refuses what is gone, or hidden from the sender."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple, TypeVar

from engine.campaign.base_entry import Ref
from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster
from engine.campaign.effects import Effect
from engine.campaign.entries import Entry, InPlay
from engine.errors import BonecastError
from engine.play.plan import Plan
from engine.play.requests import Request
from engine.play.selection import Selection
from engine.play.showing import Showing
from engine.play.viewers import HiddenError, Viewer

P = TypeVar("P", bound=Plan)


class Situation(NamedTuple):
    campaign: Campaign
    selection: Selection
    revealed: Mapping[str, InPlay]
    """What is in play, without any dice that are still in the air."""
    on_table: Showing | None
    sender: Viewer
    dice: Random

    @property
    def in_play(self) -> list[InPlay]:
        return list(filter(self.sender.may_see, self.revealed.values()))

    def caster(self, caster_id: str) -> Caster:
        caster = self.campaign.caster(caster_id)
        if caster is None:
            raise BonecastError("That caster is no longer in the campaign.")
        if not (self.sender.may_see(caster) and self.sender.may_play(caster_id)):
            raise HiddenError
        return caster

    def plan(self, caster_id: str) -> Plan:
        caster = self.caster(caster_id)
        if self.sender.is_gm:
            plan = self.selection.plan(caster, self.revealed)
            is_seen = self.sender.sees_secrets or not plan.holds_a_secret
        else:
            plan = self.selection.plan(caster.as_players_know(), self.revealed)
            is_seen = plan.is_open_to_player
        if not is_seen:
            raise HiddenError
        return plan

    def plan_in(self, system: type[P], caster_id: str) -> P:
        plan = self.plan(caster_id)
        if not isinstance(plan, system):
            raise BonecastError(f"{plan.caster.name} cannot do that under {plan.system_name}.")
        return plan

    def plan_if_seen(self, caster_id: str) -> Plan | None:
        try:
            return self.plan(caster_id)
        except BonecastError:
            return None

    def plan_on_turning_to(self, caster_id: str) -> Plan:
        caster = self.caster(caster_id)
        return self.selection.turned_to(caster).plan(caster, self.revealed)

    def players_plan(self, caster: Caster) -> Plan:
        """For an intent of the GM's."""
        return self.selection.of_players().plan(caster, self.revealed)

    def request(self, request_id: str) -> Request:
        for request in self.selection.requests.values():
            if request.id == request_id:
                return request
        raise BonecastError("That cast has been taken back, or has been dealt with.")

    def check_plan_not_hidden(self) -> None:
        """With secrets hidden, a concealed plan covers the GM's tray too."""
        if self.selection.caster_id:
            self.plan(self.selection.caster_id)

    def entry(self, ref: Ref) -> Entry:
        found: list[Entry | InPlay | None] = [self.campaign.store.entry(ref.id)] if ref.id else []
        if not ref.id:
            found += (
                self.revealed.get(ref.caster_id),
                self.selection.rehearsals.get(ref.caster_id),
            )
            found.append(self.on_table.entry if self.on_table else None)
        entry = next((e for e in found if isinstance(e, Entry) and e.ref == ref), None)
        if entry is None:
            raise BonecastError("That cast is no longer there.")
        if not (self.sender.may_see(entry) and self.sender.may_play(entry.caster_id)):
            raise HiddenError
        return entry

    def item(self, key: str) -> InPlay:
        item = self.revealed.get(key)
        if item is None:
            raise BonecastError("That spell is no longer in play.")
        if not self.sender.may_see(item):
            raise HiddenError
        return item

    def effect(self, key: str) -> Effect:
        effect = self.item(key)
        if not isinstance(effect, Effect):
            raise BonecastError(f"{effect.label} has not been cast yet.")
        return effect
