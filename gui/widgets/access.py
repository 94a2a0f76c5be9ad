"""For the keyboard and for screen readers."""

import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QAccessibleWidget, QTabBar, QWidget

_GATHERING_MILLISECONDS = 150


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader say the text."""
    if sys.platform == "linux" and QAccessible.isActive():
        # Orca 43 has no handler for announcements, but reads out a notification as it is shown.
        window = source.window()
        notification = window.findChild(_Notification) or _Notification(window)
        notification.say(text)
    else:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


class _Notification(QWidget):
    """A widget that draws nothing, and whose name a screen reader says when it is shown."""

    def __init__(self, window: QWidget) -> None:
        _install_role()
        super().__init__(window)
        self.setGeometry(0, 0, 1, 1)
        self._waiting: list[str] = []

    def say(self, text: str) -> None:
        """Say the text in a moment, together with any more that comes meanwhile.

        Orca drops a notification that comes on the heels of another, or of a move of the focus.
        """
        if not self._waiting:
            self.hide()
            QTimer.singleShot(_GATHERING_MILLISECONDS, self, self._show_all)
        self._waiting.append(text)

    def _show_all(self) -> None:
        self.setAccessibleName(". ".join(self._waiting))
        self._waiting.clear()
        self.show()


@cache
def _install_role() -> None:
    """Give _Notification the accessible role of a notification.

    That takes a factory, since PySide frees an interface twice if it is registered directly.
    """

    def interface_for(class_name: str, widget: QWidget) -> QAccessibleWidget | None:
        if class_name != _Notification.__name__:
            return None
        return QAccessibleWidget(widget, QAccessible.Role.Notification)

    QAccessible.installFactory(interface_for)


def order_tabs(top: QWidget) -> None:
    """Make Tab go through each panel in turn, also after widgets have been added to one."""
    for before, after in pairwise(_stops(top)):
        QWidget.setTabOrder(before, after)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    """The widgets within this one where Tab stops, in reading order.

    A layout adopts its widgets in reading order, so children are already in that order.
    Walking the layouts instead would crash: PySide keeps wrappers of layout items that are gone.
    """
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    tab_bars = [child for child in children if isinstance(child, QTabBar)]
    others = [child for child in children if not isinstance(child, QTabBar)]
    for child in [*tab_bars, *others]:
        if child.isWindow():
            continue
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and not child.focusProxy():
            yield child
        else:
            yield from _stops(child)
