"""Phones for tests. They work on a second thread, while the window keeps the first."""

import asyncio
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from urllib.parse import urlsplit

import aiohttp
from waiting import PATIENCE_SECONDS, until


class Elsewhere:
    """Runs calls on its one thread, and the window's events until each is done."""

    def __init__(self):
        self._thread = ThreadPoolExecutor(1)

    def __call__(self, call, *arguments, **keywords):
        work = self._thread.submit(call, *arguments, **keywords)
        until(work.done)
        return work.result()

    def close(self):
        self._thread.shutdown()


class Room:
    """Bare clients, which record every byte of text that they are sent."""

    def __init__(self):
        self.elsewhere, self.traffic, self._sockets = Elsewhere(), [], []
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._session = self.run(self._open())

    def run(self, work):
        return self.elsewhere(self._runner.run, asyncio.wait_for(work, PATIENCE_SECONDS))

    def get(self, link, method="GET", **options):
        async def get():
            async with self._session.request(method, link, **options) as response:
                self.traffic.append(f"{response.raw_headers} {await response.text()}")
                return response

        return self.run(get())

    def join(self, link, **options):
        async def join():
            return await self._session.ws_connect(f"{link}/live", **options)

        options.setdefault("origin", f"http://{urlsplit(link).netloc}")
        return BarePhone(self, self.run(join()))

    def dial(self, link):
        place = urlsplit(link)
        self._sockets.append(
            socket.create_connection((place.hostname, place.port), PATIENCE_SECONDS)
        )
        return self._sockets[-1]

    def close(self):
        for each in self._sockets:
            each.close()
        self.run(self._session.close())
        self.elsewhere(self._runner.close)
        self.elsewhere.close()

    async def _open(self):
        return aiohttp.ClientSession()


class BarePhone:
    def __init__(self, room, websocket):
        self._room, self.socket, self.html = room, websocket, ""
        self.wait_for("")

    @property
    def text(self):
        return " ".join(re.sub(r"<[^>]*>", " ", self.html).split())

    @property
    def ticket(self):
        return re.search(r'data-ticket="(\w+)"', self.html)[1]

    def say(self, *messages):
        async def say():
            for each in messages:
                await self.socket.send_str(each)

        self._room.run(say())

    def tap(self, do, value="", ticket=""):
        self.say(json.dumps({"do": do, "value": value, "ticket": ticket}))

    def wait_for(self, words):
        """Reads screens until one has these words."""
        deadline = monotonic() + PATIENCE_SECONDS
        while True:
            assert monotonic() < deadline, f"No screen had {words!r}."
            message = self._room.run(self.socket.receive())
            assert message.type is aiohttp.WSMsgType.TEXT, message
            self._room.traffic.append(message.data)
            self.html = message.data
            if words in self.text:
                return self.text

    def wait_for_close(self):
        while (message := self._room.run(self.socket.receive())).type is aiohttp.WSMsgType.TEXT:
            self._room.traffic.append(message.data)
        return message.data


def links_of(app):
    """By name, once phones are on."""
    hub = app.window.side.phones.hub
    if not hub.is_on:
        hub.turn_on("127.0.0.1")
    return {caster.name: link for caster, link in hub.links()}
