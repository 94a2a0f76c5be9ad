"""Asks who, from a list. A click answers, and so do a few letters and Enter."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from engine.wording import searchable
from gui.widgets.dialogs import Dialog
from gui.widgets.fields import line
from gui.widgets.layout import column
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text

_MOST_ROWS_IN_SIGHT = 8


class WhoDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        question: str,
        rows: Sequence[ListRow],
        choose: Callable[[Any], object],
        about: str = "",
    ) -> None:
        """`title` is also the word on its button. `choose` is given the chosen row's value."""
        super().__init__(parent, title, (480, 0))
        self._rows = list(rows)
        self._choose = choose
        self.letters = line(placeholder="Type a name, or click one")
        self.letters.setAccessibleName(question)
        self.list = RowList("Who")
        self.list.when_empty = "Nobody has that name."
        self.list.setMinimumHeight(self.list.row_height() * min(len(rows), _MOST_ROWS_IN_SIGHT) + 2)
        note = Text(about, "small", "muted", lines=2)
        heading = Text(question, "large", bold=True)
        self.fill(column(heading, note, self.letters, (self.list, 1), gap=6), title)
        note.setVisible(bool(about))
        self.letters.textChanged.connect(self._narrow)
        self.list.clicked.connect(lambda: self._try(self.commit))
        self._narrow()
        self.letters.setFocus()

    def show_rows(self, rows: Sequence[ListRow]) -> None:
        """Replace the rows with newer ones for the same values."""
        at = self.list.currentIndex().row()
        self._rows = list(rows)
        self._narrow()
        self.list.select_row(at if at >= 0 else None)

    def commit(self) -> bool:
        value = self.list.current_value()
        if value is not None:
            self._choose(value)
        return value is not None

    def note_typing(self, is_typed: object) -> None:
        """A few letters of a name are not worth a question on Esc."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _narrow(self) -> None:
        starts = [f" {word}" for word in searchable(self.letters.text()).split()]
        rows = [
            row for row in self._rows if all(each in f" {searchable(row.text)}" for each in starts)
        ]
        self.list.source.show_rows(rows)
        self.list.select_row(0 if rows else None)
