"""Counts the faces rolled and tests them, for the player who is sure that the dice hate them."""

from collections import Counter
from itertools import count

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.campaign.luck import DiceSource, count_faces, judge
from engine.work import Work
from gui.charts.histogram import Bars, Histogram
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.widgets.fields import DropDown
from gui.widgets.layout import STRETCH, column, row
from gui.widgets.text import Text, caption, title

_VERSIONS = count(1)
"""A new one makes a new question, so that a count from before a change is never shown."""


class _FaceCounts(QWidget):
    """The faces of either the thrown dice or the typed ones, and a verdict on them."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.histogram = Histogram(f"{name}: faces", lines_below=2)
        self.key = Text(size="small", token="accent")
        self.verdict = Text(lines=2)
        self.setLayout(column(title(name), self.key, (self.histogram, 1), self.verdict, gap=3))

    def show_counts(self, counts: Counter[int], sides: int) -> None:
        total = counts.total()
        bars = Bars(
            {face: {"accent": counts[face]} for face in range(1, sides + 1)},
            max(total, 1),
            {"accent": ""},
            lambda face: f"Face {face}, {counts[face]:,} of {total:,}",
            term=lambda face: f"{face}\n×{counts[face]}",
            level=1 / sides,
        )
        self.histogram.show_bars(bars)
        self.key.setText(
            f"Each face, with its count. The line is the {total / sides:,.1f} expected of each."
        )
        self.key.setVisible(total > 0)
        self.verdict.setText(judge(counts, sides))


class LuckPanel(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._question = Question(self._count, (0,))
        self.who = DropDown((), "Whose dice")
        sides = state.view.plan.sides if state.view.plan else 10
        self.die = DropDown([(sides, f"d{sides}")], "Die")
        self.thrown = _FaceCounts("Thrown by Bonecast")
        self.typed = _FaceCounts("Real dice, typed in")
        note = "Pearson's chi-squared test. One look in twenty at fair dice comes out unusual."
        heading = row(caption("Dice of"), (self.who, 3), (self.die, 1), (STRETCH, 4))
        halves = row(self.thrown, self.typed, gap=20)
        self.setLayout(
            column(heading, (halves, 1), Text(note, "small", "muted"), margins=(8, 0, 8, 0))
        )
        self.slicer = Slicer(self, kept=1)
        self.slicer.answered.connect(self._offer_dice)
        self.who.currentIndexChanged.connect(self._refresh)
        self.die.currentIndexChanged.connect(self._refresh)
        state.records_changed.connect(self._count_again)

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def hideEvent(self, event: QHideEvent) -> None:
        self.slicer.ask(())

    def _count(self, _version: int) -> Work[dict[DiceSource, Counter[int]]]:
        return count_faces(self._state.log.oldest_first())

    def _count_again(self) -> None:
        self._question = Question(self._count, (next(_VERSIONS),))
        if self.isVisible():
            self._ask()

    def _ask(self) -> None:
        casters = ((caster.id, caster.name) for caster in self._state.view.casters)
        self.who.offer([("", "The whole table"), *casters])
        self.slicer.ask([self._question])
        self._offer_dice()

    def _offer_dice(self) -> None:
        if faces := self.slicer.answer(self._question):
            sizes = sorted({source.sides for source in faces})
            self.die.offer((sides, f"d{sides}") for sides in sizes)
        self._refresh()

    def _refresh(self) -> None:
        faces = self.slicer.answer(self._question)
        sides = self.die.value()
        for panel, typed in ((self.thrown, False), (self.typed, True)):
            if faces is None:
                panel.histogram.show_bars(None)
            else:
                source = DiceSource(self.who.value(), sides, typed)
                panel.show_counts(faces.get(source, Counter()), sides)
