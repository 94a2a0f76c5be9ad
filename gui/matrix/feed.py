"""The odds of the planned Matrix cast, given the dice already on the table."""

from fractions import Fraction

from PySide6.QtCore import QObject, Signal

from engine.campaign.casts.forecast import MatrixForecast
from engine.matrix.distribution import MatrixOdds
from engine.matrix.goals import trade_off
from engine.matrix.reading import SIDES
from engine.play.matrix_plan import MatrixPlan
from gui.state.slicer import Question, Slicer

_WIDTHS_SHOWN = 7


class MatrixFeed(QObject):
    """Counts the plan's odds in the background. An answer is None while it is being counted."""

    plan_changed = Signal()
    changed = Signal()
    """The plan has changed, or an answer has come."""

    def __init__(self, plan: MatrixPlan, parent: QObject) -> None:
        super().__init__(parent)
        self.plan = plan
        self._wants_trade_off = False
        self._unfolds_gms_wishes = False
        self.slicer = Slicer(self, kept=6)
        self.slicer.answered.connect(self.changed)

    def follow(self, plan: MatrixPlan) -> None:
        self.plan = plan
        self._ask()
        self.plan_changed.emit()

    @property
    def shows_wish(self) -> bool:
        """A GM seldom plans a foe's spell, so the wishes of the GM's casters start folded away."""
        return self._unfolds_gms_wishes or not self.plan.caster.is_gms

    def unfold_gms_wishes(self, is_unfolded: bool) -> None:
        self._unfolds_gms_wishes = is_unfolded
        self.plan_changed.emit()

    def odds(self) -> MatrixOdds | None:
        return self.slicer.answer(self._odds_question())

    def widths(self) -> range:
        """The Widths that the trade-off shows: from just under the mean size of a set."""
        total = self.plan.added + len(self.plan.held)
        first = max(total // SIDES - 1, 1)
        return range(first, min(first + _WIDTHS_SHOWN + total // 12, total + 1))

    def trade_off(self) -> list[list[Fraction]] | None:
        return self.slicer.answer(self._trade_off_question())

    def want_trade_off(self, wanted: bool) -> None:
        """Choose which is counted: the trade-off between Height and Width, or the odds."""
        self._wants_trade_off = wanted
        self._ask()

    def _ask(self) -> None:
        question = self._trade_off_question() if self._wants_trade_off else self._odds_question()
        self.slicer.ask([question])
        self.changed.emit()

    def _odds_question(self) -> Question[MatrixOdds]:
        forecast = self.plan.terms.forecast
        return Question(MatrixForecast.count, (forecast, self.plan.choices.policy))

    def _trade_off_question(self) -> Question[list[list[Fraction]]]:
        return Question(trade_off, (self.plan.added, self.plan.held, self.widths()))
