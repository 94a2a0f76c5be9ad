"""A column whose width is a share of the window's, whatever text it holds."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLayout, QWidget

from gui import theme


class FlexibleColumn(QWidget):
    def __init__(self, layout: QLayout, narrowest: int) -> None:
        super().__init__()
        self._narrowest = narrowest
        self.setLayout(layout)

    def minimumSizeHint(self) -> QSize:
        needs = super().minimumSizeHint()
        return QSize(max(needs.width(), theme.px(self._narrowest)), needs.height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()
