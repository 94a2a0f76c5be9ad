"""Who shares a turn, and whose turn it is."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.campaign.settings import Fight, Settings
from engine.play.viewers import Viewer


class Slot(NamedTuple):
    """One caster, or a group."""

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


def slots(casters: Iterable[Caster]) -> list[Slot]:
    members: dict[str, list[Caster]] = {}
    for caster in casters:
        members.setdefault(caster.slot, []).append(caster)
    return [Slot(key, tuple(each)) for key, each in members.items()]


def scene(casters: Iterable[Caster], fight: Fight | None) -> list[Slot]:
    """Those who are in the scene: in the order of their turns, or else with the party first."""
    present = slots(each for each in casters if not each.is_elsewhere)
    if fight is None:
        return sorted(present, key=lambda slot: slot.members[0].is_gms)
    place = {key: at for at, key in enumerate(fight.order)}
    return sorted(present, key=lambda slot: place.get(slot.key, len(place)))


def with_latecomers(fight: Fight, present: Sequence[Slot]) -> Fight:
    return replace(fight, order=tuple(dict.fromkeys((*fight.order, *(s.key for s in present)))))


def neighbour(fight: Fight, present: Sequence[Slot], way: int) -> tuple[Slot, bool]:
    """The next (1) or last (-1) to have a turn, and whether that is in another round."""
    order = with_latecomers(fight, present).order[::way]
    by_key = {slot.key: slot for slot in present}
    later = order[order.index(fight.turn) + 1 :]
    slot = next((by_key[key] for key in later if key in by_key), None)
    return (slot, False) if slot else (present[::way][0], True)


def is_secret_turn(casters: Iterable[Caster], fight: Fight | None, viewer: Viewer) -> bool:
    acting = [c for c in casters if fight and c.slot == fight.turn and not c.is_elsewhere]
    return bool(acting) and not any(map(viewer.may_see, acting))


def as_seen(settings: Settings, casters: Sequence[Caster], viewer: Viewer) -> Settings:
    """Secret casters are not in the order. On their turn, or that of one who has left, it is still
    the last turn that was seen."""
    fight = settings.fight
    number = settings.round
    if fight is None or viewer.sees_secrets:
        return settings
    seen = scene(filter(viewer.may_see, casters), fight)
    turn = fight.turn if any(slot.key == fight.turn for slot in seen) else ""
    if seen and not turn:
        last, is_last_round = neighbour(fight, seen, -1)
        turn = "" if is_last_round and number == 1 else last.key
        number = max(number - is_last_round, 1)
    return replace(
        settings, round=number, fight=Fight(fight.name, tuple(s.key for s in seen), turn)
    )
