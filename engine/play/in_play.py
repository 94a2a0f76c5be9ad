"""What is in play: what is due, and the writes that keep it true to the log."""

import time
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Write
from engine.campaign.effects import Effect, effects_of
from engine.campaign.entries import Entry, InPlay
from engine.campaign.matrix_cast import MatrixCast, Stage
from engine.campaign.store import Table
from engine.wording import counted, listed

AnyEntry = TypeVar("AnyEntry", bound=Entry)

_DUE = {
    Stage.DECLARED: "declared roll",
    Stage.CHANTING: "chant",
    Stage.HEIGHT: "Height",
    Stage.REACTION: "reaction roll",
}


def due_casts(in_play: Iterable[InPlay]) -> list[MatrixCast]:
    return [each for each in in_play if isinstance(each, MatrixCast) and each.is_due]


def due_checks(in_play: Iterable[InPlay]) -> list[Effect]:
    """An effect comes once for each check that it owes."""
    return [each for each in in_play if isinstance(each, Effect) for _ in range(each.checks_due)]


def describe_due(in_play: Sequence[InPlay]) -> str:
    """What the round is waiting for, or nothing."""
    due = [f"{each.caster}'s {_DUE[each.stage]}" for each in due_casts(in_play)]
    if checks := due_checks(in_play):
        due.append(counted(len(checks), "Potency check"))
    return f"Due now: {listed(due)}." if due else ""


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


def recorded(campaign: Campaign, cast: Entry) -> tuple[Entry, list[Write]]:
    """A new cast or stage, as it is stored. The last stage goes to the log and starts effects."""
    if not isinstance(cast, MatrixCast):
        [cast] = numbered(campaign, [cast])
        return cast, [logged(cast)]
    if cast.is_open:
        cast = replace(cast, round=campaign.settings.round)
        return cast, [put(cast)]
    [done] = numbered(campaign, [replace(cast, time=max(time.time(), cast.time))])
    return done, [logged(done), remove(done), *map(put, effects_of(done))]


def effects_from(campaign: Campaign, cast: Entry) -> list[Effect]:
    return [e for e in campaign.in_play if isinstance(e, Effect) and e.cast_id == cast.id]


def amended(campaign: Campaign, before: Entry, after: Entry) -> list[Write]:
    """Rewrite an entry, and keep all that came of it true to it."""
    if isinstance(after, MatrixCast) and after.is_open:
        return [put(after)]
    fresh = {e.factor: e for e in effects_of(after)} if isinstance(after, MatrixCast) else {}
    writes, is_turned = [logged(after)], before.secret != after.secret
    for old in effects_from(campaign, after):
        source = fresh.get(old.factor, old)
        new = replace(old, detail=source.detail, potency=source.potency)
        checks_due = old.checks_due if new.is_checked else 0
        secret = after.secret if is_turned else old.secret
        writes.append(put(replace(new, checks_due=checks_due, secret=secret)))
    if is_turned:
        events = campaign.store.events_of(after)
        writes += (logged(replace(each, secret=after.secret)) for each in events)
    return writes
