"""Intents on prepared encounters."""

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Command, Write
from engine.campaign.caster import Caster, new_id
from engine.campaign.commands import changed_casters
from engine.campaign.encounters import UNSORTED, Encounter
from engine.campaign.fight import Fight
from engine.campaign.store import StoreTable
from engine.errors import BonecastError
from engine.play.change import Change, Intent
from engine.play.encounters import encounter_dropped, foes_of
from engine.play.intents.casters import check_room, deletions
from engine.play.intents.fights import fight_begun
from engine.play.naming import renamed_on_entry
from engine.play.situation import Situation
from engine.play.turns import scene
from engine.play.viewers import HiddenError
from engine.schema import MAX_NAME
from engine.wording import one_line, shortened


class AddEncounter(Intent, frozen=True):
    """Add an encounter, with a new and unhurt copy of each of these foes."""

    name: str
    notes: str = ""
    foes: tuple[Caster, ...] = ()

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        if not situation.sender.sees_secrets:
            raise HiddenError("Encounters are hidden. Show secrets first.")
        check_room(campaign, len(self.foes))
        encounter = Encounter(one_line(self.name), self.notes.strip())
        first = max((each.position for each in campaign.casters), default=0) + 1
        foes = [_prepared(foe, encounter, at) for at, foe in enumerate(self.foes, first)]
        return Change(Command("Add Encounter", (_put(encounter), *changed_casters(campaign, foes))))


class EditEncounter(Intent, frozen=True):
    encounter_id: str
    name: str
    notes: str

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        before = situation.encounter(self.encounter_id)
        after = replace(before, name=one_line(self.name), notes=self.notes.strip())
        if before != UNSORTED:
            return Change(Command("Edit Encounter", (_put(after),)))
        after = Encounter(after.name, after.notes)
        foes = (replace(each, encounter_id=after.id) for each in foes_of(campaign, before))
        return Change(Command("Edit Encounter", (_put(after), *changed_casters(campaign, foes))))


class CopyEncounter(Intent, frozen=True):
    encounter_id: str

    def decide(self, situation: Situation) -> Change:
        encounter = situation.encounter(self.encounter_id)
        name = f"{shortened(encounter.name, MAX_NAME - 7)} (copy)"
        foes = tuple(foes_of(situation.campaign, encounter))
        return AddEncounter(name, encounter.notes, foes).decide(situation)


class DeleteEncounter(Intent, frozen=True):
    """Delete an encounter, and those of its foes who are not in the scene."""

    encounter_id: str

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        encounter = situation.encounter(self.encounter_id)
        leaving = [each.id for each in foes_of(campaign, encounter) if each.is_prepared]
        staying = [each for each in campaign.casters if each.id not in leaving]
        writes = (
            *encounter_dropped(campaign, encounter.id, staying),
            *deletions(situation, leaving),
        )
        return Change(Command("Delete Encounter", writes))


class StartEncounter(Intent, frozen=True):
    """Bring its foes into the scene. With no fight on, one begins under its name."""

    encounter_id: str

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        encounter = situation.encounter(self.encounter_id)
        casters = _with_foes_in_scene(campaign, encounter)
        if campaign.settings.fight:
            return Change(Command("Bring In Foes", tuple(changed_casters(campaign, casters))))
        name = "Fight" if encounter == UNSORTED else encounter.name
        order = tuple(slot.key for slot in scene(casters, None))
        return fight_begun(campaign, casters, Fight(name, order, "", encounter_id=encounter.id))


def _with_foes_in_scene(campaign: Campaign, encounter: Encounter) -> list[Caster]:
    waiting = (each for each in foes_of(campaign, encounter) if each.is_prepared)
    coming = {each.id: replace(each, is_elsewhere=False) for each in waiting}
    if not coming:
        raise BonecastError(f"{encounter.name} has no foes waiting. Add some first.")
    return renamed_on_entry(campaign, [coming.get(each.id, each) for each in campaign.casters])


def _prepared(foe: Caster, encounter: Encounter, position: int) -> Caster:
    return replace(
        foe.unhurt(),
        id=new_id(),
        position=position,
        encounter_id=encounter.id,
        is_gms=True,
        is_elsewhere=True,
        is_retired=False,
        is_sample=False,
        conditions=tuple(replace(each, is_told=False, beat=0) for each in foe.conditions),
    )


def _put(encounter: Encounter) -> Write:
    return Write(StoreTable.ENCOUNTERS, encounter.id, encounter)
