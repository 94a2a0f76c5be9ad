"""The time of a throw, which every tray draws from."""

from PySide6.QtCore import QObject, Signal


class ThrowClock(QObject):
    frame = Signal()
    elapsed = 0.0
    """Seconds into the throw, as of this frame, so that every tray draws the same moment."""
    reveal_progress = 1.0
    """How far the reveal of the newest result has got, from 0 to 1."""
    reveal_count = 0
    """How many reveals have begun, so that a tray with an older result knows to stay still."""
