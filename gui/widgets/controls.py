"""Buttons and number fields. A click never takes the keyboard away from the grid."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction, QEnterEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
)

from gui import theme
from gui.theme.icons import draw_icon, icon
from gui.widgets.layout import row
from gui.widgets.text import text_width, tip

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def button(
    text: str, on_click: Callable[[], object] | None = None, role: str = "", hint: str = ""
) -> QPushButton:
    """A push button. The style sheet picks its look by `role`, and `hint` is its tooltip."""
    result = QPushButton(text)
    _dress(result, role, hint)
    if on_click:
        result.clicked.connect(lambda: on_click())
    return result


def _dress(button: QPushButton, role: str, hint: str) -> None:
    button.setProperty("role", role)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setAutoDefault(False)
    button.setCursor(Qt.CursorShape.PointingHandCursor)
    button.setToolTip(tip(hint))


class MenuButton(QPushButton):
    def __init__(self, text: str, menu: QMenu, role: str = "", hint: str = "") -> None:
        super().__init__(text)
        _dress(self, role, hint)
        self.setProperty("opens", True)
        self.setMenu(menu)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            draw_down_arrow(painter, self)


def draw_down_arrow(painter: QPainter, widget: QWidget) -> None:
    """The sign of a list that drops. The style sheet's would be read from its file each time."""
    centre = QPointF(widget.width() - theme.px(12), widget.height() / 2)
    draw_icon(painter, "style-down", "muted", centre, theme.px(13))


def chip(text: str, on_toggle: Callable[[bool], object], hint: str) -> QPushButton:
    """A small on-off switch."""
    result = button(text, role="chip", hint=hint)
    result.setCheckable(True)
    result.clicked.connect(lambda: on_toggle(result.isChecked()))
    return result


def set_flag(widget: QWidget, name: str, value: bool) -> None:
    """Set a property that the style sheet looks at."""
    if bool(widget.property(name)) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class IconButton(QToolButton):
    """A button that shows only an icon. Its name is for the tooltip and for screen readers."""

    def __init__(
        self, icon_name: str, name: str, on_click: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self._icon_name = icon_name
        self.setProperty("role", "quiet")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(name)
        self.setToolTip(tip(name))
        if on_click:
            self.clicked.connect(lambda: on_click())
        self._tint()

    @classmethod
    def for_action(cls, icon_name: str, action: QAction, small: bool = False) -> "IconButton":
        """A button that triggers the action, and is enabled and checked along with it."""
        result = cls(icon_name, action.iconText(), action.trigger)
        result.setProperty("small", small)
        result.setToolTip(tip(action.toolTip()))
        result.setEnabled(action.isEnabled())
        action.enabledChanged.connect(result.setEnabled)
        if action.isCheckable():
            result.setCheckable(True)
            action.toggled.connect(result.setChecked)
        return result

    def enterEvent(self, event: QEnterEvent) -> None:
        # With a cursor of its own, it would call the window system each time that it is enabled.
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        super().enterEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.unsetCursor()
        super().leaveEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._tint()
        super().changeEvent(event)

    def _tint(self) -> None:
        self.setIcon(icon(self._icon_name))
        side = theme.px(15 if self.property("small") else 18)
        self.setIconSize(QSize(side, side))


class KeyOwner:
    """A mixin for a widget of the main window with its own use for some of the window's keys."""

    own_keys: tuple[Qt.Key, ...] = ENTER


class KeyField(QLineEdit):
    """A field in the main window. It has the keys only until it hands them back."""

    company: QWidget | None = None
    """A widget that goes with the field, so that a click in it does not `leave` the field."""
    is_for_one_turn = False
    """Its text is dropped when the turn, the selected caster or the campaign changes."""

    def start_typing(self, text: str = "") -> None:
        self.setFocus()
        self.selectAll()
        if text:
            self.setText(text)

    def take_enter(self) -> bool:
        """Act on Enter, and return True to hand the keys back to the window."""
        return True

    def take_escape(self) -> None:
        self.clear()

    def leave(self) -> None:
        """Act on a click somewhere else in the window."""


class SearchField(KeyField):
    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self._glass = self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self._glass.setText(name)

    def leave(self) -> None:
        self.clear()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._glass.setIcon(icon("search"))
        super().changeEvent(event)


class _StepperField(QSpinBox):
    """The field of a Stepper. It is just wide enough for two digits, or three if it shows them."""

    shows_sign = False

    def sizeHint(self) -> QSize:
        digits = "0" * max(len(self.text()), 2)
        width = text_width(digits, theme.font(bold=True)) + theme.px(12)
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def textFromValue(self, value: int) -> str:
        return f"{value:+}" if self.shows_sign and value else str(value)


class Stepper(QFrame):
    """− 2 +, where the number can be typed too. `picked` fires for the user's changes alone."""

    picked = Signal(int)

    def __init__(self, name: str, lowest: int, highest: int, step: int = 1) -> None:
        super().__init__()
        self.setProperty("role", "stepper")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.field = _StepperField()
        self.field.shows_sign = lowest < 0
        self.field.setAccessibleName(name)
        self.field.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.field.setRange(lowest, highest)
        self.field.valueChanged.connect(self.picked)
        self.field.valueChanged.connect(self.field.updateGeometry)
        self.less = IconButton("dash", f"Lower: {name}", lambda: self._step(-step))
        self.more = IconButton("plus", f"Raise: {name}", lambda: self._step(step))
        for each in (self.less, self.more):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.setAutoRepeat(True)
        self.setLayout(row(self.less, self.field, self.more, gap=0))

    def value(self) -> int:
        return self.field.value()

    def show_value(self, value: int) -> None:
        """Set the number without firing `picked`."""
        with QSignalBlocker(self.field):
            if value != self.field.value():
                self.field.setValue(value)
                self.field.updateGeometry()

    def _step(self, by: int) -> None:
        self.field.setValue(self.field.value() + by)


def fill_on_show(menu: QMenu, fill: Callable[[QMenu], None]) -> QMenu:
    """Have the menu emptied and filled afresh each time that it opens. Returns that menu."""
    menu.aboutToShow.connect(partial(_refill, menu, fill))
    return menu


def _refill(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    menu.clear()
    for child in menu.children():
        if isinstance(child, QMenu):
            child.deleteLater()
    fill(menu)


def list_only(menu: QMenu, sections: Iterable[Sequence[QAction]]) -> None:
    """Make these a menu's entries, with a line between each two sections that have any."""
    for old in menu.actions():
        menu.removeAction(old)
        if old.isSeparator():
            old.deleteLater()
    for section in filter(None, sections):
        if not menu.isEmpty():
            menu.addSeparator()
        menu.addActions(section)


def add_option(menu: QMenu, text: str, is_chosen: bool, choose: Callable[[], object]) -> QAction:
    """Add an entry to the menu, with a tick if it is the chosen one."""
    action = menu.addAction(text, choose)
    action.setCheckable(True)
    action.setChecked(is_chosen)
    return action
