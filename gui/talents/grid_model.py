"""The grid's cells as a table model, which is also what a screen reader reads."""

from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from engine.talents.contents import meanings_in
from engine.talents.spells import Axis, Cell
from engine.wording import n_dice, percent
from gui.talents.feed import OddsFeed
from gui.widgets.rows import ROOT, Index
from gui.widgets.text import tip

Role = Qt.ItemDataRole


class CellChance(NamedTuple):
    """A cell's chance: in full, such as "91% with 5 dice", and in brief, such as "91%" alone."""

    full: str
    brief: str


def axis_of(orientation: Qt.Orientation) -> Axis:
    return "sphere" if orientation == Qt.Orientation.Horizontal else "talent"


class GridModel(QAbstractTableModel):
    def __init__(self, feed: OddsFeed, parent: QObject) -> None:
        super().__init__(parent)
        self._feed = feed
        self.caster = feed.plan.caster
        self._note_caster()
        self._masteries: dict[Cell, int] = {}
        self._chance_by_mastery: dict[int, CellChance] = {}
        feed.changed.connect(self._refresh)
        self._refresh()

    def mastery(self, cell: Cell) -> int:
        return self._masteries[cell]

    def best(self, cell: Cell) -> CellChance:
        """The best pool's chance of the caster's aim."""
        return self._chance_by_mastery[self._masteries[cell]]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.caster.talent_ranks)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.caster.sphere_ranks)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return str(self.mastery(Cell(index.row(), index.column())))
        if role == Role.AccessibleTextRole:
            return self._describe(Cell(index.row(), index.column()))
        if role == Role.ToolTipRole:
            return tip(self._describe(Cell(index.row(), index.column())))
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role not in (Role.DisplayRole, Role.AccessibleTextRole, Role.ToolTipRole):
            return None
        axis = axis_of(orientation)
        if not 0 <= section < len(self.caster.ranks(axis)):
            return None
        text = f"{self.caster.names(axis)[section]}, rank {self.caster.ranks(axis)[section]}"
        if role == Role.ToolTipRole:
            about = meanings_in(self.caster.rules, axis)[section].about
            return tip("\n".join(filter(None, (text, about, "Click to raise, set or swap it."))))
        return text

    def _describe(self, cell: Cell) -> str:
        text = f"{' '.join(self.caster.cell_names(cell))}, Mastery {self.mastery(cell)}"
        advice = self._feed.advice(self.mastery(cell))
        if advice is None:
            return text
        if advice.best is None:
            return f"{text}. {advice.why_none}"
        aim = self.caster.priorities.aim
        best = advice.best
        text += f", {percent(best.of(aim), 1)} {aim} with {n_dice(best.pool)}"
        if advice.is_over:
            text += f". Its risk, {percent(best.risk)}, is over the limit, and no pool has less."
        return text

    def _refresh(self) -> None:
        plan = self._feed.plan
        masteries = {cell: plan.mastery_at(cell) for cell in plan.caster.cells()}
        chances = {mastery: self._chance(mastery) for mastery in set(masteries.values())}
        is_new_caster = plan.caster != self.caster
        has_new_figures = masteries != self._masteries or chances != self._chance_by_mastery
        # Other rules may have other names, or another shape, and so need a new layout.
        is_new_grid = plan.caster.rules != self.caster.rules
        if is_new_grid:
            self.beginResetModel()
        self.caster = plan.caster
        self._masteries = masteries
        self._chance_by_mastery = chances
        if is_new_caster:
            self._note_caster()
        if is_new_grid:
            self.endResetModel()
        elif is_new_caster or has_new_figures:
            last = self.index(self.rowCount() - 1, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, 0), last)

    def _note_caster(self) -> None:
        caster = self.caster
        self.with_spells = {spell.cell(caster.rules) for spell in caster.spells}
        self.strongest = max(max(caster.talent_ranks) + max(caster.sphere_ranks), 1)

    def _chance(self, mastery: int) -> CellChance:
        advice = self._feed.advice(mastery)
        if advice is None:
            return CellChance("…", "…")
        aim = self._feed.plan.caster.priorities.aim
        if advice.best is None:
            return CellChance("no dice" if advice.is_out_of_dice else aim.never, "0%")
        chance = percent(advice.best.of(aim))
        if advice.is_over:
            return CellChance(f"{chance}, risky", f"{chance}!")
        return CellChance(f"{chance} with {n_dice(advice.best.pool)}", chance)
