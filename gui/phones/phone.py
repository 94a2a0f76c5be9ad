"""One open page, as the server holds it between its requests."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

SECONDS_TO_HOLD = 4.0
"""How long a request for news waits, before it is told that there is none."""


class Phone:
    """Its screens are numbered, and only the newest is kept, so a stalled phone costs nothing.

    The main thread may call `show`, `answer` and `close`. All else is for the server's thread.
    """

    def __init__(self, caster_id: str, token: str) -> None:
        self.id = secrets.token_hex(8)
        self.caster_id = caster_id
        self.token = token
        self.heard_at = monotonic()
        self.taps_heard = 0
        self.screen = ""
        self.screen_number = 0
        self.is_closed = False
        # Its opening is answered as a tap is.
        self._answers_owed = 1
        self._is_answered = asyncio.Event()
        self._has_news = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def show(self, html: str) -> None:
        """Send a screen that no tap has asked for."""
        self._on_servers_thread(lambda: self._put_news(html))

    def answer(self, html: str) -> None:
        """Send the screen that follows the oldest unanswered tap."""
        self._on_servers_thread(lambda: self._put_answer(html))

    def close(self) -> None:
        """End the page. Any request of its that is waiting is then refused."""
        self._on_servers_thread(self._end)

    def hear_tap(self) -> None:
        self.taps_heard += 1
        self._answers_owed += 1
        self._is_answered.clear()

    async def wait_for_answers(self) -> None:
        await self._is_answered.wait()

    async def wait_for_news(self, seen: int) -> None:
        """Wait a while for a screen after the one with the number `seen`."""
        if self.screen_number > seen:
            return
        self._has_news.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_news.wait(), SECONDS_TO_HOLD)

    def _put_news(self, html: str) -> None:
        self._put(html)
        self._has_news.set()

    def _put_answer(self, html: str) -> None:
        # The tap's own response carries this screen, so the request for news can go on waiting.
        self._put(html)
        self._answers_owed -= 1
        if self._answers_owed == 0:
            self._is_answered.set()

    def _put(self, html: str) -> None:
        self.screen = html
        self.screen_number += 1

    def _end(self) -> None:
        self.is_closed = True
        self._is_answered.set()
        self._has_news.set()

    def _on_servers_thread(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(work)
