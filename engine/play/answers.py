"""What a player is told of their own casts."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.campaign.campaign import Campaign
from engine.campaign.chapters import PAST_THE_END
from engine.campaign.entries import AnyCast, InPlay
from engine.play import public
from engine.play.requests import Receipt


class Answer(NamedTuple):
    """What a player's phone says about their own casts."""

    receipt: Receipt | None = None
    """For the cast that they last sent, until they put it away."""
    made: AnyCast | None = None
    """What that cast became, unless it is secret or is gone."""
    is_secret: bool = False
    latest: AnyCast | None = None
    """Their latest cast that they may see. It is never older than the last that they sent."""

    @property
    def is_superseded(self) -> bool:
        """Whether `latest` is another cast than the one that the receipt is for."""
        if self.receipt is None or self.latest is None:
            return False
        return self.latest.uid != self.receipt.cast_uid


def answer_for(
    campaign: Campaign,
    caster_id: str,
    receipt: Receipt | None,
    in_play: Mapping[str, InPlay],
    end: int,
) -> Answer:
    """Follow a receipt to its cast. Entries from the id `end` on are still in the air."""
    casts = _newest_casts(campaign, caster_id, in_play, end)
    after_id = receipt.after_id if receipt else 0
    latest = _first_told(each for each in casts if each.is_open or each.id > after_id)
    is_long_past = after_id < campaign.tail.first_id
    if receipt is None or receipt.is_read or is_long_past:
        return Answer(latest=latest)
    for cast in casts:
        if cast.uid == receipt.cast_uid:
            told = _as_told(cast)
            return Answer(receipt, made=told, is_secret=told is None, latest=latest)
    return Answer(receipt, latest=latest)


def latest_logged_cast(campaign: Campaign, caster_id: str) -> AnyCast | None:
    """The caster's latest finished cast that their player may see."""
    return _first_told(_newest_casts(campaign, caster_id, in_play={}, end=PAST_THE_END))


def _newest_casts(
    campaign: Campaign, caster_id: str, in_play: Mapping[str, InPlay], end: int
) -> list[AnyCast]:
    """A caster's open cast, and then their logged ones, the latest first."""
    logged = (each.as_of(end) for each in campaign.tail.newest_first() if each.id < end)
    records = (in_play.get(caster_id), *logged)
    return [each for each in records if isinstance(each, AnyCast) and each.caster_id == caster_id]


def _first_told(casts: Iterable[AnyCast]) -> AnyCast | None:
    return next(filter(None, map(_as_told, casts)), None)


def _as_told(cast: AnyCast) -> AnyCast | None:
    told = public.entry(cast)
    return told if isinstance(told, AnyCast) else None
