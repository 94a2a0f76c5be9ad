"""Intents on hit points."""

import time
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.campaign.base_entry import Ref
from engine.campaign.campaign import Command, Write
from engine.campaign.caster import Caster
from engine.campaign.casts.base import Owed
from engine.campaign.commands import changed_casters
from engine.campaign.entries import AnyCast, Entry, InPlay
from engine.campaign.hit_points import Blow, HitPointChange, HitPoints
from engine.campaign.telling import Telling
from engine.campaign.wounds import WoundEntry
from engine.errors import BonecastError
from engine.play import public
from engine.play.bodies import Body, Target, body_of, creatures_of
from engine.play.change import Change, Intent
from engine.play.in_play import logged, numbered, put, remove
from engine.play.latest import cast_just_made
from engine.play.situation import Situation

_LABELS = {Blow.WOUND: "Wound", Blow.HEAL: "Healing", Blow.SET: "Hit Points"}


class Wound(Intent, frozen=True):
    """Wound, heal or set the hit points of some bodies, as typed. Those who have none are left."""

    targets: tuple[Target, ...]
    text: str

    def decide(self, situation: Situation) -> Change:
        change = HitPointChange.read(self.text)
        bodies = self._bodies(situation, change)
        # One blow is rolled once for all, but each has hit points of their own.
        number = change.number(situation.dice)
        tally = _Tally(situation, change.blow)
        for body in bodies:
            tally.note(body, change.applied(body.hit_points, number), number)
            if change.blow is Blow.SET:
                number = change.number(situation.dice)
        command = Command(_LABELS[change.blow], tuple(tally.writes()))
        return Change(command, takes_table=False, remark=_describe(tally.entries, situation))

    def _bodies(self, situation: Situation, change: HitPointChange) -> list[Body]:
        bodies = [_find(situation, each) for each in dict.fromkeys(self.targets)]
        if not bodies:
            raise BonecastError("Name someone to wound, as in tob -4.")
        able = [each for each in bodies if each.hit_points or change.blow is Blow.SET]
        if not able:
            raise BonecastError(f"{bodies[0].name} has no hit points yet. Set them first, as =12.")
        if change.blow is Blow.WOUND:
            # A blow at a whole group passes over those of it who have fallen.
            return [each for each in able if each.hit_points and each.hit_points.now] or able
        return able


class UnlinkWounds(Intent, frozen=True):
    """Say that these wounds were not the doing of the cast before them."""

    wounds: tuple[Ref, ...]

    def decide(self, situation: Situation) -> Change:
        entries = map(situation.entry, self.wounds)
        linked = [each for each in entries if isinstance(each, WoundEntry) and each.cause]
        if not linked:
            raise BonecastError("That is no wound that is linked to a cast.")
        writes = tuple(logged(each.without_links()) for each in linked)
        remark = "The wound stands, and is no longer that cast's doing."
        return Change(Command("Unlink", writes), takes_table=False, remark=remark)


class _Tally:
    """The casters and things in play as some wounds leave them, and the entries that tell of it."""

    def __init__(self, situation: Situation, blow: Blow) -> None:
        self._situation = situation
        self._blow = blow
        self._time = time.time()
        cast = None if blow is Blow.SET else cast_just_made(situation.campaign)
        self._cause = cast.link if cast else None
        self._casters: dict[str, Caster] = {}
        self._items: dict[str, InPlay] = {}
        self.entries: list[WoundEntry] = []

    def note(self, body: Body, after: HitPoints, number: int) -> None:
        key, creature = body.target
        if creature is None:
            caster = replace(self._situation.caster(key), hit_points=after)
            self._casters[key] = caster
            owner_id = caster.id
            secret = caster.acts_in_secret
            told = Telling.of(caster)
        else:
            item = self._items.get(key) or self._situation.item(key)
            self._items[key] = replace(item, details=item.details.with_hit_points(creature, after))
            owner_id = item.caster_id
            secret = not public.is_named_to_players(item)
            told = replace(item.told, name=body.name)
        was_down = body.hit_points is not None and body.hit_points.is_down
        entry = WoundEntry(
            time=self._time,
            caster_id=owner_id,
            caster=body.name,
            spell=_LABELS[self._blow].capitalize(),
            secret=secret,
            told=told,
            cause=self._cause,
            change={Blow.WOUND: -number, Blow.HEAL: number, Blow.SET: 0}[self._blow],
            after=after,
            has_fallen=after.is_down and not was_down,
            has_risen=was_down and not after.is_down,
        )
        self.entries.append(entry)

    def writes(self) -> list[Write]:
        campaign = self._situation.campaign
        chants = _chants_of(self._situation, (c for c in self._casters.values() if c.is_down))
        lost = (replace(each.interrupted(), time=self._time) for each in chants)
        entries: list[Entry] = [*lost, *self.entries]
        return [
            *changed_casters(campaign, self._casters.values()),
            *map(put, self._items.values()),
            *map(remove, chants),
            *map(logged, numbered(campaign, entries)),
        ]


def _find(situation: Situation, target: Target) -> Body:
    if target.creature is None:
        return body_of(situation.caster(target.key))
    for body in creatures_of(situation.item(target.key)):
        if body.target == target:
            return body
    raise BonecastError("That creature is no longer there.")


def _chants_of(situation: Situation, casters: Iterable[Caster]) -> list[AnyCast]:
    open_casts = (situation.landed.get(each.id) for each in casters)
    return [each for each in open_casts if isinstance(each, AnyCast) and each.owed is Owed.CHANT]


def _describe(entries: Sequence[WoundEntry], situation: Situation) -> str:
    """Who has what left, and whose doing it is taken to be."""
    if not situation.sender.sees_secrets:
        entries = [public.under_told_name(each) for each in entries]
    outcome = _outcome(entries)
    cause = entries[0].cause
    return f"{outcome} {cause.words} did it." if cause else outcome


def _outcome(entries: Sequence[WoundEntry]) -> str:
    """It is brief, so that the line has room for the cause. The roster has each one's number."""
    first = entries[0]
    assert first.after
    if len(entries) == 1:
        state = "is down" if first.after.is_down else f"has {first.after.words}"
        return f"{first.caster} {state}."
    change = "given hit points"
    if first.change:
        change = "healed" if first.change > 0 else "wounded"
    fallen = sum(each.has_fallen for each in entries)
    return f"{len(entries)} {change}, and {fallen} down." if fallen else f"{len(entries)} {change}."
