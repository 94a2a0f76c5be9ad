"""The sets of dice that may be taken, side by side, each in the spell's own terms."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from engine.matrix.reading import FACES
from engine.play.intents import PickHeight
from engine.present.heights import QUESTION, HeightCard, height_choice
from gui import theme
from gui.cast.matrix_painting import CARD_HEIGHT, paint_card
from gui.charts.legend import Legend
from gui.matrix.feed import MatrixFeed
from gui.state.app_state import AppState
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import RIGHT, Text, tip, title

_ROOMY_WIDTH = 190
"""A card that is wider than this grows its words."""
_MOST_GROWTH = 1.4


class _CardButton(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.card: HeightCard | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_card(self, card: HeightCard | None) -> None:
        self.card = card
        self.setVisible(card is not None)
        if card:
            details = "\n".join(filter(None, (card.also, card.footnote, card.hint)))
            self.setAccessibleName(f"{card.terms}: {card.gives}")
            self.setAccessibleDescription(details)
            self.setToolTip(tip(f"{self.accessibleName()}\n{details}"))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.card is None:
            return
        usual = theme.px(100) / 100
        roomy = min(self.width() / _ROOMY_WIDTH, usual * _MOST_GROWTH)
        unit = min(max(usual, roomy), self.height() / CARD_HEIGHT)
        edge = "text" if self.hasFocus() or self.underMouse() else ""
        with QPainter(self) as painter:
            paint_card(painter, QRectF(self.rect()), self.card, unit, edge)


class HeightPicker(Panel):
    def __init__(self, state: AppState, feed: MatrixFeed) -> None:
        super().__init__()
        self._state = state
        self._feed = feed
        self.choices = {face: _CardButton() for face in reversed(FACES)}
        for face, choice in self.choices.items():
            choice.clicked.connect(partial(self._click, face))
        self.shared = Text(size="small", token="muted", align=RIGHT)
        self.legend = Legend()
        heading = row(title(QUESTION, rigid=True), self.shared)
        cards = row(*((each, 1) for each in self.choices.values()), gap=5)
        self.fill(column(heading, (cards, 1), self.legend, gap=4), (12, 7, 12, 7))
        feed.plan_changed.connect(self._refresh)
        self._refresh()

    def pick(self, height: int) -> None:
        self._state.try_intent(PickHeight(self._feed.plan.caster.id, height))

    def _click(self, height: int, _checked: bool = False) -> None:
        self.pick(height)

    def _refresh(self) -> None:
        plan = self._feed.plan
        offered = height_choice(plan.open_cast, plan.wish if self._feed.shows_wish else None)
        if not offered.cards:
            return
        self.shared.setText(offered.shared)
        self.legend.show_entries(offered.legend)
        self.legend.setVisible(bool(offered.legend))
        cards = {each.face: each for each in offered.cards}
        for face, choice in self.choices.items():
            choice.show_card(cards.get(face))
