"""What a die did, by icon and word as well as colour."""

from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from engine.dice import Role, Tag
from gui import theme
from gui.theme.icons import draw_icon
from gui.tray.line_up import Label, LineUp
from gui.widgets.text import CENTRE, draw_text, text_width

_ICON_GAP = 3
"""Pixels between an icon and its word."""
_LEGIBLE_RADIUS = 1.3
"""In sizes of the font. A smaller die's own numeral does not read well."""

# In radii. These place the line of text above or below a pile.
_PILE_TEXT_WIDTH = 3
_PILE_TEXT_OFFSET = 1.1


class Flourish(Enum):
    """What happens round a die as the result is revealed."""

    NONE = auto()
    LIGHT = auto()
    WARD = auto()
    WILD = auto()
    GUTTER = auto()


class RoleStyle(NamedTuple):
    """How a die that played some role is shown."""

    icon: str
    tone: str
    """The token for the colour of its icon and word."""
    die_token: str = ""
    """The token for the colour of the die. Without one, it keeps its caster's colour."""
    flourish: Flourish = Flourish.NONE


STYLES = {
    Role.SUCCESS: RoleStyle("check", "clean", flourish=Flourish.LIGHT),
    Role.MISS: RoleStyle("dash", "muted", "die_miss"),
    Role.FIZZLE: RoleStyle("puff", "fizzle", "die_fizzle", Flourish.GUTTER),
    Role.WILD: RoleStyle("bolt", "miscast", "die_wild", Flourish.WILD),
    Role.MADE_SAFE: RoleStyle("shield", "accent", "die_cancelled", Flourish.WARD),
    Role.EXCESS: RoleStyle("up", "miscast", "die_wild", Flourish.WILD),
    Role.REMOVED: RoleStyle("shield", "accent", "die_cancelled", Flourish.WARD),
    Role.GLITCH: RoleStyle("bolt", "glitch"),
    Role.AGAIN: RoleStyle("repeat", "accent"),
    Role.ADDED: RoleStyle("plus", "muted"),
    Role.SPENT: RoleStyle("bin", "muted"),
    Role.LENGTH: RoleStyle("across", "text"),
    Role.HEIGHT: RoleStyle("up", "accent", "die_cancelled"),
    Role.REACTION: RoleStyle("speech", "fizzle", "die_fizzle"),
    Role.LOST: RoleStyle("close", "muted", "die_miss"),
    Role.LASTS: RoleStyle("hourglass", "clean", flourish=Flourish.LIGHT),
    Role.ENDS: RoleStyle("close", "muted", "die_miss"),
    Role.SUBTRACTS: RoleStyle("close", "backfire", "die_miss"),
}


def die_colour(tags: tuple[Tag, ...], plain: QColor) -> QColor:
    """The colour that a die's last tag gives it, or else the plain one."""
    token = STYLES[tags[-1].role].die_token if tags else ""
    return theme.colour(token) if token else plain


def line_height(font: QFont) -> float:
    return font.pixelSize() * 1.35


def word_width(word: str, font: QFont) -> float:
    """The width that a word needs, with its icon and some room to either side."""
    return text_width(word, font) + font.pixelSize() * 1.9


def paint_sets(painter: QPainter, line_up: LineUp) -> None:
    """Paint a plate under each run of matching dice."""
    radius = line_up.radius
    corner = radius * 0.35
    painter.setPen(QPen(theme.colour("accent", 0.55), 1.2))
    painter.setBrush(theme.colour("accent", 0.1))
    pool = (spot for spot in line_up.spots if not spot.piece.heap)
    for (_, y), run in groupby(pool, lambda spot: (spot.piece.face, spot.y)):
        spots = list(run)
        if sum(len(spot.dice) for spot in spots) > 1:
            centres = QRectF(QPointF(spots[0].x, y), QPointF(spots[-1].x, y))
            plate = centres.adjusted(-radius * 1.08, -radius * 1.03, radius * 1.08, radius * 1.05)
            painter.drawRoundedRect(plate, corner, corner)


def paint_counts(painter: QPainter, line_up: LineUp, font: QFont) -> None:
    """Write under each pile how many dice it holds. Loose dice get no count."""
    if not line_up.piled:
        return
    width = line_up.radius * _PILE_TEXT_WIDTH
    offset = line_up.radius * _PILE_TEXT_OFFSET
    line = line_height(font)
    bold = theme.sized_font(font.pixelSize() + 1, bold=True)
    for spot in line_up.spots:
        box = QRectF(spot.x - width / 2, spot.y + offset, width, line)
        draw_text(painter, box, f"×{len(spot.dice)}", bold, align=CENTRE)


def paint_labels(painter: QPainter, line_up: LineUp, font: QFont) -> None:
    """Paint all the text round the dice: counts, the faces of small piles, and what each did."""
    paint_counts(painter, line_up, font)
    if line_up.piled and line_up.radius < font.pixelSize() * _LEGIBLE_RADIUS:
        _paint_faces_above(painter, line_up, font)
    for label in line_up.labels:
        if label.shared_width and label.tags:
            _paint_sharing_line(painter, label, line_up.radius)
        _paint_tags(painter, label, font)


def _paint_faces_above(painter: QPainter, line_up: LineUp, font: QFont) -> None:
    width = line_up.radius * _PILE_TEXT_WIDTH
    offset = line_up.radius * _PILE_TEXT_OFFSET
    line = line_height(font)
    for spot in line_up.spots:
        box = QRectF(spot.x - width / 2, spot.y - offset - line, width, line)
        draw_text(painter, box, str(spot.piece.face), font, align=CENTRE)


def _paint_sharing_line(painter: QPainter, label: Label, radius: float) -> None:
    """A line under all the dice that share a label."""
    middle = label.box.center().x()
    reach = label.shared_width / 2 - radius * 0.3
    y = label.box.top() - 1
    painter.setPen(QPen(theme.colour(STYLES[label.tags[0].role].tone, 0.6), 1.2))
    painter.drawLine(QLineF(middle - reach, y, middle + reach, y))


def _paint_tags(painter: QPainter, label: Label, font: QFont) -> None:
    """One under another, or abreast if the label's box is too low for that."""
    box = label.box
    line = line_height(font)
    is_abreast = box.height() < line * (len(label.tags) - 0.5)
    widths = [word_width(tag.word, font) for tag in label.tags]
    for at, tag in enumerate(label.tags):
        if is_abreast:
            shift = (sum(widths[:at]) - sum(widths[at + 1 :])) / 2
            top_middle = QPointF(box.center().x() + shift, box.top())
        else:
            top_middle = QPointF(box.center().x(), box.top() + at * line)
        _paint_tag(painter, tag, top_middle, box.width(), font)


def _paint_tag(painter: QPainter, tag: Tag, top_middle: QPointF, room: float, font: QFont) -> None:
    """The tag's icon, and its word too if there is room."""
    style = STYLES[tag.role]
    line = line_height(font)
    icon_size = round(font.pixelSize() * 1.15)
    icon_y = top_middle.y() + line / 2
    width = text_width(tag.word, font)
    whole_width = width + icon_size + _ICON_GAP
    if whole_width > room:
        draw_icon(painter, style.icon, style.tone, QPointF(top_middle.x(), icon_y), icon_size)
        return
    left = top_middle.x() - whole_width / 2
    draw_icon(painter, style.icon, style.tone, QPointF(left + icon_size / 2, icon_y), icon_size)
    word_box = QRectF(left + icon_size + _ICON_GAP, top_middle.y(), width, line)
    draw_text(painter, word_box, tag.word, font, style.tone)
