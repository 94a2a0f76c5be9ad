"""Phones for tests. They work on a second thread, while the window keeps the first."""

import asyncio
import html
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from urllib.parse import urlsplit

import aiohttp
from PySide6.QtCore import QAbstractEventDispatcher
from waiting import PATIENCE_SECONDS, until


class Elsewhere:
    """Runs calls on its one thread, and the window's events until each is done."""

    def __init__(self):
        self._thread = ThreadPoolExecutor(1)

    def __call__(self, call, *arguments, **keywords):
        work = self._thread.submit(call, *arguments, **keywords)
        events = QAbstractEventDispatcher.instance()
        work.add_done_callback(lambda _: events.wakeUp())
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
        """The response, which has its text in `html`."""

        async def get():
            async with self._session.request(method, link, **options) as response:
                response.html = await response.text()
                self.traffic.append(f"{response.raw_headers} {response.html}")
                return response

        return self.run(get())

    def post(self, link, name, body=""):
        """A request as the page's script makes it."""
        origin = f"http://{urlsplit(link).netloc}"
        return self.get(f"{link}/{name}", "POST", data=body, headers={"Origin": origin})

    def join(self, link, arrangement=""):
        return BarePhone(self, link, arrangement)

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
    def __init__(self, room, link, arrangement):
        self._room, self.link = room, link
        self.taps_sent = 0
        opened = room.post(link, "open", arrangement)
        self._show(opened)
        self.page = opened.headers["Page-Id"]

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def saved(self):
        """How the page is arranged, as its script would keep it."""
        return html.unescape(re.search(r'data-saved="([^"]*)"', self.html)[1])

    @property
    def ticket(self):
        return re.search(r'data-ticket="(\w+)"', self.html)[1]

    def say(self, message):
        self.taps_sent += 1
        self._show(self.send_as(self.taps_sent, message))

    def send_as(self, number, message):
        return self._room.post(self.link, f"tap?page={self.page}&number={number}", message)

    def ask_for_news(self):
        return self._room.post(self.link, f"news?page={self.page}&seen={self._seen}")

    def tap(self, do, value="", ticket=""):
        self.say(json.dumps({"do": do, "value": value, "ticket": ticket}))

    def send_own(self, faces):
        for face in faces.split():
            self.tap("die", face)
        self.tap("own", ticket=self.ticket)

    def wait_for(self, words):
        """Reads screens until one has these words."""
        deadline = monotonic() + PATIENCE_SECONDS
        while words not in self.text:
            assert monotonic() < deadline, f"No screen had {words!r}. The last: {self.text}"
            news = self.ask_for_news()
            if news.status != 204:
                self._show(news)
        return self.text

    def _show(self, response):
        assert response.status == 200
        self.html = response.html
        self._seen = int(response.headers["Screen-Number"])


def links_of(app):
    """By name, once phones are on."""
    hub = app.window.side.phones.hub
    if not hub.is_on:
        hub.turn_on("127.0.0.1")
    return {caster.name: link for caster, link in hub.links()}


def take(app, *faces):
    """The GM takes the cast that a phone is sending. If it is thrown, these faces come up."""
    until(lambda: app.state.view.requests)
    app.dice.next = list(faces)
    app.press("F8")
