"""Each Height that the dice allow, with what it would mean in the spell's own terms."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QSizePolicy

from engine.matrix.reading import FACES
from engine.play.intents import PickHeight
from engine.play.plan import Step
from gui.matrix.feed import MatrixFeed
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import RIGHT, Text, title


class HeightPicker(Panel):
    def __init__(self, state: AppState, feed: MatrixFeed) -> None:
        super().__init__()
        self._state, self._feed = state, feed
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self.choices, self._texts = {}, {}
        for face in reversed(FACES):
            choice = self.choices[face] = button("", partial(self.pick, face), "choice")
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            self._texts[face] = Text(lines=2)
            key = Text(str(face), "huge", "accent", bold=True, rigid=True)
            choice.setLayout(row(key, (self._texts[face], 1), gap=12, margins=(14, 0, 8, 0)))
            self._grid.addWidget(choice, 0, 0)
        hint = Text("Click one, or press its digit", "small", "muted", align=RIGHT)
        self.fill(column(row(title("Pick a Height", rigid=True), hint), (self._grid, 1)))
        feed.plan_changed.connect(self._refresh)
        self._refresh()

    def pick(self, height: int) -> None:
        self._state.try_intent(PickHeight(self._feed.plan.caster.id, height))

    def _refresh(self) -> None:
        open_cast = self._feed.plan.open_cast
        if not open_cast or self._feed.plan.step is not Step.PICK_HEIGHT:
            return
        widths = dict(reversed(open_cast.reading.choices))
        for face, choice in self.choices.items():
            self._grid.removeWidget(choice)
            choice.setVisible(face in widths)
        for at, (face, width) in enumerate(widths.items()):
            text = open_cast.rules.spell.describe_choice(face, width, open_cast.rules.level)
            self._texts[face].setText(text)
            self.choices[face].setAccessibleName(text)
            self._grid.addWidget(self.choices[face], *divmod(at, 2 if len(widths) > 3 else 1))
