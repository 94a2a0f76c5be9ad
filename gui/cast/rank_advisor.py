"""What a caster's ranks do for some spells, which rank to raise, and a better way to deal them."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.present import glossary, rank_answer
from engine.talents.pool_limit import PoolLimit
from engine.talents.rank_advice import RankAdvice, advise_ranks
from engine.talents.spells import Spell
from gui.state.slicer import Question, Slicer
from gui.widgets.controls import button
from gui.widgets.layout import STRETCH, column, holder, row
from gui.widgets.text import Text, paragraph, tip

_HOW = "It is the mean of their chances, each with its best dice. Conditions do not count here."


class RankCounter(Slicer):
    """Counts the advice for the spells that it was last given."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.spells = 0
        """How many of them are in the caster's grid."""
        self._question: Question[RankAdvice] | None = None

    @property
    def advice(self) -> RankAdvice | None:
        return self.answer(self._question) if self._question else None

    def follow(self, caster: Caster, spells: Iterable[Spell], is_ritual: bool = False) -> None:
        rules = caster.rules
        wanted = []
        for spell in spells:
            if cell := spell.cell(rules):
                wanted.append((*cell, spell.need))
        ranks = (caster.talent_ranks, caster.sphere_ranks)
        terms = (rules, *ranks, tuple(sorted(wanted)), PoolLimit(is_ritual))
        self.spells = len(wanted)
        self._question = Question(advise_ranks, terms) if wanted else None
        self.ask([self._question] if self._question else [])


class _Option(QWidget):
    def __init__(self, label: str) -> None:
        super().__init__()
        self.heading = Text(bold=True)
        self.outcome = paragraph()
        self.outcome.setProperty("role", "aside")
        self.take = button(label)
        self.setLayout(column(self.heading, self.outcome, row(self.take, STRETCH), gap=3))

    def show_words(self, words: tuple[str, str], can_be_taken: bool) -> None:
        heading, outcome = words
        self.heading.setText(heading)
        self.outcome.setText(outcome)
        self.take.setVisible(can_be_taken)


class RankAdvisor(QWidget):
    def __init__(self, when_empty: str) -> None:
        super().__init__()
        self._when_empty = when_empty
        self.counter = RankCounter(self)
        self.present = paragraph()
        self.present.setToolTip(tip(f"{_HOW}\n{glossary.RANKS}"))
        self.next_rank = _Option("Advance…")
        self.placing = _Option("Use these")
        self._options = holder(column(self.next_rank, self.placing, gap=10))
        self.setLayout(column(self.present, self._options, STRETCH, gap=8))
        self.counter.answered.connect(self._refresh)

    def follow(self, caster: Caster, spells: Iterable[Spell], is_ritual: bool) -> None:
        self._caster = caster
        self.counter.follow(caster, spells, is_ritual)
        self._refresh()

    def _refresh(self) -> None:
        advice = self.counter.advice
        self._options.setVisible(advice is not None)
        if advice is None:
            self.present.setText("Counting…" if self.counter.spells else self._when_empty)
            return
        caster = self._caster
        self.present.setText(rank_answer.describe_worth(advice.present, self.counter.spells))
        self.next_rank.show_words(rank_answer.describe_next_rank(caster, advice), bool(advice.step))
        is_better = rank_answer.has_better_placing(advice)
        self.placing.show_words(rank_answer.describe_best_placing(caster, advice), is_better)
