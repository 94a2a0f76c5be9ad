"""The writes that rewrite an entry, and keep all that came of it true to it."""

from typing import TypeVar

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Write
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.effects import Effect, EffectEvent, amounts_of, effects_of
from engine.campaign.entries import AnyCast, Entry
from engine.play.in_play import begun, effects_from, following, logged, put, remove

Sequel = TypeVar("Sequel", Effect, EffectEvent)


def amended(campaign: Campaign, before: Entry, after: Entry) -> list[Write]:
    """The writes that replace an entry, and keep its effects and their checks in step."""
    if isinstance(after, AnyCast) and after.is_open:
        return [put(after)]
    writes = [logged(after), *_effects_amended(campaign, before, after)]
    if (before.secret, before.caster_id) != (after.secret, after.caster_id):
        events = (e for e in campaign.store.events_of(after) if isinstance(e, EffectEvent))
        writes += (logged(_in_step(each, before, after)) for each in events)
    if before.link != after.link and isinstance(after, AnyCast):
        writes += relinked(campaign, before, after)
    return writes


def relinked(campaign: Campaign, before: Entry, after: Entry | None) -> list[Write]:
    """The writes that keep a cast's wounds true to it. With no `after`, it has been deleted."""
    link = after.link if after and after.took_effect else None
    return [logged(replace(each, cause=link)) for each in campaign.store.caused_by(before)]


def _effects_amended(campaign: Campaign, before: Entry, after: Entry) -> list[Write]:
    effects = effects_from(campaign.in_play, after)
    if not after.has_worked:
        return [remove(each) for each in effects]
    if isinstance(after, MatrixCast) and before.spell != after.spell:
        return _effects_replaced(campaign, effects, after)
    caster = campaign.caster(after.caster_id)
    writes = []
    for old in effects:
        new = _with_results(_in_step(old, before, after), after)
        writes.append(put(following(new, caster) if caster else new))
    return writes


def _effects_replaced(campaign: Campaign, old: list[Effect], cast: MatrixCast) -> list[Write]:
    """The writes for a cast that was of another spell. Its effects are no less secret."""
    writes = {each.key: remove(each) for each in old}
    for effect in effects_of(cast):
        new = begun(campaign, effect)
        if any(each.is_kept_secret for each in old):
            new = new.with_secret_switch(True)
        writes[new.key] = put(new)
    return list(writes.values())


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
