"""The browsers that stand in for phones: Chromium for Android, and WebKit for the iPhone."""

import json
import os
import shutil
import socket
import subprocess
from base64 import b64decode
from collections import defaultdict
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from phones import Elsewhere
from waiting import PATIENCE_SECONDS, until
from x_server import x_server

_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "msedge")
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")


class Chromium:
    def __init__(self):
        program = os.environ.get("BONECAST_BROWSER") or next(
            filter(None, map(shutil.which, _CHROMIUMS)), None
        )
        if program is None:
            reason = "No Chromium or Chrome is on the PATH, and BONECAST_BROWSER names none."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        from playwright.sync_api import sync_playwright

        self.elsewhere = Elsewhere()
        self._playwright = self.elsewhere(lambda: sync_playwright().start())
        self._browser = self.elsewhere(
            self._playwright.chromium.launch, executable_path=program, args=_QUIET
        )
        self._free_windows = defaultdict(list)

    def open(self, link, size, theme):
        """A new tab, in a window that no other phone is using. A new window takes a second."""
        free = self._free_windows[size, theme]
        context = free.pop() if free else self._new_window(size, theme)
        return ChromiumTab(self.elsewhere, context, link, give_back=free.append)

    def _new_window(self, size, theme):
        width, height = size
        context = self.elsewhere(
            self._browser.new_context,
            viewport={"width": width, "height": height},
            device_scale_factor=2,
            is_mobile=True,
            has_touch=True,
            color_scheme=theme,
        )
        self.elsewhere(context.add_init_script, "delete window.WebSocket")
        # A window would close with its last tab.
        self.elsewhere(context.new_page)
        return context

    def close(self):
        self.elsewhere(self._browser.close)
        self.elsewhere(self._playwright.stop)
        self.elsewhere.close()


class ChromiumTab:
    name = "chromium"

    def __init__(self, elsewhere, context, link, give_back):
        self._give_back = give_back
        self.call = elsewhere
        self.context = context
        self.page = elsewhere(context.new_page)
        self.faults = []
        self.requests = []
        self.call(self.page.on, "pageerror", lambda error: self.faults.append(str(error)))
        self.call(self.page.on, "console", self._note_broken_policy)
        self.call(self.page.on, "request", lambda request: self.requests.append(request.url))
        self.call(self.page.goto, link)

    def evaluate(self, function, value):
        return self.call(self.page.evaluate, function, value)

    def touch(self, x, y):
        self.call(self.page.touchscreen.tap, x, y)

    def type(self, text):
        self.call(self.page.keyboard.type, text)

    def reload(self):
        self.call(self.page.reload)

    def picture(self):
        return self.call(self.page.screenshot)

    def set_offline(self, is_offline):
        self.call(self.context.set_offline, is_offline)

    def close(self):
        # What the page stored is filed under its link, which no later test has.
        self.call(self.page.close)
        self.set_offline(False)
        self._give_back(self.context)

    def _note_broken_policy(self, line):
        if "Policy" in line.text:
            self.faults.append(line.text)


class WebKit:
    """WebKitGTK, through its WebDriver. Each tab is a browser of its own."""

    def __init__(self):
        self._closing = ExitStack()
        self._display = self._closing.enter_context(x_server())

    def open(self, link, size, theme):
        return WebKitTab(self._display, link, size, theme)

    def close(self):
        self._closing.close()


class WebKitTab:
    name = "webkit"

    def __init__(self, display, link, size, theme):
        self.faults = []
        self._elsewhere = Elsewhere()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._driver = subprocess.Popen(
            ["WebKitWebDriver", f"--port={self._port}"],
            env=os.environ | {"DISPLAY": display, "GTK_THEME": f"Adwaita:{theme}"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        until(self._is_listening)
        self._session = "/session"
        self._session += "/" + self._ask("POST", "", capabilities={})["sessionId"]
        self._width, height = size
        self._fit_window_to(height)
        self._ask("POST", "/url", url=link)
        self._narrow_page()

    def evaluate(self, function, value):
        script = f"return ({function})(arguments[0])"
        return self._ask("POST", "/execute/sync", script=script, args=[value])

    def touch(self, x, y):
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._ask(
            "POST", "/actions", actions=[{"type": "pointer", "id": "thumb", "actions": steps}]
        )

    def type(self, text):
        [field] = self._ask("GET", "/element/active").values()
        self._ask("POST", f"/element/{field}/value", text=text)

    def reload(self):
        self._ask("POST", "/refresh")
        self._narrow_page()

    def picture(self):
        return b64decode(self._ask("GET", "/screenshot"))

    def set_offline(self, is_offline):
        """WebDriver has no switch for the network, so the page's own requests are made to fail."""
        self.evaluate(
            """isOffline => {
                window.fetchOnline ??= window.fetch;
                window.fetch = isOffline ? () => Promise.reject(new TypeError()) : fetchOnline;
                dispatchEvent(new Event(isOffline ? "offline" : "online"));
            }""",
            is_offline,
        )

    def close(self):
        try:
            self._ask("DELETE", "")
        finally:
            self._driver.kill()
            self._driver.wait()
            self._elsewhere.close()

    def _fit_window_to(self, height):
        self._ask("POST", "/window/rect", width=500, height=height)
        toolbar = height - self.evaluate("() => innerHeight", None)
        self._ask("POST", "/window/rect", width=500, height=height + toolbar)

    def _narrow_page(self):
        """The window's toolbar makes it wider than a phone, so the page itself is narrowed."""
        self.evaluate("px => { document.documentElement.style.width = px + 'px'; }", self._width)

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    def _ask(self, method, path, **facts):
        def ask():
            connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)
            try:
                body = json.dumps(facts) if method == "POST" else None
                connection.request(method, self._session + path, body)
                response = connection.getresponse()
                value = json.load(response)["value"]
                assert response.status == 200, value
                return value
            finally:
                connection.close()

        return self._elsewhere(ask)
