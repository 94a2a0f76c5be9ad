"""The side of the player display: the round, the order, and what is in play."""

from typing import NamedTuple

from engine.play.views import View
from engine.present.in_play import InPlayRow, in_play_rows

_MOST_ROWS = 24


class BoardLine(NamedTuple):
    text: str
    tag: str = ""
    colour: str = ""
    is_heading: bool = False
    has_turn: bool = False
    is_aside: bool = False


class Board(NamedTuple):
    lines: tuple[BoardLine, ...] = ()

    @property
    def words(self) -> str:
        return ", ".join(f"{line.text} {line.tag}".strip() for line in self.lines)


def board_of(view: View) -> Board:
    """A table with no fight and nothing in play, in its first round, has none."""
    if not (view.order or view.told_in_play or view.settings.round > 1):
        return Board()
    seats = [
        BoardLine(s.name, "▶" if s.has_turn else "", s.colour, has_turn=s.has_turn)
        for s in view.order
    ]
    items = in_play_rows(view)
    room = max(_MOST_ROWS - 2 - 2 * len(items), _MOST_ROWS // 2)
    if len(seats) > room:
        turn = next((at for at, line in enumerate(seats) if line.has_turn), 0)
        seats = [*(seats[turn:] + seats[:turn])[: room - 1], _more(len(seats) - room + 1)]
    fight = [BoardLine(view.settings.fight.name, is_aside=True)] if view.settings.fight else []
    lines = [BoardLine(f"Round {view.settings.round}", is_heading=True), *fight, *seats]
    if items:
        fitting = (_MOST_ROWS - len(lines) - 1) // 2
        lines.append(BoardLine("In play", is_heading=True))
        lines += (line for item in items[:fitting] for line in _item_lines(item))
        if len(items) > fitting:
            lines.append(_more(len(items) - fitting))
    return Board(tuple(lines))


def _more(count: int) -> BoardLine:
    return BoardLine(f"and {count} more", is_aside=True)


def _item_lines(item: InPlayRow) -> tuple[BoardLine, BoardLine]:
    return BoardLine(item.name, item.hit_points), BoardLine(item.about, item.status, is_aside=True)
