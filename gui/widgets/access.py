"""For the keyboard and for screen readers."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QTabBar, QWidget


def announce(source: QWidget, text: str) -> None:
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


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
