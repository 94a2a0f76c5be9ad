"""The turn order and the party, as the display and the phones list them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.caching import cached_by_identity
from engine.campaign.caster import Caster, DiceColour
from engine.campaign.conditions import Condition
from engine.campaign.fight import Fight
from engine.campaign.hit_points import HitPoints
from engine.play.turns import Slot, scene, slots_in_order
from engine.play.viewers import Viewer


class Seat(NamedTuple):
    """A caster or a group. Of a foe, it tells only who is down."""

    name: str
    colour: DiceColour
    has_turn: bool
    down: tuple[str, ...] = ()
    """The names of those who are."""
    is_down: bool = False
    """Whether all of it is."""
    hit_points: tuple[HitPoints, ...] = ()
    conditions: tuple[Condition, ...] = ()


def order_of(everyone: Sequence[Caster], fight: Fight | None, viewer: Viewer) -> tuple[Seat, ...]:
    """The seats of a fight. It is empty with none."""
    if fight is None:
        return ()
    seats = _seats_by_slot(tuple(everyone), fight.order, viewer.sees_secrets)
    if acting := seats.get(fight.turn):
        seats = {**seats, fight.turn: acting._replace(has_turn=True)}
    return tuple(seats.values())


# Cached, since a turn moves only the marker.
@cached_by_identity(most=4)
def _seats_by_slot(
    everyone: tuple[Caster, ...], order: tuple[str, ...], sees_secrets: bool
) -> Mapping[str, Seat]:
    seen = everyone if sees_secrets else tuple(_as_players_know(everyone))
    return {slot.key: _seat(slot) for slot in slots_in_order(seen, order)}


def party_with_news(everyone: Sequence[Caster]) -> tuple[Seat, ...]:
    """Those of the party in the scene who have hit points, or a condition that is not secret."""
    party = _as_players_know([each for each in everyone if each.is_partys])
    seats = (_seat(slot) for slot in scene(party, None))
    return tuple(each for each in seats if each.hit_points or each.conditions)


def _as_players_know(everyone: Sequence[Caster]) -> list[Caster]:
    return [each.as_players_know() for each in everyone if not each.secret]


def _seat(slot: Slot) -> Seat:
    party = [each for each in slot.members if each.is_partys]
    conditions = {each.id: each for caster in party for each in caster.conditions}
    return Seat(
        slot.name,
        slot.members[0].dice_colour,
        has_turn=False,
        down=tuple(each.name for each in slot.members if each.is_down),
        is_down=not slot.standing,
        hit_points=tuple(each.hit_points for each in party if each.hit_points),
        conditions=tuple(conditions.values()),
    )
