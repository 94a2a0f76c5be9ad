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
        squares = {}
        for cell in dealt.cells():
            name = " ".join(dealt.cell_names(cell))
            mastery = dealt.rank_sum(cell)
            squares[cell.talent, cell.sphere] = Square(mastery, hint=f"{name} {mastery}")
        self.map.show_squares(squares, used)
        self.score.setText(percent(placing.score, 1))
        self.place.setText(place)
        for text, axis in zip(self.ranks, get_args(Axis), strict=True):
            text.setText(_ranks_in_words(dealt, axis))
        all_ranks = "; ".join(text.text() for text in self.ranks)
        self.use.setAccessibleName(f"Use these: {all_ranks}")


def _ranks_in_words(caster: Caster, axis: Axis) -> str:
    """The ranks above 0 on one axis, the highest first."""
    named_ranks = zip(caster.names(axis), caster.ranks(axis), strict=True)
    highest_first = sorted(named_ranks, key=lambda named_rank: named_rank[1], reverse=True)
    return ", ".join(f"{name} {rank}" for name, rank in highest_first if rank) or "No ranks"


class PlacingCards(QWidget):
    """A column of cards. The first is the present placing, and the others can be chosen."""

    chosen = Signal(object)
    """Carries the Placing that the user chose."""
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
        """Seek the best placings for the wanted spells, each of which is a cell and a need."""
        spells = tuple(sorted((*cell, need) for cell, need in wanted))
        self._caster = caster
        self._used = {Cell(talent, sphere) for talent, sphere, _ in spells}
        terms = (caster.rules, caster.talent_ranks, caster.sphere_ranks, spells, cap)
        self._question = Question(advise_ranks, terms) if spells else None
        self.slicer.ask([self._question] if self._question else [])
        self._refresh()

    def _choose(self, card: _Card, _checked: bool = False) -> None:
        self.chosen.emit(card.placing)

    def _refresh(self) -> None:
        self.advice = self.slicer.answer(self._question) if self._question else None
        shown = _with_places(self.advice) if self.advice else []
        self.note.setText("Counting…" if self._question else self._when_empty)
        self.note.setVisible(not shown)
        for at, card in enumerate(self.cards):
            if at < len(shown):
                placing, place = shown[at]
                card.show_placing(self._caster, placing, place, self._used)
            card.setVisible(at < len(shown))
        self.counted.emit()


def _with_places(advice: RankAdvice) -> list[tuple[Placing, str]]:
    """The present placing and then the best others, each with its standing in words."""
    present = advice.present
    top = advice.best[0]
    best = "best" if top.is_exact else "best found"
    if present.score == top.score:
        present_place = f"now, the {best}"
    elif advice.standing:
        position, count = advice.standing
        present_place = f"now, {ordinal(position)} of {count:,}"
    else:
        present_place = "now"
    shown = [(present, present_place)]
    present_ranks = (present.talent_ranks, present.sphere_ranks)
    for position, placing in enumerate(advice.best, 1):
        if (placing.talent_ranks, placing.sphere_ranks) == present_ranks:
            continue
        if placing.score == top.score:
            place = best
        elif placing.is_exact:
            place = ordinal(position)
        else:
            place = f"{ordinal(position)} found"
        shown.append((placing, place))
    return shown
