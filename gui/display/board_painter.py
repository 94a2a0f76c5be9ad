"""Paints the board at the side of the player display."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gui import theme
from gui.display.board import Board
from gui.widgets.text import draw_name, text_width

_ROWS_AT_FULL_SIZE = 16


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
