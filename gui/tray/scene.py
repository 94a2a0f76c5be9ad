"""What a tray is given to draw."""

from typing import NamedTuple

from engine.dice import Piece
from gui.tray.throw import Throw


class Scene(NamedTuple):
    sides: int
    pieces: tuple[Piece, ...]
    groups_matches: bool = False
    colour: str = "ivory"
    is_blank: bool = False
    throw: Throw | None = None
    held: tuple[Piece, ...] = ()
    severity: int = 0
