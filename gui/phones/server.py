"""The web server, on a thread of its own. It carries text, and knows nothing of the game."""

import asyncio
import hmac
import logging
import socket
import threading
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web
from PySide6.QtCore import QObject, Signal

from gui.phones.gate import MAX_MESSAGE_BYTES, Gate, Rate

LINK_ENDED = 4001
"""The code that a phone is closed with when its link no longer works."""
SECONDS_OF_SILENCE = 30.0
_PHONES_FOR_A_LINK = 4
_REFUSED = "This link does not work here. Ask your GM for a new one."
# aiohttp would log a malformed request, and with it a token.
_NO_LOG = logging.Logger("phones")
_NO_LOG.disabled = True


class Phone:
    """One open page. Only the newest screen waits to be sent, so a stalled phone costs nothing."""

    def __init__(self, caster_id: str, token: str, websocket: web.WebSocketResponse) -> None:
        self.caster_id = caster_id
        self.token = token
        self._socket = websocket
        self._loop = asyncio.get_running_loop()
        self._has_news = asyncio.Event()
        self._screen = ""
        self._close_code = 0

    def show(self, html: str) -> None:
        """Send a screen. Any thread may call this."""
        self._screen = html
        self._wake()

    def close(self, code: int) -> None:
        """Close the connection with this code. Any thread may call this."""
        self._close_code = code
        self._wake()

    async def keep_sending(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self._has_news.wait()
                if self._close_code:
                    break
                self._has_news.clear()
                await self._socket.send_str(self._screen)
            await self._socket.close(code=self._close_code)

    def _wake(self) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._has_news.set)


class Server(QObject):
    """Serves the phones' pages and sockets. Its signals are delivered on the main thread."""

    page_wanted = Signal(str, object)
    """A caster's id, and a Future for their page."""
    joined = Signal(object)
    said = Signal(object, str)
    left = Signal(object)

    def __init__(
        self, listener: socket.socket, files: Mapping[str, tuple[str, str]], parent: QObject
    ) -> None:
        """`files` holds each one's type and text, by its name."""
        super().__init__(parent)
        address, port = listener.getsockname()
        self.host = address if port == 80 else f"{address}:{port}"
        self.tokens: Mapping[str, str] = {}
        """Each caster's token. Two threads read this, so it is replaced whole, never changed."""
        self._files = files
        self._gates: dict[object, Gate] = {}
        self._rates: defaultdict[str, Rate] = defaultdict(Rate)
        self._phones: list[Phone] = []
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listener,), daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        http = web.Server(self._answer, access_log=None, logger=_NO_LOG, handler_cancellation=True)
        listening = await self._loop.create_server(lambda: Gate(http, self._gates), sock=listener)
        await self._stopping.wait()
        listening.close()
        # A connection that has just been accepted takes a few turns of the loop to reach its gate.
        for _ in range(5):
            for gate in list(self._gates.values()):
                gate.drop()
            await asyncio.sleep(0)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        folder, token, name = _split_path(request.path)
        caster_id = self._caster_of(token)
        origin = request.headers.get("Origin")
        if request.headers.get("Host") != self.host or origin not in (None, f"http://{self.host}"):
            return self._response(403, _REFUSED)
        if folder != "p" or not caster_id:
            return self._response(404, _REFUSED)
        if not self._rates[caster_id].allows_another():
            return self._response(429, "Too many requests. Try again in a moment.")
        if request.method not in ("GET", "HEAD") or request.body_exists:
            return self._response(405, _REFUSED)
        if name == "live":
            return await self._answer_with_socket(request, caster_id, token)
        if name:
            return self._answer_with_file(name)
        return await self._answer_with_page(caster_id)

    async def _answer_with_socket(
        self, request: web.BaseRequest, caster_id: str, token: str
    ) -> web.StreamResponse:
        websocket = web.WebSocketResponse(
            timeout=1, autoping=False, compress=False, max_msg_size=MAX_MESSAGE_BYTES + 1
        )
        if not request.headers.get("Origin") or not websocket.can_prepare(request):
            return self._response(403, _REFUSED)
        return await self._talk(request, websocket, Phone(caster_id, token, websocket))

    def _answer_with_file(self, name: str) -> web.Response:
        if name not in self._files:
            return self._response(404, _REFUSED)
        kind, text = self._files[name]
        return self._response(200, text, kind)

    async def _answer_with_page(self, caster_id: str) -> web.Response:
        page: Future[str] = Future()
        page.set_running_or_notify_cancel()
        self.page_wanted.emit(caster_id, page)
        html = await asyncio.wrap_future(page)
        return self._response(200, html, "text/html") if html else self._response(404, _REFUSED)

    async def _talk(
        self, request: web.BaseRequest, websocket: web.WebSocketResponse, phone: Phone
    ) -> web.WebSocketResponse:
        gate = self._gates[request.transport]
        await websocket.prepare(request)
        gate.admit_phone()
        self._phones.append(phone)
        # A phone that slept has left its last connection behind.
        same_link = [each for each in self._phones if each.token == phone.token]
        for old in same_link[:-_PHONES_FOR_A_LINK]:
            old.close(WSCloseCode.GOING_AWAY)
        self.joined.emit(phone)
        sending = asyncio.create_task(phone.keep_sending())
        try:
            await self._listen(websocket, phone)
        except (TimeoutError, ConnectionError):
            gate.drop()
        finally:
            sending.cancel()
            self._phones.remove(phone)
            self.left.emit(phone)
        return websocket

    async def _listen(self, websocket: web.WebSocketResponse, phone: Phone) -> None:
        while not websocket.closed:
            message = await websocket.receive(SECONDS_OF_SILENCE)
            async with asyncio.timeout(SECONDS_OF_SILENCE):
                if not self._rates[phone.caster_id].allows_another():
                    await websocket.close(code=WSCloseCode.POLICY_VIOLATION, drain=False)
                elif message.type is WSMsgType.PING:
                    await websocket.pong(message.data)
                elif message.type is not WSMsgType.TEXT:
                    await websocket.close(drain=False)
                elif message.data:
                    self.said.emit(phone, message.data)
                else:
                    # The page asks whether we are still here.
                    await websocket.send_str("")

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

    def _response(self, status: int, text: str, kind: str = "text/plain") -> web.Response:
        policy = (
            f"default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
            f"connect-src 'self' ws://{self.host}; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'"
        )
        headers = {
            "Content-Security-Policy": policy,
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",
            "Server": "Bonecast",
        }
        response = web.Response(status=status, text=text, content_type=kind, headers=headers)
        response.force_close()
        return response


def _split_path(path: str) -> tuple[str, str, str]:
    """The parts of `/folder/token/name`. A part that is missing is empty."""
    _, _, rest = path.partition("/")
    folder, _, rest = rest.partition("/")
    token, _, name = rest.partition("/")
    return folder, token, name
