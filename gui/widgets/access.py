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
    if sys.platform == "linux" and QAccessible.isActive():
        # Orca 43 has no handler for announcements, but reads out a notification as it is shown.
        window = source.window()
        (window.findChild(_Notification) or _Notification(window)).say(text)
    else:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


class _Notification(QWidget):
    """It draws nothing."""

    def __init__(self, window: QWidget) -> None:
        _install_role()
        super().__init__(window)
        self.setGeometry(0, 0, 1, 1)
        self._waiting: list[str] = []

    def say(self, text: str) -> None:
        """Orca drops one that comes on the heels of another, or of a move of the focus."""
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
    """Through a factory, since PySide frees an interface twice if it is registered directly."""

    def interface_for(class_name: str, widget: QWidget) -> QAccessibleWidget | None:
        is_ours = class_name == _Notification.__name__
        return QAccessibleWidget(widget, QAccessible.Role.Notification) if is_ours else None

    QAccessible.installFactory(interface_for)


def order_tabs(top: QWidget) -> None:
    """Tab goes through each panel in turn, also after widgets have been added to one."""
    for before, after in pairwise(_stops(top)):
        QWidget.setTabOrder(before, after)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    """A layout adopts its widgets in reading order, so children are already in that order.

    Walking the layouts instead would crash: PySide keeps wrappers of layout items that are gone.
    """
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for child in sorted(children, key=lambda each: not isinstance(each, QTabBar)):
        if child.isWindow():
            continue
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and not child.focusProxy():
            yield child
        else:
            yield from _stops(child)
