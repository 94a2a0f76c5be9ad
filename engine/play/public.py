"""What is left of a record when players are shown it. It reads the record's own `told`."""

from functools import lru_cache
from typing import TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from engine.campaign.base_entry import BaseEntry
from engine.campaign.casts.talents import TalentCast
from engine.campaign.effects import Effect
from engine.campaign.entries import Entry, InPlay
from engine.campaign.hit_points import HitPoints
from engine.campaign.journal_entries import Outline
from engine.campaign.telling import Detail
from engine.campaign.wounds import WoundEntry
from engine.dice import Role
from engine.play.showing import Showing, describe_fates, show

AnyRecord = TypeVar("AnyRecord", bound=Entry | InPlay)
_A_SPELL = "a spell"
_SPENT_MASTERY = (Role.MADE_SAFE, Role.REMOVED)


class ToldItem(Struct, frozen=True, kw_only=True, cache_hash=True):
    """All that players get of something in play."""

    label: str
    caster: str
    target: str = ""
    count: int | None = None
    hit_points: tuple[HitPoints, ...] = ()
    """Those of each of its creatures."""
    down: int = 0
    """How many of them are down. That much is told of a foe's too."""
    status: str = ""
    is_cast: bool = False
    """True of a cast under way, and false of an effect."""
    is_timed: bool = False
    """Of a foe's effect, players are not told."""
    gives: str = ""
    """What an effect came to, such as '6 Hit Dice, helpful'. Only its own player is told."""


def under_told_name(record: AnyRecord) -> AnyRecord:
    """The record under the names that players were given. A note has no caster to name."""
    if isinstance(record, BaseEntry):
        record = cast(AnyRecord, record.with_links_as_told())
    if not record.caster or record.caster == record.told.name:
        return record
    return replace(record, caster=record.told.shown_name)


def under_told_names(shown: Showing) -> Showing:
    """The showing with each caster in it under the name that players were given."""
    first = under_told_name(shown.entry)
    if not shown.checks:
        return shown if first == shown.entry else show(first)
    checks = tuple(map(under_told_name, shown.checks))
    return shown._replace(entry=first, why=describe_fates(checks), checks=checks)


def entry(whole: Entry) -> Entry | None:
    """The entry as players get it, or None if they are told nothing of it."""
    if whole.secret:
        return None
    if whole.told.is_whole:
        return under_told_name(whole.without_asides())
    if isinstance(whole, WoundEntry):
        return under_told_name(whole.without_asides()).in_outline()
    return _outline(whole) if whole.is_play else None


def showing(shown: Showing) -> Showing:
    """The showing as players get it. It must not be a secret one."""
    told = entry(shown.entry)
    assert told
    if shown.checks:
        return under_told_names(shown)._replace(entry=told, checks=())
    if not isinstance(told, Outline):
        return show(told)
    pieces = tuple(
        piece._replace(tags=tuple(tag for tag in piece.tags if tag.role not in _SPENT_MASTERY))
        for piece in shown.pieces
    )
    return shown._replace(
        entry=told,
        title=told.title,
        mood=told.mood,
        headline=told.headline,
        why=told.why,
        pieces=pieces,
        has_choice=False,
    )


# Cached, since a turn changes few of the things in play.
@lru_cache(maxsize=2048)
def told_item(item: InPlay, is_own: bool = False) -> ToldItem | None:
    """The item as players get it, or None if they are told nothing of it."""
    is_cast = not isinstance(item, Effect)
    if item.secret or (is_cast and not item.told.name):
        return None
    details = item.details
    outline = ToldItem(
        label=_label(item),
        caster=item.told.shown_name,
        target=details.target,
        count=details.count,
        down=sum(each.is_down for each in details.all_hit_points),
        status=item.status if is_cast else "",
        is_cast=is_cast,
        is_timed=(is_cast or item.told.is_whole) and item.is_timed,
    )
    if not item.told.is_whole:
        return outline
    if is_own and isinstance(item, Effect):
        outline = replace(outline, gives=", ".join(filter(None, (item.detail, item.attitude))))
    is_lasting = isinstance(item, Effect) and not (item.potency or item.rounds_left)
    return replace(
        outline, hit_points=details.all_hit_points, status="" if is_lasting else item.status
    )


def is_named_to_players(item: InPlay) -> bool:
    """Whether players see it in play, under the name that the GM does."""
    told = told_item(item)
    return told is not None and told.label == item.label


def _label(item: InPlay) -> str:
    if item.told.detail is Detail.NO_SPELL:
        return item.details.name or _A_SPELL.capitalize()
    return item.label


def _outline(whole: Entry) -> Outline:
    plain = whole.without_asides().with_links_as_told()
    return Outline(
        id=plain.id,
        time=plain.time,
        round=plain.round,
        caster_id=plain.caster_id if plain.told.name else "",
        caster=plain.told.shown_name,
        spell=_A_SPELL if plain.told.detail is Detail.NO_SPELL else plain.spell,
        dice=plain.dice,
        typed=plain.typed,
        of_kind=plain.kind,
        die=plain.sides,
        result=plain.headline,
        of_outcome=plain.outcome,
        of_mood=plain.mood,
        cause=plain.cause,
        counter=plain.counter,
        of_links=plain.link_words,
        of_target=plain.target,
        worked=plain.has_worked,
        consequence=plain.consequence if isinstance(plain, TalentCast) else "",
    )
