"""How a caster or a group is faring, as the display and the phones say it."""

from engine.play.seats import Seat

_MOST_NUMBERS = 3


def describe_health(seat: Seat) -> str:
    """Such as '7 of 12', 'down' or '2 down'. It is empty if there is nothing to tell."""
    if seat.is_down:
        return "down"
    if len(seat.hit_points) == 1 and not seat.down:
        return seat.hit_points[0].words
    if 1 < len(seat.hit_points) <= _MOST_NUMBERS:
        return ", ".join(str(each.now) for each in seat.hit_points)
    return f"{len(seat.down)} down" if seat.down else ""


def describe_conditions(seat: Seat) -> str:
    return ", ".join(each.name for each in seat.conditions)
