"""A caster's spells with their odds, sorted and filtered, as a table model."""

from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from engine.campaign.caster import Caster
from engine.present.spell_table import Listed, best_pools
from engine.talents.advice import Advice
from engine.talents.spells import Spell
from engine.talents.stance import Aim
from engine.wording import n_dice, percent, searchable
from gui.state.slicer import Question, Slicer
from gui.widgets.rows import ROOT, Index
from gui.widgets.text import tip

Role = Qt.ItemDataRole


class Column(IntEnum):
    SPELL = 0
    CELL = 1
    MASTERY = 2
    NEED = 3
    DICE = 4
    ODDS = 5
    CLEAN = 6
    WORKS = 7
    RISK = 8

    @property
    def heading(self) -> str:
        return self.name.capitalize() if self < Column.CLEAN else self.name.lower()


EDITABLE = (Column.SPELL, Column.CELL, Column.NEED)


class Figures(NamedTuple):
    """What the columns from Dice on show, and what they sort by."""

    texts: tuple[str, ...]
    numbers: tuple[float, ...] = (0, -1, -1, -1, 2)
    shares: tuple[tuple[str, float], ...] = ()
    warning: str = ""


_COUNTING = Figures(("…", "", "…", "…", "…"))
_OUTSIDE = Figures(("", "not in this grid", "", "", ""))


class SpellModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Listed] = []
        self.aim = Aim.CLEAN
        self.sorted_by, self.is_descending = Column.ODDS, True
        self._all: list[Listed] = []
        self._words: list[str] = []
        self._questions: dict[int, Question[dict[int, Advice]]] = {}
        self._figures: dict[tuple[int, int], Figures] = {}
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self._arrange)

    def show_spells(self, caster: Caster, spells: list[Listed], cap: int) -> None:
        self._all, self._figures, self.aim = spells, {}, caster.priorities.aim
        rules, priorities = caster.rules, caster.priorities
        masteries = frozenset(map(caster.mastery, caster.cells()))
        self._questions = {
            need: Question(best_pools, (rules, masteries, need, cap, priorities))
            for need in sorted({each.spell.need for each in spells if each.cell})
        }
        self.slicer.ask(self._questions.values())
        self._arrange()

    def narrow(self, text: str) -> None:
        self._words = searchable(text).split()
        self._arrange()

    def sort_by(self, column: Column) -> None:
        """Again, and the order is reversed. The best comes first at first."""
        more_is_better = column in (Column.MASTERY, Column.ODDS, Column.CLEAN, Column.WORKS)
        self.is_descending = not self.is_descending if column is self.sorted_by else more_is_better
        self.sorted_by = column
        self._arrange()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(Column) - 1)

    def figures(self, row: Listed) -> Figures:
        if not row.cell:
            return _OUTSIDE
        key = (row.spell.need, row.mastery)
        if key not in self._figures:
            advice = self.slicer.answer(self._questions[row.spell.need])
            if advice is None:
                return _COUNTING
            self._figures[key] = _figures_of(advice[row.mastery], self.aim)
        return self._figures[key]

    def text(self, row: Listed, column: int) -> str:
        if column >= Column.DICE:
            return self.figures(row).texts[column - Column.DICE]
        mastery = str(row.mastery) if row.cell else ""
        return (row.spell.name, row.place, mastery, str(row.spell.need))[column]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.column() in EDITABLE else _FIXED

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return self.text(self.rows[index.row()], index.column())
        if role != Role.ToolTipRole:
            return None
        row = self.rows[index.row()]
        lines = (
            f"{row.spell.name} ({row.place})",
            self.figures(row).warning,
            f"Usually cast with {n_dice(row.spell.pool)}" if row.spell.pool else "",
            "An example. Change it, and it becomes the caster's own." if row.is_example else "",
            row.spell.notes,
        )
        return tip("\n".join(filter(None, lines)))

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        is_named = orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole
        return Column(section).heading if is_named else None

    def _arrange(self) -> None:
        rows = self._all
        if self._words:
            rows = [e for e in rows if all(w in _searched(e.spell) for w in self._words)]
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
            return self.figures(row).numbers[self.sorted_by - Column.DICE]
        if self.sorted_by is Column.SPELL:
            return _searched(row.spell)
        if self.sorted_by is Column.CELL:
            return searchable(row.place)
        return row.mastery if self.sorted_by is Column.MASTERY else row.spell.need


_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


@lru_cache(maxsize=6000)
def _searched(spell: Spell) -> str:
    return searchable(f"{spell.name}\n{spell.talent} {spell.sphere}\n{spell.notes}")


def _figures_of(advice: Advice, aim: Aim) -> Figures:
    if not (best := advice.best):
        texts = ("", aim.never, "0%", "0%" if aim is Aim.WORKS else "", "")
        return Figures(texts, warning=advice.why_none)
    chances = (best.clean, best.works, best.risk)
    return Figures(
        (str(best.pool), "", *map(percent, chances)),
        (best.pool, float(best.of(aim)), *map(float, chances)),
        best.shares,
        "Every pool is over the risk limit. This one is the least risky." if advice.is_over else "",
    )
