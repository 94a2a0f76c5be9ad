"""What a player is told of their own casts."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.campaign.campaign import Campaign
from engine.campaign.entries import AnyCast, InPlay
from engine.play import public
from engine.play.requests import Receipt


class Answer(NamedTuple):
    receipt: Receipt | None = None
    """For the cast that they last sent, until they put it away."""
    made: AnyCast | None = None
    """What that cast became, unless it is secret or is gone."""
    is_secret: bool = False
    latest: AnyCast | None = None
    """Their latest cast that they may see. It is never older than the last that they sent."""


def answer_for(
    campaign: Campaign,
    caster_id: str,
    receipt: Receipt | None,
    in_play: Mapping[str, InPlay],
    end: int,
) -> Answer:
    """Entries from `end` on are still in the air."""
    logged = (each for each in campaign.tail.newest_first() if each.id < end)
    casts = [
        each
        for each in (in_play.get(caster_id), *logged)
        if isinstance(each, AnyCast) and each.caster_id == caster_id
    ]
    after_id = receipt.after_id if receipt else 0
    since = (_as_told(each) for each in casts if each.is_open or each.id > after_id)
    latest = next(filter(None, since), None)
    if receipt is None or receipt.is_read or after_id < campaign.tail.first_id:
        return Answer(latest=latest)
    made = next((each for each in casts if each.uid == receipt.cast_uid), None)
    told = _as_told(made) if made else None
    return Answer(receipt, told, made is not None and told is None, latest)


def _as_told(cast: AnyCast) -> AnyCast | None:
    told = public.entry(cast)
    return told if isinstance(told, AnyCast) else None
