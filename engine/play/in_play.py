"""What is in play: what is due, and the writes that keep it true to the log."""

import time
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import TypeVar

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Write
from engine.campaign.caster import Caster
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.effects import Effect, EffectEvent, Fate, effects_of
from engine.campaign.entries import AnyCast, Entry, InPlay
from engine.campaign.store import StoreTable
from engine.play import conditions

AnyEntry = TypeVar("AnyEntry", bound=Entry)

AnyItem = TypeVar("AnyItem", bound=InPlay)


def due_casts(in_play: Iterable[InPlay]) -> list[AnyCast]:
    return [each for each in in_play if isinstance(each, AnyCast) and each.is_due]


def due_checks(in_play: Iterable[InPlay]) -> list[Effect]:
    """The effects that owe a Potency check, each once for every check that it owes."""
    checks: list[Effect] = []
    for each in in_play:
        if isinstance(each, Effect) and each.checks_due:
            checks += [each] * each.checks_due
    return checks


def is_any_check_due(in_play: Iterable[InPlay]) -> bool:
    return any(isinstance(each, Effect) and each.checks_due for each in in_play)


def is_anything_due(in_play: Iterable[InPlay]) -> bool:
    return any(each.is_due for each in in_play)


def come_due(
    campaign: Campaign, casters: Iterable[Caster], up: Mapping[int, Set[str]], number: int
) -> list[Write]:
    """The writes that move things on. `up` has the ids of the casters who are up at each beat.

    Anything that has already come due at a beat is left alone. `number` is the round's.
    """
    beats_of = _beats_by_caster(up)
    writes = []
    expired: list[EffectEvent] = []
    for before in (each for each in casters if each.conditions):
        caster = before
        for beat in beats_of.get(caster.id, ()):
            kept, over = conditions.counted_down(caster, beat)
            expired += (conditions.expiry(caster, each) for each in over)
            caster = replace(caster, conditions=kept)
        if caster.conditions != before.conditions:
            writes.append(Write(StoreTable.CASTERS, caster.id, caster))
    for item in campaign.in_play:
        if item.caster_id not in beats_of:
            continue
        after = _after_beats(item, beats_of[item.caster_id])
        if after is None and isinstance(item, Effect):
            writes.append(remove(item))
            expired.append(EffectEvent.of(item, Fate.EXPIRED))
        elif after and after is not item:
            writes.append(put(after))
    if expired:
        writes += (logged(replace(each, round=number)) for each in numbered(campaign, expired))
    return writes


def _beats_by_caster(up: Mapping[int, Set[str]]) -> dict[str, list[int]]:
    beats_of: dict[str, list[int]] = {}
    for beat in sorted(up):
        for caster_id in up[beat]:
            beats_of.setdefault(caster_id, []).append(beat)
    return beats_of


def _after_beats(item: InPlay, beats: Iterable[int]) -> InPlay | None:
    """The item once it has come due at each of these beats, or None if its rounds run out."""
    for beat in beats:
        if item.beat >= beat:
            continue
        if isinstance(item, AnyCast):
            item = replace(item, beat=beat, is_due=True)
        elif item.rounds_left == 1:
            return None
        else:
            item = _counted_down(item, beat)
    return item


def _counted_down(effect: Effect, beat: int) -> Effect:
    is_owed = effect.is_checked and not effect.checks_waived
    return replace(
        effect,
        beat=beat,
        rounds_left=max(effect.rounds_left - 1, 0),
        checks_due=effect.checks_due + 1 if is_owed else effect.checks_due,
        checks_waived=max(effect.checks_waived - 1, 0),
    )


def starting_beat(campaign: Campaign, caster_id: str) -> int:
    """The beat to give something that starts now, and lasts some rounds.

    If its caster's turn is still to come in this round, that turn counts against it.
    """
    caster = campaign.caster(caster_id)
    fight = campaign.settings.fight
    beat = campaign.settings.beat
    if caster is None or fight is None or caster.is_elsewhere:
        return beat
    is_still_to_come = caster.slot != fight.turn and caster.slot not in fight.acted
    return beat - 1 if is_still_to_come else beat


