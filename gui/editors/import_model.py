"""The rows of a list that is being imported, as a table in which they can be fixed or left out."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from engine.errors import BonecastError
from engine.exchange.spell_lists import SpellList, read_source
from engine.exchange.spell_rows import RowKey, SpellRow
from engine.exchange.spell_sources import SpellSource
from engine.talents.ruleset import Ruleset
from engine.wording import capitalised, one_line
from gui import theme
from gui.widgets.rows import ROOT, Index
from gui.widgets.text import tip

Role = Qt.ItemDataRole
Flag = Qt.ItemFlag

COLUMNS = ("row", "name", "talent", "sphere", "need", "pool", "notes")
_LONGEST_SHOWN = 300


class ImportModel(QAbstractTableModel):
    reread = Signal()
    """The list was read again, after a change to its source, a fix or a tick."""

    def __init__(self, rules: Ruleset, parent: QObject) -> None:
        super().__init__(parent)
        self._rules = rules
        self.source = SpellSource([])
        self.found = SpellList([], [], [], [])
        self.fixes: dict[RowKey, dict[str, str]] = {}
        self.left_out: set[RowKey] = set()

    def show_source(self, source: SpellSource) -> None:
        self.beginResetModel()
        self.source = source
        self._read()
        self.endResetModel()
        self.reread.emit()

    def wrong_rows(self) -> list[int]:
        """Returns the places of the rows that have a fault and are not left out."""
        rows = enumerate(self.found.rows)
        return [at for at, row in rows if row.fault and row.key not in self.left_out]

    def wrong_cell(self, row: int) -> Index:
        """Returns the cell that the row's fault names, or else the cell of its name."""
        fact = self.found.rows[row].wrong_fact or "name"
        return self.index(row, COLUMNS.index(fact))

    def leave_out_wrong_rows(self) -> None:
        self.left_out |= {self.found.rows[at].key for at in self.wrong_rows()}
        self._follow_edit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.found.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_tick = COLUMNS[index.column()] == "row"
        own = Flag.ItemIsUserCheckable if is_tick else Flag.ItemIsEditable
        return Flag.ItemIsEnabled | Flag.ItemIsSelectable | own

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        is_named = orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole
        return COLUMNS[section].capitalize() if is_named else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row = self.found.rows[index.row()]
        fact = COLUMNS[index.column()]
        is_left_out = row.key in self.left_out
        if role == Role.CheckStateRole and fact == "row":
            return Qt.CheckState.Unchecked if is_left_out else Qt.CheckState.Checked
        if role == Role.ForegroundRole:
            return theme.colour(_colour_token(row, is_left_out))
        if role == Role.ToolTipRole:
            return tip(capitalised(row.fault) or row.values.get(fact, ""))
        if role == Role.EditRole:
            return row.values.get(fact, "")
        if role == Role.DisplayRole:
            return _shown_text(row, fact)
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row = self.found.rows[index.row()]
        fact = COLUMNS[index.column()]
        if role == Role.CheckStateRole:
            self.left_out ^= {row.key}
        elif one_line(value) != one_line(row.values.get(fact, "")):
            self.fixes.setdefault(row.key, {})[fact] = value.strip()
        self._follow_edit()
        return True

    def _read(self) -> None:
        try:
            self.found = read_source(self.source, self._rules, self.fixes, self.left_out)
        except BonecastError as error:
            self.found = SpellList([], [], [str(error)], [])

    def _follow_edit(self) -> None:
        """Neither a fix nor a tick changes which rows there are."""
        self._read()
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, len(COLUMNS) - 1))
        self.reread.emit()


def _colour_token(row: SpellRow, is_left_out: bool) -> str:
    if is_left_out:
        return "muted"
    return "error" if row.fault else "text"


def _shown_text(row: SpellRow, fact: str) -> str:
    """A sound row shows what was read. A wrong row shows its own text, with its fault as notes."""
    if fact == "row":
        return str(row.number)
    if fact == "notes" and row.fault:
        return capitalised(row.fault)
    if fact not in row.values:
        return ""
    value = getattr(row.spell, fact) if row.spell else row.values[fact]
    return one_line(str(value or "")[:_LONGEST_SHOWN])
