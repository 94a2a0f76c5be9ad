"""What is in play: what is due, and the writes that keep it true to the log."""

import time
from collections.abc import Callable, Iterable, Sequence
from itertools import count, filterfalse
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Write
from engine.campaign.caster import Caster
from engine.campaign.casts.base import Owed
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.effects import Effect, EffectEvent, Fate, amounts_of, effects_of
from engine.campaign.entries import AnyCast, Entry, InPlay
from engine.campaign.store import Table
from engine.play.turns import scene
from engine.wording import counted, listed

AnyEntry = TypeVar("AnyEntry", bound=Entry)

_MOST_NAMED = 3
_DUE = {
    Owed.DICE: "dice",
    Owed.DECLARED_ROLL: "declared roll",
    Owed.CHANT: "chant",
    Owed.HEIGHT: "Height",
    Owed.REACTION: "reaction roll",
}


def due_casts(in_play: Iterable[InPlay]) -> list[AnyCast]:
    return [each for each in in_play if isinstance(each, AnyCast) and each.is_due]


def due_checks(in_play: Iterable[InPlay]) -> list[Effect]:
    """An effect comes once for each check that it owes."""
    owing = [each for each in in_play if isinstance(each, Effect) and each.checks_due]
    return [each for each in owing for _ in range(each.checks_due)]


def describe_due(in_play: Sequence[InPlay]) -> str:
    """What the round is waiting for, or nothing."""
    due = [f"{each.caster}'s {_DUE[each.owed]}" for each in due_casts(in_play) if each.owed]
    if len(due) > _MOST_NAMED:
        due[_MOST_NAMED - 1 :] = [counted(len(due) - _MOST_NAMED + 1, "other cast")]
    if checks := due_checks(in_play):
        due.append(counted(len(checks), "Potency check"))
    return f"Due now: {listed(due)}." if due else ""


def describe_ended(events: Sequence[EffectEvent]) -> str:
    names = [each.spell for each in events]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [counted(len(names) - _MOST_NAMED + 1, "other")]
    return f"Just ended: {listed(names)}." if names else ""


def come_due(
    campaign: Campaign,
    casters: Iterable[Caster],
    is_up: Callable[[str], bool],
    beat: int,
    number: int,
) -> list[Write]:
    """What round `number`, or a turn in it, does for the casters who are up. It does so once."""
    writes, expired = [], []
    for caster in (each for each in casters if each.conditions and is_up(each.id)):
        kept = []
        for condition in caster.conditions:
            if not condition.rounds_left or condition.beat >= beat:
                kept.append(condition)
            elif condition.rounds_left > 1:
                kept.append(replace(condition, beat=beat, rounds_left=condition.rounds_left - 1))
            else:
                who: dict[str, Any] = {"caster_id": caster.id, "caster": caster.name}
                # The table is not shown the conditions of the GM's side.
                secret = caster.secret or caster.is_gms
                expired.append(
                    EffectEvent(**who, spell=condition.name, secret=secret, fate=Fate.EXPIRED)
                )
        if tuple(kept) != caster.conditions:
            writes.append(Write(Table.CASTERS, caster.id, replace(caster, conditions=tuple(kept))))
    for each in (item for item in campaign.in_play if item.beat < beat and is_up(item.caster_id)):
        if isinstance(each, AnyCast):
            writes.append(put(replace(each, beat=beat, is_due=True)))
        elif each.rounds_left == 1:
            writes.append(remove(each))
            expired.append(EffectEvent.of(each, Fate.EXPIRED))
        else:
            is_owed = each.is_checked and not each.checks_waived
            ticked = replace(
                each,
                beat=beat,
                rounds_left=max(each.rounds_left - 1, 0),
                checks_due=each.checks_due + is_owed,
                checks_waived=max(each.checks_waived - 1, 0),
            )
            writes.append(put(ticked))
    return [
        *writes,
        *(logged(replace(each, round=number)) for each in numbered(campaign, expired)),
    ]


