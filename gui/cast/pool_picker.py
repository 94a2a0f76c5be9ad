"""The size of the pool: one button for each size under a small cap, a slider under a large one."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from engine.dice import MAX_DICE
from engine.wording import n_dice
from gui.widgets.controls import Stepper, button
from gui.widgets.layout import row

_MOST_BUTTONS = 6


class _Slider(QSlider):
    """A slider that ignores the wheel, since it never has the focus."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class PoolPicker(QWidget):
    picked = Signal(int)

    def __init__(self, role: str = "segment") -> None:
        super().__init__()
        self.buttons = [
            button(str(pool), partial(self._click, pool), role) for pool in range(_MOST_BUTTONS + 1)
        ]
        for pool, each in enumerate(self.buttons):
            each.setCheckable(True)
            each.setAccessibleName(f"Pool of {n_dice(pool)}")
        self.stepper = Stepper("Dice in the pool", 0, MAX_DICE)
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Dice in the pool")
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.stepper.picked.connect(self.picked)
        self.slider.valueChanged.connect(self.picked)
        self._row = row(*self.buttons, self.stepper, self.slider, gap=3)
        self.setLayout(self._row)
        # With every part showing it would widen the window, even while no plan is on show.
        self.show_pool(0, cap=0, fewest=0)

    def show_pool(self, pool: int, cap: int, fewest: int) -> None:
        uses_buttons = cap <= _MOST_BUTTONS
        # While the layout is on, showing any one part would lay out the whole window.
        self._row.setEnabled(False)
        for size, each in enumerate(self.buttons):
            each.setVisible(uses_buttons and fewest <= size <= cap)
            each.setChecked(size == pool)
        self.stepper.setVisible(not uses_buttons)
        self.slider.setVisible(not uses_buttons)
        if not uses_buttons:
            self._show_on_slider(pool, cap, fewest)
        self._row.setEnabled(True)

    def _show_on_slider(self, pool: int, cap: int, fewest: int) -> None:
        # A new range has the stepper measured again, even if it is the same as the old.
        if (fewest, cap) != (self.stepper.field.minimum(), self.stepper.field.maximum()):
            with QSignalBlocker(self.stepper):
                self.stepper.field.setRange(fewest, cap)
        self.stepper.show_value(pool)
        with QSignalBlocker(self.slider):
            self.slider.setRange(fewest, cap)
            self.slider.setValue(pool)

    def star(self, best: int | None) -> None:
        for pool, each in enumerate(self.buttons):
            each.setText(f"{pool} ★" if pool == best else str(pool))

    def _click(self, pool: int) -> None:
        # A click on the chosen size would otherwise leave none chosen.
        self.buttons[pool].setChecked(True)
        self.picked.emit(pool)
