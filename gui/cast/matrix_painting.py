"""Paints a factor's tile and a Height's card, for the window and for the player display.

Sizes are in units, which each of those chooses for itself.
"""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen

from engine.present.factor_tiles import FactorTile
from engine.present.heights import HeightCard
from gui import theme
from gui.charts.stacks import Stacks
from gui.theme.icons import draw_icon
from gui.widgets.text import CENTRE, RIGHT, draw_text, text_width

CARD_HEIGHT = 150
"""In units: what a card with all its lines needs."""
_PADDING = 10
_DIE_SIDE = 28
_DIE_GAP = 3
_STAR_SIDE = 15


def paint_slab(painter: QPainter, box: QRectF, fill: str, radius: float, edge: str = "") -> None:
    """A rounded box, in the colours of these tokens."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme.colour(edge), 2) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(fill))
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), radius, radius)


def paint_tile(
    painter: QPainter, box: QRectF, tile: FactorTile, unit: float, edge: str = ""
) -> None:
    paint_slab(painter, box, "cell_high", 9 * unit, edge)
    inner = box.adjusted(12 * unit, 0, -12 * unit, 0)
    middle = inner.center().y()
    upper = QRectF(inner.x(), middle - 19 * unit, inner.width(), 20 * unit)
    lower = QRectF(inner.x(), middle + unit, inner.width(), 18 * unit)
    figure_font = _font(17, unit, bold=True)
    figure_width = text_width(tile.figure, figure_font) + 4 * unit
    draw_text(painter, upper, tile.figure, figure_font, align=RIGHT)
    draw_text(painter, upper.adjusted(0, 0, -figure_width, 0), tile.name, _font(14, unit, True))
    draw_text(painter, lower, tile.about, _font(12, unit))


def paint_card(
    painter: QPainter, box: QRectF, card: HeightCard, unit: float, edge: str = ""
) -> None:
    """The card's lines keep their heights, and share what room is left over."""
    paint_slab(painter, box, "raised", 10 * unit, edge or ("accent" if card.is_best else ""))
    padding = min(_PADDING * unit, box.width() / 14)
    inner = box.adjusted(padding, 8 * unit, -padding, -6 * unit)
    spare = min(max(box.height() - CARD_HEIGHT * unit, 0) / 2, 16 * unit)
    heights = (
        _DIE_SIDE * unit,
        30 * unit,
        16 * unit,
        28 * unit + spare,
        12 * unit,
        22 * unit + spare,
    )
    dice, gives, terms, also, bar, footnote = _stacked(inner, heights)
    if card.is_best:
        star = QRectF(dice.right() - _STAR_SIDE * unit, dice.y(), _STAR_SIDE * unit, dice.height())
        draw_icon(painter, "star", "accent", star.center(), round(star.width()))
        dice.setRight(star.left())
    _paint_dice(painter, dice, card, unit)
    is_narrow = inner.width() < 120 * unit
    draw_text(painter, gives, card.gives, _font(15 if is_narrow else 21, unit, True), wrap=True)
    # The dice above show the Width, where there is no room to say it.
    named = f"Height {card.face}" if is_narrow else card.terms
    draw_text(painter, terms, named, _font(12, unit), "muted")
    draw_text(painter, also, card.also, _font(13, unit), wrap=True)
    stacks = Stacks()
    stacks.across(card.shares, bar)
    stacks.paint(painter)
    draw_text(painter, footnote, card.footnote, _font(12, unit), "muted", wrap=True)


def _stacked(box: QRectF, heights: tuple[float, ...]) -> list[QRectF]:
    lines = []
    top = box.y()
    for height in heights:
        lines.append(QRectF(box.x(), top, box.width(), height))
        top += height
    return lines


def _paint_dice(painter: QPainter, line: QRectF, card: HeightCard, unit: float) -> None:
    """Each die of the set or, if they do not fit, one die and their number."""
    step = (_DIE_SIDE + _DIE_GAP) * unit
    do_all_fit = card.width * step <= line.width()
    for at in range(card.width if do_all_fit else 1):
        die = QRectF(line.x() + at * step, line.y(), line.height(), line.height())
        paint_slab(painter, die, "die_ivory", 7 * unit, edge="line")
        draw_text(painter, die, str(card.face), _font(15, unit, True), "die_ink", CENTRE)
    if not do_all_fit:
        draw_text(painter, line.adjusted(step, 0, 0, 0), f"× {card.width}", _font(14, unit, True))


def _font(size: float, unit: float, bold: bool = False) -> QFont:
    return theme.sized_font(round(size * unit), bold)
