"""What a tray is given to draw."""

from typing import NamedTuple

from engine.dice import Piece
from gui.tray.throw import Throw


class Scene(NamedTuple):
    sides: int
    pieces: tuple[Piece, ...]
    groups_matches: bool = False
    """Matching dice lie together, as sets."""
    colour: str = "ivory"
    is_blank: bool = False
    """The dice show no faces, as when they wait to be rolled."""
    throw: Throw | None = None
    """Set while the dice are in the air."""
    held: tuple[Piece, ...] = ()
    """The first of the pieces, which were rolled earlier and wait beside the throw."""
    severity: int = 0
    """How bad a miscast is. The worse it is, the more its wild dice spark."""
