"""The limits on connections and requests, which are kept before anything reaches the window."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import monotonic

MAX_CONNECTIONS = 32
MAX_REQUEST_BYTES = 4096
MAX_REQUESTS_A_SECOND = 20
SECONDS_TO_ASK = 5.0
"""The time that a connection has for its request. An idle one would hold a place for good."""
_SECONDS_TO_BE_ANSWERED = 30.0

_FULL = b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
_TOO_LONG = b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Rate:
    """Counts requests, and allows only so many in any one second."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=MAX_REQUESTS_A_SECOND)

    def allows_another(self) -> bool:
        now = monotonic()
        if len(self._times) == self._times.maxlen and now - self._times[0] < 1:
            return False
        self._times.append(now)
        return True


class Gate(asyncio.Protocol):
    """Stands in front of the HTTP protocol, which has no such limits of its own."""

    def __init__(self, inner: Callable[[], asyncio.Protocol], others: dict[object, "Gate"]) -> None:
        self._make_inner = inner
        self._others = others
        self._inner = asyncio.Protocol()
        self._timeout: asyncio.TimerHandle
        self._bytes = 0

    def admit(self) -> None:
        """Let the connection wait for its answer, since its request is whole and has a token."""
        self._timeout.cancel()
        self._timeout = asyncio.get_running_loop().call_later(_SECONDS_TO_BE_ANSWERED, self.drop)

    def drop(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport
        self._timeout = asyncio.get_running_loop().call_later(SECONDS_TO_ASK, self.drop)
        if len(self._others) >= MAX_CONNECTIONS:
            self._refuse(_FULL)
            return
        self._others[transport] = self
        self._inner = self._make_inner()
        self._inner.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._bytes += len(data)
        if self._bytes > MAX_REQUEST_BYTES:
            self._refuse(_TOO_LONG)
        else:
            self._inner.data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timeout.cancel()
        self._others.pop(self._transport, None)
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()

    def _refuse(self, response: bytes) -> None:
        self._transport.write(response)
        self._transport.close()
