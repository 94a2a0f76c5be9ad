"""Keys as this system calls them."""

import sys

from PySide6.QtGui import QKeySequence

# On macOS, F11 shows the desktop.
FULL_SCREEN = "Ctrl+Alt+F" if sys.platform == "darwin" else "F11"


def key_name(keys: str) -> str:
    """A shortcut as this system writes it. `Ctrl+U` is ⌘U on a Mac."""
    if sys.platform != "darwin":
        keys = keys.replace("Return", "Enter")
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
