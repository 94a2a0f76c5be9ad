"""The roster's rows as a flat list model, which is also what a screen reader reads."""

from typing import Any

from PySide6.QtCore import QObject, QStringListModel, Qt

from engine.play.views import View
from gui.roster.line_builder import BuiltDetails, build_lines
from gui.roster.lines import LineKind, RosterLine
from gui.widgets.rows import Index
from gui.widgets.text import tip

_Role = Qt.ItemDataRole


class RosterModel(QStringListModel):
    """Holds the rows, and remembers which of them are unfolded.

    Qt's own list has their keys, so that it counts them without calling Python at every step.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lines: list[RosterLine] = []
        self._unfolded: set[str] = set()
        self._built: BuiltDetails = {}
        self._keys: list[str] = []

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return self.lines[index.row()].words
        if role == _Role.ToolTipRole:
            line = self.lines[index.row()]
            if line.kind is not LineKind.HEADING:
                return tip(f"{line.words}\n{line.hint}".strip())
        return None

    def set_unfolded(self, line: RosterLine, is_unfolded: bool) -> None:
        """Fold or unfold a row, from the next time that the rows are built."""
        if is_unfolded:
            self._unfolded.add(line.key)
        else:
            self._unfolded.discard(line.key)

    def lines_for(self, view: View, edited_key: str) -> list[RosterLine]:
        """Build the rows that this view calls for. The model's own rows stay as they are."""
        return build_lines(view, self._unfolded, edited_key, self._built)

    def has_same_keys(self, lines: list[RosterLine]) -> bool:
        return [line.key for line in lines] == self._keys

    def reset_lines(self, lines: list[RosterLine]) -> None:
        self.lines = lines
        self._keys = [line.key for line in lines]
        self.setStringList(self._keys)

    def first_row_of(self, kind: LineKind) -> int | None:
        return next((row for row, line in enumerate(self.lines) if line.kind is kind), None)

    def selected_row(self) -> int | None:
        """The row of the selected caster, or of the folded group that they are in."""
        return next((row for row, line in enumerate(self.lines) if line.is_selected), None)

    def last_row_under(self, row: int) -> int:
        """The last of the rows that belong under a caster's, or the caster's own if none does."""
        last = row
        while last + 1 < len(self.lines) and self.lines[last + 1].is_detail_row:
            last += 1
        return last
