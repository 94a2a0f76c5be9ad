"""Who shares a turn, and whose turn it is."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.campaign.settings import Fight, Settings
from engine.play.viewers import Viewer


class Slot(NamedTuple):
    """One place in a turn order: a caster, or a group that shares its turn."""

    key: str
    members: tuple[Caster, ...]

    @property
    def name(self) -> str:
        first = self.members[0]
        count = len(self.members)
        return f"{first.group} × {count}" if count > 1 else first.name

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.members)


class Neighbour(NamedTuple):
    """The slot that comes just before or after the present turn."""

    slot: Slot
    is_in_another_round: bool


def slots(casters: Iterable[Caster]) -> list[Slot]:
    """The casters by slot, in the order of each slot's first member."""
    members: dict[str, list[Caster]] = {}
    for caster in casters:
        members.setdefault(caster.slot, []).append(caster)
    return [Slot(key, tuple(each)) for key, each in members.items()]


def scene(casters: Iterable[Caster], fight: Fight | None) -> list[Slot]:
    """The slots that are not elsewhere: in the order of their turns, or with the party first."""
    present = slots(each for each in casters if not each.is_elsewhere)
    if fight is None:
        return sorted(present, key=lambda slot: slot.members[0].is_gms)
    place = {key: at for at, key in enumerate(fight.order)}
    return sorted(present, key=lambda slot: place.get(slot.key, len(place)))


def with_latecomers(fight: Fight, present: Sequence[Slot]) -> Fight:
    """The fight, with those who have come since it began at the end of its order."""
    known = set(fight.order)
    latecomers = (slot.key for slot in present if slot.key not in known)
    return replace(fight, order=(*fight.order, *latecomers))


def next_up(fight: Fight, present: Sequence[Slot]) -> Neighbour:
    """Who has the turn after this one."""
    return _following(fight.turn, with_latecomers(fight, present).order, present)


def last_up(fight: Fight, present: Sequence[Slot]) -> Neighbour:
    """Who had the turn before this one."""
    order = with_latecomers(fight, present).order
    return _following(fight.turn, order[::-1], present[::-1])


def _following(turn: str, order: Sequence[str], present: Sequence[Slot]) -> Neighbour:
    by_key = {slot.key: slot for slot in present}
    for key in order[order.index(turn) + 1 :]:
        if key in by_key:
            return Neighbour(by_key[key], is_in_another_round=False)
    return Neighbour(present[0], is_in_another_round=True)


def is_secret_turn(casters: Iterable[Caster], fight: Fight | None, viewer: Viewer) -> bool:
    """Whether the turn belongs only to casters whom the viewer may not see."""
    if fight is None:
        return False
    acting = [each for each in casters if each.slot == fight.turn and not each.is_elsewhere]
    return bool(acting) and not any(map(viewer.may_see, acting))


def as_seen(settings: Settings, casters: Sequence[Caster], viewer: Viewer) -> Settings:
    """The settings, with a turn order that has only the casters whom the viewer may see."""
    fight = settings.fight
    if fight is None or viewer.sees_secrets:
        return settings
    seen = scene(filter(viewer.may_see, casters), fight)
    turn, number = _last_seen_turn(fight, settings.round, seen)
    order = tuple(slot.key for slot in seen)
    return replace(settings, round=number, fight=Fight(fight.name, order, turn))


def _last_seen_turn(fight: Fight, number: int, seen: Sequence[Slot]) -> tuple[str, int]:
    """Its slot and its round. A secret caster's turn looks like the turn before it."""
    if any(slot.key == fight.turn for slot in seen):
        return fight.turn, number
    if not seen:
        return "", number
    last = last_up(fight, seen)
    if not last.is_in_another_round:
        return last.slot.key, number
    if number == 1:
        return "", number
    return last.slot.key, number - 1
