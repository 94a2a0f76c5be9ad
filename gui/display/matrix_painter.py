"""Paints a Matrix cast on the player display: its board, and the Heights to choose from."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.campaign.casts.matrix import MatrixCast
from engine.play.trays import Tray
from engine.present.factor_tiles import READINGS, FactorTile, factor_tiles
from engine.present.heights import HeightCard, height_choice
from gui import theme
from gui.cast.matrix_painting import CARD_HEIGHT, paint_card, paint_slab, paint_tile
from gui.display import bands
from gui.display.bands import DisplayBand, DisplayLayout
from gui.widgets.text import draw_text

# In the units of `matrix_painting`.
_SLAB_HEIGHT = 80
_NARROWEST_SLAB = 190
_WIDEST_CARD = 230
_GAP = 8


class MatrixScene(NamedTuple):
    tiles: tuple[FactorTile, ...] = ()
    cards: tuple[HeightCard, ...] = ()
    band: DisplayBand = bands.FOOT

    @property
    def words(self) -> str:
        tiles = (f"{each.dimension.capitalize()}: {each.name}" for each in self.tiles)
        cards = (f"{each.terms}: {each.gives}" for each in self.cards)
        return "; ".join((*tiles, *cards))


def matrix_scene(tray: Tray) -> MatrixScene:
    """The board stands wherever the verdict and the odds leave room."""
    if tray.matrix_rules is None:
        return MatrixScene()
    entry = tray.result.entry if tray.result else None
    cast = entry if isinstance(entry, MatrixCast) else None
    if cards := height_choice(cast, wish=None).cards:
        return MatrixScene(cards=cards, band=bands.HEIGHTS)
    if tray.result and tray.forecast:
        return MatrixScene()
    band = bands.FOOT if tray.result else bands.VERDICT
    return MatrixScene(factor_tiles(tray.matrix_rules, cast), band=band)


def paint_matrix(painter: QPainter, layout: DisplayLayout, scene: MatrixScene) -> None:
    box = layout.box(scene.band)
    if scene.cards:
        unit = box.height() / CARD_HEIGHT
        slots = _side_by_side(box, len(scene.cards), _WIDEST_CARD * unit, _GAP * unit)
        for slot, card in zip(slots, scene.cards, strict=True):
            paint_card(painter, slot, card, unit)
    elif scene.tiles:
        count = len(scene.tiles)
        unit = min(box.height() / _SLAB_HEIGHT, box.width() / count / _NARROWEST_SLAB)
        box.setHeight(_SLAB_HEIGHT * unit)
        slots = _side_by_side(box, count, box.width(), _GAP * unit)
        for slot, tile in zip(slots, scene.tiles, strict=True):
            _paint_dimension(painter, slot, tile, unit)


def _side_by_side(box: QRectF, count: int, widest: float, gap: float) -> list[QRectF]:
    step = min((box.width() + gap) / count, widest + gap)
    left = box.center().x() - (step * count - gap) / 2
    return [QRectF(left + at * step, box.y(), step - gap, box.height()) for at in range(count)]


def _paint_dimension(painter: QPainter, slot: QRectF, tile: FactorTile, unit: float) -> None:
    paint_slab(painter, slot, "raised", 10 * unit)
    inner = slot.adjusted(5 * unit, 3 * unit, -5 * unit, -5 * unit)
    heading = QRectF(inner.x() + 7 * unit, inner.y(), inner.width() - 14 * unit, 22 * unit)
    words = f"{tile.dimension.capitalize()}: {READINGS[tile.dimension]}"
    draw_text(painter, heading, words, theme.sized_font(round(12 * unit)), "muted")
    paint_tile(painter, inner.adjusted(0, heading.height(), 0, 0), tile, unit)
