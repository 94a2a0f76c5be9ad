"""The real app, casting without pause. It prints each cast as the screen shows it."""

import itertools
import os
import sys

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.shell.launch import open_window

# If the test is ended first, printing fails, and this must not go on for ever.
sys.excepthook = lambda *_: os._exit(1)
window = open_window()
keys = itertools.cycle("  017\r")


def report():
    if showing := window.state.view.tray.result:
        print(showing.entry.id, *showing.entry.dice, ".", flush=True)


window.state.changed.connect(report)
timer = QTimer(interval=0)
timer.timeout.connect(lambda: QTest.keyClick(window.windowHandle(), next(keys)))
window.ready.connect(timer.start)
QApplication.exec()
