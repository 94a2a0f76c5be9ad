"""The commands that change a campaign. Each label completes 'Undo …'."""

from typing import TypeVar

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Command, Write
from engine.campaign.caster import Axis, Caster
from engine.campaign.entries import BaseEntry, Entry
from engine.campaign.store import Table
from engine.talents.ruleset import Ruleset

AnyEntry = TypeVar("AnyEntry", bound=BaseEntry)


def numbered(campaign: Campaign, entry: AnyEntry) -> AnyEntry:
    """The entry, ready to go at the end of the log."""
    return replace(entry, id=campaign.store.last_entry_id() + 1, round=campaign.settings.round)


def put_entry(entry: Entry, label: str) -> Command:
    return Command(label, (Write(Table.LOG, entry.id, entry),))


def put_caster(caster: Caster, label: str) -> Command:
    return Command(label, (Write(Table.CASTERS, caster.id, caster),))


def add_caster(campaign: Campaign, caster: Caster) -> Command:
    position = max((each.position for each in campaign.casters), default=0) + 1
    return put_caster(replace(caster, position=position), "Add Caster")


def swap_ranks(caster: Caster, axis: Axis, first: int, second: int) -> Command:
    return put_caster(caster.with_ranks_swapped(axis, first, second), "Swap Ranks")


def change_rules(caster: Caster, rules: Ruleset) -> Command:
    return put_caster(caster.with_rules(rules), "Change Rules")
