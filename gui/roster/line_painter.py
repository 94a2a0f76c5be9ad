"""Draws the roster's rows, and says where their tags are."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen, QPolygonF

from engine.play.bodies import Target
from gui import theme
from gui.roster import hit_point_painter, reserve_dice
from gui.roster.lines import LineKind, LinePart, RosterLine, TagAction
from gui.theme.icons import draw_icon
from gui.widgets.text import CENTRE, draw_name, draw_text, text_width

_HEIGHTS = {LineKind.HEADING: 24, LineKind.CASTER: 26, LineKind.GROUP: 26, LineKind.ENCOUNTER: 24}
_UNDER_A_CASTER = 18
_STEP = 16
"""The width of the − and the + beside hit points."""


class PartBoxes(NamedTuple):
    """A part of a row, with the boxes of its text and its tag."""

    part: LinePart
    text: QRectF
    tag: QRectF


class TagHit(NamedTuple):
    """What a click at some point of a row asks for."""

    does: TagAction | None = None
    step: int = 0
    """In a tag of hit points: -1 on the minus, 1 on the plus, and 0 on the number itself."""


def height_of(line: RosterLine) -> int:
    part_height = theme.px(_HEIGHTS.get(line.kind, _UNDER_A_CASTER))
    padding = 2 if line.is_detail_row else 0
    return part_height * len(line.parts) + padding + hit_point_painter.chips_height(line)


def number_at(line: RosterLine, row: QRectF, point: QPointF) -> Target | None:
    """Whose bar or chip of hit points is at this point, if anyone's."""
    if line.gauge and _gauge_box(row).contains(point):
        return Target(line.caster_ids[0])
    chips = zip(line.chips, hit_point_painter.chip_boxes(line, row), strict=True)
    return next((body.target for body, box in chips if box.contains(point)), None)


def _gauge_box(row: QRectF) -> QRectF:
    width = theme.px(hit_point_painter.GAUGE_WIDTH)
    return QRectF(row.right() - theme.px(7) - width, row.y(), width, row.height())


def part_boxes(line: RosterLine, row: QRectF) -> list[PartBoxes]:
    px = theme.px
    left = _left_edge(line, row)
    right = row.right() - px(22 if line.can_fold else 7)
    if line.stock:
        left += reserve_dice.width_of(line.stock)
    if line.gauge:
        right = _gauge_box(row).left() - px(5)
    widest_tag = (right - left) * 0.6
    height = (row.height() - hit_point_painter.chips_height(line)) / len(line.parts)
    boxes = []
    for at, part in enumerate(line.parts):
        top = row.y() + at * height
        tag_width = min(_tag_width(part), widest_tag)
        tag = QRectF(right - tag_width, top, tag_width, height)
        gap = px(6) if tag_width else 0
        text = QRectF(left, top, tag.x() - left - gap, height)
        boxes.append(PartBoxes(part, text, tag))
    return boxes


def _left_edge(line: RosterLine, row: QRectF) -> float:
    is_flush = line.kind in (LineKind.HEADING, LineKind.ENCOUNTER)
    return row.x() + theme.px(8 if is_flush else 25) + theme.px(10) * line.indent


def paint_reserve(
    painter: QPainter, line: RosterLine, row: QRectF, leaving: tuple[int, float]
) -> None:
    assert line.stock
    box = QRectF(row)
    box.setLeft(_left_edge(line, row))
    reserve_dice.paint_stock(painter, box, line.stock, leaving)


def _tag_width(part: LinePart) -> float:
    width = text_width(part.tag, theme.font("small")) if part.tag else 0
    if part.does is TagAction.WOUND:
        width += 2 * theme.px(_STEP)
    return width


def tag_at(line: RosterLine, row: QRectF, point: QPointF) -> TagHit:
    """What a click at this point asks for. Away from every tag, it asks for nothing."""
    if line.parts:
        for boxes in part_boxes(line, row):
            if boxes.tag.contains(point):
                return TagHit(boxes.part.does, _step_at(boxes.tag, point.x()))
    return TagHit()


def _step_at(tag: QRectF, x: float) -> int:
    is_on_minus = x < tag.left() + theme.px(_STEP)
    is_on_plus = x > tag.right() - theme.px(_STEP)
    # In a squeezed tag the two overlap, and a point on both counts as neither.
    if is_on_minus == is_on_plus:
        return 0
    return 1 if is_on_plus else -1


