"""The writes that rewrite an entry, and keep all that came of it true to it."""

from collections.abc import Iterable
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Write
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.effects import Effect, EffectEvent, amounts_of, effects_of
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.store import StoreTable
from engine.campaign.wounds import WoundEntry
from engine.play.in_play import begun, following, logged, put, remove
from engine.play.reserves import respent

Sequel = TypeVar("Sequel", Effect, EffectEvent)


def amended(campaign: Campaign, before: Entry, after: Entry) -> list[Write]:
    """The writes that replace an entry, and keep all that is linked to it in step."""
    if isinstance(after, AnyCast) and after.is_open:
        return [put(after)]
    is_relinked = before.link != after.link and isinstance(after, AnyCast)
    sequels = campaign.store.caused_by(before) if is_relinked else []
    if is_relinked:
        after = _with_counter_among(after, sequels)
    writes = [logged(after), *_effects_amended(campaign, before, after)]
    writes += respent(campaign, before, after)
    if (before.secret, before.caster_id) != (after.secret, after.caster_id):
        events = (e for e in campaign.store.events_of(after) if isinstance(e, EffectEvent))
        writes += (logged(_in_step(each, before, after)) for each in events)
    writes += (logged(_relinked(each, after)) for each in sequels)
    if is_relinked:
        writes += counter_settled(campaign, before, after)
    return writes


def deleted(campaign: Campaign, entry: Entry) -> list[Write]:
    """The writes that delete an entry, with all that it left in play and every link to it."""
    writes = [Write(StoreTable.LOG, entry.id, None)]
    writes += map(remove, campaign.effects_left_by(entry))
    if isinstance(entry, AnyCast):
        writes += (logged(each.without_links()) for each in campaign.store.caused_by(entry))
        writes += counter_settled(campaign, entry, None)
        writes += respent(campaign, entry, None)
    return writes


def counter_settled(campaign: Campaign, counter: Entry, now: Entry | None) -> list[Write]:
    """The writes for the cast that `counter` answers, once that counter is as `now` has it.

    The first counter that works ends what the cast put in play. With none, that comes back.
    """
    before = campaign.logged(counter.cause.id) if counter.cause else None
    if before is None:
        return []
    others = [each for each in campaign.store.caused_by(before) if each.id != counter.id]
    sequels = sorted([*others, now] if now else others, key=attrgetter("id"))
    after = _with_counter_among(before, sequels)
    if after == before:
        return []
    wounds = (each for each in others if isinstance(each, WoundEntry))
    return [
        logged(after),
        *_effects_amended(campaign, before, after),
        *(logged(_relinked(each, after)) for each in wounds),
    ]


def _with_counter_among(cast: Entry, sequels: Iterable[Entry]) -> Entry:
    working = (each.link for each in sequels if each.has_worked)
    return replace(cast, counter=next(working, None) if cast.has_worked else None)


def _relinked(sequel: Entry, cast: Entry) -> Entry:
    """A counter stays linked to its cast. A wound does only while that cast has taken effect."""
    is_cut = isinstance(sequel, WoundEntry) and not cast.took_effect
    return replace(sequel, cause=None if is_cut else cast.link)


def _effects_amended(campaign: Campaign, before: Entry, after: Entry) -> list[Write]:
    old = campaign.effects_left_by(after)
    if not after.has_worked:
        return [remove(each) for each in old]
    if isinstance(after, MatrixCast) and before.spell != after.spell:
        effects = _of_another_spell(campaign, old, after)
    else:
        effects = [_with_results(_in_step(each, before, after), after) for each in old]
    writes = {each.key: remove(each) for each in old}
    for effect in effects:
        writes[effect.key] = put(_as_it_now_stands(campaign, effect, after))
    return list(writes.values())


def _as_it_now_stands(campaign: Campaign, effect: Effect, cast: Entry) -> Effect:
    caster = campaign.caster(cast.caster_id)
    if caster:
        effect = following(effect, caster)
    if caster and caster.secret and effect.is_countered:
        # They may have been hidden while it was out of play.
        effect = effect.with_secret_switch(True)
    return replace(effect, is_countered=cast.counter is not None)


def _of_another_spell(campaign: Campaign, old: list[Effect], cast: MatrixCast) -> list[Effect]:
    """The effects of a cast that was of another spell. They are no less secret than the old."""
    effects = [begun(campaign, each) for each in effects_of(cast)]
    if any(each.is_kept_secret for each in old):
        return [each.with_secret_switch(True) for each in effects]
    return effects


def _with_results(effect: Effect, cast: Entry) -> Effect:
    effect = replace(effect, spell=cast.spell)
    if not isinstance(cast, MatrixCast):
        return effect
    potencies = {each.factor: each.potency for each in effects_of(cast)}
    potency = potencies.get(effect.factor, 0)
    effect = replace(effect, potency=potency, detail=amounts_of(cast), attitude=cast.attitude)
    return effect if effect.is_checked else replace(effect, checks_due=0)


def _in_step(sequel: Sequel, before: Entry, after: Entry) -> Sequel:
    """The effect or check, with any change to its cast's caster or secrecy."""
    if before.caster_id != after.caster_id:
        sequel = replace(sequel, caster_id=after.caster_id, caster=after.caster, told=after.told)
    if after.secret and not before.secret:
        return replace(sequel, secret=True)
    if before.secret and not after.secret and not sequel.is_kept_secret:
        return replace(sequel, secret=False, told=after.told)
    return sequel
