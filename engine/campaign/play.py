"""The commands for what is in play: unfinished Matrix casts, lasting effects, and the round."""

import time
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.campaign import commands
from engine.campaign.campaign import Campaign, Command, Write
from engine.campaign.caster import new_id
from engine.campaign.effects import Effect, EffectEvent, Fate, effects_of
from engine.campaign.entries import Entry, InPlay
from engine.campaign.matrix_cast import MatrixCast, Stage
from engine.campaign.store import Table
from engine.errors import BonecastError
from engine.wording import counted, listed, n_dice


def advance(campaign: Campaign, cast: MatrixCast, label: str) -> Command:
    """Store the cast's new stage. Its last one moves it to the log and starts its effects."""
    if cast.is_open:
        return Command(label, (_put(cast),))
    cast = commands.numbered(campaign, replace(cast, time=max(time.time(), cast.time)))
    return Command(
        label, (Write(Table.LOG, cast.id, cast), _remove(cast), *map(_put, effects_of(cast)))
    )


def amend(campaign: Campaign, entry: Entry, label: str) -> Command:
    """Rewrite a logged entry, and keep any effect that it started true to it."""
    fresh = {each.key: each for each in effects_of(entry)} if isinstance(entry, MatrixCast) else {}
    writes = list(commands.put_entry(entry, label).writes)
    for old in campaign.in_play:
        if isinstance(old, Effect) and (old.time, old.caster_id) == (entry.time, entry.caster_id):
            new = replace(fresh.get(old.key, old), secret=entry.secret)
            writes.append(_put(replace(new, checks_due=old.checks_due * new.is_checked)))
    return Command(label, tuple(writes))


def next_round(campaign: Campaign) -> Command:
    number = campaign.settings.round + 1
    writes = list(commands.change_settings(campaign, "", round=number).writes)
    expired = []
    for each in campaign.in_play:
        if isinstance(each, MatrixCast):
            writes.append(_put(replace(each, is_due=True)))
        elif each.is_checked:
            writes.append(_put(replace(each, checks_due=each.checks_due + 1)))
        elif each.rounds_left == 1:
            writes.append(_remove(each))
            expired.append(EffectEvent.of(each, Fate.EXPIRED))
        elif each.rounds_left:
            writes.append(_put(replace(each, rounds_left=each.rounds_left - 1)))
    return Command("Next Round", (*writes, *_logged(campaign, expired)))


def check(
    campaign: Campaign, effects: Sequence[Effect], dice: Sequence[int], typed: bool
) -> Command:
    if len(dice) != len(effects):
        raise BonecastError(f"Type {n_dice(len(effects))}, one for each check, not {len(dice)}.")
    events = [
        EffectEvent.check(effect, face, typed) for effect, face in zip(effects, dice, strict=True)
    ]
    writes = (
        _remove(effect)
        if event.fate is Fate.ENDS
        else _put(replace(effect, checks_due=effect.checks_due - 1))
        for effect, event in zip(effects, events, strict=True)
    )
    return Command("Potency Check", (*_logged(campaign, events), *writes))


def dismiss(campaign: Campaign, effect: Effect) -> Command:
    return Command(
        "Dismiss", (*_logged(campaign, [EffectEvent.of(effect, Fate.DISMISSED)]), _remove(effect))
    )


def pin(entry: Entry, rounds: int) -> Command:
    """0 rounds is until dismissed."""
    effect = Effect(
        key=new_id(),
        time=entry.time,
        caster_id=entry.caster_id,
        caster=entry.caster,
        spell=entry.spell,
        rounds_left=rounds,
        secret=entry.secret,
    )
    return Command("Pin", (_put(effect),))


def due_checks(in_play: Iterable[InPlay]) -> list[Effect]:
    return [each for each in in_play if isinstance(each, Effect) and each.is_due]


def describe_due(in_play: Sequence[InPlay]) -> str:
    """What the round is waiting for, or nothing."""
    steps = {
        Stage.DECLARED: "declared roll",
        Stage.CHANTING: "chant",
        Stage.HEIGHT: "Height",
        Stage.REACTION: "reaction roll",
    }
    due = [
        f"{each.caster}'s {steps[each.stage]}"
        for each in in_play
        if isinstance(each, MatrixCast) and each.is_due
    ]
    if checks := due_checks(in_play):
        due.append(counted(len(checks), "Potency check"))
    return f"Due now: {listed(due)}." if due else ""


def _put(item: InPlay) -> Write:
    return Write(Table.IN_PLAY, item.key, item)


def _remove(item: InPlay) -> Write:
    return Write(Table.IN_PLAY, item.key, None)


def _logged(campaign: Campaign, entries: Sequence[Entry]) -> list[Write]:
    first, number = campaign.store.last_entry_id() + 1, campaign.settings.round
    return [
        Write(Table.LOG, key, replace(each, id=key, round=number))
        for key, each in enumerate(entries, first)
    ]
