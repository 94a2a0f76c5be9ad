"""Paints the board at the side of the player display."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gui import theme
from gui.display.board import Board, BoardLine
from gui.widgets.text import draw_name, text_width

_LINES_AT_FULL_SIZE = 16
"""With more than this, the lines shrink."""
_END_MARGIN = 0.3
"""In lines, above the first and below the last."""
_TEXT_SHARE_OF_LINE = 0.62
_LEAST_WIDTH_IN_TEXT_SIZES = 12.5
_PADDING_SHARE_OF_WIDTH = 0.05


def changed_boxes(before: Board, after: Board, box: QRectF) -> list[QRectF]:
    """The parts of the board that must be painted again."""
    if len(before.lines) != len(after.lines):
        return [box]
    pairs = enumerate(zip(before.lines, after.lines, strict=True))
    height = _line_height(after, box)
    return [_reach_of_line(box, height, at) for at, (old, new) in pairs if old != new]


def paint_board(
    painter: QPainter, board: Board, box: QRectF, is_stale: Callable[[QRectF], bool]
) -> None:
    height_in_lines = len(board.lines) + 2 * _END_MARGIN
    line_height = _line_height(board, box)
    text_size = round(
        min(line_height * _TEXT_SHARE_OF_LINE, box.width() / _LEAST_WIDTH_IN_TEXT_SIZES)
    )
    padding = box.width() * _PADDING_SHARE_OF_WIDTH
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.blend(theme.colour("felt_edge"), theme.colour("panel"), 0.8))
    panel = QRectF(box.x(), box.y(), box.width(), line_height * height_in_lines)
    painter.drawRoundedRect(panel, padding, padding)
    for at, line in enumerate(board.lines):
        if is_stale(_reach_of_line(box, line_height, at)):
            top = box.y() + (at + _END_MARGIN) * line_height
            row = QRectF(box.x() + padding, top, box.width() - 2 * padding, line_height)
            _paint_line(painter, line, row, text_size, gap=padding / 2)


def _line_height(board: Board, box: QRectF) -> float:
    return box.height() / max(len(board.lines) + 2 * _END_MARGIN, _LINES_AT_FULL_SIZE)


def _reach_of_line(box: QRectF, height: float, at: int) -> QRectF:
    """All that a line may paint on. An aside is drawn a little above its own row."""
    return QRectF(box.x(), box.y() + at * height, box.width(), height * (1 + _END_MARGIN) + 1)


def _paint_line(
    painter: QPainter, line: BoardLine, row: QRectF, text_size: int, gap: float
) -> None:
    if line.has_turn:
        painter.setPen(QPen(theme.colour("accent"), 2))
        painter.setBrush(theme.colour("raised"))
        painter.drawRoundedRect(row.adjusted(-gap, 1, gap, -1), gap, gap)
    room = QRectF(row)
    if line.colour:
        _paint_swatch(painter, line.colour, row, side=text_size * 0.6)
        room.setLeft(room.left() + text_size)
    if line.is_aside:
        font = theme.sized_font(round(text_size * 0.8))
        room.translate(0, -row.height() * 0.2)
    else:
        font = theme.sized_font(text_size, bold=line.is_heading or line.has_turn)
    if line.tag:
        tag_font = theme.sized_font(round(text_size * 0.8), bold=line.has_turn)
        is_tight = text_width(line.text, font) + gap + text_width(line.tag, tag_font) > room.width()
        tag = line.brief_tag if is_tight and line.brief_tag else line.tag
        width = text_width(tag, tag_font)
        ink = "muted" if line.is_down else "accent"
        draw_name(painter, room.adjusted(room.width() - width, 0, 0, 0), tag, tag_font, ink)
        room.setRight(room.right() - width - gap)
    draw_name(painter, room, line.text, font, _ink_of(line))


def _paint_swatch(painter: QPainter, dice_colour: str, row: QRectF, side: float) -> None:
    painter.setPen(QPen(theme.colour("line"), 1))
    painter.setBrush(theme.colour(f"die_{dice_colour}"))
    swatch = QRectF(row.x(), row.center().y() - side / 2, side, side)
    painter.drawRoundedRect(swatch, side / 3, side / 3)


def _ink_of(line: BoardLine) -> str:
    if line.is_heading:
        return "accent"
    if line.is_aside or line.is_down:
        return "muted"
    return "text"
