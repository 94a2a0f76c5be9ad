"""The Lab's editor of a game's triggers, one to a row."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from engine.talents.mishaps.triggers import MOST_ALIKE, MOST_GENERAL_DICE, MOST_TRIGGERS, Gives
from gui.lab.face_lists import read_faces, write_faces
from gui.widgets.controls import IconButton, button
from gui.widgets.fields import DropDown, line
from gui.widgets.layout import STRETCH, column, row
from gui.widgets.text import Text

_TriggerData = dict[str, Any]
"""A trigger as a game's file has it."""

_NEW_TRIGGER = {"alike": 2, "gives": "minor"}
_PATTERNS = (
    *((("alike", count), f"{count} alike") for count in range(2, MOST_ALIKE + 1)),
    (("dice", "most"), "Most show"),
    (("dice", "all"), "All show"),
    (("dice", 1), "1 shows"),
    *((("dice", count), f"{count} show") for count in range(2, MOST_GENERAL_DICE + 1)),
)


class _TriggerRow(QWidget):
    edited = Signal()

    def __init__(self, number: int) -> None:
        super().__init__()
        self.pattern = DropDown(_PATTERNS, f"Trigger {number}: when")
        self.faces = line("1", "Faces")
        self.faces.setAccessibleName(f"Trigger {number}: faces")
        harms = ((each, each.capitalize()) for each in get_args(Gives))
        self.gives = DropDown(harms, f"Trigger {number}: gives")
        self.earlier = IconButton("up", "Try this trigger earlier")
        self.remove = IconButton("close", "Remove this trigger")
        upper = row((self.pattern, 1), (self.gives, 1), self.earlier, self.remove, gap=2)
        self.setLayout(column(upper, self.faces, gap=2))
        self.pattern.currentIndexChanged.connect(self._show_faces_if_used)
        for signal in (
            self.pattern.currentIndexChanged,
            self.faces.textChanged,
            self.gives.currentIndexChanged,
        ):
            signal.connect(lambda: self.edited.emit())

    def show_trigger(self, trigger: _TriggerData) -> None:
        key = "alike" if "alike" in trigger else "dice"
        with QSignalBlocker(self):
            self.pattern.set_value((key, trigger[key]))
            self.faces.setText(write_faces(trigger.get("faces", [1])))
            self.gives.set_value(trigger["gives"])
        self._show_faces_if_used()

    def value(self) -> _TriggerData:
        key, count = self.pattern.value()
        trigger = {key: count, "gives": self.gives.value()}
        if key == "dice":
            trigger["faces"] = read_faces(self.faces.text())
        return trigger

    def _show_faces_if_used(self) -> None:
        key, _ = self.pattern.value()
        self.faces.setVisible(key == "dice")


class TriggerList(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._count = 0
        self.rows = [_TriggerRow(number) for number in range(1, MOST_TRIGGERS + 1)]
        self.add = button(
            "Add a trigger", lambda: self._change([*self.value(), _NEW_TRIGGER]), "link"
        )
        how = Text("The first that fits decides.", "small", "muted")
        self.setLayout(column(how, *self.rows, row(self.add, STRETCH), gap=4))
        for at, each in enumerate(self.rows):
            each.edited.connect(self.edited)
            each.earlier.clicked.connect(partial(self._move_earlier, at))
            each.remove.clicked.connect(partial(self._remove, at))
        self.rows[0].earlier.setEnabled(False)
        self.show_triggers([_NEW_TRIGGER])

    def show_triggers(self, triggers: Sequence[_TriggerData]) -> None:
        self._count = len(triggers)
        for each, trigger in zip(self.rows, triggers, strict=False):
            each.show_trigger(trigger)
        for at, each in enumerate(self.rows):
            each.setVisible(at < self._count)
            each.remove.setEnabled(self._count > 1)
        self.add.setEnabled(self._count < MOST_TRIGGERS)

    def value(self) -> list[_TriggerData]:
        return [each.value() for each in self.rows[: self._count]]

    def _move_earlier(self, at: int, _checked: bool = False) -> None:
        triggers = self.value()
        triggers.insert(at - 1, triggers.pop(at))
        self._change(triggers)

    def _remove(self, at: int, _checked: bool = False) -> None:
        triggers = self.value()
        del triggers[at]
        self._change(triggers)

    def _change(self, triggers: Sequence[_TriggerData]) -> None:
        self.show_triggers(triggers)
        self.edited.emit()
