"""Draws hit points in the roster: a bar for one caster, and a line of chips for several."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from engine.campaign.hit_points import HitPoints
from gui import theme
from gui.roster.lines import RosterLine
from gui.theme.icons import draw_icon
from gui.widgets.text import CENTRE, RIGHT, draw_text

GAUGE_WIDTH = 54
_BAR_WIDTH = 28
_CHIP_HEIGHT = 20
_CHIPS_IN_A_LINE = 6


def chips_height(line: RosterLine) -> int:
    return math.ceil(len(line.chips) / _CHIPS_IN_A_LINE) * theme.px(_CHIP_HEIGHT)


def chip_boxes(line: RosterLine, row: QRectF) -> list[QRectF]:
    """They lie at the foot of the row."""
    left = row.x() + theme.px(24 + 10 * line.indent)
    width = (row.right() - theme.px(6) - left) / _CHIPS_IN_A_LINE
    height = theme.px(_CHIP_HEIGHT)
    top = row.bottom() - chips_height(line) - theme.px(2)
    boxes = []
    for at in range(len(line.chips)):
        down, across = divmod(at, _CHIPS_IN_A_LINE)
        boxes.append(QRectF(left + across * width, top + down * height, width, height))
    return boxes


def paint_gauge(painter: QPainter, box: QRectF, hit_points: HitPoints) -> None:
    px = theme.px
    bar = QRectF(box.x(), box.center().y() - px(3), px(_BAR_WIDTH), px(6))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("line"))
    painter.drawRoundedRect(bar, px(3), px(3))
    if not hit_points.is_down:
        # The last hit point still shows.
        bar.setWidth(max(bar.width() * hit_points.now / hit_points.most, px(4)))
        painter.setBrush(theme.colour("backfire" if hit_points.is_low else "clean"))
        painter.drawRoundedRect(bar, px(3), px(3))
    number = box.adjusted(px(_BAR_WIDTH + 2), 0, 0, 0)
    ink = "muted" if hit_points.is_down else "text"
    draw_text(painter, number, str(hit_points.now), theme.font("small"), ink, RIGHT)


def paint_chips(painter: QPainter, line: RosterLine, row: QRectF) -> None:
    for at, (body, box) in enumerate(zip(line.chips, chip_boxes(line, row), strict=True)):
        chip = box.adjusted(1, 1, -1, -1)
        edge = "accent" if at == line.chosen_chip else "line"
        painter.setPen(QPen(theme.colour(edge), 1))
        painter.setBrush(theme.colour("window"))
        painter.drawRoundedRect(chip, theme.px(6), theme.px(6))
        hit_points = body.hit_points
        if hit_points and hit_points.is_down:
            draw_icon(painter, "close", "muted", QPointF(chip.center()), theme.px(11))
        elif hit_points:
            ink = "backfire" if hit_points.is_low else "text"
            draw_text(painter, chip, str(hit_points.now), theme.font("small"), ink, CENTRE)
