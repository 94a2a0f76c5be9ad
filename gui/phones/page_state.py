"""How one phone's page is arranged. The game knows nothing of it.

Each screen carries it, and the phone keeps it, so it outlasts a lock, a reload and a restart.
"""

import time
from collections.abc import Callable
from enum import StrEnum, auto
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.dice import DIE_SIZES, MAX_DICE
from engine.play.views import View
from gui.phones.taps import Tap, number_in

MOST_LETTERS = 200
"""In a field of the page."""
_SECONDS_A_VERDICT_WAITS = 600
_LONGEST_TRAIL = 20
_PLANS_ANOTHER_CAST = ("cell", "spell", "take", "improvise", "again", "matrix_spell")
_PUTS_AWAY = ("read", "send", "own", "counter")

_Face = Annotated[int, Meta(ge=1, le=max(DIE_SIZES))]


class Place(StrEnum):
    """Where a player is: on a tab, or on a screen that a tab has opened."""

    CAST = auto()
    SPELLS = auto()
    TABLE = auto()
    CHANGE = auto()
    PAD = auto()
    HISTOGRAM = auto()
    NOTES = auto()


class Order(StrEnum):
    """How the Spells tab is sorted."""

    BEST = auto()
    NAME = auto()
    NEED = auto()
    RISK = auto()


TABS = (Place.CAST, Place.SPELLS, Place.TABLE)


class PageState(Struct, frozen=True, omit_defaults=True):
    read_until: float
    """A verdict from before this time has been put away."""
    planned_at: float = 0
    """A verdict from before this time has been put away too, unless it still offers a choice."""
    trail: Annotated[tuple[Place, ...], Meta(min_length=1, max_length=_LONGEST_TRAIL)] = (
        Place.CAST,
    )
    """The places that Back leads through. The last is the present one."""
    dice: Annotated[tuple[_Face, ...], Meta(max_length=MAX_DICE)] = ()
    """Those tapped on the pad, and not yet sent."""
    dice_tapped_at: float = 0
    notes_of: str = ""
    """The key of the spell whose notes are open."""
    shows_examples: bool | None = None
    """None shows them to a caster who has no spells of their own."""
    words: str = ""
    order: Order = Order.BEST

    @classmethod
    def restored(cls, saved: bytes) -> Self:
        """The state that a phone has kept, or a fresh one if it has none that can be read."""
        try:
            return msgspec.json.decode(saved, type=cls)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return cls(read_until=time.time() - _SECONDS_A_VERDICT_WAITS)

    @property
    def saved(self) -> str:
        return msgspec.json.encode(self).decode()

    @property
    def place(self) -> Place:
        return self.trail[-1]

    @property
    def depth(self) -> int:
        """How many times Back can be used."""
        return len(self.trail) - 1

    @property
    def tab(self) -> Place:
        return next((each for each in reversed(self.trail) if each in TABS), Place.CAST)

    def at(self, place: Place) -> Self:
        if place is self.place:
            return self
        return replace(self, trail=(*self.trail, place)[-_LONGEST_TRAIL:])

    def back_to(self, depth: int) -> Self:
        return replace(self, trail=self.trail[: max(depth + 1, 0)] or (Place.CAST,))

    def having_read(self, tap: Tap) -> Self:
        """This state, with the latest verdict put away if the tap moves on from it."""
        if tap.do in _PUTS_AWAY:
            return replace(self, read_until=time.time())
        if tap.do in _PLANS_ANOTHER_CAST:
            return replace(self, planned_at=time.time())
        return self

    def after(self, tap: Tap) -> "PageState":
        """This state, as a tap arranges it. Most taps leave it as it is."""
        arrange = _ARRANGERS.get(tap.do)
        return arrange(self, tap.value) if arrange else self

    def without_spent_dice(self, view: View) -> Self:
        """This state, with an empty pad if its dice have been sent or cannot be.

        A phone that never heard the answer to Send still holds them, and must not cast them twice.
        """
        if not self.dice:
            return self
        since = (*view.requests, view.answer.receipt, view.answer.latest)
        is_sent = any(each.time >= self.dice_tapped_at for each in since if each)
        is_other_die = view.plan is not None and max(self.dice) > view.plan.sides
        return replace(self, dice=()) if is_sent or is_other_die else self


def _go(state: PageState, place: str) -> PageState:
    return state.at(Place(place)) if place in list(Place) else state


def _open_notes(state: PageState, key: str) -> PageState:
    return replace(state.at(Place.NOTES), notes_of=key[:MOST_LETTERS])


def _sort_spells(state: PageState, order: str) -> PageState:
    return replace(state, order=Order(order)) if order in list(Order) else state


def _add_die(state: PageState, value: str) -> PageState:
    face = number_in(value)
    if len(state.dice) == MAX_DICE or not 1 <= face <= max(DIE_SIZES):
        return state
    return replace(state, dice=(*state.dice, face), dice_tapped_at=time.time())


# By the tap's id. Each takes the tap's value, which for a switch is empty when it is off.
_ARRANGERS: dict[str, Callable[[PageState, str], PageState]] = {
    "go": _go,
    # It names how far back to go, so that two taps on Back go back once.
    "back": lambda state, depth: state.back_to(number_in(depth)),
    "counter": lambda state, _: state.at(Place.CAST),
    "notes": _open_notes,
    "order": _sort_spells,
    "die": _add_die,
    "remove_die": lambda state, _: replace(state, dice=state.dice[:-1]),
    "examples": lambda state, value: replace(state, shows_examples=bool(value)),
    "filter": lambda state, value: replace(state, words=value[:MOST_LETTERS]),
}
