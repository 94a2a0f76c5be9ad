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

# The rows of a US keyboard, by the scan code of the first key of each.
_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
_END_OF_ASCII = 0x7F


def _us_keys_by_scan_code() -> dict[int, str]:
    if sys.platform == "darwin":
        # macOS maps shortcuts by itself.
        return {}
    # X11 and Wayland count from 8.
    offset = 0 if sys.platform == "win32" else 8
    by_code = {}
    for start, keys in _ROWS.items():
        for code, key in enumerate(keys, start + offset):
            by_code[code] = key
    return by_code


_US_KEYS = _us_keys_by_scan_code()


def typed_text(event: QKeyEvent) -> str:
    """The text that a press types, which is empty for a shortcut.

    AltGr arrives as Ctrl+Alt on Windows, and is Option on macOS. Other chords type nothing.
    """
    held = event.modifiers() & _CHORD & ~_SHIFT
    text = event.text()
    is_alt_gr = held == _CTRL | _ALT
    is_option = held == _ALT and (sys.platform == "darwin" or not text.isalnum())
    is_typing = not held or is_alt_gr or is_option
    return text if is_typing and text.isprintable() else ""


def chords(event: QKeyEvent) -> Iterator[QKeySequence]:
    """The shortcuts that a press may be: by what it types, and then by the key's place."""
    held = event.modifiers() & _CHORD
    key = event.key()
    yield QKeySequence(QKeyCombination(held, Qt.Key(key)))
    is_ctrl_chord = held & ~_SHIFT == _CTRL
    is_latin_letter = Qt.Key.Key_A <= key <= Qt.Key.Key_Z
    if not is_ctrl_chord or is_latin_letter:
        return
    if key < _END_OF_ASCII:
        # Shift was only the way to type this digit or symbol.
        yield QKeySequence(QKeyCombination(_CTRL, Qt.Key(key)))
    us_key = _US_KEYS.get(event.nativeScanCode())
    if us_key is None:
        return
    # On a Greek keyboard the Q key types a semicolon.
    is_greek_q = us_key == "Q" and key == Qt.Key.Key_Semicolon
    if key > _END_OF_ASCII or us_key.isdigit() or is_greek_q:
        yield QKeySequence(QKeyCombination(held, Qt.Key(ord(us_key))))


class HeldKeys:
    """Tells the repeats of a held key from fresh presses.

    On X11, Qt misses some repeats. Each is a release and a press at the same instant.
    """

    def __init__(self) -> None:
        self._released = (0, 0)

    def note_release(self, event: QKeyEvent) -> None:
        self._released = (event.nativeScanCode(), event.timestamp())

    def is_repeat(self, event: QKeyEvent) -> bool:
        if event.isAutoRepeat():
            return True
        code = event.nativeScanCode()
        time = event.timestamp()
        # A key that has been through a screen reader comes back with no time on it.
        return code != 0 and time != 0 and (code, time) == self._released
