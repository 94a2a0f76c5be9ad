"""The commands that change a campaign. Each label completes 'Undo …'."""

from itertools import count
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.campaign.base_entry import BaseEntry
from engine.campaign.campaign import SETTINGS_KEY, Campaign, Command, Write
from engine.campaign.caster import MAX_NAME, Axis, Caster, Spell, folded, new_id
from engine.campaign.entries import Entry
from engine.campaign.store import Table
from engine.errors import BonecastError
from engine.matrix.spells import MatrixSpell
from engine.talents.ruleset import Ruleset

T = TypeVar("T")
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


def change_rules(caster: Caster, rules: Ruleset | None) -> Command:
    return put_caster(caster.with_system(rules), "Change Rules")


def as_newcomer(campaign: Campaign, caster: Caster) -> Caster:
    """A copy with an id and a name that nobody in the campaign has."""
    taken = {folded(each.name) for each in campaign.casters}
    names = (f"{caster.name[: MAX_NAME - 5]} {n}" if n > 1 else caster.name for n in count(1))
    return replace(caster, id=new_id(), name=next(n for n in names if folded(n) not in taken))


def counterpart(campaign: Campaign, caster: Caster) -> Caster | None:
    """The caster in the campaign that this one is a version of: by id, or else by name."""
    same_name = (each for each in campaign.casters if folded(each.name) == folded(caster.name))
    return campaign.caster(caster.id) or next(same_name, None)


def update_caster(old: Caster, new: Caster) -> Command:
    return put_caster(
        replace(new, id=old.id, position=old.position, secret=old.secret), "Update Caster"
    )


def delete_caster(campaign: Campaign, caster: Caster) -> Command:
    """Their casts stay in the log."""
    if len(campaign.casters) == 1:
        raise BonecastError("A campaign needs at least one caster.")
    # An unfinished Matrix cast is filed under its caster's id.
    writes = (Write(Table.CASTERS, caster.id, None), Write(Table.IN_PLAY, caster.id, None))
    return Command("Delete Caster", writes)


def change_spell(caster: Caster, old: Spell | None, new: Spell | None) -> Command:
    spells = swapped(caster.spells, old, new)
    return put_caster(replace(caster, spells=spells), _spell_label(old, new))


def change_example(campaign: Campaign, old: Spell, new: Spell | None) -> Command:
    examples = swapped(campaign.settings.examples, old, new)
    return change_settings(campaign, "Edit Example", own_examples=examples)


def change_settings(campaign: Campaign, label: str, **changes: Any) -> Command:
    settings = replace(campaign.settings, **changes)
    return Command(label, (Write(Table.SETTINGS, SETTINGS_KEY, settings),))


def change_matrix_spell(
    caster: Caster, old: MatrixSpell | None, new: MatrixSpell | None
) -> Command:
    spells = swapped(caster.matrix_spells, old, new)
    return put_caster(replace(caster, matrix_spells=spells), _spell_label(old, new))


def _spell_label(old: object, new: object) -> str:
    return "Add Spell" if old is None else "Edit Spell" if new else "Delete Spell"


def restart_rounds(campaign: Campaign) -> Command:
    return change_settings(campaign, "Back to Round 1", round=1)


def delete_entry(entry: Entry) -> Command:
    return Command("Delete Cast", (Write(Table.LOG, entry.id, None),))


def swapped(items: tuple[T, ...], old: T | None, new: T | None) -> tuple[T, ...]:
    """`new` in the place of `old`. With no `old` it is added, and with no `new` that is removed."""
    at = items.index(old) if old in items else len(items)
    return items[:at] + (() if new is None else (new,)) + items[at + 1 :]
