"""What each face of the die is worth."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from engine.dice import DIE_SIZES
from engine.talents.scoring import MOST_POINTS
from gui.widgets.fields import Number
from gui.widgets.layout import column, holder
from gui.widgets.text import CENTRE, Text

_IN_A_ROW = 5


class FaceValues(QWidget):
    """A number box for each face of the largest die. Those that this die lacks are hidden."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fields = [Number(-MOST_POINTS, MOST_POINTS, value=1) for _ in range(max(DIE_SIZES))]
        self._sides = len(self.fields)
        self._cells = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        for at, field in enumerate(self.fields):
            field.setButtonSymbols(Number.ButtonSymbols.NoButtons)
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.setProperty("role", "compact")
            field.setAccessibleName(f"Value of a {at + 1}")
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            field.valueChanged.connect(self.edited)
            face = Text(str(at + 1), size="tiny", token="muted", align=CENTRE)
            cell = holder(column(face, field, gap=0))
            self._cells.append(cell)
            grid.addWidget(cell, at // _IN_A_ROW, at % _IN_A_ROW)

    def value(self) -> list[int]:
        return [each.value() for each in self.fields[: self._sides]]

    def show_values(self, values: Sequence[int]) -> None:
        """Fill in the boxes. Those past the end of `values` repeat its last one."""
        for at, field in enumerate(self.fields):
            field.setValue(values[min(at, len(values) - 1)])

    def set_sides(self, sides: int) -> None:
        self._sides = sides
        for at, cell in enumerate(self._cells):
            cell.setVisible(at < sides)
