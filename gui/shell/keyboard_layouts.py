"""Keyboard layouts: what a key types, and which shortcut it is when it types no Latin letter."""

import sys
from collections.abc import Iterator

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_Modifier = Qt.KeyboardModifier
_CTRL = _Modifier.ControlModifier
_ALT = _Modifier.AltModifier
_SHIFT = _Modifier.ShiftModifier
_CHORD = _CTRL | _ALT | _SHIFT | _Modifier.MetaModifier

# The keys of a US keyboard by scan code. X11 and Wayland count from 8, and macOS maps by itself.
_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
_FIRST_CODE = 0 if sys.platform == "win32" else 8
_BY_PLACE = {
    code: key
    for start, keys in _ROWS.items()
    for code, key in enumerate(keys, start + _FIRST_CODE)
    if sys.platform != "darwin"
}


def typed_text(event: QKeyEvent) -> str:
    """AltGr arrives as Ctrl+Alt on Windows, and is Option on macOS. Other chords type nothing."""
    held = event.modifiers() & _CHORD & ~_SHIFT
    text = event.text()
    is_option = held == _ALT and (sys.platform == "darwin" or not text.isalnum())
    is_typing = not held or held == _CTRL | _ALT or is_option
    return text if is_typing and text.isprintable() else ""


def chords(event: QKeyEvent) -> Iterator[QKeySequence]:
    """The shortcuts that a press may be: by what it types, and then by the key's place."""
    held = event.modifiers() & _CHORD
    key = event.key()
    yield QKeySequence(QKeyCombination(held, Qt.Key(key)))
    if held & ~_SHIFT != _CTRL or Qt.Key.Key_A <= key <= Qt.Key.Key_Z:
        return
    if key < 0x7F:
        # Shift was only the way to type this digit or symbol.
        yield QKeySequence(QKeyCombination(_CTRL, Qt.Key(key)))
    place = _BY_PLACE.get(event.nativeScanCode())
    # On a Greek keyboard the Q key types a semicolon.
    if place and (key > 0x7F or place.isdigit() or (place, key) == ("Q", Qt.Key.Key_Semicolon)):
        yield QKeySequence(QKeyCombination(held, Qt.Key(ord(place))))


class HeldKeys:
    """On X11, Qt misses some repeats. Each is a release and a press at the same instant."""

    def __init__(self) -> None:
        self._released = (0, 0)

    def note_release(self, event: QKeyEvent) -> None:
        self._released = (event.nativeScanCode(), event.timestamp())

    def is_repeat(self, event: QKeyEvent) -> bool:
        # A key that has been through a screen reader comes back with no time on it.
        press = (event.nativeScanCode(), event.timestamp())
        return event.isAutoRepeat() or (all(press) and press == self._released)
