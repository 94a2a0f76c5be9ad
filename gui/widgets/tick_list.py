"""A list of rows to tick, by click or by Space."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gui.widgets.rows import Index, ListRow, RowList

_TICKED_ICON = "ticked"
_UNTICKED_ICON = "unticked"


class TickList(RowList):
    def __init__(self, name: str, rows: Iterable[tuple[ListRow, bool]], lines: int = 1) -> None:
        super().__init__(name, lines)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.show_ticks(rows)
        self.clicked.connect(self.take_click)

    def show_ticks(self, rows: Iterable[tuple[ListRow, bool]]) -> None:
        self.source.show_rows([_with_tick(row, is_ticked) for row, is_ticked in rows])

    def ticked(self, is_ticked: bool = True) -> list[ListRow]:
        """The rows that are ticked, or with False, those that are not."""
        return [row for row in self.source.rows if _has_tick(row) == is_ticked]

    def set_row(self, at: int, row: ListRow) -> None:
        self.source.rows[at] = row
        self.source.dataChanged.emit(self.source.index(at), self.source.index(at))

    def tick(self, at: int, is_ticked: bool) -> None:
        self.set_row(at, _with_tick(self.source.rows[at], is_ticked))

    def tick_all(self, is_ticked: bool) -> None:
        source = self.source
        source.rows = [_with_tick(row, is_ticked) for row in source.rows]
        source.dataChanged.emit(source.index(0), source.index(len(source.rows) - 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._toggle(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def take_click(self, index: Index) -> None:
        self._toggle(index.row())

    def _toggle(self, at: int) -> None:
        self.tick(at, not _has_tick(self.source.rows[at]))


def _has_tick(row: ListRow) -> bool:
    return row.icon == _TICKED_ICON


def _with_tick(row: ListRow, is_ticked: bool) -> ListRow:
    if is_ticked:
        return row._replace(icon=_TICKED_ICON, tone="accent", ink="text", state="ticked")
    return row._replace(icon=_UNTICKED_ICON, tone="muted", ink="muted", state="not ticked")
