"""Keys as this system calls them."""

import sys

from PySide6.QtGui import QKeySequence

# On macOS, F11 shows the desktop.
FULL_SCREEN = "Ctrl+Alt+F" if sys.platform == "darwin" else "F11"


def key_name(keys: str) -> str:
    """`Ctrl+U` is ⌘U on a Mac."""
    named = QKeySequence(keys.replace("Return", "Enter") if sys.platform != "darwin" else keys)
    return named.toString(QKeySequence.SequenceFormat.NativeText)
