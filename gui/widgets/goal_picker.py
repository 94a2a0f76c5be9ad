"""The three numbers of a goal."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.dice import MAX_DICE
from engine.matrix.goals import Goal
from engine.matrix.reading import SIDES, Dimension
from gui.widgets.controls import Stepper
from gui.widgets.layout import column, row
from gui.widgets.text import CENTRE, Text


class GoalPicker(QWidget):
    picked = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        limits = zip(Dimension, (SIDES + MAX_DICE, SIDES, MAX_DICE), strict=True)
        self.steppers = {
            each: Stepper(f"{name} {each.capitalize()}", 1, top) for each, top in limits
        }
        self.captions = {
            each: Text(f"{each.capitalize()} ≥", "tiny", "muted", align=CENTRE)
            for each in Dimension
        }
        columns = (column(self.captions[each], self.steppers[each], gap=0) for each in Dimension)
        self.setLayout(row(*columns, gap=4))
        self.setSizePolicy(self.steppers[Dimension.LENGTH].sizePolicy())
        for stepper in self.steppers.values():
            stepper.picked.connect(lambda: self.picked.emit(self.goal()))

    def goal(self) -> Goal:
        length, height, width = (each.value() for each in self.steppers.values())
        return length, height, width

    def show_goal(self, goal: Goal) -> None:
        for stepper, value in zip(self.steppers.values(), goal, strict=True):
            stepper.show_value(value)
