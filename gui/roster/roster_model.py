"""The roster's rows as a flat model."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, Qt

from gui.roster.lines import Kind, RosterLine
from gui.widgets.drag_list import DragList
from gui.widgets.rows import ROOT, Index
from gui.widgets.text import tip

_Role = Qt.ItemDataRole


class RosterModel(QAbstractListModel):
    def __init__(self, parent: DragList) -> None:
        super().__init__(parent)
        self.lines: list[RosterLine] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return self.lines[index.row()].words
        if role == _Role.ToolTipRole and (line := self.lines[index.row()]).kind is not Kind.HEADING:
            return tip(f"{line.words}\n{line.hint}".strip())
        return None
