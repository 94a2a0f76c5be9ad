"""Waiting for the window, with a deadline."""

from time import monotonic

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

PATIENCE_SECONDS = 30
_MILLISECONDS_BETWEEN_LOOKS = 10


def process_events():
    for _ in range(3):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def until(condition):
    """Runs the window's events until the condition gives something true, and returns that."""
    deadline = monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert monotonic() < deadline, "It never happened."
        _run_next_events()
    return result


def _run_next_events():
    """Sleeps until the window has events, and runs them. Other threads work meanwhile.

    QTest.qWait keeps Python's lock while it sleeps, which stalls the phones and their server.
    """
    alarm = QTimer()
    alarm.start(_MILLISECONDS_BETWEEN_LOOKS)
    QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    alarm.stop()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def until_counted(*workers):
    """Until each slicer, or each page of them, has all its answers and has shown them."""
    until(lambda: not any(each.is_busy for each in workers))
    process_events()
