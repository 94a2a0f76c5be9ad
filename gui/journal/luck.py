"""For the player who is sure that the dice hate them."""

from collections import Counter

from PySide6.QtWidgets import QWidget

from engine.campaign.luck import Source, count_faces, judge
from gui.charts.histogram import Bars, Histogram
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.widgets.dialogs import Dialog
from gui.widgets.fields import Choice
from gui.widgets.layout import STRETCH, column, row
from gui.widgets.text import Text, caption, title


class _Half(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.histogram = Histogram(f"{name}: faces")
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
            term=lambda face: f"×{counts[face]}",
            level=1 / sides,
        )
        self.histogram.show_bars(bars)
        self.key.setText(
            f"Counts under the bars. The line is the {total / sides:,.1f} expected of each."
        )
        self.verdict.setText(judge(counts, sides))


class LuckDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent, "Luck", (940, 480))
        state.land()
        casters = ((caster.id, caster.name) for caster in state.view.casters)
        self.who = Choice([("", "The whole table"), *casters], "Whose dice")
        self.die = Choice([(state.plan.sides, f"d{state.plan.sides}")], "Die")
        self.thrown, self.typed = _Half("Thrown by Bonecast"), _Half("Real dice, typed in")
        note = "Pearson's chi-squared test. One look in twenty at fair dice comes out unusual."
        heading = row(caption("Dice of"), (self.who, 3), (self.die, 1), (STRETCH, 4))
        self.fill(
            column(heading, (row(self.thrown, self.typed, gap=20), 1), Text(note, "small", "muted"))
        )

        entries = state.view.log.oldest_first()
        self._question, self.slicer = Question(lambda: count_faces(entries), ()), Slicer(self)
        self.slicer.answered.connect(self._offer_dice)
        self.who.currentIndexChanged.connect(self._refresh)
        self.die.currentIndexChanged.connect(self._refresh)
        self.finished.connect(lambda: self.slicer.ask(()))
        self.slicer.ask([self._question])
        self._offer_dice()

    def _offer_dice(self) -> None:
        if faces := self.slicer.answer(self._question):
            self.die.offer((sides, f"d{sides}") for sides in sorted({each.sides for each in faces}))
        self._refresh()

    def _refresh(self) -> None:
        faces, sides = self.slicer.answer(self._question), self.die.value()
        for half, typed in ((self.thrown, False), (self.typed, True)):
            if faces is None:
                half.histogram.show_bars(None)
            else:
                half.show_counts(
                    faces.get(Source(self.who.value(), sides, typed), Counter()), sides
                )
