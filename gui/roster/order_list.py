"""The list in which a fight's turn order is dragged or typed."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from gui import theme
from gui.widgets.rows import Index, ListRow
from gui.widgets.tick_list import TickList

_LONGEST_NUMBER = 6
_KEYPAD = Qt.KeyboardModifier.KeypadModifier


class OrderList(TickList):
    """Each row's tag is its initiative."""

    finished = Signal()
    typed = Signal(str)

    def __init__(self, rows: list[tuple[ListRow, bool]]) -> None:
        super().__init__("Turn order", rows)
        self._is_unsorted = False
        self._typing_at = -1
        self._pressed_at = 0.0
        self.dropped.connect(self._move)
        self.select_row(0)

    def can_drag(self, row: int) -> bool:
        return True

    def sort(self) -> None:
        """Highest first, if a number was typed since the last move. Ties keep their order."""
        if self._is_unsorted:
            self._is_unsorted = False
            self._typing_at = -1
            at = self.currentIndex().row()
            self.source.show_rows(sorted(self.source.rows, key=_initiative, reverse=True))
            self.select_row(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = self.currentIndex().row()
        key = event.key()
        text = event.text()
        way = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 2}.get(Qt.Key(key))
        if way and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._move(at, min(max(at + way, 0), len(self.source.rows)))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.modifiers() & ~_KEYPAD:
            self._next_row(at)
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._set_number(
                at, self.source.rows[at].tag[:-1] if key == Qt.Key.Key_Backspace else ""
            )
        elif text and (text.isdecimal() or text in "-.,"):
            typed = self.source.rows[at].tag if at == self._typing_at else ""
            self._set_number(at, (typed + text.replace(",", "."))[:_LONGEST_NUMBER])
            self.tick(at, True)
        else:
            self._typing_at = -1
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().x()
        super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.sort()
        super().focusOutEvent(event)

    def _click(self, index: Index) -> None:
        """Only the box ticks, since a click on the row is the start of typing its number."""
        self._typing_at = -1
        if self._pressed_at < theme.px(32):
            super()._click(index)

    def _set_number(self, at: int, text: str) -> None:
        self._is_unsorted = True
        self._typing_at = at
        self.typed.emit(text)
        self.set_row(at, self.source.rows[at]._replace(tag=text))

    def _next_row(self, at: int) -> None:
        later = (row for row in self.source.rows[at + 1 :] if row in self.ticked())
        if following := next(later, None):
            self.select_row(self.source.rows.index(following))
        else:
            self.finished.emit()

    def _move(self, row: int, before: int) -> None:
        rows = list(self.source.rows)
        to = before - (before > row)
        rows.insert(to, rows.pop(row))
        self._is_unsorted = False
        self._typing_at = -1
        self.source.show_rows(rows)
        self.select_row(to)


def _initiative(row: ListRow) -> float:
    try:
        return float(row.tag)
    except ValueError:
        return float("-inf")
