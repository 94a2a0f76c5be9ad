"""The last few entries, at the foot of the roster."""

from contextlib import suppress

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from engine.campaign.faults import FileError
from engine.campaign.store import StoreTable
from engine.play.game import Event
from engine.play.intents import LookAt
from gui import theme
from gui.journal.entry_rows import entry_row, row_of
from gui.state.app_state import AppState
from gui.widgets.layout import column, row
from gui.widgets.rows import RowList
from gui.widgets.text import Text

_SHOWN = 3


class _LatestList(RowList):
    def row_height(self) -> int:
        return theme.px(38)

    def sizeHint(self) -> QSize:
        return QSize(0, self.row_height() * max(len(self.source.rows), 1))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Latest(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._following = False
        """Whether the selection is being moved by the program, and not by the user."""
        self.list = _LatestList("Latest casts", lines=2)
        self.list.when_empty = "Casts will be listed here."
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rule = QFrame()
        rule.setProperty("role", "rule")
        self.setLayout(
            column(
                rule,
                row(Text("LATEST", "tiny", "muted"), margins=(8, 5, 0, 2)),
                self.list,
                gap=0,
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.list.selectionModel().selectionChanged.connect(self._show_chosen)
        state.records_changed.connect(self._follow_log)
        state.changed.connect(self._follow_table)
        self._follow_log(Event(reloaded=True))

    def _show_chosen(self) -> None:
        if self._following:
            return
        if chosen := self.list.selectedIndexes():
            entry = self.list.source.rows[chosen[0].row()].value
            self._state.try_intent(LookAt(entry.ref))

    def _follow_log(self, event: Event) -> None:
        if event.reloaded or any(write.table is StoreTable.LOG for write in event.writes):
            count = len(self.list.source.rows)
            # The Journal says what is wrong with a file that cannot be read.
            with suppress(FileError):
                entries = self._state.log.newest(_SHOWN)
                self.list.source.show_rows([entry_row(entry) for entry in entries])
            if count != len(self.list.source.rows):
                self.list.updateGeometry()

    def _follow_table(self) -> None:
        result = self._state.view.tray.result
        at = row_of(result.entry, self.list.source.rows) if result else None
        self._following = True
        self.list.select_row(at)
        self._following = False
