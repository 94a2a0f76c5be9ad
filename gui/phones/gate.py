"""The limits on connections and messages, which are kept before anything reaches the window."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import monotonic

MAX_CONNECTIONS = 32
MAX_MESSAGE_BYTES = 4096
MAX_MESSAGES_A_SECOND = 20
SECONDS_TO_ASK = 5.0
"""The time that a connection has for its request. An idle one would hold a place for good."""

_FULL = b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
_TOO_LONG = b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Rate:
    """Counts messages, and allows only so many in any one second."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=MAX_MESSAGES_A_SECOND)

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
        self._is_phone = False
        self._bytes = 0
        self._counted_from = monotonic()

    def admit_phone(self) -> None:
        """Let the connection stay, since it has shown a token."""
        self._is_phone = True
        self._timeout.cancel()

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
        if self._is_phone and monotonic() - self._counted_from > 1:
            self._bytes = 0
            self._counted_from = monotonic()
        self._bytes += len(data)
        if not self._is_phone and self._bytes > MAX_MESSAGE_BYTES:
            self._refuse(_TOO_LONG)
        elif self._bytes > 2 * MAX_MESSAGES_A_SECOND * MAX_MESSAGE_BYTES:
            # Fragments that never make a whole message are not counted as messages.
            self.drop()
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
