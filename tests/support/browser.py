"""A real browser, at the size of a small phone."""

import os
import shutil
from pathlib import Path

import pytest
from phones import Elsewhere
from waiting import until

_NAMES = ("chromium", "chromium-browser", "google-chrome", "msedge")
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")
# A button that acts once ignores a second tap for a moment.
_A_MOMENT_MS = 650
_MISFITS = """() => {
    const all = selector => [...document.querySelectorAll(selector)];
    return [
        ...all("html, main, footer, button").filter(e => e.scrollWidth > e.clientWidth),
        ...all("button, select, input").filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 40),
    ].map(e => e.outerHTML.slice(0, 120));
}"""


class Browser:
    def __init__(self):
        program = os.environ.get("BONECAST_BROWSER") or next(
            filter(None, map(shutil.which, _NAMES)), None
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

    def phone(self, link, theme="dark"):
        context = self.elsewhere(
            self._browser.new_context,
            viewport={"width": 360, "height": 700},
            device_scale_factor=2,
            is_mobile=True,
            has_touch=True,
            color_scheme=theme,
        )
        return BrowserPhone(self.elsewhere, context, link)

    def close(self):
        self.elsewhere(self._browser.close)
        self.elsewhere(self._playwright.stop)
        self.elsewhere.close()


class BrowserPhone:
    def __init__(self, elsewhere, context, link):
        self.run, self.context, self.page = elsewhere, context, elsewhere(context.new_page)
        self.faults, self.requests = [], []
        self.run(self.page.on, "pageerror", lambda error: self.faults.append(str(error)))
        self.run(
            self.page.on,
            "console",
            lambda line: self.faults.append(line.text) if "Policy" in line.text else None,
        )
        self.run(self.page.on, "request", lambda request: self.requests.append(request.url))
        self.run(self.page.goto, link)
        self.wait_until_live()

    @property
    def text(self):
        return " ".join(self.run(self.page.inner_text, "body").split())

    def wait_until_live(self):
        until(
            lambda: self.run(
                self.page.evaluate, "document.querySelector('#screen:not([inert])') !== null"
            )
        )

    def sees(self, words):
        until(lambda: words in self.text)

    def loses(self, words):
        until(lambda: words not in self.text)

    def tap(self, name, times=1):
        self.run(self.page.wait_for_timeout, _A_MOMENT_MS)
        target = self.page.get_by_role("button", name=name).first
        self.run(target.tap) if times == 1 else self.run(target.click, click_count=times, delay=40)

    def choose(self, name, option):
        self.run(self.page.get_by_label(name, exact=True).select_option, label=option)

    def enter(self, name, text):
        field = self.page.get_by_label(name, exact=True)
        self.run(field.fill, text)
        self.run(self.page.wait_for_timeout, _A_MOMENT_MS)
        self.run(field.press, "Enter")

    def look(self, name):
        """Nothing is too wide, or too small for a thumb. BONECAST_SHOTS keeps pictures."""
        if folder := os.environ.get("BONECAST_SHOTS"):
            self.run(self.page.screenshot, path=Path(folder, f"{name}.png"))
        assert self.run(self.page.evaluate, _MISFITS) + self.faults == []
