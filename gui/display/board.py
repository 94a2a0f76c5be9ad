"""The side of the player display: the round, the order, and what is in play."""

from functools import lru_cache
from typing import NamedTuple

from engine.play.seats import Seat
from engine.play.views import View
from engine.present.in_play import in_play_rows
from engine.present.seats import describe_conditions, describe_health

_MOST_LINES = 24
_HEADINGS = 2
_LINES_PER_ITEM = 2


class BoardLine(NamedTuple):
    text: str
    tag: str = ""
    """Shown at the right end of the line."""
    colour: str = ""
    """That of a caster's dice, for a swatch before the name."""
    is_heading: bool = False
    has_turn: bool = False
    is_down: bool = False
    brief_tag: str = ""
    """Shown instead, if the whole tag would cut the text short."""
    is_aside: bool = False
    """Small and muted, and close under the line above."""


class Board(NamedTuple):
    lines: tuple[BoardLine, ...] = ()

    @property
    def words(self) -> str:
        """The whole board as text, for a screen reader."""
        return ", ".join(f"{line.text} {line.tag}".strip() for line in self.lines)


def board_of(view: View) -> Board:
    """What the board says. It is empty with no fight, no news of the party and nothing in play."""
    settings = view.settings
    if not (view.order or view.party or view.told_in_play):
        return Board()
    item_count = len(view.told_in_play)
    lines = []
    if view.counts_rounds:
        lines.append(BoardLine(f"Round {settings.round}", is_heading=True))
    elif view.party:
        lines.append(BoardLine("The party", is_heading=True))
    if settings.fight:
        lines.append(BoardLine(settings.fight.name, is_aside=True))
    left_by_items = _MOST_LINES - _HEADINGS - _LINES_PER_ITEM * item_count
    lines += _order_lines(view, room=max(left_by_items, _MOST_LINES // 2))
    if item_count:
        lines += _in_play_lines(view, room=_MOST_LINES - len(lines))
    return Board(tuple(lines))


def _order_lines(view: View, room: int) -> list[BoardLine]:
    """The order of the fight, or else the party. One that is too long starts near the turn."""
    lines = [line for seat in view.order or view.party for line in _seat_lines(seat)]
    if len(lines) <= room:
        return lines
    turn = next((at for at, line in enumerate(lines) if line.has_turn), 0)
    fitting = room - 1
    # It moves on a few lines at a time, so that most turns move only the marker.
    first = turn - turn % (fitting // 2)
    if lines[first].is_aside:
        first -= 1
    from_turn = lines[first:] + lines[:first]
    left_out = [line for line in from_turn[fitting:] if not line.is_aside]
    return [*from_turn[:fitting], _more(len(left_out))] if left_out else from_turn[:room]


# Cached, since a turn changes only two seats.
@lru_cache(maxsize=256)
def _seat_lines(seat: Seat) -> tuple[BoardLine, ...]:
    marker = "▶" if seat.has_turn else ""
    tag = f"{marker} {describe_health(seat)}".strip()
    name = BoardLine(seat.name, tag, seat.colour, has_turn=seat.has_turn, is_down=seat.is_down)
    if len(seat.hit_points) == 1 and not seat.down:
        name = name._replace(brief_tag=f"{marker} {seat.hit_points[0].now}".strip())
    conditions = describe_conditions(seat)
    return (name, BoardLine(conditions, is_aside=True)) if conditions else (name,)


def _in_play_lines(view: View, room: int) -> list[BoardLine]:
    lines = [BoardLine("In play", is_heading=True)]
    fitting = (room - len(lines)) // _LINES_PER_ITEM
    for item in in_play_rows(view, most=fitting):
        lines.append(BoardLine(item.name, item.hit_points))
        lines.append(BoardLine(item.about, item.status, is_aside=True))
    if len(view.told_in_play) > fitting:
        lines.append(_more(len(view.told_in_play) - fitting))
    return lines


def _more(count: int) -> BoardLine:
    return BoardLine(f"and {count} more", is_aside=True)
