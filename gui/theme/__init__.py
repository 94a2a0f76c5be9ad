"""The colours, fonts and sizes in force. Views ask for them as they paint."""

import gc
from collections.abc import Hashable
from functools import lru_cache

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from gui.theme.palettes import DARK, Palette
from gui.theme.stylesheet import TEXT_SIZES, stylesheet
from gui.theme.typeface import loaded_family

_palette = DARK
_scale = 1.0


def apply(palette: Palette | None = None, scale: float | None = None) -> None:
    """Restyle every window. An argument left out keeps its value."""
    global _palette, _scale
    _palette = palette or _palette
    _scale = scale or _scale
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    sheet = stylesheet(_palette, _scale, loaded_family())
    if sheet == app.styleSheet():
        return
    # Qt walks a list of every widget, and crashes if Python collects one of them meanwhile.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        _restyle(app, sheet)
    finally:
        if was_collecting:
            gc.enable()


def _restyle(app: QApplication, sheet: str) -> None:
    if app.styleSheet():
        # Qt swaps one sheet for another by restyling each widget once for every ancestor.
        app.setStyleSheet("")
    app.setPalette(_qt_palette())
    app.setFont(font())
    app.setStyleSheet(sheet)


def palette() -> Palette:
    return _palette


def scale() -> float:
    return _scale


def look() -> Hashable:
    """Stands for the palette and the scale in force, in the key of a picture that is kept."""
    return id(_palette), _scale


def px(size: float) -> int:
    """A size in pixels, grown by the scale in force."""
    return round(size * _scale)


def colour(token: str, alpha: float = 1) -> QColor:
    """The palette's colour for a token. Callers share it, so copy it before changing it."""
    return _colour(_palette[token], alpha)


@lru_cache(maxsize=512)
def _colour(name: str, alpha: float) -> QColor:
    result = QColor(name)
    if alpha < 1:
        result.setAlphaF(alpha)
    return result


def fill(token: str) -> QColor:
    """The colour for an area, where that differs from the colour for text."""
    return colour(f"{token}_fill" if f"{token}_fill" in _palette else token)


def cell_colour(strength: float) -> QColor:
    """The ground of a grid's cell, from 0 for the weakest to 1 for the strongest."""
    return blend(colour("cell_low"), colour("cell_high"), strength)


def blend(start: QColor, end: QColor, share: float) -> QColor:
    """The colour that lies this share of the way from `start` to `end`."""
    return QColor(
        round(start.red() + (end.red() - start.red()) * share),
        round(start.green() + (end.green() - start.green()) * share),
        round(start.blue() + (end.blue() - start.blue()) * share),
    )


def font(size: str = "body", bold: bool = False) -> QFont:
    """The font for one of the named TEXT_SIZES, at the scale in force."""
    return sized_font(px(TEXT_SIZES[size]), bold)


@lru_cache(maxsize=256)
def sized_font(pixels: int, bold: bool = False) -> QFont:
    """The font of exactly this size, whatever the scale. Callers share it."""
    result = QFont(loaded_family())
    result.setPixelSize(max(pixels, 1))
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


def _qt_palette() -> QPalette:
    role = QPalette.ColorRole
    result = QPalette(colour("raised"), colour("panel"))
    roles_by_token = (
        ("text", (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        ("field", (role.Base,)),
        ("raised", (role.AlternateBase, role.ToolTipBase)),
        ("muted", (role.PlaceholderText,)),
        ("accent", (role.Highlight, role.Link, role.Accent)),
        ("on_accent", (role.HighlightedText,)),
    )
    for token, roles in roles_by_token:
        for each in roles:
            result.setColor(each, colour(token))
    return result
