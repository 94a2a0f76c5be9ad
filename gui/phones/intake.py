"""When the game takes what phones have sent: never in a throw, nor from under the GM's hands."""

from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from engine.errors import BonecastError
from engine.play.change import Intent
from engine.play.intents import DeclineCast, TakeCast
from engine.play.requests import Request
from engine.play.viewers import player_of
from gui.state.app_state import AppState

SECONDS_TO_READ_A_VERDICT = 1.5
_SECONDS_BETWEEN_WRITES = 0.25
_MOST_WAITING = 4


class _WaitingTap(NamedTuple):
    caster_id: str
    play: Callable[[], None]


class Intake(QObject):
    """Holds the taps that must wait, and makes the sent casts that need no word from the GM."""

    def __init__(self, state: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self._is_on = False
        self._takes_every_cast = False
        self._taps: deque[_WaitingTap] = deque()
        self._was_in_air = False
        self._landed_at = 0.0
        self._written_at = 0.0
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self._take_next)
        state.changed.connect(self._follow_game)

    def set_up(self, is_on: bool, takes_every_cast: bool) -> None:
        self._is_on = is_on
        self._takes_every_cast = takes_every_cast
        if not is_on:
            self._taps.clear()
        self._wait_if_needed()

    def take(self, caster_id: str, intent: Intent, play_later: Callable[[], None]) -> None:
        """Apply an intent at once, unless it writes or the caster has taps waiting.

        Taps keep their order, so a cast is never sent ahead of the stance chosen for it.
        """
        game = self._state.game
        player = player_of(caster_id)
        ahead = sum(each.caster_id == caster_id for each in self._taps)
        if ahead == 0 and not game.writes(intent, player):
            game.intent(intent, player)
            return
        if ahead >= _MOST_WAITING:
            raise BonecastError("Those taps came too fast. Try the last one again.")
        self._taps.append(_WaitingTap(caster_id, play_later))
        self._take_next()

    def _follow_game(self) -> None:
        is_in_air = bool(self._state.game.dice_in_air)
        if self._was_in_air and not is_in_air:
            self._landed_at = perf_counter()
        self._was_in_air = is_in_air
        self._wait_if_needed()

    def _next_request(self) -> Request | None:
        """The first waiting cast that needs no word from the GM."""
        for request in self._state.view.requests:
            if self._takes_every_cast or request.is_follow_up:
                return request
        return None

    def _wait_if_needed(self) -> None:
        """Keep the timer running for as long as a tap or a cast waits to be taken."""
        is_needed = self._is_on and (self._taps or self._next_request())
        if not is_needed:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()

    def _take_next(self) -> None:
        """What writes waits until the dice have stopped, since it would end their throw."""
        now = perf_counter()
        has_paused = now - self._written_at >= _SECONDS_BETWEEN_WRITES
        if has_paused and not self._state.game.dice_in_air:
            if self._taps:
                self._written_at = now
                self._taps.popleft().play()
            else:
                self._take_request(now)
        self._wait_if_needed()

    def _take_request(self, now: float) -> None:
        """Make the next sent cast, once the last verdict has been read and the GM is free."""
        if now - self._landed_at < SECONDS_TO_READ_A_VERDICT or _is_gm_busy():
            return
        if request := self._next_request():
            self._written_at = now
            self._landed_at = now
            if not self._state.try_intent(TakeCast(request.id)):
                self._state.try_intent(DeclineCast(request.id))


def _is_gm_busy() -> bool:
    """Whether the GM is typing, or is in a dialog or a menu.

    A throw turns to the Play page, which would take the keys from under their hands.
    """
    field = QApplication.focusWidget()
    is_typing = isinstance(field, QLineEdit) and bool(field.text())
    return is_typing or bool(QApplication.activeModalWidget() or QApplication.activePopupWidget())
