"""For the keyboard and for screen readers."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLayout, QScrollArea, QTabWidget, QWidget


def announce(source: QWidget, text: str) -> None:
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


def order_tabs(top: QWidget) -> None:
    """Tab follows the layouts: through each panel in turn, in reading order."""
    for before, after in pairwise(_stops(top)):
        QWidget.setTabOrder(before, after)


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from _stops(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from _stops(part.widget())
    elif isinstance(part, QTabWidget):
        yield part.tabBar()
        for at in range(part.count()):
            yield from _stops(part.widget(at))
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus and not part.focusProxy():
        yield part
    elif part and part.layout():
        yield from _stops(part.layout())
    elif part:
        for child in part.children():
            yield from _stops(child) if isinstance(child, QWidget) else ()
