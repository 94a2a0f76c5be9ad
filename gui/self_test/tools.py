"""What the checks work the window with."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QEvent, QEventLoop, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from gui import theme
from gui.shell.main_window import MainWindow

PATIENCE_SECONDS = 20


class SelfTestError(Exception):
    pass


def expect(holds: object, what: str) -> None:
    if not holds:
        raise SelfTestError(f"Expected {what}.")


def wait_for(condition: Callable[[], object], what: str) -> None:
    """Lets the window work until the condition holds, and fails if that takes too long."""
    deadline = monotonic() + PATIENCE_SECONDS
    while not condition():
        expect(monotonic() < deadline, what)
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents, 20)
    QApplication.processEvents()


def type_keys(window: MainWindow, text: str) -> None:
    for letter in text:
        key = Qt.Key.Key_Return if letter == "\r" else ord(letter.upper())
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, letter)
        QApplication.sendEvent(window.focusWidget() or window, event)


def shows_colour(widget: QWidget, token: str) -> bool:
    """Whether the widget paints a theme's colour, judged by every third pixel each way."""
    image = widget.grab().toImage()
    wanted = theme.fill(token).rgb()
    points = ((x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3))
    return any(image.pixel(x, y) == wanted for x, y in points)
