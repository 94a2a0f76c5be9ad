"""What a die did, by icon and word as well as colour."""

from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from engine.dice import Role, Tag
from gui import theme
from gui.theme.icons import draw_icon
from gui.tray.line_up import LineUp
from gui.widgets.text import CENTRE, draw_text, text_width


class Flourish(Enum):
    """What happens round a die as the result is revealed."""

    NONE = auto()
    LIGHT = auto()
    WARD = auto()
    WILD = auto()
    GUTTER = auto()


class RoleStyle(NamedTuple):
    icon: str
    tone: str
    die: str = ""
    effect: Flourish = Flourish.NONE


STYLES = {
    Role.SUCCESS: RoleStyle("check", "clean", effect=Flourish.LIGHT),
    Role.MISS: RoleStyle("dash", "muted", "die_miss"),
    Role.FIZZLE: RoleStyle("puff", "fizzle", "die_fizzle", Flourish.GUTTER),
    Role.WILD: RoleStyle("bolt", "miscast", "die_wild", Flourish.WILD),
    Role.MADE_SAFE: RoleStyle("shield", "accent", "die_cancelled", Flourish.WARD),
    Role.EXCESS: RoleStyle("up", "miscast", "die_wild", Flourish.WILD),
    Role.REMOVED: RoleStyle("shield", "accent", "die_cancelled", Flourish.WARD),
    Role.LENGTH: RoleStyle("across", "text"),
    Role.HEIGHT: RoleStyle("up", "accent", "die_cancelled"),
    Role.REACTION: RoleStyle("speech", "fizzle", "die_fizzle"),
    Role.LOST: RoleStyle("close", "muted", "die_miss"),
    Role.LASTS: RoleStyle("hourglass", "clean", effect=Flourish.LIGHT),
    Role.ENDS: RoleStyle("close", "muted", "die_miss"),
    Role.SUBTRACTS: RoleStyle("close", "backfire", "die_miss"),
}


def die_colour(tags: tuple[Tag, ...], plain: QColor) -> QColor:
    """The last tag decides it."""
    token = STYLES[tags[-1].role].die if tags else ""
    return theme.colour(token) if token else plain


def line_height(font: QFont) -> float:
    return font.pixelSize() * 1.35


def word_width(word: str, font: QFont) -> float:
    return text_width(word, font) + font.pixelSize() * 1.9


def paint_sets(painter: QPainter, line_up: LineUp) -> None:
    """A plate under each run of matching dice."""
    radius = line_up.radius
    painter.setPen(QPen(theme.colour("accent", 0.55), 1.2))
    painter.setBrush(theme.colour("accent", 0.1))
    pool = (spot for spot in line_up.spots if not spot.piece.heap)
    for _, run in groupby(pool, lambda spot: (spot.piece.face, spot.y)):
        spots = list(run)
        if sum(len(spot.dice) for spot in spots) > 1:
            box = QRectF(QPointF(spots[0].x, spots[0].y), QPointF(spots[-1].x, spots[0].y))
            box.adjust(-radius * 1.08, -radius * 1.03, radius * 1.08, radius * 1.05)
            painter.drawRoundedRect(box, radius * 0.35, radius * 0.35)


def paint_counts(painter: QPainter, line_up: LineUp, font: QFont) -> None:
    line = line_height(font)
    radius = line_up.radius
    bold = theme.sized_font(font.pixelSize() + 1, bold=True)
    for spot in line_up.spots if line_up.piled else ():
        box = QRectF(spot.x - radius * 1.5, spot.y + radius * 1.1, radius * 3, line)
        draw_text(painter, box, f"×{len(spot.dice)}", bold, align=CENTRE)


def paint_labels(painter: QPainter, line_up: LineUp, font: QFont) -> None:
    line = line_height(font)
    radius = line_up.radius
    size = round(font.pixelSize() * 1.15)
    paint_counts(painter, line_up, font)
    if line_up.piled and radius < font.pixelSize() * 1.3:
        # The dice are too small for their own numerals to read well.
        for spot in line_up.spots:
            box = QRectF(spot.x - radius * 1.5, spot.y - radius * 1.1 - line, radius * 3, line)
            draw_text(painter, box, str(spot.piece.face), font, align=CENTRE)
    for tags, box, spans in line_up.labels:
        words = [tag.word for tag in tags]
        middle = box.center().x()
        if spans and words:
            reach = spans / 2 - radius * 0.3
            painter.setPen(QPen(theme.colour(STYLES[tags[0].role].tone, 0.6), 1.2))
            painter.drawLine(QLineF(middle - reach, box.top() - 1, middle + reach, box.top() - 1))
        rooms = [word_width(word, font) for word in words]
        is_abreast = box.height() < line * (len(words) - 0.5)
        for at, word in enumerate(words):
            look = STYLES[tags[at].role]
            top = box.top() + at * line
            width = text_width(word, font)
            if is_abreast:
                top = box.top()
                middle = box.center().x() + (sum(rooms[:at]) - sum(rooms[at + 1 :])) / 2
            if width + size + 3 > box.width():
                draw_icon(painter, look.icon, look.tone, QPointF(middle, top + line / 2), size)
                continue
            left = middle - (width + size + 3) / 2
            draw_icon(painter, look.icon, look.tone, QPointF(left + size / 2, top + line / 2), size)
            draw_text(painter, QRectF(left + size + 3, top, width, line), word, font, look.tone)
