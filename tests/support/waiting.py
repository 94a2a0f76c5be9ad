"""Waiting for the window, with a deadline."""

from time import monotonic

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

PATIENCE_SECONDS = 30


def process_events():
    for _ in range(3):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def until(condition):
    """Runs the window's events until the condition gives something true, and returns that."""
    deadline = monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert monotonic() < deadline, "It never happened."
        QTest.qWait(1)
    return result


def until_counted(*workers):
    """Until each slicer, or each page of them, has all its answers and has shown them."""
    until(lambda: not any(each.is_busy for each in workers))
    process_events()
