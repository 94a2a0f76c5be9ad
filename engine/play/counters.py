"""Which casts can be countered, and by whom."""

from collections.abc import Iterable

from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster
from engine.campaign.entries import AnyCast, Entry
from engine.play.latest import this_turn


def why_no_counter(cast: Entry) -> str:
    """Why this entry cannot be countered. It is empty if it can."""
    if not (isinstance(cast, AnyCast) and cast.id and cast.has_worked):
        return "Only a logged cast that worked can be countered."
    if cast.cause:
        return "A counter cannot itself be countered."
    return "That cast has been countered already." if cast.counter else ""


def able_to_counter(casters: Iterable[Caster], cast: Entry) -> list[Caster]:
    """Those in the scene who could try, with the other side's first."""
    able = [each for each in casters if is_able_to_counter(each, cast) and not each.is_elsewhere]
    return sorted(able, key=lambda each: each.is_partys == cast.told.is_whole)


def is_able_to_counter(caster: Caster, cast: Entry) -> bool:
    return caster.has_grid and not caster.is_down and caster.id != cast.caster_id


def open_to_player(campaign: Campaign, caster: Caster, end: int) -> Entry | None:
    """The cast that a player may counter unasked: this turn's latest, if they have not tried.

    Entries from the id `end` are still in the air.
    """
    tried = set()
    for entry in this_turn(campaign):
        if entry.secret or not isinstance(entry, AnyCast):
            continue
        if entry.cause is None:
            cast = entry.as_of(end)
            is_seen_open = cast.id < end and not why_no_counter(cast.with_links_as_told())
            is_able = is_able_to_counter(caster, cast) and cast.id not in tried
            return cast if is_seen_open and is_able else None
        if entry.caster_id == caster.id:
            tried.add(entry.cause.id)
    return None