def starting_beat(campaign: Campaign, caster_id: str) -> int:
    """For what lasts some rounds. A turn that is still to come in this round counts against it."""
    caster, fight = campaign.caster(caster_id), campaign.settings.fight
    order = [slot.key for slot in scene(campaign.casters, fight)]
    to_come = order[order.index(fight.turn) + 1 :] if fight and fight.turn in order else []
    return campaign.settings.beat - (caster is not None and caster.slot in to_come)


def told_apart(campaign: Campaign, effect: Effect) -> Effect:
    """A caster's second Summon is Summon 2. Secret ones are counted apart, to give nothing away."""
    alike = (
        e for e in campaign.in_play if (e.caster_id, e.secret) == (effect.caster_id, effect.secret)
    )
    taken = {each.label for each in alike if isinstance(each, Effect)}
    if effect.label not in taken:
        return effect
    name = next(filterfalse(taken.__contains__, (f"{effect.label} {n}" for n in count(2))))
    return replace(effect, details=replace(effect.details, name=name))


def put(item: InPlay) -> Write:
    return Write(Table.IN_PLAY, item.key, item)


def remove(item: InPlay) -> Write:
    return Write(Table.IN_PLAY, item.key, None)


def logged(entry: Entry) -> Write:
    return Write(Table.LOG, entry.id, entry)


def numbered(campaign: Campaign, entries: Sequence[AnyEntry]) -> list[AnyEntry]:
    """The entries, ready to go at the end of the log."""
    first, number = campaign.store.last_entry_id() + 1, campaign.settings.round
    return [replace(each, id=key, round=number) for key, each in enumerate(entries, first)]


def recorded(campaign: Campaign, cast: AnyCast) -> tuple[AnyCast, list[Write]]:
    """A cast after one of its steps, as it is stored. The last step logs it and starts effects."""
    cast = replace(cast, round=campaign.settings.round, beat=campaign.settings.beat)
    if cast.is_open:
        return cast, [put(cast)]
    cast = replace(cast, time=max(time.time(), cast.time))
    [done] = numbered(campaign, [cast])
    writes = [logged(done)]
    if campaign.record(Table.IN_PLAY, done.key):
        writes.append(remove(done))
    if isinstance(done, MatrixCast):
        writes += (put(told_apart(campaign, each)) for each in effects_of(done))
    return done, writes


def effects_from(in_play: Iterable[InPlay], cast: Entry) -> list[Effect]:
    return [e for e in in_play if isinstance(e, Effect) and e.cast_id == cast.id]


def amended(campaign: Campaign, before: Entry, after: Entry) -> list[Write]:
    """Rewrite an entry, and keep all that came of it true to it."""
    if isinstance(after, AnyCast) and after.is_open:
        return [put(after)]
    writes, effects = [logged(after)], effects_from(campaign.in_play, after)
    owner: dict[str, Any] = {"caster_id": after.caster_id, "caster": after.caster}
    if before.secret != after.secret:
        owner["secret"] = after.secret
    if before.has_worked and not after.has_worked:
        writes += (remove(each) for each in effects)
        effects = []
    elif isinstance(after, MatrixCast) and before.spell != after.spell:
        writes += (remove(each) for each in effects)
        # A later write to the same key is the one that counts.
        writes += (put(each) for each in effects_of(after))
        effects = []
    fresh = (
        {e.factor: e.potency for e in effects_of(after)} if isinstance(after, MatrixCast) else {}
    )
    for old in effects:
        new = replace(old, spell=after.spell, potency=fresh.get(old.factor, 0), **owner)
        if isinstance(after, MatrixCast):
            new = replace(new, detail=amounts_of(after), attitude=after.attitude)
        writes.append(put(replace(new, checks_due=old.checks_due if new.is_checked else 0)))
    if (before.secret, before.caster_id) != (after.secret, after.caster_id):
        writes += (logged(replace(each, **owner)) for each in campaign.store.events_of(after))
    return list({write[:2]: write for write in writes}.values())