def paint_line(
    painter: QPainter,
    line: RosterLine,
    row: QRectF,
    is_marked: bool,
    has_focus: bool,
    is_hovered: bool,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    takes_clicks = line.kind is not LineKind.HEADING or line.can_fold
    if line.is_selected or has_focus or (takes_clicks and (is_marked or is_hovered)):
        _paint_highlight(painter, line, row, is_marked, has_focus)
    _paint_symbols(painter, line, row)
    font = _font_of(line)
    for boxes in part_boxes(line, row):
        _paint_part(painter, boxes, font)
    if line.gauge:
        hit_point_painter.paint_gauge(painter, _gauge_box(row), line.gauge)
    if line.chips:
        hit_point_painter.paint_chips(painter, line, row)


def _paint_highlight(
    painter: QPainter, line: RosterLine, row: QRectF, is_marked: bool, has_focus: bool
) -> None:
    if has_focus:
        edge = "text"
    elif line.is_selected:
        edge = "accent"
    else:
        edge = "button_edge"
    painter.setPen(QPen(theme.colour(edge), 1.3))
    painter.setBrush(theme.colour("raised", 1 if line.is_selected or is_marked else 0.55))
    painter.drawRoundedRect(row.adjusted(1, 1, -1, -1), theme.px(7), theme.px(7))


def _paint_symbols(painter: QPainter, line: RosterLine, row: QRectF) -> None:
    """Paint a request's phone, the colour of a caster's dice, and the arrow of a row that folds."""
    px = theme.px
    if line.kind is LineKind.REQUEST:
        centre = QPointF(row.x() + px(14 + 10 * line.indent), row.y() + px(10))
        draw_icon(painter, "phone", "accent", centre, px(14))
    middle = row.y() + (row.height() - hit_point_painter.chips_height(line)) / 2
    if line.colour:
        _paint_side(painter, line, QPointF(row.x() + px(14 + 10 * line.indent), middle))
    if line.can_fold:
        arrow = "unfolded" if line.is_unfolded else "folded"
        draw_icon(painter, arrow, "muted", QPointF(row.right() - px(12), middle), px(13))


def _paint_side(painter: QPainter, line: RosterLine, centre: QPointF) -> None:
    """A square for the party and a diamond for the GM's side, in the colour of their dice."""
    px = theme.px
    painter.setPen(QPen(theme.colour("line"), 1))
    painter.setBrush(theme.colour(f"die_{line.colour}", 0.3 if line.is_down else 1))
    if line.is_foe:
        reach = px(7)
        corners = ((0, -reach), (reach, 0), (0, reach), (-reach, 0))
        painter.drawPolygon(QPolygonF([centre + QPointF(x, y) for x, y in corners]))
    else:
        square = QRectF(centre.x() - px(5), centre.y() - px(5), px(10), px(10))
        painter.drawRoundedRect(square, px(2), px(2))


def _font_of(line: RosterLine) -> QFont:
    if line.kind is LineKind.HEADING:
        return theme.font("tiny")
    if line.is_detail_row or line.kind is LineKind.ENCOUNTER:
        return theme.font("small")
    return theme.font(bold=True)


def _paint_part(painter: QPainter, boxes: PartBoxes, font: QFont) -> None:
    part, text_box, tag_box = boxes
    # The aside is short and matters, so it is the name that gives way.
    aside_width = min(text_width(part.aside, font), text_box.width() / 2) if part.aside else 0
    name_box = text_box.adjusted(0, 0, -aside_width, 0)
    name_width = draw_name(painter, name_box, part.text, font, part.tone)
    if part.aside:
        space = theme.px(3) if part.aside.startswith(" ") else 0
        aside_box = text_box.adjusted(name_width + space, 0, space, 0)
        draw_name(painter, aside_box, part.aside, font, "muted")
    if part.does is TagAction.WOUND:
        _paint_hit_points(painter, tag_box, part.tag)
    elif part.tag:
        draw_name(painter, tag_box, part.tag, theme.font("small"), part.tag_tone)


def _paint_hit_points(painter: QPainter, box: QRectF, number: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("window"))
    painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), box.height() / 2, box.height() / 2)
    draw_text(painter, box, number, theme.font("small"), align=CENTRE)
    inset = theme.px(_STEP) / 2 + 1
    for icon, x in (("dash", box.left() + inset), ("plus", box.right() - inset)):
        draw_icon(painter, icon, "muted", QPointF(x, box.center().y()), theme.px(11))
