"""The side of the player display: the round, the order, and what is in play."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from engine.play.views import View
from engine.present.in_play import InPlayRow, in_play_rows
from gui import theme
from gui.widgets.text import draw_name, text_width

_ROWS_AT_FULL_SIZE = 16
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


def paint_board(painter: QPainter, board: Board, box: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    step = box.height() / max(len(board.lines) + 0.6, _ROWS_AT_FULL_SIZE)
    size = round(min(step * 0.62, box.width() / 12.5))
    pad = box.width() * 0.05
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("panel", 0.8))
    painter.drawRoundedRect(
        QRectF(box.x(), box.y(), box.width(), step * (len(board.lines) + 0.6)), pad, pad
    )
    for at, line in enumerate(board.lines):
        row = QRectF(box.x() + pad, box.y() + (at + 0.3) * step, box.width() - 2 * pad, step)
        if line.has_turn:
            painter.setPen(QPen(theme.colour("accent"), 2))
            painter.setBrush(theme.colour("raised"))
            painter.drawRoundedRect(row.adjusted(-pad / 2, 1, pad / 2, -1), pad / 2, pad / 2)
        if line.colour:
            painter.setPen(QPen(theme.colour("line"), 1))
            painter.setBrush(theme.colour(f"die_{line.colour}"))
            side = size * 0.6
            painter.drawRoundedRect(
                QRectF(row.x(), row.center().y() - side / 2, side, side), side / 3, side / 3
            )
            row.setLeft(row.left() + size)
        font = theme.sized_font(size, line.is_heading or line.has_turn)
        if line.is_aside:
            font = theme.sized_font(round(size * 0.8))
            row.translate(0, -step * 0.2)
        if line.tag:
            width = text_width(line.tag, font)
            draw_name(painter, row.adjusted(row.width() - width, 0, 0, 0), line.tag, font, "accent")
            row.setRight(row.right() - width - pad / 2)
        ink = "accent" if line.is_heading else "muted" if line.is_aside else "text"
        draw_name(painter, row, line.text, font, ink)


def _more(count: int) -> BoardLine:
    return BoardLine(f"and {count} more", is_aside=True)


def _item_lines(item: InPlayRow) -> tuple[BoardLine, BoardLine]:
    return BoardLine(item.name, item.hit_points), BoardLine(item.about, item.status, is_aside=True)
