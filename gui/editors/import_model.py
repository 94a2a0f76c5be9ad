"""The rows of a list that is being imported, as a table in which they can be fixed or left out."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from engine.errors import BonecastError
from engine.exchange.spell_lists import SpellList, read_source
from engine.exchange.spell_rows import RowKey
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
        entries = enumerate(self.found.rows)
        return [at for at, each in entries if each.fault and each.key not in self.left_out]

    def wrong_cell(self, row: int) -> Index:
        """That which the row's fault names, or else its name."""
        fault = self.found.rows[row].fault.lower()
        named = (at for at, fact in enumerate(COLUMNS) if fault.startswith(f"the {fact}"))
        return self.index(row, next(named, 1))

    def leave_out_wrong_rows(self) -> None:
        self.left_out |= {self.found.rows[at].key for at in self.wrong_rows()}
        self._follow_edit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.found.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def flags(self, index: Index) -> Qt.ItemFlag:
        own = Flag.ItemIsEditable if index.column() else Flag.ItemIsUserCheckable
        return Flag.ItemIsEnabled | Flag.ItemIsSelectable | own

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        is_named = orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole
        return COLUMNS[section].capitalize() if is_named else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        entry = self.found.rows[index.row()]
        fact = COLUMNS[index.column()]
        is_left_out = entry.key in self.left_out
        if role == Role.CheckStateRole and fact == "row":
            return Qt.CheckState.Unchecked if is_left_out else Qt.CheckState.Checked
        if role == Role.ForegroundRole:
            return theme.colour("muted" if is_left_out else "error" if entry.fault else "text")
        if role == Role.ToolTipRole:
            return tip(capitalised(entry.fault) or entry.values.get(fact, ""))
        if role == Role.EditRole:
            return entry.values.get(fact, "")
        if role != Role.DisplayRole:
            return None
        if fact == "row":
            return str(entry.number)
        if fact == "notes" and entry.fault:
            return capitalised(entry.fault)
        is_read = entry.spell and fact in entry.values
        value = getattr(entry.spell, fact) if is_read else entry.values.get(fact)
        return one_line(str(value or "")[:_LONGEST_SHOWN])

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        entry = self.found.rows[index.row()]
        fact = COLUMNS[index.column()]
        if role == Role.CheckStateRole:
            self.left_out ^= {entry.key}
        elif one_line(value) != one_line(entry.values.get(fact, "")):
            self.fixes.setdefault(entry.key, {})[fact] = value.strip()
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
