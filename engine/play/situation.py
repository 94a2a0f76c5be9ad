"""The game as an intent finds it. Each look-up refuses what is gone, or hidden from the sender."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple, TypeVar

from engine.campaign.base_entry import Ref
from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster
from engine.campaign.effects import Effect
from engine.campaign.encounters import Encounter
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
    landed: Mapping[str, InPlay]
    """What is in play, without any dice that are still in the air."""
    on_table: Showing | None
    sender: Viewer
    dice: Random

    @property
    def in_play(self) -> list[InPlay]:
        """What is in play, as far as the sender may see it."""
        return list(filter(self.sender.may_see, self.landed.values()))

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
            plan = self.selection.plan(caster, self.landed)
            is_seen = self.sender.sees_secrets or not plan.holds_a_secret
        else:
            plan = self.selection.plan(caster.as_players_know(), self.landed)
            is_seen = plan.is_open_to_player
        if not is_seen:
            raise HiddenError
        return plan

    def plan_in(self, system: type[P], caster_id: str) -> P:
        """A caster's plan, which is refused unless it is of this system."""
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
        """The plan that a caster would have once selected, since Secret may go along."""
        caster = self.caster(caster_id)
        return self.selection.turned_to(caster).plan(caster, self.landed)

    def players_plan(self, caster: Caster) -> Plan:
        """The plan that a caster's player has, for an intent of the GM's to spend from."""
        return self.selection.of_players().plan(caster, self.landed)

    def encounter(self, encounter_id: str) -> Encounter:
        if not self.sender.sees_secrets:
            raise HiddenError
        for encounter in self.campaign.encounters:
            if encounter.id == encounter_id:
                return encounter
        raise BonecastError("That encounter is no longer in the campaign.")

    def request(self, request_id: str) -> Request:
        for request in self.selection.requests.values():
            if request.id == request_id:
                return request
        raise BonecastError("That cast has been taken back, or has been dealt with.")

    def check_plan_not_hidden(self) -> None:
        """Refuse to use the GM's tray while Hide Secrets hides the selected caster's plan."""
        if self.selection.caster_id:
            self.plan(self.selection.caster_id)

    def entry(self, ref: Ref) -> Entry:
        """The logged entry, open cast or practice cast that the ref names."""
        for entry in self._candidates_for(ref):
            if not (isinstance(entry, Entry) and entry.ref == ref):
                continue
            if not (self.sender.may_see(entry) and self.sender.may_play(entry.caster_id)):
                raise HiddenError
            return entry
        raise BonecastError("That cast is no longer there.")

    def item(self, key: str) -> InPlay:
        item = self.landed.get(key)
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

    def _candidates_for(self, ref: Ref) -> list[Entry | InPlay | None]:
        if ref.id:
            return [self.campaign.store.entry(ref.id)]
        return [
            self.landed.get(ref.caster_id),
            self.selection.rehearsals.get(ref.caster_id),
            self.on_table.entry if self.on_table else None,
        ]
