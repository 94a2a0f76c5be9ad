"""Paints what the player display says of a cast: who casts what, the odds, and the verdict."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QFont, QPainter

from engine.play.showing import Showing
from engine.play.trays import Tray
from engine.present.outlook import Outlook
from engine.wording import percent
from gui import theme
from gui.display import bands
from gui.display.bands import DisplayLayout
from gui.theme.icons import EMBLEMS, draw_icon
from gui.theme.patterns import brush
from gui.widgets.text import CENTRE, draw_text, fit, text_width

# Sizes of text, in hundredths of the window's height.
_WHO_SIZE = 7
_WHAT_SIZE = 4.4
_HEADLINE_SIZE = 8
_HEADLINE_GROWTH_PER_SEVERITY = 0.6
_WHY_SIZE = 3.8
_CONSEQUENCE_SIZES_BY_SEVERITY = (5, 5.4, 6.2, 7)
_ODDS_TITLE_SIZE = 3.4
_ODDS_KEY_SIZE = 3

_GAP_IN_BAR = 2
"""In pixels."""


def paint_title(painter: QPainter, layout: DisplayLayout, tray: Tray) -> None:
    who_font = _font(layout, _WHO_SIZE, bold=True)
    _write(painter, layout.box(bands.WHO), tray.who or "Bonecast", who_font, "text")
    _write(painter, layout.box(bands.WHAT), tray.what, _font(layout, _WHAT_SIZE), "accent")


def paint_verdict(painter: QPainter, layout: DisplayLayout, result: Showing, why: str) -> None:
    size = layout.text_pixels(_HEADLINE_SIZE + _HEADLINE_GROWTH_PER_SEVERITY * result.severity)
    _paint_headline(painter, layout.box(bands.HEADLINE), result, size)
    _write(painter, layout.box(bands.WHY), why, _font(layout, _WHY_SIZE), "text")


def paint_consequence(painter: QPainter, layout: DisplayLayout, result: Showing) -> None:
    font = _font(layout, _CONSEQUENCE_SIZES_BY_SEVERITY[result.severity])
    _write(painter, layout.box(bands.FOOT), result.consequence, font, "miscast")


def paint_odds(painter: QPainter, layout: DisplayLayout, odds: Outlook) -> None:
    """Paint a title, one bar that is split by chance, and a key to its parts."""
    # Its edges are sharp, whatever was painted before it.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    title_font = _font(layout, _ODDS_TITLE_SIZE)
    _write(painter, layout.box(bands.ODDS_TITLE), odds.title, title_font, "muted")
    bar = layout.box(bands.ODDS_BAR)
    key = layout.box(bands.ODDS_KEY)
    key_font = _font(layout, _ODDS_KEY_SIZE)
    count = len(odds.shares)
    x = bar.left()
    for at, (verdict, name, chance) in enumerate(odds.shares):
        fill = brush(verdict, painter) if verdict else QBrush(_ramp_colour(at, count))
        width = bar.width() * float(chance)
        painter.fillRect(QRectF(x, bar.y(), max(width - _GAP_IN_BAR, 1), bar.height()), fill)
        x += width
        slot_width = key.width() / count
        slot = QRectF(key.x() + slot_width * at, key.y(), slot_width, key.height())
        _paint_key_entry(painter, slot, fill, f"{name} {percent(chance)}", key_font)


def _paint_headline(painter: QPainter, box: QRectF, result: Showing, size: int) -> None:
    """The mood's icon and the headline, centred together."""
    icon, tone = EMBLEMS[result.mood]
    fitted = fit(result.headline, size, bold=True, width=int(box.width() - size * 1.4))
    width = text_width(fitted.text, fitted.font)
    icon_and_gap = size * 1.3
    left = box.center().x() - (width + icon_and_gap) / 2
    draw_icon(painter, icon, tone, QPointF(left + size / 2, box.center().y()), size)
    text_box = QRectF(left + icon_and_gap, box.y(), width, box.height())
    draw_text(painter, text_box, fitted.text, fitted.font, tone)


def _ramp_colour(at: int, count: int) -> QColor:
    """Parts that are not verdicts, such as Lengths, run from one colour to another."""
    return theme.blend(theme.colour("cell_high"), theme.colour("accent"), at / max(count - 1, 1))


def _paint_key_entry(painter: QPainter, slot: QRectF, fill: QBrush, text: str, font: QFont) -> None:
    """A swatch and its text, centred together."""
    side = font.pixelSize()
    swatch_and_gap = side * 1.4
    width = min(text_width(text, font), slot.width() - side * 1.8)
    left = slot.center().x() - (width + swatch_and_gap) / 2
    painter.fillRect(QRectF(left, slot.center().y() - side / 2, side, side), fill)
    draw_text(painter, QRectF(left + swatch_and_gap, slot.y(), width, slot.height()), text, font)


def _font(layout: DisplayLayout, size: float, bold: bool = False) -> QFont:
    return theme.sized_font(layout.text_pixels(size), bold)


def _write(painter: QPainter, box: QRectF, text: str, font: QFont, token: str) -> None:
    draw_text(painter, box, text, font, token, CENTRE, wrap=True)
