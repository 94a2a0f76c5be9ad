"""Each Height that the dice allow, with what it would mean in the spell's own terms."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from engine.matrix.reading import FACES
from engine.play.intents import PickHeight
from engine.play.plan import Step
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
        self.meaning, self.bands = Text(size="small"), Text(size="tiny", token="muted")
        self.wish = Text(size="small", rigid=True)
        key = Text(str(face), "large", "accent", bold=True, rigid=True)
        words = column(STRETCH, self.meaning, self.bands, STRETCH, gap=0)
        self.setLayout(row(key, (words, 1), self.wish, gap=10, margins=(12, 0, 10, 0)))

    def show_words(self, meaning: str, bands: str, wish: Fraction, is_best: bool) -> None:
        self.meaning.setText(meaning)
        self.bands.setText(bands)
        self.bands.setVisible(bool(bands))
        self.wish.show_text(f"wish {percent(wish)}", "accent" if is_best and wish else "muted")
        self.setAccessibleName(meaning)
        self.setAccessibleDescription(". ".join(filter(None, (bands, self.wish.text()))))
        self.setToolTip(tip(f"{meaning}\n{bands}"))


class HeightPicker(Panel):
    def __init__(self, state: AppState, feed: MatrixFeed) -> None:
        super().__init__()
        self._state, self._feed = state, feed
        self.choices = {face: _HeightChoice(face, partial(self.pick, face)) for face in FACES[::-1]}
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
        open_cast = self._feed.plan.open_cast
        if not open_cast or self._feed.plan.step is not Step.PICK_HEIGHT:
            return
        widths, length = dict(open_cast.reading.choices), open_cast.reading.length
        spell, wish = open_cast.rules.spell, self._feed.plan.wish
        chances = {face: wish.chance_with(length, face, width) for face, width in widths.items()}
        self.hint.setText(f"Wish: {wish.words}")
        for face, choice in self.choices.items():
            choice.setVisible(face in widths)
        for face, width in widths.items():
            self.choices[face].show_words(
                spell.describe_choice(face, width, wish.level),
                spell.describe_reactions(length, face, width),
                chances[face],
                chances[face] == max(chances.values()),
            )
