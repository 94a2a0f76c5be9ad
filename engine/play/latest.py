"""What has just happened, as the end of the log has it."""

from collections.abc import Iterator

from engine.campaign.campaign import Campaign
from engine.campaign.chapters import PAST_THE_END
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.wounds import WoundEntry


def this_turn(campaign: Campaign) -> Iterator[Entry]:
    """The entries of this turn or, with no fight, of this round and evening. Newest first."""
    evening = campaign.chapters.evening_of(PAST_THE_END)
    first_id = max(campaign.settings.turn_from, evening.first_id if evening else 0)
    return (each for each in campaign.tail.newest_first() if each.id >= first_id)


def cast_just_made(campaign: Campaign) -> AnyCast | None:
    """The cast that a wound entered now would be taken to come of.

    Only its own wounds, counters to it that failed, and the Journal's entries may lie between.
    """
    between = []
    wounded_at = None
    for entry in this_turn(campaign):
        if entry.cause:
            between.append(entry.cause.id)
            wounded_at = entry.time
        elif entry.time == wounded_at and entry.mood == "interrupted":
            # A chant that one of those wounds broke.
            continue
        elif entry.is_play or isinstance(entry, WoundEntry):
            is_cause = entry.took_effect and set(between) <= {entry.id}
            return entry if is_cause and isinstance(entry, AnyCast) else None
    return None


def last_linked_wounds(campaign: Campaign) -> list[WoundEntry]:
    """The wounds of the last line that was typed, if nothing has followed and they are linked."""
    wounds: list[WoundEntry] = []
    for entry in this_turn(campaign):
        is_of_that_line = not wounds or entry.time == wounds[0].time
        if not (isinstance(entry, WoundEntry) and entry.cause and is_of_that_line):
            break
        wounds.append(entry)
    return wounds
