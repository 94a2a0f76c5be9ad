"""Keeps each caster's reserve true to their casts, when one is corrected or deleted."""

from engine.campaign.campaign import Campaign, Write
from engine.campaign.caster import Caster
from engine.campaign.commands import changed_casters
from engine.campaign.entries import AnyCast, Entry


def respent(campaign: Campaign, before: Entry, after: Entry | None) -> list[Write]:
    """The writes that give back what an entry spent, and spend what it does now."""
    if after and (before.caster_id, _spent_by(before)) == (after.caster_id, _spent_by(after)):
        return []
    changes = [(before.caster_id, -_spent_by(before))]
    if after:
        changes.append((after.caster_id, _spent_by(after)))
    casters: dict[str, Caster] = {}
    for caster_id, dice in changes:
        if caster := casters.get(caster_id) or campaign.caster(caster_id):
            casters[caster_id] = caster.after_spending(dice)
    return changed_casters(campaign, casters.values())


def _spent_by(entry: Entry) -> int:
    return entry.dice_spent if isinstance(entry, AnyCast) else 0
