"""A fight: its order, and how far the round has got. It names each slot by its key."""

from typing import NamedTuple

from msgspec import Struct


class Turn(NamedTuple):
    key: str
    round: int


class Fight(Struct, frozen=True, omit_defaults=True):
    name: str
    order: tuple[str, ...]
    """One who has left keeps their place, and a latecomer goes last."""
    turn: str
    """It is empty while everyone is down."""
    acted: tuple[str, ...] = ()
    """Those who have had this round's turn, or whose place has passed, the earliest first."""
    settled: tuple[str, ...] = ()
    """Those who were there as this round began, or have had a turn since. Others are latecomers."""
    is_turn_moved: bool = False
    """Whether the slot that has the turn has been moved during it."""
    told: Turn | None = None
    """During a secret caster's turn, the one that players were left with."""
    initiatives: tuple[tuple[str, float], ...] = ()
    encounter_id: str = ""
    """The prepared encounter that it began from."""
