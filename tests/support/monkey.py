"""Uses whatever the windows show, at random. It knows Qt's kinds of widget, and nothing of play."""

import gc
from random import Random

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)
from waiting import process_events

from gui.shell.actions import ACTIONS

SHORTCUTS = [key for action in ACTIONS for key in action.keys]
ARROWS = ["Up", "Down", "Left", "Right"]
OTHER_KEYS = [
    *("Return", "Esc", "Tab", "Space") * 3,
    *("Shift+Tab", "Backspace", "Del", "Home", "End", "PgUp", "PgDown", "Shift+Down", "Ctrl+A"),
]
CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789"
TEXTS = ["55", "534", "0 1 6", "777", "3", "-7", "+3", "2d6+1", "99999", "bone", "<b>&x", " "]
FIELDS = (QLineEdit, QPlainTextEdit, QAbstractSpinBox)
CONTROLS = (*FIELDS, QAbstractButton, QAbstractSlider, QComboBox, QTabBar)

LEFT = Qt.MouseButton.LeftButton
Modifier = Qt.KeyboardModifier


class _StayOpen(QObject):
    def eventFilter(self, watched, event):
        if event.type() != QEvent.Type.Close:
            return False
        event.ignore()
        return True


class Monkey:
    def __init__(self, app, seed, folder):
        """It opens and saves files in `folder` alone."""
        self._deeds = 0
        self._app = app
        self._random = Random(seed)
        self._folder = folder
        self._window = app.window
        self._stay_open = _StayOpen()

    def __enter__(self):
        self._app.window.installEventFilter(self._stay_open)
        return self

    def __exit__(self, *_):
        self._app.window.removeEventFilter(self._stay_open)

    def step(self):
        top = self._choose_window()
        if isinstance(top, QFileDialog):
            self._answer_file_dialog(top)
        else:
            # Some menus run an event loop of their own, so only a timer can answer them.
            QTimer.singleShot(0, self._answer_popups)
            self._choose_move(top)(top)
        process_events()
        self._answer_popups()

    def _tell(self, deed):
        """Printed beforehand, so that `pytest -s` shows the step that kills the process."""
        self._deeds += 1
        print(deed, flush=True)

    def _choose_window(self):
        top = QApplication.activeModalWidget()
        if top is None:
            if self._random.random() < 0.1:
                self._window = self._random.choice([*_windows(), self._app.window])
            top = self._open_window()
        if not top.isActiveWindow():
            top.activateWindow()
            process_events()
        return top

    def _choose_move(self, top):
        moves = {
            self._click_control: 10,
            self._click_item: 10,
            self._click_anywhere: 3,
            self._press_arrow: 10,
            self._press_other_key: 10,
            self._type_character: 6,
            self._type_and_enter: 6,
            self._fill_field: 4,
            self._wait: 2,
        }
        if top.isModal():
            moves |= {self._press_shortcut: 2, self._answer_dialog: 18}
        else:
            moves |= {self._press_shortcut: 20, self._open_menu: 5}
        return self._random.choices(list(moves), list(moves.values()))[0]

    def _press_shortcut(self, _top):
        self._press(self._random.choice(SHORTCUTS))

    def _press_arrow(self, _top):
        self._press(self._random.choice(ARROWS))

    def _press_other_key(self, _top):
        self._press(self._random.choice(OTHER_KEYS))

    def _type_character(self, _top):
        self._type(self._random.choice(CHARACTERS))

    def _type_and_enter(self, _top):
        self._type(self._random.choice(TEXTS))
        self._press("Return")

    def _fill_field(self, top):
        if fields := _usable(top, FIELDS):
            self._click(self._random.choice(fields))
            self._press("Ctrl+A")
            self._type(self._random.choice(TEXTS))

    def _click_control(self, top):
        if controls := _usable(top, CONTROLS):
            self._click(self._random.choice(controls))

    def _click_anywhere(self, top):
        self._click_somehow(self._random.choice([top, *_usable(top, QWidget)]))

    def _click_item(self, top):
        """A row, a cell or a heading."""
        views = _usable(top, QAbstractItemView)
        if not views:
            return
        view = self._random.choice(views)
        points = [self._point_in(view.viewport()) for _ in range(20)]
        on_item = next((each for each in points if view.indexAt(each).isValid()), points[0])
        self._click_somehow(view.viewport(), on_item)

    def _open_menu(self, top):
        for bar in _usable(top, QMenuBar):
            self._click(bar, bar.actionGeometry(self._random.choice(bar.actions())).center())

    def _answer_dialog(self, top):
        boxes = _usable(top, QDialogButtonBox)
        if buttons := [each for box in boxes for each in _usable(box, QAbstractButton)]:
            self._click(self._random.choice(buttons))

    def _answer_file_dialog(self, dialog):
        """Never by random clicks and keys, which could rename or delete any file."""
        if self._random.random() < 0.2:
            self._tell(f"cancel {dialog.windowTitle()}")
            dialog.reject()
            return
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self._folder
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self._folder / f"saved {self._deeds}.{dialog.defaultSuffix()}"
        else:
            path = self._random.choice(sorted(self._folder.glob("[!.]*")))
        self._tell(f"choose {path.name} in {dialog.windowTitle()}")
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def _answer_popups(self):
        while popup := QApplication.activePopupWidget():
            if isinstance(popup, QMenu):
                self._pick_from_menu(popup)
            else:
                self._pick_from_list(popup)

    def _pick_from_menu(self, menu):
        offered = [
            each for each in menu.actions() if each.isEnabled() and each.isVisible() and each.text()
        ]
        if not offered or self._random.random() < 0.1:
            self._tell("close the menu")
            menu.close()
            return
        action = self._random.choice(offered)
        self._tell(f"pick {action.text()}")
        menu.setActiveAction(action)
        # An action with a submenu has opened it by now.
        if QApplication.activePopupWidget() is menu:
            QTest.keyClick(menu, Qt.Key.Key_Return)

    def _pick_from_list(self, popup):
        view = popup if isinstance(popup, QAbstractItemView) else popup.findChild(QAbstractItemView)
        if view and view.model().rowCount():
            index = view.model().index(self._random.randrange(view.model().rowCount()), 0)
            self._tell(f"pick {index.data()}")
            view.setCurrentIndex(index)
            QTest.keyClick(view, Qt.Key.Key_Return)
        popup.close()

    def _wait(self, _top):
        """The dice's clock stands still otherwise."""
        self._tell("wait")
        self._app.wait(self._random.choice([0.3, 1, 5]))

    def _press(self, keys):
        self._tell(f"press {keys}")
        both = QKeySequence(keys)[0]
        self._strike(both.key(), both.keyboardModifiers())

    def _type(self, text):
        self._tell(f"type {text!r}")
        for character in text:
            self._strike(character)

    def _strike(self, key, modifiers=Modifier.NoModifier):
        """The key before may have opened or closed a window."""
        top = QApplication.activeModalWidget() or self._open_window()
        if not isinstance(top, QFileDialog):
            QTest.keyClick(top.windowHandle(), key, modifiers)

    def _open_window(self):
        return self._window if self._window in _windows() else self._app.window

    def _click_somehow(self, widget, point=None):
        point = point or self._point_in(widget)
        how = self._random.choice([*["plain"] * 6, "double", "right", "Ctrl", "Shift"])
        self._click(widget, point, how)

    def _click(self, widget, point=None, how="plain"):
        point = point or widget.visibleRegion().boundingRect().center()
        self._tell(f"{how} click at {point.toTuple()} on {_name_of(widget)}")
        top = widget.window()
        where = widget.mapTo(top, point)
        if how == "double":
            QTest.mouseDClick(top.windowHandle(), LEFT, pos=where)
        elif how == "right":
            reason = QContextMenuEvent.Reason.Mouse
            event = QContextMenuEvent(reason, point, widget.mapToGlobal(point))
            QApplication.sendEvent(widget, event)
        else:
            held = {"Ctrl": Modifier.ControlModifier, "Shift": Modifier.ShiftModifier}
            QTest.mouseClick(top.windowHandle(), LEFT, held.get(how, Modifier.NoModifier), where)

    def _point_in(self, widget):
        box = widget.visibleRegion().boundingRect()
        across = int(self._random.random() * box.width())
        down = int(self._random.random() * box.height())
        return box.topLeft() + QPoint(across, down)


def _windows():
    """Those that show, without popups and tips, in an order that a seed can rely on."""
    kinds = (Qt.WindowType.Window, Qt.WindowType.Dialog)
    # Qt hands over a list of widgets, and crashes if Python collects one of them meanwhile.
    gc.disable()
    tops = QApplication.topLevelWidgets()
    gc.enable()
    shown = [each for each in tops if each.isVisible() and each.windowType() in kinds]
    return sorted(shown, key=lambda each: type(each).__name__)


def _usable(parent, kinds):
    return [
        each
        for each in parent.findChildren(QWidget)
        if isinstance(each, kinds)
        and each.isVisible()
        and each.isEnabled()
        and each.window() is parent.window()
        and not each.visibleRegion().isEmpty()
    ]


def _name_of(widget):
    if isinstance(widget.parent(), QAbstractItemView):
        widget = widget.parent()
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    name = text or widget.accessibleName() or widget.objectName()
    return f"{type(widget).__name__} {name!r} in {type(widget.window()).__name__}"
