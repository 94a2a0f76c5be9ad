"""How one phone's page is arranged. The game knows nothing of it."""

import time
from typing import NamedTuple

from gui.phones.taps import Tap

TABS = ("cast", "spells", "table")
ORDERS = ("best", "name", "need", "risk")
_PLANS_ANOTHER_CAST = ("cell", "spell", "take", "improvise", "matrix_spell")
_PUTS_AWAY = ("send", "own", "read")


class PageState(NamedTuple):
    read_until: float
    """A verdict from before this time has been put away."""
    planned_at: float = 0
    """So has one from before this time, unless it still offers a choice."""
    tab: str = "cast"
    shows_histogram: bool = False
    is_typing_dice: bool = False
    shows_examples: bool | None = None
    """None shows them to a caster who has no spells of their own."""
    words: str = ""
    order: str = "best"

    def having_read(self, tap: Tap) -> "PageState":
        if tap.do in _PUTS_AWAY:
            return self._replace(read_until=time.time())
        if tap.do in _PLANS_ANOTHER_CAST:
            return self._replace(planned_at=time.time())
        return self

    def after(self, tap: Tap) -> "PageState":
        match tap.do:
            case "tab" if tap.value in TABS:
                return self._replace(tab=tap.value)
            case "take":
                return self._replace(tab="cast")
            case "histogram":
                return self._replace(shows_histogram=bool(tap.value))
            case "typing":
                return self._replace(is_typing_dice=bool(tap.value))
            case "examples":
                return self._replace(shows_examples=bool(tap.value))
            case "filter":
                return self._replace(words=tap.value)
            case "order" if tap.value in ORDERS:
                return self._replace(order=tap.value)
        return self
