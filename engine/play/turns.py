"""Who shares a turn, and whose turn it is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from engine.caching import cached_by_identity
from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster
from engine.campaign.fight import Fight, Turn
from engine.campaign.settings import Settings
from engine.play.viewers import TABLE, Viewer


@dataclass(frozen=True)
class Slot:
    """One place in a turn order: a caster, or a group that shares its turn."""

    key: str
    members: tuple[Caster, ...]

    @property
    def name(self) -> str:
        first = self.members[0]
        count = len(self.members)
        if count == 1:
            return first.name
        # In a view that keeps secrets, they have come under the names that players know.
        is_under_alias = first.alias and first.name == first.told_name
        return f"{first.alias if is_under_alias else first.group} × {count}"

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.members)

    @cached_property
    def standing(self) -> tuple[Caster, ...]:
        """Those who are not down. With none, it has no turn."""
        return tuple(each for each in self.members if not each.is_down)


class Advance(NamedTuple):
    """A fight as it is once its turn has passed."""

    fight: Fight
    is_new_round: bool


def slots(casters: Iterable[Caster]) -> list[Slot]:
    """The casters by slot, in the order of each slot's first member."""
    members: dict[str, list[Caster]] = {}
    for caster in casters:
        members.setdefault(caster.slot, []).append(caster)
    return [Slot(key, tuple(each)) for key, each in members.items()]


def fellows(campaign: Campaign, caster: Caster) -> list[Caster]:
    """The others of a caster's group who are in the same place."""
    if not caster.group:
        return []
    others = (each for each in campaign.casters if each.id != caster.id)
    return [each for each in others if (each.slot, each.place) == (caster.slot, caster.place)]


def scene(casters: Iterable[Caster], fight: Fight | None) -> list[Slot]:
    """The slots that are not elsewhere: in the order of their turns, or with the party first."""
    return list(slots_in_order(tuple(casters), fight.order if fight else None))


# Cached, since every view asks for the scene, and most changes leave it as it was.
@cached_by_identity(most=8)
def slots_in_order(casters: tuple[Caster, ...], order: tuple[str, ...] | None) -> tuple[Slot, ...]:
    """The scene for a fight's order, or for None with no fight."""
    present = slots(each for each in casters if not each.is_elsewhere)
    if order is None:
        return tuple(sorted(present, key=lambda slot: slot.members[0].is_gms))
    place = {key: at for at, key in enumerate(order)}
    return tuple(sorted(present, key=lambda slot: place.get(slot.key, len(place))))


def with_latecomers(fight: Fight, present: Sequence[Slot]) -> Fight:
    """The fight, with those who have come since it began at the end of its order."""
    known = set(fight.order)
    latecomers = (slot.key for slot in present if slot.key not in known)
    return replace(fight, order=(*fight.order, *latecomers))


def waiting(fight: Fight, present: Sequence[Slot]) -> list[Slot]:
    """The slots that are yet to have a turn in this round, in order."""
    done = {fight.turn, *fight.acted}
    return [slot for slot in present if slot.standing and slot.key not in done]


def advanced(fight: Fight, present: Sequence[Slot], has_delayed: bool = False) -> Advance:
    """Give the turn to the first in the order who has not acted, in this round or the next."""
    fight = with_latecomers(fight, present)
    yet_to_act = waiting(fight, present)
    if not yet_to_act:
        return Advance(from_the_top(fight, present), is_new_round=True)
    acted = fight.acted if has_delayed or not fight.turn else (*fight.acted, fight.turn)
    return Advance(_with_turn(fight, yet_to_act[0].key, acted), is_new_round=False)


def from_the_top(fight: Fight, present: Sequence[Slot]) -> Fight:
    """The fight as a round begins."""
    turn = next((slot.key for slot in present if slot.standing), "")
    settled = tuple(slot.key for slot in present)
    return _with_turn(replace(fight, settled=settled), turn, acted=())


def stepped_back(fight: Fight, present: Sequence[Slot]) -> Advance:
    """Give the turn back to the last who had one. That may be in the round before."""
    fight = with_latecomers(fight, present)
    able = [slot.key for slot in present if slot.standing]
    earlier = [key for key in fight.acted if key in able]
    if earlier:
        acted = fight.acted[: fight.acted.index(earlier[-1])]
        return Advance(_with_turn(fight, earlier[-1], acted), is_new_round=False)
    return Advance(_with_turn(fight, able[-1] if able else "", acted=()), is_new_round=True)


def _with_turn(fight: Fight, turn: str, acted: tuple[str, ...]) -> Fight:
    """Whoever stands before the turn and is down or away has missed their place in this round."""
    before = fight.order[: fight.order.index(turn)] if turn else ()
    return replace(
        fight,
        turn=turn,
        acted=tuple(dict.fromkeys((*acted, *before))),
        settled=tuple(dict.fromkeys((*fight.settled, turn))),
        is_turn_moved=False,
        told=None,
    )


def reordered(fight: Fight, order: Sequence[str], placed: Iterable[str]) -> Fight:
    """The fight in another order. A latecomer who is `placed` before the turn has acted."""
    if fight.turn not in order:
        return replace(fight, order=tuple(order))
    late = set(placed) - {fight.turn, *fight.settled}
    acted = [key for key in fight.acted if key not in late]
    acted += (key for key in order[: order.index(fight.turn)] if key in late)
    return replace(fight, order=tuple(order), acted=tuple(acted))


def moved(order: Sequence[str], keys: Sequence[str], before: str) -> tuple[str, ...]:
    """The order with these keys in front of `before`, or at the end if that is not in it."""
    moving = tuple(dict.fromkeys(keys))
    at = order.index(before) if before in order else len(order)
    ahead = (key for key in order[:at] if key not in moving)
    behind = (key for key in order[at:] if key not in moving)
    return (*ahead, *moving, *behind)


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
    seen = public_scene(casters, fight)
    turn = seen_turn(fight, settings.round, seen)
    order = tuple(slot.key for slot in seen)
    acted = tuple(key for key in fight.acted if key in order and key != turn.key)
    initiatives = tuple(each for each in fight.initiatives if each[0] in order)
    seen_fight = Fight(fight.name, order, turn.key, acted, initiatives=initiatives)
    return replace(settings, round=turn.round, fight=seen_fight)


def public_scene(casters: Iterable[Caster], fight: Fight) -> list[Slot]:
    """The scene without its secret casters."""
    return scene(filter(TABLE.may_see, casters), fight)


def seen_turn(fight: Fight, number: int, seen: Sequence[Slot]) -> Turn:
    """The turn as it looks to those who see only some slots. `number` is the round's.

    A secret caster's turn looks like the one before it. Where there is none to go on showing, it
    looks like the one after, so that the marker neither goes missing nor goes back.
    """
    keys = [slot.key for slot in seen]
    if fight.turn in keys or not fight.turn:
        return Turn(fight.turn, number)
    if fight.told and fight.told.key in keys:
        return fight.told
    following, is_new_round = advanced(fight, seen)
    return Turn(following.turn, number + 1 if is_new_round and following.turn else number)
