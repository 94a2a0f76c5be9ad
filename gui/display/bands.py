"""Where things go on the player display: bands down the window, and the board at their right."""

from typing import NamedTuple

from PySide6.QtCore import QRectF


class DisplayBand(NamedTuple):
    """A strip across the display. Both numbers are in hundredths of the window's height."""

    top: float
    height: float


TITLE = DisplayBand(2, 14)
WHO = DisplayBand(2, 8.5)
WHAT = DisplayBand(10.5, 5.5)

TRAY = DisplayBand(17, 43)

VERDICT = DisplayBand(61, 19)
HEADLINE = DisplayBand(61, 11)
WHY = DisplayBand(72, 8)

FOOT = DisplayBand(80, 19)
"""It holds a miscast's consequence, or else the odds."""
ODDS = DisplayBand(81, 18)
ODDS_TITLE = DisplayBand(81.5, 5)
ODDS_BAR = DisplayBand(87, 4)
ODDS_KEY = DisplayBand(92, 5)

HEIGHTS = DisplayBand(72, 27)
"""While a Matrix caster picks a Height, the choices take the place of all below the headline."""
UNDER_TRAY = DisplayBand(61, 39)

_SHARE_BESIDE_BOARD = 0.72
_SIDE_MARGIN = 0.04
_BAND_SHARE = 0.92
_NARROWEST_ASPECT = 1.4
"""With less width than this many heights, text is sized by the width."""


class DisplayLayout(NamedTuple):
    """Turns bands and sizes of text into pixels, for a window of this size."""

    width: int
    height: int
    has_board: bool

    def box(self, band: DisplayBand) -> QRectF:
        unit = self.height / 100
        left = self.width * _SIDE_MARGIN
        return QRectF(left, band.top * unit, self._room() * _BAND_SHARE, band.height * unit)

    def board_box(self) -> QRectF:
        return QRectF(self.width * 0.725, self.height * 0.03, self.width * 0.26, self.height * 0.94)

    def text_pixels(self, size: float) -> int:
        """The size is given in hundredths of the window's height."""
        return round(size * min(self.height, self._room() / _NARROWEST_ASPECT) / 100)

    def _room(self) -> float:
        """The width that the board leaves."""
        return self.width * _SHARE_BESIDE_BOARD if self.has_board else self.width
