"""The log's entries as rows, newest first."""

from bisect import bisect_left

from engine.campaign.chapters import PAST_THE_END
from engine.campaign.entries import Entry
from engine.campaign.faults import FileError
from engine.campaign.store import EVERYTHING, StoreTable
from engine.play.game import Event
from gui.journal.entry_rows import wide_row
from gui.state.app_state import AppState
from gui.widgets.rows import ROOT, Index, RowModel

_PAGE = 40


class LogModel(RowModel):
    """Reads a page at a time, so the length of the log costs nothing."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._has_more = False
        self.wanted = EVERYTHING
        self.fault = ""
        """Why the last page could not be read."""

    def follow(self, event: Event) -> None:
        """Changes just the rows that were written, so that the list keeps its place."""
        writes = [write for write in event.writes if write.table is StoreTable.LOG]
        is_narrowed = self.wanted != EVERYTHING or self._state.is_hiding
        if event.reloaded or (writes and is_narrowed):
            self.reload()
            return
        for _, key, record in writes:
            self._follow_write(int(key), record if isinstance(record, Entry) else None)
        if not self.rows:
            self.reload()

    def reload(self) -> None:
        self.show_rows([wide_row(entry) for entry in self._read_page()])

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return self._has_more

    def fetchMore(self, parent: Index = ROOT) -> None:
        if not self._has_more:
            return
        if entries := self._read_page(before=self.rows[-1].value.id):
            self._insert(len(self.rows), entries)

    def _follow_write(self, entry_id: int, entry: Entry | None) -> None:
        """Replaces, removes or inserts one row. With no entry, the write was a deletion."""
        # The rows run from the highest id down.
        at = bisect_left(self.rows, -entry_id, key=lambda row: -row.value.id)
        is_past_last_row = at == len(self.rows)
        has_row = not is_past_last_row and self.rows[at].value.id == entry_id
        if entry is None:
            if has_row:
                self.beginRemoveRows(ROOT, at, at)
                del self.rows[at]
                self.endRemoveRows()
        elif has_row:
            self.rows[at] = wide_row(entry)
            self.dataChanged.emit(self.index(at), self.index(at))
        else:
            comes_with_later_page = is_past_last_row and self._has_more
            if not comes_with_later_page:
                self._insert(at, [entry])

    def _read_page(self, before: int = PAST_THE_END) -> list[Entry]:
        self._has_more = False
        try:
            entries = self._state.log.newest(_PAGE, self.wanted, before)
            self.fault = ""
        except FileError as error:
            entries = []
            self.fault = str(error)
        self._has_more = len(entries) == _PAGE
        return entries

    def _insert(self, at: int, entries: list[Entry]) -> None:
        self.beginInsertRows(ROOT, at, at + len(entries) - 1)
        self.rows[at:at] = map(wide_row, entries)
        self.endInsertRows()
