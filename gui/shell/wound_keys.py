"""Tells -4, typed outside a field, from the key for fewer dice and then a die."""

from time import monotonic
from typing import NamedTuple

from gui.shell.workspace import Workspace
from gui.state.app_state import AppState

SECONDS_AFTER_A_SIGN = 1.0


class _Sign(NamedTuple):
    text: str
    time: float
    caster_id: str
    pool: int
    """As it was before the sign changed it."""


class WoundKeys:
    """A digit straight after a sign starts a change of hit points, for anyone who has them."""

    def __init__(self, state: AppState, workspace: Workspace) -> None:
        self._state = state
        self._workspace = workspace
        self._sign: _Sign | None = None

    def take(self, text: str) -> bool:
        """Note a typed key. Returns True if it has used the key up."""
        plan = self._state.view.plan
        if not text or plan is None:
            return False
        sign = self._sign
        self._sign = None
        if text in "-+=" and self._has_hit_points_at_hand():
            self._sign = _Sign(text, monotonic(), plan.caster.id, plan.choices.pool)
        if sign is None or not text.isdecimal() or sign.caster_id != plan.caster.id:
            return False
        if monotonic() - sign.time > SECONDS_AFTER_A_SIGN:
            return False
        self._state.choose(pool=sign.pool)
        self._workspace.start_finding(sign.text + text)
        return True

    def _has_hit_points_at_hand(self) -> bool:
        marked = self._workspace.roster.list.marked_ids()
        has_any = any(each.hit_points for each in self._state.view.casters if each.id in marked)
        return has_any and self._workspace.is_playing
