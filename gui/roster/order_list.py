"""The list in which a fight's turn order is dragged or typed."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from gui import theme
from gui.widgets.rows import Index, ListRow
from gui.widgets.tick_list import TickList

_LONGEST_NUMBER = 6
_TICK_BOX_WIDTH = 32
_KEYPAD = Qt.KeyboardModifier.KeypadModifier


class OrderList(TickList):
    """Casters and groups in the order of their turns. Each row's tag is its initiative."""

    finished = Signal()
    """Enter was pressed on the last ticked row."""
    typed = Signal(str)

    def __init__(self, rows: list[tuple[ListRow, bool]], has_ticks: bool = True) -> None:
        super().__init__("Turn order", rows)
        self._has_ticks = has_ticks
        if not has_ticks:
            self.source.show_rows([row for row, _ in rows])
        self._is_unsorted = False
        self._typing_row: int | None = None
        self._pressed_x = 0.0
        self.dropped.connect(self._move)
        self.select_row(0)

    def can_drag(self, row: int) -> bool:
        return True

    def taking_part(self) -> list[ListRow]:
        return self.ticked() if self._has_ticks else list(self.source.rows)

    def numbers(self) -> list[tuple[ListRow, float]]:
        """Those taking part who have an initiative, each with it."""
        numbered = ((row, _initiative(row)) for row in self.taking_part())
        return [(row, number) for row, number in numbered if math.isfinite(number)]

    def give_number(self, row: ListRow, number: int) -> None:
        self._set_number(self.source.rows.index(row), str(number))

    def tick(self, at: int, is_ticked: bool) -> None:
        if self._has_ticks:
            super().tick(at, is_ticked)

    def sort(self) -> None:
        """Put the highest first, if a number was typed since the last move. Ties stay in order."""
        if self._is_unsorted:
            self._is_unsorted = False
            self._typing_row = None
            at = self.currentIndex().row()
            self.source.show_rows(sorted(self.source.rows, key=_initiative, reverse=True))
            self.select_row(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = self.currentIndex().row()
        key = event.key()
        text = event.text()
        has_alt = bool(event.modifiers() & Qt.KeyboardModifier.AltModifier)
        is_plain = not event.modifiers() & ~_KEYPAD
        if key == Qt.Key.Key_Up and has_alt:
            self._move(at, before=max(at - 1, 0))
        elif key == Qt.Key.Key_Down and has_alt:
            self._move(at, before=min(at + 2, len(self.source.rows)))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and is_plain:
            self._next_row(at)
        elif key == Qt.Key.Key_Backspace:
            self._set_number(at, self.source.rows[at].tag[:-1])
        elif key == Qt.Key.Key_Delete:
            self._set_number(at, "")
        elif text and (text.isdecimal() or text in "-.,"):
            self._type(at, text)
        else:
            self._typing_row = None
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_x = event.position().x()
        super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.sort()
        super().focusOutEvent(event)

    def take_click(self, index: Index) -> None:
        """Only the box ticks, since a click on the row is the start of typing its number."""
        self._typing_row = None
        if self._pressed_x < theme.px(_TICK_BOX_WIDTH):
            super().take_click(index)

    def _type(self, at: int, text: str) -> None:
        """Add to the number that is being typed in a row, or start a new one there."""
        so_far = self.source.rows[at].tag if at == self._typing_row else ""
        number = so_far + text.replace(",", ".")
        self._set_number(at, number[:_LONGEST_NUMBER])
        self.tick(at, True)

    def _set_number(self, at: int, text: str) -> None:
        self._is_unsorted = True
        self._typing_row = at
        self.typed.emit(text)
        self.set_row(at, self.source.rows[at]._replace(tag=text))

    def _next_row(self, at: int) -> None:
        later = (row for row in self.source.rows[at + 1 :] if row in self.taking_part())
        if following := next(later, None):
            self.select_row(self.source.rows.index(following))
        else:
            self.finished.emit()

    def _move(self, row: int, before: int) -> None:
        rows = list(self.source.rows)
        # Taking the row out moves those below it up by one.
        to = before - 1 if before > row else before
        rows.insert(to, rows.pop(row))
        self._is_unsorted = False
        self._typing_row = None
        self.source.show_rows(rows)
        self.select_row(to)


def _initiative(row: ListRow) -> float:
    try:
        return float(row.tag)
    except ValueError:
        return float("-inf")
