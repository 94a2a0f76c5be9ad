"""A player's phone in a real browser, which is worked as a finger works it."""

import os
from pathlib import Path
from time import monotonic

from waiting import until

SIZE = (360, 640)
# The page ignores the second half of a double tap.
_A_DOUBLE_TAP_SECONDS = 0.5

_HELPERS = """
    const all = selector => [...document.querySelectorAll(selector)];
    const nameOf = e => e.getAttribute("aria-label") ?? e.innerText.replace(/\\s+/g, " ").trim();
    const describe = e => e && {
        name: nameOf(e), does: e.dataset.do, isOnce: "once" in e.dataset, isEnabled: !e.disabled,
        box: ["left", "top", "right", "bottom"].map(side => e.getBoundingClientRect()[side]),
    };
    const controls = () => all("#screen :is(button, select, input)");
"""
# Every tap's request is counted, so that a test can wait for its answer to be shown.
_WATCH_TAPS = """
    if (window.unanswered !== undefined) return;
    window.unanswered = 0;
    const realFetch = window.fetch;
    window.fetch = async (url, options) => {
        if (!url.includes("/tap?")) return realFetch(url, options);
        window.unanswered += 1;
        try {
            const response = await realFetch(url, options);
            await response.clone().text();
            return response;
        } finally {
            setTimeout(() => { window.unanswered -= 1; }, 15);
        }
    };
"""
# The page does the waiting, since each question put to it costs far more than a look of its own.
_ARE_TAPS_ANSWERED = """
    const giveUpAt = performance.now() + 1000;
    while (window.unanswered && performance.now() < giveUpAt) {
        await new Promise(resolve => setTimeout(resolve, 4));
    }
    return !window.unanswered;
"""
_BRING_INTO_REACH = """
    const named = controls().filter(e => !e.disabled && nameOf(e).startsWith(value));
    const control = typeof value === "number" ? controls()[value]
        : named.find(e => nameOf(e) === value) ?? named[0];
    control?.scrollIntoView({block: "nearest", inline: "center"});
    return describe(control);
"""
_MISFITS = """
    const isCut = e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1;
    return [
        ...all("body, main, footer, button").filter(e => e.scrollWidth > e.clientWidth + 1),
        ...all("body, footer, button, .answer, .need p, h1, .tapped").filter(isCut),
        ...controls().filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 40),
    ].map(e => e.outerHTML.slice(0, 160));
"""


def middle(box):
    left, top, right, bottom = box
    return (left + right) / 2, (top + bottom) / 2


class BrowserPhone:
    """`tab` is a tab of one of the browsers in `browsers.py`."""

    def __init__(self, tab):
        self.tab = tab
        self._last_tap = (0, (-1, -1))
        self.wait_until_live()

    def run(self, code, value=None):
        """Runs the body of a function in the page. It has `value`, and the helpers above."""
        return self.tab.evaluate(f"async value => {{ {_HELPERS} {code} }}", value)

    @property
    def text(self):
        return " ".join(self.run("return document.body.innerText").split())

    @property
    def screen(self):
        return self.run("return all('#frame')[0].dataset.screen")

    @property
    def title(self):
        return self.run("return document.title")

    def controls(self):
        return self.run("return controls().map(describe)")

    def control_at(self, spot):
        return self.controls_at([spot])[0]

    def controls_at(self, spots):
        found = "document.elementFromPoint(...spot)?.closest('button, select, input')"
        return self.run(f"return value.map(spot => describe({found}))", list(map(list, spots)))

    def wait_until_live(self):
        until(lambda: self.run("return all('#screen:not([inert], [hidden])').length"))
        self.run(_WATCH_TAPS)

    def sees(self, words):
        try:
            until(lambda: words in self.text)
        except AssertionError:
            raise AssertionError(f"{words!r} is not in: {self.text}") from None

    def loses(self, words):
        until(lambda: words not in self.text)

    def reach(self, name_or_place):
        """Scrolls to the control whose name starts so, or that has this place in `controls`."""
        return until(lambda: self.run(_BRING_INTO_REACH, name_or_place))

    def tap(self, *names):
        for name in names:
            self.tap_control(self.reach(name))

    def tap_control(self, control):
        left, top, right, bottom = control["box"]
        _, (x, y) = self._last_tap
        if left <= x <= right and top <= y <= bottom:
            self.pause()
        self.touch(middle(control["box"]))

    def touch(self, spot, times=1):
        for _ in range(times):
            self.tab.touch(*spot)
        self._last_tap = (monotonic(), spot)
        self.settle()

    def pause(self):
        """Waits until another tap would not be the second half of a double tap."""
        tapped_at, _ = self._last_tap
        until(lambda: monotonic() - tapped_at > _A_DOUBLE_TAP_SECONDS)

    def settle(self):
        until(lambda: self.run(_ARE_TAPS_ANSWERED))

    def work(self, code, value=None):
        """Runs code that taps, and settles, with one question to the page if that is enough."""
        if not self.run(f"{code};{_ARE_TAPS_ANSWERED}", value):
            self.settle()

    def choose(self, name, option):
        self.reach(name)
        self.run(
            """const menu = controls().find(e => nameOf(e) === value[0]);
            menu.value = [...menu.options].find(e => e.text === value[1]).value;
            menu.dispatchEvent(new Event("change", {bubbles: true}));""",
            [name, option],
        )

    def type(self, name, text):
        self.tap(name)
        self.run("document.activeElement.select()")
        self.tab.type(text)

    def value_of(self, name):
        return self.run("return controls().find(e => nameOf(e) === value).value", name)

    def dice(self):
        """The faces shown, set by set."""
        sets = "all('.set').length ? all('.set') : all('.dice .die')"
        return self.run(f"return ({sets}).map(e => e.textContent.trim())")

    def reload(self):
        self.tab.reload()
        self.wait_until_live()

    def look(self, name):
        """Nothing is cut off, or too small for a thumb. BONECAST_SHOTS keeps pictures."""
        if folder := os.environ.get("BONECAST_SHOTS"):
            Path(folder, f"{self.tab.name}-{name}.png").write_bytes(self.tab.picture())
        faults = self.run(_MISFITS) + self.tab.faults
        assert not faults, faults
