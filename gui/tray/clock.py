"""The time of a throw, which every tray draws from."""

from PySide6.QtCore import QObject, Signal


class ThrowClock(QObject):
    frame = Signal()
    elapsed = 0.0
    """Seconds into the throw, as of this frame, so that every tray draws the same moment."""
