"""The Lab's page for a game's grid and its example spells."""

from collections import Counter

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.talents.contents import examples_of
from engine.talents.spells import Cell
from engine.wording import counted
from gui.charts.mastery_map import MasteryMap, Square
from gui.editors.examples import ExamplesEditor
from gui.lab.draft import Draft
from gui.lab.heading_list import HeadingList
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import Text, title


class GridPage(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.talents = HeadingList(draft, "talent")
        self.spheres = HeadingList(draft, "sphere")
        self.grid = MasteryMap("The grid")
        self.examples = ExamplesEditor(draft.rules)
        key = Text(
            "Mastery, with the ranks as they are listed. Click a cell for its spells.",
            "small",
            "muted",
        )
        grid = Panel(column(title("The grid"), key, (self.grid, 1), gap=2))
        spells = Panel(column(self.examples))
        self.setLayout(
            row(
                (self.talents, 23),
                (self.spheres, 31),
                (column((grid, 3), (spells, 2), gap=7), 46),
                gap=7,
            )
        )
        self.grid.picked.connect(self.examples.pick_cell)
        self.examples.cell_changed.connect(self._show_grid)
        self.examples.edited.connect(self._store)
        draft.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            self.examples.show_examples(self._draft.rules, examples_of(self._draft.rules))

    def _show_grid(self) -> None:
        rules = self._draft.rules
        squares = {}
        counts = Counter(each.cell(rules) for each in examples_of(rules))
        for talent, talent_name in enumerate(rules.talents):
            for sphere, sphere_name in enumerate(rules.spheres):
                count = counts[Cell(talent, sphere)]
                spells = counted(count, "spell") if count else ""
                hint = f"{talent_name} {sphere_name}: {spells or 'no spells'}"
                mastery = rules.ranks[talent] + rules.ranks_of_spheres[sphere]
                squares[talent, sphere] = Square(mastery, spells, hint)
        self.grid.show_squares(squares, [self.examples.cell], rules.talents, rules.spheres)

    def _store(self) -> None:
        self._draft.edit(replace(self._draft.rules, examples=self.examples.examples))
