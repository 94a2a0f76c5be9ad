"""Draws the roster's rows, and says where their tags are."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gui import theme
from gui.roster.lines import Kind, LinePart, RosterLine
from gui.theme.icons import draw_icon
from gui.widgets.text import CENTRE, draw_name, draw_text, text_width

_HEIGHTS = {Kind.HEADING: 24, Kind.CASTER: 26, Kind.GROUP: 26}
_UNDER_A_CASTER = 18
_STEP = 16
"""The width of the − and the + beside hit points."""


def height_of(line: RosterLine) -> int:
    return theme.px(_HEIGHTS.get(line.kind, _UNDER_A_CASTER)) * len(line.parts) + (
        2 if line.is_under_a_caster else 0
    )


def part_boxes(line: RosterLine, row: QRectF) -> list[tuple[LinePart, QRectF, QRectF]]:
    """Each part with the boxes of its text and its tag."""
    px = theme.px
    boxes = []
    left = row.x() + px(8 if line.kind is Kind.HEADING else 25) + px(10) * line.indent
    right = row.right() - px(7 if line.is_unfolded is None else 22)
    height = row.height() / len(line.parts)
    for at, part in enumerate(line.parts):
        words = text_width(part.tag, theme.font("small")) if part.tag else 0
        width = min(words + (2 * px(_STEP) if part.does == "wound" else 0), (right - left) * 0.6)
        tag = QRectF(right - width, row.y() + at * height, width, height)
        gap = px(6) if width else 0
        boxes.append((part, QRectF(left, tag.y(), tag.x() - left - gap, height), tag))
    return boxes


def step_at(tag: QRectF, x: float) -> int:
    """In a tag of hit points: -1, +1, or 0 on the number itself."""
    return (x > tag.right() - theme.px(_STEP)) - (x < tag.left() + theme.px(_STEP))


def paint_line(
    painter: QPainter,
    line: RosterLine,
    row: QRectF,
    is_marked: bool,
    has_focus: bool,
    is_hovered: bool,
) -> None:
    px = theme.px
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    is_live = line.kind is not Kind.HEADING or line.is_unfolded is not None
    if line.is_selected or has_focus or (is_live and (is_marked or is_hovered)):
        edge = "text" if has_focus else "accent" if line.is_selected else "button_edge"
        painter.setPen(QPen(theme.colour(edge), 1.3))
        painter.setBrush(theme.colour("raised", 1 if line.is_selected or is_marked else 0.55))
        painter.drawRoundedRect(row.adjusted(1, 1, -1, -1), px(7), px(7))
    if line.kind is Kind.REQUEST:
        draw_icon(
            painter,
            "phone",
            "accent",
            QPointF(row.x() + px(14 + 10 * line.indent), row.y() + px(10)),
            px(14),
        )
    if line.colour:
        painter.setPen(QPen(theme.colour("line"), 1))
        painter.setBrush(theme.colour(f"die_{line.colour}"))
        chip = QRectF(row.x() + px(9 + 10 * line.indent), row.center().y() - px(5), px(10), px(10))
        painter.drawRoundedRect(chip, px(3), px(3))
    if line.is_unfolded is not None:
        arrow = "unfolded" if line.is_unfolded else "folded"
        draw_icon(painter, arrow, "muted", QPointF(row.right() - px(12), row.center().y()), px(13))
    small = theme.font("small")
    font = (
        theme.font("tiny")
        if line.kind is Kind.HEADING
        else small
        if line.is_under_a_caster
        else theme.font(bold=True)
    )
    for part, text, tag in part_boxes(line, row):
        # The aside is short and matters, so it is the name that gives way.
        kept = min(text_width(part.aside, font), text.width() / 2) if part.aside else 0
        used = draw_name(painter, text.adjusted(0, 0, -kept, 0), part.text, font, part.tone)
        if part.aside:
            space = px(3) if part.aside[0] == " " else 0
            draw_name(painter, text.adjusted(used + space, 0, space, 0), part.aside, font, "muted")
        if part.does == "wound":
            _paint_hit_points(painter, tag, part.tag)
        elif part.tag:
            draw_name(painter, tag, part.tag, small, part.tag_tone)


def _paint_hit_points(painter: QPainter, box: QRectF, number: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("window"))
    painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), box.height() / 2, box.height() / 2)
    draw_text(painter, box, number, theme.font("small"), align=CENTRE)
    inset = theme.px(_STEP) / 2 + 1
    for icon, x in (("dash", box.left() + inset), ("plus", box.right() - inset)):
        draw_icon(painter, icon, "muted", QPointF(x, box.center().y()), theme.px(11))
