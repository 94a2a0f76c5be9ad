"""A prepared encounter and its foes."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Write
from engine.campaign.caster import Caster
from engine.campaign.commands import changed_casters
from engine.campaign.encounters import Encounter
from engine.campaign.store import StoreTable


class Prepared(NamedTuple):
    encounter: Encounter
    foes: tuple[Caster, ...]
    """With any who have come into the scene."""

    @property
    def waiting(self) -> tuple[Caster, ...]:
        return tuple(each for each in self.foes if each.is_prepared)


def foes_of(campaign: Campaign, encounter: Encounter) -> list[Caster]:
    return [each for each in campaign.casters if _belongs(each, encounter)]


def all_prepared(campaign: Campaign, casters: list[Caster]) -> tuple[Prepared, ...]:
    return tuple(
        Prepared(encounter, tuple(each for each in casters if _belongs(each, encounter)))
        for encounter in campaign.encounters
    )


def encounter_dropped(
    campaign: Campaign, encounter_id: str, staying: Iterable[Caster]
) -> list[Write]:
    """The writes that delete an encounter, and free those of these casters who belonged to it."""
    if not encounter_id:
        return []
    freed = (
        replace(each, encounter_id="") for each in staying if each.encounter_id == encounter_id
    )
    return [Write(StoreTable.ENCOUNTERS, encounter_id, None), *changed_casters(campaign, freed)]


def _belongs(caster: Caster, encounter: Encounter) -> bool:
    """A foe in the scene belongs only to an encounter that they were prepared for."""
    is_possible = caster.is_prepared or (caster.is_gms and bool(caster.encounter_id))
    return is_possible and caster.encounter_id == encounter.id
