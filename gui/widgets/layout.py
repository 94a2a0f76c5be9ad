"""Rows, columns and panels, written as nested calls."""

from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
"""In a row or a column, an empty part that takes the spare room."""
_DEEPEST_NESTING = 8
PANEL_MARGINS = (14, 10, 14, 10)

Part = QWidget | QLayout | None
Item = Part | tuple[Part, int]
"""A part, or a part with its share of the spare room."""
Margins = tuple[int, int, int, int]
Box = TypeVar("Box", bound=QBoxLayout)


def row(*items: Item, gap: int = 8, margins: Margins = (0, 0, 0, 0)) -> QHBoxLayout:
    return _fill(QHBoxLayout(), items, gap, margins)


def column(*items: Item, gap: int = 8, margins: Margins = (0, 0, 0, 0)) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, gap, margins)


def holder(layout: QLayout) -> QWidget:
    """A layout as one widget, which can be hidden."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def stack(*pages: QWidget) -> QStackedWidget:
    """A widget that shows one of these pages at a time."""
    result = QStackedWidget()
    for page in pages:
        result.addWidget(page)
    return result


def settle_layouts() -> None:
    """Do all the laying out that is waiting, so that only one paint follows.

    A plot paints its window early, ahead of what Qt has queued.
    """
    for _ in range(_DEEPEST_NESTING):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)


class Panel(QFrame):
    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        if layout is not None:
            self.fill(layout)

    def fill(self, layout: QLayout, margins: Margins = PANEL_MARGINS) -> None:
        layout.setContentsMargins(*margins)
        self.setLayout(layout)


def _fill(box: Box, items: tuple[Item, ...], gap: int, margins: Margins) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(*margins)
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(share or 1)
        elif isinstance(part, QWidget):
            box.addWidget(part, share)
        else:
            box.addLayout(part, share)
    return box