def round_due(campaign: Campaign, item: InPlay) -> int:
    """The number of the round in which it next comes due, if the order stays as it is."""
    last_beat = max(item.beat, starting_beat(campaign, item.caster_id))
    return campaign.settings.round + last_beat + 1 - campaign.settings.beat


def begun(campaign: Campaign, effect: Effect) -> Effect:
    """A new effect, ready to go in play. A secret caster's has its own Secret switch on."""
    caster = campaign.caster(effect.caster_id)
    if caster:
        effect = following(effect, caster)
    is_caster_secret = caster.secret if caster else not effect.told.name
    if is_caster_secret:
        effect = effect.with_secret_switch(True)
    return _told_apart(campaign, effect)


def following(item: AnyItem, caster: Caster) -> AnyItem:
    """The item under its caster's present name. Players are told no secret caster's name."""
    told = item.told if caster.secret else replace(item.told, name=caster.told_name)
    return replace(item, caster=caster.name, told=told)


def caster_rewritten(campaign: Campaign, before: Caster, after: Caster) -> tuple[Write, ...]:
    """The writes for an edited caster. What they have in play takes their name and secrecy."""
    writes = [Write(StoreTable.CASTERS, after.id, after)]
    for item in (each for each in campaign.in_play if each.caster_id == after.id):
        kept = following(item, after)
        if after.secret and not before.secret:
            kept = replace(kept, secret=True)
            if isinstance(kept, Effect):
                kept = kept.with_secret_switch(True)
        if kept != item:
            writes.append(put(kept))
    return tuple(writes)


def _told_apart(campaign: Campaign, effect: Effect) -> Effect:
    """A caster's second Summon is Summon 2. Secret ones are counted apart, to give nothing away."""
    own = (each for each in campaign.in_play if each.caster_id == effect.caster_id)
    taken = {
        each.label for each in own if isinstance(each, Effect) and each.secret == effect.secret
    }
    if effect.label not in taken:
        return effect
    number = 2
    while f"{effect.label} {number}" in taken:
        number += 1
    return replace(effect, details=replace(effect.details, name=f"{effect.label} {number}"))


def put(item: InPlay) -> Write:
    """The write that puts an item in play, or replaces it there."""
    return Write(StoreTable.IN_PLAY, item.key, item)


def remove(item: InPlay) -> Write:
    return Write(StoreTable.IN_PLAY, item.key, None)


def logged(entry: Entry) -> Write:
    """The write that puts a numbered entry in the log."""
    return Write(StoreTable.LOG, entry.id, entry)


def numbered(campaign: Campaign, entries: Sequence[AnyEntry]) -> list[AnyEntry]:
    """The entries with the next free ids and the present round, ready for the log."""
    first = campaign.store.last_entry_id() + 1
    number = campaign.settings.round
    return [replace(each, id=key, round=number) for key, each in enumerate(entries, first)]


def recorded(campaign: Campaign, cast: AnyCast) -> tuple[AnyCast, list[Write]]:
    """The cast after one of its steps, and the writes that store it.

    The last step moves it to the log, and starts its effects.
    """
    cast = replace(cast, round=campaign.settings.round, beat=campaign.settings.beat)
    if cast.is_let_loose and not cast.told.is_whole:
        cast = replace(cast, told=cast.told.in_outline())
    if cast.is_open:
        return cast, [put(cast)]
    cast = replace(cast, time=max(time.time(), cast.time))
    [done] = numbered(campaign, [cast])
    writes = [logged(done)]
    if campaign.record(StoreTable.IN_PLAY, done.key):
        writes.append(remove(done))
    if isinstance(done, MatrixCast):
        writes += (put(begun(campaign, each)) for each in effects_of(done))
    return done, writes


def effects_from(in_play: Iterable[InPlay], cast: Entry) -> list[Effect]:
    return [each for each in in_play if isinstance(each, Effect) and each.cast_id == cast.id]
