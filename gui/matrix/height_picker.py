"""Each Height that the dice allow, with what it would mean in the spell's own terms."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from engine.matrix.reading import FACES
from engine.play.intents import PickHeight
from engine.present.matrix_advice import HeightRow, height_rows
from engine.wording import percent
from gui.matrix.feed import MatrixFeed
from gui.state.app_state import AppState
from gui.widgets.layout import STRETCH, Panel, column, row
from gui.widgets.text import RIGHT, Text, tip, title


class _HeightChoice(QPushButton):
    def __init__(self, face: int, pick: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "choice")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.clicked.connect(lambda: pick())
        self.meaning = Text(size="small")
        self.bands = Text(size="tiny", token="muted")
        self.wish = Text(size="small", rigid=True)
        key = Text(str(face), "large", "accent", bold=True, rigid=True)
        words = column(STRETCH, self.meaning, self.bands, STRETCH, gap=0)
        self.setLayout(row(key, (words, 1), self.wish, gap=10, margins=(12, 0, 10, 0)))

    def show_row(self, height: HeightRow) -> None:
        self.meaning.setText(height.meaning)
        self.bands.setText(height.reactions)
        self.bands.setVisible(bool(height.reactions))
        self.wish.show_text(
            f"wish {percent(height.chance)}", "accent" if height.is_best else "muted"
        )
        self.setAccessibleName(height.meaning)
        self.setAccessibleDescription(". ".join(filter(None, (height.reactions, self.wish.text()))))
        self.setToolTip(tip(f"{height.meaning}\n{height.reactions}"))


class HeightPicker(Panel):
    def __init__(self, state: AppState, feed: MatrixFeed) -> None:
        super().__init__()
        self._state = state
        self._feed = feed
        self.choices = {
            face: _HeightChoice(face, partial(self.pick, face)) for face in reversed(FACES)
        }
        self.hint = Text(size="small", token="muted", align=RIGHT)
        choices = column(*((each, 1) for each in self.choices.values()), gap=2)
        self.fill(
            column(row(title("Pick a Height", rigid=True), self.hint), (choices, 1), gap=3),
            (12, 6, 12, 6),
        )
        feed.plan_changed.connect(self._refresh)
        self._refresh()

    def pick(self, height: int) -> None:
        self._state.try_intent(PickHeight(self._feed.plan.caster.id, height))

    def _refresh(self) -> None:
        heights = {each.face: each for each in height_rows(self._feed.plan)}
        if not heights:
            return
        self.hint.setText(f"Wish: {self._feed.plan.wish.words}")
        for face, choice in self.choices.items():
            choice.setVisible(face in heights)
            if face in heights:
                choice.show_row(heights[face])
