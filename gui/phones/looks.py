"""How one phone's page is arranged. The game knows nothing of it."""

import time
from typing import NamedTuple

from gui.phones.taps import Tap

TABS = ("cast", "spells", "table")
ORDERS = ("best", "name", "need", "risk")
_STARTS_ANOTHER_CAST = ("cell", "spell", "take", "improvise", "send", "own", "read", "matrix_spell")


class Look(NamedTuple):
    read_until: float
    """A verdict from before this time has been put away."""
    tab: str = "cast"
    shows_histogram: bool = False
    is_typing_dice: bool = False
    shows_examples: bool | None = None
    """None shows them to a caster who has no spells of their own."""
    words: str = ""
    order: str = "best"

    def after(self, tap: Tap) -> "Look":
        look = self._replace(read_until=time.time()) if tap.do in _STARTS_ANOTHER_CAST else self
        match tap.do:
            case "tab" if tap.value in TABS:
                return look._replace(tab=tap.value)
            case "take":
                return look._replace(tab="cast")
            case "histogram":
                return look._replace(shows_histogram=bool(tap.value))
            case "typing":
                return look._replace(is_typing_dice=bool(tap.value))
            case "examples":
                return look._replace(shows_examples=bool(tap.value))
            case "filter":
                return look._replace(words=tap.value)
            case "order" if tap.value in ORDERS:
                return look._replace(order=tap.value)
        return look
