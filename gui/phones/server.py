"""The web server, on a thread of its own. It carries text, and knows nothing of the game.

A page's script makes three requests, all POSTs under its link. Each is answered with a screen.

- `open` begins a page. Its body is how the page was last arranged.
- `tap?page=…&number=…` carries one tap. A number that has been heard already is a resend.
- `news?page=…&seen=…` waits for a later screen than the one seen, and gets 204 if none comes.
"""

import asyncio
import hmac
import logging
import re
import socket
import threading
import traceback
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus
from operator import attrgetter
from time import monotonic

from aiohttp import web
from PySide6.QtCore import QObject, Signal

from gui.phones import responses
from gui.phones.gate import Gate, Rate
from gui.phones.phone import Phone

SECONDS_OF_SILENCE = 10.0
"""A page that asks for nothing in this time is forgotten. It opens again when it wakes."""
SECONDS_BETWEEN_CHECKS = 1.0
_PAGES_FOR_A_LINK = 4
_POSTED = ("open", "tap", "news")
# aiohttp would log a malformed request, and with it a token.
_NO_LOG = logging.Logger("phones")
_NO_LOG.disabled = True


class Server(QObject):
    """Serves the phones' pages and screens. Its signals are delivered on the main thread."""

    page_wanted = Signal(str, object)
    """A caster's id, and a Future for their page."""
    joined = Signal(object, object)
    """A Phone, and the bytes of its saved arrangement. It must be answered or closed."""
    said = Signal(object, object)
    """A Phone, and the bytes of a tap. It must be answered or closed."""
    left = Signal(object)
    failed = Signal(object, str)
    """This server, which has stopped without being asked to, and the details for the log."""

    def __init__(
        self, listener: socket.socket, files: Mapping[str, tuple[str, str]], parent: QObject
    ) -> None:
        """`files` holds each one's type and text, by its name."""
        super().__init__(parent)
        self.address, self.port = listener.getsockname()
        self.host = self.address if self.port == 80 else f"{self.address}:{self.port}"
        self.tokens: Mapping[str, str] = {}
        """Each caster's token. Two threads read this, so it is replaced whole, never changed."""
        self._listener = listener
        self._files = files
        self._gates: dict[object, Gate] = {}
        self._rates: defaultdict[str, Rate] = defaultdict(Rate)
        self._phones: dict[str, Phone] = {}
        # The default loop on Windows closes the listening socket after one reset connection.
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        with suppress(RuntimeError):  # It has failed, and its loop is closed.
            self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run(self) -> None:
        try:
            with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve())
        except Exception:
            self.failed.emit(self, traceback.format_exc())

    async def _serve(self) -> None:
        http = web.Server(
            self._answer,
            access_log=None,
            logger=_NO_LOG,
            handler_cancellation=True,
            # A few compressed bytes could otherwise grow far past the limit on a request.
            auto_decompress=False,
        )
        listening = await self._loop.create_server(
            lambda: Gate(http, self._gates), sock=self._listener
        )
        try:
            await self._keep_watch()
            listening.close()
        finally:
            await self._drop_connections()

    async def _keep_watch(self) -> None:
        """Until the server is asked to stop, forget silent pages and check that it listens."""
        while not self._stopping.is_set():
            if self._listener.fileno() == -1:
                raise OSError("The listening socket was closed.")
            for phone in list(self._phones.values()):
                if phone.is_closed or monotonic() - phone.heard_at > SECONDS_OF_SILENCE:
                    self._forget(phone)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), SECONDS_BETWEEN_CHECKS)

    async def _drop_connections(self) -> None:
        # A connection that has just been accepted takes a few turns of the loop to reach its gate.
        for _ in range(5):
            for gate in list(self._gates.values()):
                gate.drop()
            await asyncio.sleep(0)

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        folder, token, name = _split_path(request.path)
        caster_id = self._caster_of(token)
        if not self._is_from_own_page(request):
            return responses.refusal(HTTPStatus.FORBIDDEN)
        if folder != "p" or not caster_id:
            return responses.link_ended()
        if not self._rates[caster_id].allows_another():
            return responses.refusal(HTTPStatus.TOO_MANY_REQUESTS)
        if name in _POSTED:
            return await self._answer_script(request, name, caster_id, token)
        if request.method not in ("GET", "HEAD") or request.body_exists:
            return responses.refusal(HTTPStatus.METHOD_NOT_ALLOWED)
        if name:
            return self._answer_with_file(name)
        return await self._answer_with_page(caster_id)

    def _is_from_own_page(self, request: web.BaseRequest) -> bool:
        origin = request.headers.get("Origin")
        return request.headers.get("Host") == self.host and origin in (None, f"http://{self.host}")

    def _answer_with_file(self, name: str) -> web.Response:
        if name not in self._files:
            return responses.refusal(HTTPStatus.NOT_FOUND)
        kind, text = self._files[name]
        return responses.text(HTTPStatus.OK, text, kind)

    async def _answer_with_page(self, caster_id: str) -> web.Response:
        page: Future[str] = Future()
        page.set_running_or_notify_cancel()
        self.page_wanted.emit(caster_id, page)
        html = await asyncio.wrap_future(page)
        return responses.text(HTTPStatus.OK, html, "text/html") if html else responses.link_ended()

    async def _answer_script(
        self, request: web.BaseRequest, name: str, caster_id: str, token: str
    ) -> web.Response:
        if request.method != "POST":
            return responses.refusal(HTTPStatus.METHOD_NOT_ALLOWED)
        # A browser names the page behind every POST, and that name has been checked.
        if "Origin" not in request.headers:
            return responses.refusal(HTTPStatus.FORBIDDEN)
        body = await request.read()
        self._gates[request.transport].admit()
        if name == "open":
            return await self._open(Phone(caster_id, token), body)
        phone = self._phones.get(request.query.get("page", ""))
        if phone is None or phone.token != token or phone.is_closed:
            return responses.refusal(HTTPStatus.CONFLICT)
        phone.heard_at = monotonic()
        count = request.query.get("number" if name == "tap" else "seen", "")
        if not re.fullmatch(r"[0-9]{1,9}", count):
            return responses.refusal(HTTPStatus.BAD_REQUEST)
        if name == "tap":
            return await self._hear_tap(phone, int(count), body)
        return await self._tell_news(phone, int(count))

    async def _open(self, phone: Phone, arrangement: bytes) -> web.Response:
        same_link = [each for each in self._phones.values() if each.token == phone.token]
        if len(same_link) >= _PAGES_FOR_A_LINK:
            self._forget(min(same_link, key=attrgetter("heard_at")))
        self._phones[phone.id] = phone
        self.joined.emit(phone, arrangement)
        await phone.wait_for_answers()
        return self._screen_of(phone)

    async def _hear_tap(self, phone: Phone, number: int, tap: bytes) -> web.Response:
        if number > phone.taps_heard + 1:
            # An earlier tap is missing, and this one might mean something else without it.
            return responses.refusal(HTTPStatus.CONFLICT)
        if number > phone.taps_heard:
            phone.hear_tap()
            self.said.emit(phone, tap)
        await phone.wait_for_answers()
        return self._screen_of(phone)

    async def _tell_news(self, phone: Phone, seen: int) -> web.Response:
        await phone.wait_for_news(seen)
        if phone.screen_number <= seen and not phone.is_closed:
            return responses.text(HTTPStatus.NO_CONTENT, "")
        return self._screen_of(phone)

    def _screen_of(self, phone: Phone) -> web.Response:
        """The phone's newest screen, unless its link or its page ended while it waited."""
        if self.tokens.get(phone.caster_id) != phone.token:
            return responses.link_ended()
        if phone.is_closed:
            return responses.refusal(HTTPStatus.CONFLICT)
        return responses.screen(phone)

    def _forget(self, phone: Phone) -> None:
        del self._phones[phone.id]
        phone.close()
        self.left.emit(phone)

    def _caster_of(self, token: str) -> str:
        """The id of the caster whose token this is, or an empty string."""
        given = token.encode(errors="replace")
        # Every token is compared in full, so the time that this takes gives nothing away.
        found = [
            caster_id
            for caster_id, each in self.tokens.items()
            if hmac.compare_digest(each.encode(), given)
        ]
        return found[0] if found else ""


def _split_path(path: str) -> tuple[str, str, str]:
    """The parts of `/folder/token/name`. A part that is missing is empty."""
    _, _, rest = path.partition("/")
    folder, _, rest = rest.partition("/")
    token, _, name = rest.partition("/")
    return folder, token, name
