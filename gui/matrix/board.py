"""The 3 × 3 board of factors against Length, Height and Width."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from engine.matrix.reading import Dimension
from engine.matrix.spells import reassigned
from engine.play.intents import Assign
from gui.matrix.feed import MatrixFeed
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.layout import STRETCH, column
from gui.widgets.text import CENTRE, Text

_READINGS = {
    Dimension.LENGTH: "top die",
    Dimension.HEIGHT: "your pick",
    Dimension.WIDTH: "its count",
}


class FactorBoard(QWidget):
    def __init__(self, state: AppState, feed: MatrixFeed) -> None:
        super().__init__()
        self._state = state
        self._feed = feed
        self.setAccessibleName("Factor board")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(5)
        grid.setColumnStretch(0, 2)
        self._names = [Text(bold=True) for _ in Dimension]
        self._formulas = [Text(size="small", token="muted", lines=2) for _ in Dimension]
        self.cells: dict[tuple[int, Dimension], QPushButton] = {}
        self._add_headings(grid)
        for factor in range(len(self._names)):
            self._add_factor_row(grid, factor)

    def _add_headings(self, grid: QGridLayout) -> None:
        for across, dimension in enumerate(Dimension, 1):
            name = Text(dimension.capitalize(), "small", bold=True, align=CENTRE)
            reading = Text(_READINGS[dimension], "tiny", "muted", align=CENTRE)
            grid.addLayout(column(name, reading, gap=0), 0, across)
            grid.setColumnStretch(across, 1)

    def _add_factor_row(self, grid: QGridLayout, factor: int) -> None:
        down = factor + 1
        words = column(STRETCH, self._names[factor], self._formulas[factor], STRETCH, gap=0)
        grid.addLayout(words, down, 0)
        grid.setRowStretch(down, 1)
        for across, dimension in enumerate(Dimension, 1):
            cell = button("", partial(self._assign, factor, dimension), "cell")
            cell.setCheckable(True)
            cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            grid.addWidget(cell, down, across)
            self.cells[factor, dimension] = cell

    def refresh(self) -> None:
        spell = self._feed.plan.spell
        open_cast = self._feed.plan.open_cast
        for at, factor in enumerate(spell.factors):
            self._names[at].setText(factor.name)
            self._formulas[at].setText(factor.formula())
        for (at, dimension), cell in self.cells.items():
            is_assigned = spell.assignment[at] is dimension
            cell.setChecked(is_assigned)
            cell.setText("X" if is_assigned else "")
            cell.setEnabled(open_cast is None)
            cell.setAccessibleName(f"{spell.factors[at].name} on {dimension.capitalize()}")

    def _assign(self, factor: int, dimension: Dimension) -> None:
        plan = self._feed.plan
        assignment = reassigned(plan.spell.assignment, factor, dimension)
        self._state.try_intent(Assign(plan.caster.id, assignment))
        self.refresh()
