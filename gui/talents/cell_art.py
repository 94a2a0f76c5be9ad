"""The picture of one of the grid's cells. Many look alike, so each is drawn once and kept."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from gui import theme
from gui.talents.grid_model import CellChance
from gui.widgets.kept import Patch, kept
from gui.widgets.text import CENTRE, draw_text, fit


class CellFace(NamedTuple):
    mastery: int
    strength: float
    """From 0 to 1, which is the caster's best."""
    chance: CellChance | None
    """None if there is no room for it."""
    has_spells: bool
    edge: tuple[str, float]
    """The token of its colour, and its width."""


@kept(megabytes=1)
def cell_picture(face: CellFace, patch: Patch) -> QImage:
    picture = patch.blank()
    whole = QRectF(0, 0, patch.width, patch.height)
    gap = min(whole.width() / 24, whole.height() / 20, theme.px(3))
    box = whole.adjusted(gap, gap, -gap, -gap)
    with QPainter(picture) as painter:
        _paint_ground(painter, box, face)
        if face.chance:
            _paint_mastery_and_chance(painter, box, face.mastery, face.chance)
        else:
            font = theme.sized_font(min(theme.px(13), round(box.height() * 0.85)), bold=True)
            draw_text(painter, whole, str(face.mastery), font, align=CENTRE)
    return picture


def _paint_ground(painter: QPainter, box: QRectF, face: CellFace) -> None:
    """Paint a cell's colour and edge, and a dot if the caster has spells in it."""
    edge_token, edge_width = face.edge
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(theme.cell_colour(face.strength))
    painter.setPen(QPen(theme.colour(edge_token), edge_width))
    corner = min(theme.px(10), box.width() / 5, box.height() / 4)
    painter.drawRoundedRect(box, corner, corner)
    if face.has_spells:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("text"))
        painter.drawEllipse(box.topRight() + QPointF(-corner, corner), corner / 4, corner / 4)


def _paint_mastery_and_chance(
    painter: QPainter, box: QRectF, mastery: int, chance: CellChance
) -> None:
    """Paint the Mastery above the chance, or, in a low cell, beside it."""
    small = _chance_pixels(box.width())
    if box.height() < small * 2.7:
        large = theme.px(13)
        mastery_box = QRectF(box.topLeft(), QPointF(box.x() + box.width() * 0.4, box.bottom()))
        chance_box = QRectF(mastery_box.topRight(), box.bottomRight())
    else:
        large = round(min(box.height() * 0.42, box.width() * 0.55, theme.px(32)))
        top = box.center().y() - (large + small) * 0.64
        mastery_box = QRectF(box.x(), top, box.width(), large * 1.2)
        chance_box = QRectF(box.x() + 1, mastery_box.bottom(), box.width() - 2, small * 1.35)
    draw_text(painter, mastery_box, str(mastery), theme.sized_font(large, bold=True), align=CENTRE)
    # The longest wording that fits is the one that is drawn.
    for text in (chance.full, chance.brief, chance.brief.rstrip("%")):
        margin = theme.px(8) if text == chance.full else 0
        if not fit(text, small, False, int(chance_box.width()) - margin).is_cut:
            draw_text(painter, chance_box, text, theme.sized_font(small), align=CENTRE)
            break


def _chance_pixels(cell_width: float) -> int:
    if cell_width > theme.px(84):
        return theme.px(12)
    if cell_width > theme.px(44):
        return theme.px(11)
    return theme.px(10)
