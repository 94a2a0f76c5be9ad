"""Form fields. The wheel scrolls the form, and never changes a field that it passes over."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPaintEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSpinBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
)

from gui import theme
from gui.widgets.controls import draw_down_arrow
from gui.widgets.layout import holder
from gui.widgets.text import tip


class DropDown(QComboBox):
    """Picks one of some Python values."""

    def __init__(self, options: Iterable[tuple[Any, str]] = (), name: str = "") -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMaxVisibleItems(22)
        self.offer(options)

    def offer(self, options: Iterable[tuple[Any, str]]) -> None:
        """Replace the options, each a value and its name. The chosen value stays, if it can."""
        before = self.value()
        had_any = bool(self._values)
        pairs = list(options)
        with QSignalBlocker(self):
            self._values = [value for value, _ in pairs]
            self.clear()
            self.addItems([name for _, name in pairs])
            if had_any:
                self.set_value(before)

    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def set_value(self, value: Any) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def rule_out(self, reasons: Mapping[Any, str]) -> None:
        """Grey these values, each with its reason as a tooltip. Those greyed before come back."""
        model = cast(QStandardItemModel, self.model())
        for at, value in enumerate(self._values):
            item = model.item(at)
            if value in reasons or not item.isEnabled():
                item.setEnabled(value not in reasons)
                item.setToolTip(tip(reasons.get(value, "")))

    def sizeHint(self) -> QSize:
        """The same width whatever the options are.

        Qt's own setting for that starts a timer, of which Windows has only 16.
        """
        return QSize(theme.px(94), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint as Qt does, but a long name is elided instead of cut off."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        combo = QStyle.ComplexControl.CC_ComboBox
        field = QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(combo, option, field, self).width()
        if not option.currentIcon.isNull():
            room -= option.iconSize.width() + 4
        elide = Qt.TextElideMode.ElideRight
        option.currentText = self.fontMetrics().elidedText(option.currentText, elide, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(combo, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
            draw_down_arrow(painter, self)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 600))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Number(QSpinBox):
    """A field for a whole number. At its lowest, it shows `lowest_means`, if that is given."""

    def __init__(
        self, lowest: int, highest: int, value: int | None = None, lowest_means: str = ""
    ) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setRange(lowest, highest)
        self.setSpecialValueText(lowest_means)
        self.setValue(lowest if value is None else value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def line(text: str = "", placeholder: str = "", longest: int = 1_000_000) -> QLineEdit:
    """A field for one line of text."""
    field = QLineEdit(placeholderText=placeholder, maxLength=longest)
    show_line(field, text)
    return field


def show_line(field: QLineEdit, text: str) -> None:
    """Set the field's text, with the start of that text in view."""
    field.setText(text)
    field.setCursorPosition(0)


class Notes(QPlainTextEdit):
    """A field for several lines of text."""

    lines = 4

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(17 * self.lines + 16))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


def notes(text: str, name: str = "") -> Notes:
    field = Notes(tabChangesFocus=True)
    field.setPlainText(text)
    field.setAccessibleName(name)
    return field


def scrolling(layout: QLayout) -> QScrollArea:
    """The layout in an area that scrolls, with no background of its own."""
    area = QScrollArea(widgetResizable=True)
    content = holder(layout)
    content.setProperty("role", "clear")
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.viewport().setAutoFillBackground(False)
    return area
