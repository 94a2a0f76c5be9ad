"""Dialogs. None of them blocks: each opens over its window and reports through a callback."""

from collections.abc import Callable, Iterable, Mapping
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTextBrowser,
    QWidget,
)

from engine.errors import BonecastError
from gui import theme
from gui.widgets.access import order_tabs
from gui.widgets.layout import column
from gui.widgets.screens import room_on
from gui.widgets.text import Text, caption, paragraph

_Role = QDialogButtonBox.ButtonRole


class Dialog(QDialog):
    """A body, over a line for faults and a row of buttons.

    A subclass calls `fill`, and overrides `commit`. A height of 0 fits the dialog to its body.
    """

    def __init__(
        self, parent: QWidget | None, title: str, size: tuple[int, int] = (440, 0)
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._size = size
        self.fault = Text(size="small", token="error", lines=2)
        self.buttons = QDialogButtonBox()
        self.confirm: QPushButton | None = None
        self.is_typed_in = False

    def fill(self, body: QLayout, confirm: str = "") -> None:
        """Lay the dialog out round its body.

        With `confirm` it has that button and Cancel. With no button of its own, it has only Close.
        """
        has_choices = bool(confirm or self.buttons.buttons())
        self.dismiss = self.buttons.addButton(
            "Cancel" if has_choices else "Close", _Role.RejectRole
        )
        self.buttons.rejected.connect(self.cancel)
        if confirm:
            self.confirm = self.buttons.addButton(confirm, _Role.AcceptRole)
            self.buttons.accepted.connect(lambda: self._try(self.commit))
        self.setLayout(
            column((body, 1), self.fault, self.buttons, gap=10, margins=(18, 16, 18, 14))
        )
        self.fault.hide()
        for field in self.findChildren(QLineEdit):
            field.textEdited.connect(self.note_typing)
        for notes in self.findChildren(QPlainTextEdit):
            notes.undoAvailable.connect(self.note_typing)
        order_tabs(self)
        default_button = self.confirm or self.dismiss
        default_button.setDefault(True)

    def add_action(self, text: str, work: Callable[[], bool]) -> QPushButton:
        """Add another button, whose `work` can end the dialog in the way that `commit` does."""
        action = self.buttons.addButton(text, _Role.ActionRole)
        action.clicked.connect(lambda: self._try(work))
        return action

    def commit(self) -> bool:
        """Do what the dialog is for. False, or a BonecastError, keeps it open with its input."""
        return True

    def cancel(self) -> None:
        """Close without asking about what was typed. Cancel is an answer, but Esc may be a slip."""
        self.done(QDialog.DialogCode.Rejected)

    def reject(self) -> None:
        """Close, as on Esc, but ask first if something has been typed."""
        if not self.is_typed_in:
            self.cancel()
            return
        text = "It has not been saved, and cannot be brought back."
        question = Message(self, "Drop what you typed?", text, {"Drop It": self.cancel})
        question.dismiss.setText("Keep Editing")
        question.open()

    def show_fault(self, text: str) -> None:
        self.fault.setText(text)
        self.fault.setVisible(bool(text))

    def sizeHint(self) -> QSize:
        width, height = map(theme.px, self._size)
        natural_height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        return QSize(width, height or natural_height).boundedTo(room_on(self.screen()).size())

    def setVisible(self, visible: bool) -> None:
        if visible and not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.resize(self.sizeHint())
        super().setVisible(visible)

    def note_typing(self, is_typed: object) -> None:
        """A line field sends its text, and a field of notes whether it has anything to undo."""
        if is_typed:
            self.is_typed_in = True

    def _try(self, work: Callable[[], bool]) -> None:
        try:
            if work():
                self.accept()
        except BonecastError as error:
            self.show_fault(str(error))


class Message(Dialog):
    """Some text, and a button for each thing that the user can do about it."""

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        text: str,
        choices: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        super().__init__(parent, title, (520, 0))
        self.text = paragraph(text)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        for name, choose in (choices or {}).items():
            self._add_choice(name, choose)
        self.fill(column(Text(title, "large", bold=True), self.text))
        # Space is how a GM rolls, so a stray one must not pick a choice.
        self.dismiss.setFocus()

    def _add_choice(self, name: str, choose: Callable[[], object]) -> None:
        choice = self.buttons.addButton(name, _Role.ActionRole)
        choice.clicked.connect(self.accept)
        choice.clicked.connect(lambda: choose())


def page(name: str, html: str) -> QTextBrowser:
    """A page of HTML to read. Its links open nothing by themselves."""
    browser = QTextBrowser()
    browser.setAccessibleName(name)
    browser.setOpenLinks(False)
    browser.document().setDocumentMargin(theme.px(8))
    browser.setHtml(html)
    return browser


def bullet_page(name: str, lines: Iterable[str]) -> QTextBrowser:
    """A `page` that lists these lines of plain text."""
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return page(name, f"<ul>{items}</ul>")


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    """Labelled fields. Each field takes its label as its accessible name."""
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setHorizontalSpacing(12)
    layout.setVerticalSpacing(6)
    for name, field in rows:
        label = caption(name)
        label.setMinimumHeight(theme.px(32))
        if isinstance(field, Text):
            field.setMinimumHeight(theme.px(32))
        field.setAccessibleName(field.accessibleName() or name)
        layout.addRow(label, field)
    return layout


def html_table(rows: Iterable[tuple[str, str]]) -> str:
    """Terms and their meanings, for a `page`. A term with no meaning heads the rows below it."""
    style = f"color: {theme.colour('accent').name()}; padding-right: 14px; white-space: nowrap"
    html = ""
    for term, meaning in rows:
        if meaning:
            cells = f'<td style="{style}">{escape(term)}</td><td>{escape(meaning)}</td>'
        else:
            cells = f'<td colspan="2" style="padding-top: 10px"><b>{escape(term)}</b></td>'
        html += f"<tr>{cells}</tr>"
    return f'<table cellspacing="3">{html}</table>'
