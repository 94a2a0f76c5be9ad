"""How one phone's page is arranged. The game knows nothing of it."""

import time
from collections.abc import Callable
from typing import NamedTuple

from gui.phones.taps import Tap

TABS = ("cast", "spells", "table")
ORDERS = ("best", "name", "need", "risk")
_PLANS_ANOTHER_CAST = ("cell", "spell", "take", "improvise", "matrix_spell")
_PUTS_AWAY = ("send", "own", "read")


class PageState(NamedTuple):
    """The tab, switches and filter of one page, and which verdicts its player has put away."""

    read_until: float
    """A verdict from before this time has been put away."""
    planned_at: float = 0
    """A verdict from before this time has been put away too, unless it still offers a choice."""
    tab: str = "cast"
    shows_histogram: bool = False
    is_typing_dice: bool = False
    shows_examples: bool | None = None
    """None shows them to a caster who has no spells of their own."""
    words: str = ""
    order: str = "best"

    def having_read(self, tap: Tap) -> "PageState":
        """This state, with the latest verdict put away if the tap moves on from it."""
        if tap.do in _PUTS_AWAY:
            return self._replace(read_until=time.time())
        if tap.do in _PLANS_ANOTHER_CAST:
            return self._replace(planned_at=time.time())
        return self

    def after(self, tap: Tap) -> "PageState":
        """This state, as a tap arranges it. Most taps leave it as it is."""
        arrange = _ARRANGERS.get(tap.do)
        return arrange(self, tap.value) if arrange else self


def _turn_to_tab(state: PageState, tab: str) -> PageState:
    return state._replace(tab=tab) if tab in TABS else state


def _sort_spells(state: PageState, order: str) -> PageState:
    return state._replace(order=order) if order in ORDERS else state


# By the tap's id. Each takes the tap's value, which for a switch is empty when it is off.
_ARRANGERS: dict[str, Callable[[PageState, str], PageState]] = {
    "tab": _turn_to_tab,
    "order": _sort_spells,
    "take": lambda state, _: state._replace(tab="cast"),
    "histogram": lambda state, value: state._replace(shows_histogram=bool(value)),
    "typing": lambda state, value: state._replace(is_typing_dice=bool(value)),
    "examples": lambda state, value: state._replace(shows_examples=bool(value)),
    "filter": lambda state, value: state._replace(words=value),
}
