"""The three numbers of a goal."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.dice import MAX_DICE
from engine.matrix.goals import Goal
from engine.matrix.reading import SIDES, Dimension
from gui.widgets.controls import Stepper
from gui.widgets.layout import column, row
from gui.widgets.text import CENTRE, Text

_HIGHEST = {Dimension.LENGTH: SIDES + MAX_DICE, Dimension.HEIGHT: SIDES, Dimension.WIDTH: MAX_DICE}


class GoalPicker(QWidget):
    picked = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.steppers: dict[Dimension, Stepper] = {}
        self.captions: dict[Dimension, Text] = {}
        columns = []
        for dimension in Dimension:
            word = dimension.capitalize()
            stepper = Stepper(f"{name} {word}", 1, _HIGHEST[dimension])
            stepper.picked.connect(lambda: self.picked.emit(self.goal()))
            caption = Text(f"{word} ≥", "tiny", "muted", align=CENTRE)
            self.steppers[dimension] = stepper
            self.captions[dimension] = caption
            columns.append(column(caption, stepper, gap=0))
        self.setLayout(row(*columns, gap=4))
        self.setSizePolicy(self.steppers[Dimension.LENGTH].sizePolicy())

    def goal(self) -> Goal:
        length, height, width = (each.value() for each in self.steppers.values())
        return length, height, width

    def show_goal(self, goal: Goal) -> None:
        for stepper, value in zip(self.steppers.values(), goal, strict=True):
            stepper.show_value(value)
