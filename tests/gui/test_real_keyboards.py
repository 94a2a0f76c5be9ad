"""Real key presses, by their place on the keyboard, in a real X window under each layout."""

import json
import os
import shutil
import subprocess
import sys
import threading

import pytest
from cases import DATA
from x_server import x_server

from gui.shell.actions import ACTIONS

pytestmark = pytest.mark.skipif(
    sys.platform != "linux"
    or not (os.environ.get("CI") or all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap")))),
    reason="It needs Linux, with Xvfb, xdotool and setxkbmap.",
)

# X key codes, by what a US keyboard has there.
ROWS = {10: "1234567890-=", 24: "QWERTYUIOP[]", 38: "ASDFGHJKL;'`", 52: "ZXCVBNM,./"}
CODES = {key: code for first, keys in ROWS.items() for code, key in enumerate(keys, first)}
CODES |= {"Ctrl": 37, "Shift": 50, "Alt": 64, "AltGr": 108, "Return": 36, "Space": 65, "Esc": 9}
CODES |= {"Up": 111, "Down": 116, "Left": 113, "Right": 114, "Del": 119, "LessThan": 94}
CODES |= {f"F{n}": 66 + n for n in range(1, 11)} | {"F11": 95, "F12": 96}

# Where a layout has a Latin letter or a symbol, if not where the US one does.
MOVED = {
    "us": {"+": "Shift+=", ">": "Shift+.", "<": "Shift+,"},
    "fr": {
        "A": "Q",
        "M": ";",
        "Q": "A",
        "W": "Z",
        "Z": "W",
        "+": "Shift+=",
        "-": "6",
        "]": "AltGr+-",
        "[": "AltGr+5",
        "<": "LessThan",
        ">": "Shift+LessThan",
    },
    "cz": {
        "Z": "Y",
        "Y": "Z",
        "+": "1",
        "=": "-",
        "-": "/",
        "]": "AltGr+G",
        "[": "AltGr+F",
        "<": "AltGr+,",
        ">": "AltGr+.",
    },
    "de": {
        "Z": "Y",
        "Y": "Z",
        "+": "]",
        "=": "Shift+0",
        "-": "/",
        "]": "AltGr+9",
        "[": "AltGr+8",
        "<": "LessThan",
        ">": "Shift+LessThan",
    },
    "ru": {"+": "Shift+="},
    "gr": {"+": "Shift+=", ">": "Shift+.", "<": "Shift+,"},
}
BARE_S = {"ru": "ы", "gr": "\u03c3"}


class Keyboard:
    def __init__(self, environment, app, layout):
        self.environment, self.app, self.layout = environment, app, layout

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True)

    def press(self, *chords):
        steps = []
        for chord in chords:
            # With a leading 0, xdotool takes a number for a key code and never for a digit.
            codes = [f"0{CODES[key]}" for key in chord.split("+")]
            steps += [word for code in codes for word in ("keydown", "--delay", 2, code)]
            steps += [word for code in codes[::-1] for word in ("keyup", "--delay", 2, code)]
        self.xdotool(*steps)

    def type(self, *keys):
        """As they are named in the menus."""
        shifts_digits = self.layout in ("fr", "cz")
        for key in keys:
            *held, last = (
                ["Ctrl", "+"] if key == "Ctrl++" else key.split("+") if key != "+" else "+"
            )
            # With Ctrl its place is enough, unless it types a + or a -, which zoom.
            needs_shift = not held or last in MOVED[self.layout].values()
            shift = ["Shift"] if shifts_digits and last.isdigit() and needs_shift else []
            self.press("+".join([*held, *shift, MOVED[self.layout].get(last, last)]))

    def shown(self):
        self.press("F12")
        return json.loads(self.app.stdout.readline())


@pytest.fixture(scope="module")
def display():
    with x_server() as name:
        yield name


@pytest.fixture(params=MOVED)
def keyboard(request, display):
    environment = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
    # The first fake key gives the server a new keyboard, which must be there to take the layout.
    subprocess.run(["xdotool", "key", "Shift_L"], env=environment, check=True)
    subprocess.run(["setxkbmap", request.param], env=environment, check=True)
    command = [sys.executable, DATA.parent / "support" / "watched_app.py"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True) as app:
        watchdog = threading.Timer(120, app.kill)
        watchdog.start()
        try:
            keyboard = Keyboard(environment, app, request.param)
            keyboard.xdotool(
                "windowfocus", "--sync", json.loads(app.stdout.readline())["window"], "sleep", 0.3
            )
            yield keyboard
        finally:
            watchdog.cancel()
            app.kill()


def test_a_cast_a_held_key_and_every_command(keyboard):
    keyboard.press("S")
    assert keyboard.shown()["fields"] == [BARE_S.get(keyboard.layout, "s"), ""]
    keyboard.type("Esc", "Ctrl+2", "5", "Ctrl+U", "6", "9", "Return")
    # The key beside the 1, which types ² on a French keyboard.
    keyboard.press("`", "Esc")
    shown = keyboard.shown()
    assert (shown["caster"], shown["log"]) == ("Old Tobias", [["Commune Essence", [5, 6, 9], True]])
    assert shown["fields"] == ["", ""]

    keyboard.type("+", "+", "-", "Ctrl+Up", "Ctrl+Right")
    if keyboard.layout != "ru":
        keyboard.type("]", "]", "[", ">", ">", "<")
    assert keyboard.shown()["choices"] == ([4, 2, 1] if keyboard.layout == "ru" else [4, 3, 2])

    ctrl, enter = f"0{CODES['Ctrl']}", f"0{CODES['Return']}"
    keyboard.xdotool("keydown", ctrl, "keydown", enter, "sleep", 1, "keyup", enter, "keyup", ctrl)
    assert keyboard.shown()["round"] == 2

    keyboard.press("Shift+F12")
    commands = [action for action in ACTIONS if action.keys]
    keyboard.type(*(action.keys[0] for action in commands))
    assert keyboard.shown()["actions"] == [action.id for action in commands]
