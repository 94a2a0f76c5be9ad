"""A caster's present ranks and the best few placings of them, each with its small grid."""

from collections.abc import Iterable
from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.campaign.caster import Caster
from engine.talents.placings import Placing
from engine.talents.rank_advice import RankAdvice, advise_ranks
from engine.talents.spells import Axis, Cell
from engine.wording import ordinal, percent
from gui import theme
from gui.charts.mastery_map import MasteryMap, Square
from gui.state.slicer import Question, Slicer
from gui.widgets.controls import button
from gui.widgets.layout import STRETCH, column, row
from gui.widgets.text import CENTRE, Text

WHAT_A_SCORE_IS = "Mean clean chance, each at its best pool"


class _SmallMap(MasteryMap):
    def sizeHint(self) -> QSize:
        return QSize(theme.px(84), theme.px(84))


class _Card(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.placing: Placing | None = None
        self.map = _SmallMap("Mastery under this placing")
        self.map.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Maximum)
        self.score = Text(size="large", bold=True, rigid=True)
        self.place = Text(size="small", token="muted")
        self.ranks = [Text(size="small", token="muted") for _ in range(2)]
        self.use = button("Use these", role="chip")
        words = column(
            row(self.score, self.place, gap=5), *self.ranks, row(self.use, STRETCH), STRETCH, gap=1
        )
        self.setLayout(row(column(self.map, STRETCH), (words, 1), gap=9))

    def show_placing(self, caster: Caster, placing: Placing, place: str, used: set[Cell]) -> None:
        self.placing = placing
        dealt = replace(
            caster, talent_ranks=placing.talent_ranks, sphere_ranks=placing.sphere_ranks
        )
        squares = {
            (*cell,): Square(
                dealt.rank_sum(cell),
                hint=f"{' '.join(dealt.cell_names(cell))} {dealt.rank_sum(cell)}",
            )
            for cell in dealt.cells()
        }
        self.map.show_squares(squares, used)
        self.score.setText(percent(placing.score, 1))
        self.place.setText(place)
        for text, axis in zip(self.ranks, get_args(Axis), strict=True):
            ranks = sorted(
                zip(dealt.names(axis), dealt.ranks(axis), strict=True), key=lambda r: -r[1]
            )
            text.setText(", ".join(f"{name} {rank}" for name, rank in ranks if rank) or "No ranks")
        self.use.setAccessibleName(f"Use these: {'; '.join(each.text() for each in self.ranks)}")


class PlacingCards(QWidget):
    chosen = Signal(object)
    """A Placing."""
    counted = Signal()

    def __init__(self, when_empty: str) -> None:
        super().__init__()
        self.advice: RankAdvice | None = None
        self._question: Question[RankAdvice] | None = None
        self._when_empty = when_empty
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self._refresh)
        self.cards = [_Card() for _ in range(4)]
        self.cards[0].use.hide()
        for card in self.cards:
            card.use.clicked.connect(partial(self._choose, card))
            card.hide()
        self.note = Text(size="small", token="muted", lines=3, align=CENTRE)
        self.setLayout(column(self.note, *((each, 100) for each in self.cards), STRETCH, gap=6))

    def follow(self, caster: Caster, wanted: Iterable[tuple[Cell, int]], cap: int) -> None:
        """Each wanted spell is a cell and a need."""
        spells = tuple(sorted((*cell, need) for cell, need in wanted))
        self._caster = caster
        self._used = {Cell(talent, sphere) for talent, sphere, _ in spells}
        terms = (caster.rules, caster.talent_ranks, caster.sphere_ranks, spells, cap)
        self._question = Question(advise_ranks, terms) if spells else None
        self.slicer.ask(filter(None, [self._question]))
        self._refresh()

    def _choose(self, card: _Card, _checked: bool = False) -> None:
        self.chosen.emit(card.placing)

    def _refresh(self) -> None:
        self.advice = advice = self.slicer.answer(self._question) if self._question else None
        shown = _with_places(advice) if advice else []
        self.note.setText("Counting…" if self._question else self._when_empty)
        self.note.setVisible(not shown)
        for at, card in enumerate(self.cards):
            if at < len(shown):
                card.show_placing(self._caster, *shown[at], self._used)
            card.setVisible(at < len(shown))
        self.counted.emit()


def _with_places(advice: RankAdvice) -> list[tuple[Placing, str]]:
    present = advice.present
    top = advice.best[0]
    best = "best" if top.is_exact else "best found"
    if present.score == top.score:
        now = f"now, the {best}"
    else:
        now = (
            f"now, {ordinal(advice.standing[0])} of {advice.standing[1]:,}"
            if advice.standing
            else "now"
        )
    shown = [(present, now)]
    for at, each in enumerate(advice.best, 1):
        place = (
            best if each.score == top.score else ordinal(at) + ("" if each.is_exact else " found")
        )
        if (each.talent_ranks, each.sphere_ranks) != (present.talent_ranks, present.sphere_ranks):
            shown.append((each, place))
    return shown
