"""Windows come back where they were, and never off every screen."""

from PySide6.QtCore import QByteArray, QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gui.state.preferences import Preferences
from gui.widgets.screens import place_in_middle


def restore_place(window: QWidget, name: str, preferences: Preferences) -> None:
    if saved := preferences.values.places.get(name):
        window.restoreGeometry(QByteArray.fromBase64(saved.encode()))
        bring_on_screen(window)


def save_place(window: QWidget, name: str, preferences: Preferences) -> None:
    place = bytes(window.saveGeometry().toBase64().data()).decode()
    preferences.change(places={**preferences.values.places, name: place})


def bring_on_screen(window: QWidget) -> None:
    """Centre a window if the middle of its top edge, by which it is dragged, is on no screen."""
    frame = window.geometry()
    if not QGuiApplication.screenAt(QPoint(frame.center().x(), frame.top() + 10)):
        place_in_middle(window, QGuiApplication.primaryScreen(), frame.size())
