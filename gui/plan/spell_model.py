"""A caster's spells with their odds, sorted and filtered, as a table model."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from engine.campaign.caster import Caster
from engine.present import glossary
from engine.present.spell_table import (
    COUNTING,
    OUTSIDE_THE_GRID,
    Figures,
    Listed,
    best_pools,
    figures_of,
    matching,
    searched_text,
)
from engine.talents.advice import Advice
from engine.talents.pool_limit import PoolLimit
from engine.talents.stance import Aim
from engine.wording import n_dice, searchable
from gui.state.slicer import Question, Slicer
from gui.widgets.rows import ROOT, Index
from gui.widgets.text import tip

Role = Qt.ItemDataRole


class Column(IntEnum):
    SPELL = 0
    CELL = 1
    """The spell's Talent and Sphere."""
    MASTERY = 2
    NEED = 3
    DICE = 4
    ODDS = 5
    CLEAN = 6
    WORKS = 7
    RISK = 8

    @property
    def heading(self) -> str:
        return "Talent and Sphere" if self is Column.CELL else self.name.capitalize()


EDITABLE = (Column.SPELL, Column.CELL, Column.NEED)
AIM_OF_COLUMN = {Column.CLEAN: Aim.CLEAN, Column.WORKS: Aim.WORKS}
_MEANINGS = {
    Column.CELL: "A Talent is what you do, and a Sphere is what it concerns.",
    Column.MASTERY: glossary.MASTERY,
    Column.NEED: glossary.NEED,
    Column.DICE: "The best number of dice to roll. The chances beside it are for that many.",
    Column.ODDS: "How its casts turn out. The picture below explains each colour.",
    Column.CLEAN: glossary.OF_AIMS[Aim.CLEAN],
    Column.WORKS: glossary.WORKS,
    Column.RISK: glossary.RISK,
}
_FIXED_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE_FLAGS = _FIXED_FLAGS | Qt.ItemFlag.ItemIsEditable
# The text of each column that shows odds.
_TEXT_OF_FIGURES: dict[int, Callable[[Figures], str]] = {
    Column.DICE: lambda figures: figures.pool,
    Column.ODDS: lambda figures: figures.remark,
    Column.CLEAN: lambda figures: figures.clean,
    Column.WORKS: lambda figures: figures.works,
    Column.RISK: lambda figures: figures.risk,
}


class SpellModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Listed] = []
        self.aim = Aim.CLEAN
        self.sorted_by = Column.ODDS
        self.is_descending = True
        self._all: list[Listed] = []
        self._filter = ""
        self._questions: dict[int, Question[dict[int, Advice]]] = {}
        self._figures: dict[tuple[int, int], Figures] = {}
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self._arrange)

    def show_spells(self, caster: Caster, spells: list[Listed], limit: PoolLimit) -> None:
        # By name, so that a spell keeps its place among its equals when it is learned.
        self._all = sorted(spells, key=lambda each: searched_text(each.spell))
        self._figures = {}
        self.aim = caster.priorities.aim
        masteries = frozenset(map(caster.mastery, caster.cells()))
        needs = sorted({each.spell.need for each in spells if each.cell})
        self._questions = {
            need: Question(best_pools, (caster.rules, masteries, need, limit, caster.priorities))
            for need in needs
        }
        self.slicer.ask(self._questions.values())
        self._arrange()

    def narrow(self, text: str) -> None:
        """List only the spells that have every word of this text."""
        self._filter = text
        self._arrange()

    def sort_by(self, column: Column) -> None:
        """Sort with the best first, or reverse the order if it is by this column already."""
        if column is self.sorted_by:
            self.is_descending = not self.is_descending
        else:
            self.is_descending = column in (Column.MASTERY, Column.ODDS, Column.CLEAN, Column.WORKS)
        self.sorted_by = column
        self._arrange()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(Column) - 1)

    def figures(self, row: Listed) -> Figures:
        if not row.cell:
            return OUTSIDE_THE_GRID
        key = (row.spell.need, row.mastery)
        if key not in self._figures:
            advice = self.slicer.answer(self._questions[row.spell.need])
            if advice is None:
                return COUNTING
            self._figures[key] = figures_of(advice[row.mastery], self.aim)
        return self._figures[key]

    def text(self, row: Listed, column: int) -> str:
        if column in _TEXT_OF_FIGURES:
            return _TEXT_OF_FIGURES[column](self.figures(row))
        if column == Column.SPELL:
            return row.spell.name
        if column == Column.CELL:
            return row.place
        if column == Column.MASTERY:
            return str(row.mastery) if row.cell else ""
        return str(row.spell.need)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE_FLAGS if index.column() in EDITABLE else _FIXED_FLAGS

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return self.text(self.rows[index.row()], index.column())
        if role == Role.ToolTipRole:
            return self._tooltip(self.rows[index.row()])
        return None

    def _tooltip(self, row: Listed) -> str:
        lines = (
            f"{row.spell.name} ({row.place})",
            self.figures(row).warning,
            f"Usually cast with {n_dice(row.spell.pool)}" if row.spell.pool else "",
            "Not in the spellbook. Click Add to make it the caster's own."
            if row.is_example
            else "",
            row.spell.notes,
        )
        return tip("\n".join(filter(None, lines)))

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.ToolTipRole:
            return tip(_MEANINGS.get(Column(section), ""))
        return Column(section).heading if role == Role.DisplayRole else None

    def _arrange(self) -> None:
        self._sort_numbers: dict[tuple[int, int, bool], float] = {}
        rows = matching(self._all, self._filter)
        rows = sorted(rows, key=self._sort_key, reverse=self.is_descending)
        if rows != self.rows:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        elif rows:
            self.dataChanged.emit(
                self.index(0, Column.DICE), self.index(len(rows) - 1, Column.RISK)
            )

    def _sort_key(self, row: Listed) -> Any:
        if self.sorted_by >= Column.DICE:
            # Thousands of spells share a few dozen odds, and a fraction is slow to work out.
            key = (row.spell.need, row.mastery, row.cell is None)
            if key not in self._sort_numbers:
                self._sort_numbers[key] = self._number_to_sort_by(self.figures(row))
            return self._sort_numbers[key]
        if self.sorted_by is Column.SPELL:
            return searched_text(row.spell)
        if self.sorted_by is Column.CELL:
            return searchable(row.place)
        return row.mastery if self.sorted_by is Column.MASTERY else row.spell.need

    def _number_to_sort_by(self, odds: Figures) -> float:
        if self.sorted_by is Column.DICE:
            return odds.best.pool if odds.best else 0
        if self.sorted_by is Column.RISK:
            return odds.danger
        return odds.rank(AIM_OF_COLUMN.get(self.sorted_by, self.aim))
