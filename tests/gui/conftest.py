import os
from contextlib import ExitStack, closing

import pytest
from browser import SIZE, BrowserPhone
from browsers import Chromium, WebKit
from driver import Driver
from loaded_dice import LoadedDice
from phones import Room
from PySide6.QtCore import QRect
from PySide6.QtGui import QScreen

from gui.shell.launch import Application, open_window


@pytest.fixture(scope="session")
def qapp_cls():
    return Application


@pytest.fixture(autouse=True)
def no_loudspeaker(monkeypatch):
    """Sound is played, but into nothing."""
    monkeypatch.setattr("gui.sound.speaker.system_backends", lambda: ["NULL"])


@pytest.fixture(autouse=True)
def laptop_screen(monkeypatch):
    """Windows are fitted to the screen, and the offscreen platform's is only 800 × 800."""
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, 1440, 860))


@pytest.fixture(autouse=True)
def free_ports(monkeypatch):
    """The system picks each port, so that other tests and other checkouts can run at once."""
    monkeypatch.setattr("gui.phones.listening._USUAL_PORTS", ())


@pytest.fixture
def start(qtbot, qapp):
    """Starts the app as its command does. Starting it again first closes it."""
    running = []

    def start(file=None, alongside=False):
        while running and not alongside:
            running.pop().close()
        if not running:
            qapp.setStyleSheet("")  # A real start has none, and builds its window faster for it.
        dice = LoadedDice()
        running.append(Driver(open_window(file, dice), dice))
        return running[-1]

    yield start
    for app in running:
        app.close()


@pytest.fixture
def app(start):
    return start()


@pytest.fixture
def room():
    with closing(Room()) as room:
        yield room


_BROWSERS = [Chromium, WebKit] if os.environ.get("BONECAST_WEBKIT") else [Chromium]


@pytest.fixture(scope="session", params=_BROWSERS)
def browser(request, qapp):
    with closing(request.param()) as browser:
        yield browser


@pytest.fixture
def phone_at(browser, brisk):
    """Opens a link on a phone."""
    with ExitStack() as tabs:

        def phone_at(link, theme="dark", size=SIZE):
            return BrowserPhone(tabs.enter_context(closing(browser.open(link, size, theme))))

        yield phone_at


@pytest.fixture
def brisk(monkeypatch):
    """Phones tap as fast as a test can, and casts don't wait for the table to read the last."""
    monkeypatch.setattr("gui.phones.gate.MAX_REQUESTS_A_SECOND", 1000)
    monkeypatch.setattr("gui.phones.intake.SECONDS_TO_READ_A_VERDICT", 0)


@pytest.fixture
def spoken(monkeypatch):
    """What is announced to a screen reader."""
    said = []
    monkeypatch.setattr(
        "gui.widgets.access.QAccessible.updateAccessibility",
        lambda event: said.append(event.message()),
    )
    return said
