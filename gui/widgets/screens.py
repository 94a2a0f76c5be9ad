"""How much of a screen a window can have."""

from PySide6.QtCore import QMargins, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QWidget

# A window's frame is not known until it is on screen. No usual desktop's is thicker than this.
_FRAME = QMargins(8, 38, 8, 8)


def room_on(screen: QScreen) -> QRect:
    """The room for the inside of a window, clear of the taskbar and of its own title bar."""
    return screen.availableGeometry().marginsRemoved(_FRAME)


def place_in_middle(window: QWidget, screen: QScreen, wanted: QSize) -> None:
    room = room_on(screen)
    inside = QRect(QPoint(), wanted.boundedTo(room.size()))
    inside.moveCenter(room.center())
    window.setGeometry(inside)


def open_at(window: QWidget, wanted: QSize) -> None:
    """Give a window its first size and place. If the screen is too small, it is maximised."""
    place_in_middle(window, window.screen(), wanted)
    if window.size() != wanted:
        window.setWindowState(Qt.WindowState.WindowMaximized)
