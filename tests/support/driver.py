"""Uses the real window as a person does: keys go to the window, and clicks land on pixels."""

from itertools import combinations
from unittest.mock import patch

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMainWindow,
    QMenu,
    QPushButton,
    QToolTip,
    QWidget,
)
from waiting import process_events, until, until_counted

from engine.play.intents import EditCaster, TypeDice
from engine.play.matrix_plan import MatrixPlan
from engine.play.talent_plan import TalentPlan
from engine.play.viewers import GM
from gui import theme
from gui.cast.sentence import Sentence
from gui.roster.line_painter import part_boxes
from gui.widgets.progress import ProgressDialog
from gui.widgets.text import Text, text_width


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


def click(widget, point=None, modifier=Qt.KeyboardModifier.NoModifier):
    assert widget.isVisible()
    assert widget.isEnabled()
    top = widget.window()
    where = widget.mapTo(top, point or widget.rect().center())
    QTest.mouseClick(top.windowHandle(), Qt.MouseButton.LeftButton, modifier, where)
    process_events()


def click_button(parent, text):
    buttons = parent.findChildren(QAbstractButton)
    click(next(b for b in buttons if b.isVisible() and text in _names_of(b)))


def _names_of(button):
    return button.text(), button.text().replace("&", ""), button.accessibleName()


def click_row(view, row, column=0, modifier=Qt.KeyboardModifier.NoModifier):
    index = view.model().index(row, column)
    view.scrollTo(index)
    click(view.viewport(), view.visualRect(index).center(), modifier)


def double_click_row(view, row, column=0):
    index = view.model().index(row, column)
    view.scrollTo(index)
    where = view.viewport().mapTo(view.window(), view.visualRect(index).center())
    QTest.mouseDClick(view.window().windowHandle(), Qt.MouseButton.LeftButton, pos=where)
    process_events()


def drag_row(view, row, before):
    top, button, model = view.window(), Qt.MouseButton.LeftButton, view.model()
    start = view.visualRect(model.index(row, 0)).center()
    end = view.visualRect(model.index(before, 0)).topLeft() + QPoint(30, 2)
    start, end = (view.viewport().mapTo(top, point) for point in (start, end))
    QTest.mousePress(top.windowHandle(), button, pos=start)
    for point in ((start + end) / 2, end):
        QTest.mouseMove(top.windowHandle(), point)
    QTest.mouseRelease(top.windowHandle(), button, pos=end)
    process_events()


def fill_in(field, text):
    """Replace a field's text by typing. Only ASCII can be typed, so the rest is pasted."""
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    if text.isascii() and text.isprintable():
        QTest.keyClicks(field, text)
    else:
        QApplication.clipboard().setText(text)
        field.paste()
    process_events()


def clipped(top):
    """Everything visible in the window that lacks the room to show itself."""
    faults = []
    for widget in top.findChildren(QWidget):
        if not widget.isVisible() or widget.window() is not top:
            continue
        if isinstance(widget, Text | Sentence) and widget.is_cut():
            faults.append(f"cut: {widget.text()}")
        if isinstance(widget, QPushButton | Text) and widget.text():
            needs = widget.minimumSizeHint().boundedTo(widget.maximumSize())
            if widget.width() < needs.width() or widget.height() < needs.height():
                faults.append(f"squeezed: {widget.text()}")
            if not widget.parentWidget().rect().contains(widget.geometry()):
                faults.append(f"outside: {widget.text()}")
    if isinstance(top, QMainWindow):
        area = top.centralWidget()
        if area.horizontalScrollBar().maximum() or area.verticalScrollBar().maximum():
            faults.append(f"scrolls: needs {area.widget().minimumSizeHint()}")
    elif top.layout() and top.layout().minimumSize().expandedTo(top.size()) != top.size():
        faults.append(f"needs {top.layout().minimumSize()}")
    return faults


def painted_labels(widget):
    """Each text that the widget really paints, with the box of its ink."""
    labels, draw = [], QPainter.drawStaticText

    def note(painter, x, y, line):
        ink = painter.fontMetrics().tightBoundingRect(line.text())
        ink.translate(x, y + painter.fontMetrics().ascent())
        labels.append((line.text(), painter.deviceTransform().mapRect(QRectF(ink))))
        draw(painter, x, y, line)

    widget.grab()
    # A look of its own for each picture has even those that are kept drawn again.
    with patch.object(QPainter, "drawStaticText", note), patch.object(theme, "look", object):
        widget.grab()
    assert labels
    return labels


def overlapping_labels(widget):
    pairs = combinations(painted_labels(widget), 2)
    return [(a, b) for (a, one), (b, other) in pairs if one.intersects(other)]


def cut_names(roster):
    """The roster's names that lack the room to be read in full."""
    model, font = roster.model(), theme.font(bold=True)
    rows = (
        (line, QRectF(roster.visualRect(model.index(at)))) for at, line in enumerate(roster.lines)
    )
    firsts = ((line, part_boxes(line, box)[0]) for line, box in rows if line.parts)
    return [
        part.text
        for line, (part, room, _) in firsts
        if text_width(part.text + part.aside, font if line.caster_ids else theme.font("small"))
        > room.width()
    ]


