"""A column whose width is a share of the window's, whatever text it holds."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from gui import theme
from gui.widgets.layout import holder

# While it is hidden, Qt tells it of no change.
_NEWS_OF_CONTENTS = (QEvent.Type.LayoutRequest, QEvent.Type.Show)


class FlexibleColumn(QWidget):
    """It has no layout of its own, so a change within it seldom has the whole window laid out."""

    def __init__(self, layout: QLayout, narrowest: int) -> None:
        super().__init__()
        self._narrowest = narrowest
        self._contents = holder(layout)
        self._contents.setParent(self)
        self._size_asked_for = QSize()

    def minimumSizeHint(self) -> QSize:
        self._size_asked_for = self._least_size()
        return self._size_asked_for

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._contents.resize(self.size())

    def event(self, event: QEvent) -> bool:
        if event.type() in _NEWS_OF_CONTENTS and self._least_size() != self._size_asked_for:
            self.updateGeometry()
        return super().event(event)

    def _least_size(self) -> QSize:
        return self._contents.minimumSizeHint().expandedTo(QSize(theme.px(self._narrowest), 0))