class Driver:
    def __init__(self, window, dice, size=(1366, 720)):
        self.window, self.dice, self.state = window, dice, window.state
        self.clock = window.state.animator._clock = Clock()
        window.showNormal()
        window.resize(*size)
        self.activate()

    def activate(self):
        if not QApplication.activeModalWidget():
            self.window.activateWindow()
            assert QTest.qWaitForWindowActive(self.window)
        process_events()
        process_events()

    def named(self, name):
        return self.window.findChild(QWidget, name)

    def menu(self, title):
        menus = self.window.menuBar().findChildren(QMenu)
        return next(each for each in menus if each.title().replace("&", "") == title)

    def type(self, text):
        for letter in text:
            top = (QApplication.activeModalWidget() or self.window).windowHandle()
            if letter.isascii():
                QTest.keyClick(top, letter)
            else:
                self.send_key(ord(letter.upper()), letter)
        process_events()

    def send_key(self, key, text="", modifiers=Qt.KeyboardModifier.NoModifier, held=False):
        event = QKeyEvent(QEvent.Type.KeyPress, key, modifiers, text, held)
        QApplication.sendEvent(self.window.focusWidget(), event)

    def press(self, *keys):
        for key in keys:
            both = QKeySequence(key)[0]
            top = QApplication.activeModalWidget() or self.window
            QTest.keyClick(top.windowHandle(), both.key(), both.keyboardModifiers())
            process_events()

    def cast(self, text):
        self.type(text)
        self.press("Return")

    def cast_faces(self, faces):
        """Without the keys, for when there are many."""
        return self.state.try_intent(TypeDice(self.plan.caster.id, " ".join(map(str, faces))))

    def roll(self, *faces):
        """Throw these faces, and leave them in the air."""
        self.state.choose(pool=len(faces))
        self.dice.next = list(faces)
        self.press("Space")

    def wait(self, seconds):
        """Move the animator's clock on, and let its timer see that."""
        self.clock.now += seconds
        QTest.qWait(40)

    def pick_cell(self, talent, sphere):
        click_row(self.named("spellGrid"), talent, sphere)

    def roster_row(self, start):
        return next(at for at, words in enumerate(self.roster) if words.startswith(start))

    def click_roster(self, start, modifier=Qt.KeyboardModifier.NoModifier):
        click_row(self.named("roster"), self.roster_row(start), modifier=modifier)

    def act(self, action_id):
        self.window.menus.refresh()
        action = self.window.menus.actions[action_id]
        assert action.isEnabled()
        action.trigger()
        process_events()

    def close(self):
        QToolTip.hideText()
        if lab := self.window.side.lab:
            lab.draft.note_kept()
        self.window.close()
        self.window.deleteLater()
        process_events()

    def confirm(self):
        click(self.dialog.confirm)
        self.activate()

    def finish_saving(self):
        until(lambda: not isinstance(self.dialog, ProgressDialog))
        self.activate()

    def use_rules(self, rules):
        self.state.intent(EditCaster(self.plan.caster.id, system=rules))
        process_events()

    def choose_system(self, start):
        """On the caster's sheet."""
        self.act("edit_caster")
        box = self.dialog.system_choice
        choose_option(
            box, next(t for t in map(box.itemText, range(box.count())) if t.startswith(start))
        )
        self.confirm()

    def counted(self):
        until_counted(self.talents.feed.slicer)

    def open_plan(self):
        """The Plan page's panels, once all is counted."""
        if not self.window.workspace.planning:
            self.press("Ctrl+B")
        until_counted(self.window.workspace.planning)
        return self.window.workspace.planning

    def drop(self, path):
        data, action = QMimeData(), Qt.DropAction.CopyAction
        data.setUrls([QUrl.fromLocalFile(path)])
        held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(self.window, kind(QPointF(9, 9), action, data, *held))
        process_events()

    def hover(self, widget, point):
        top = widget.window()
        for offset in (QPoint(1, 1), QPoint()):
            QTest.mouseMove(top.windowHandle(), widget.mapTo(top, point + offset))
        process_events()

    @property
    def plan(self):
        return self.state.game.view_for(GM).plan

    @property
    def talents(self):
        return self.window.page.systems[TalentPlan]

    @property
    def matrix(self):
        return self.window.page.systems[MatrixPlan]

    @property
    def dialog(self):
        """The dialog on top, or None."""
        windows = filter(None, (self.window, self.window.side.lab))
        shown = [each for top in windows for each in top.findChildren(QDialog) if each.isVisible()]
        return shown[-1] if shown else None

    @property
    def verdict(self):
        return self.named("verdict").accessibleDescription()

    @property
    def log(self):
        """The log as it shows, newest first."""
        model = self.window.workspace.journal.list.model()
        return [model.index(row, 0).data() for row in range(model.rowCount())]

    @property
    def roster(self):
        model = self.named("roster").model()
        return [model.index(row, 0).data() for row in range(model.rowCount())]

    @property
    def stored(self):
        return list(self.state.campaign.store.oldest_first())

    @property
    def message(self):
        return self.window.page.controls.message.text()


def choose_file(parent, path):
    [dialog] = [each for each in parent.findChildren(QFileDialog) if each.isVisible()]
    # Typed letter by letter, a Windows path selects the files that it passes.
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    process_events()


def choose_in_menu(menu, *path):
    """Open a menu, and trigger the item that these starts of texts lead to."""
    for text in path:
        menu.aboutToShow.emit()
        action = next(a for a in menu.actions() if a.text().replace("&", "").startswith(text))
        menu = next((m for m in menu.findChildren(QMenu) if m.menuAction() is action), None)
    assert action.isEnabled()
    action.trigger()
    process_events()


def choose_option(box, text, is_taken=True):
    box.showPopup()
    process_events()
    box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    process_events()
    assert (box.currentText() == text) == is_taken
