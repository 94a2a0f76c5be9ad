"""The odds of the planned cast. One sweep feeds the grid, the histogram and the advisor."""

from PySide6.QtCore import QObject, Signal

from engine.campaign.casts.forecast import TalentForecast
from engine.play.talent_plan import TalentPlan
from engine.talents.advice import Advice
from engine.talents.outcomes import Odds
from engine.talents.ruleset import Ruleset
from gui.state.slicer import Question, Slicer


class OddsFeed(QObject):
    """Counts the plan's odds in the background. An answer is None while it is being counted."""

    plan_changed = Signal()
    changed = Signal()
    """The plan has changed, or an answer has come."""

    def __init__(self, plan: TalentPlan, parent: QObject) -> None:
        super().__init__(parent)
        self.plan = plan
        self._sweep = _sweep_question(plan)
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self.changed)

    def follow(self, plan: TalentPlan) -> None:
        self.plan = plan
        self._sweep = _sweep_question(plan)
        self.slicer.ask((self._odds_question(), self._sweep))
        self.changed.emit()
        self.plan_changed.emit()

    def odds(self) -> Odds | None:
        return self.slicer.answer(self._odds_question())

    def advice(self, mastery: int) -> Advice | None:
        by_mastery = self.slicer.answer(self._sweep) or {}
        return by_mastery.get(mastery)

    def _odds_question(self) -> Question[Odds]:
        return Question(TalentForecast.count, (self.plan.terms.forecast,))


def _sweep_question(plan: TalentPlan) -> Question[dict[int, Advice]]:
    masteries = frozenset(map(plan.mastery_at, plan.caster.cells()))
    return Question(
        Ruleset.advise,
        (plan.rules, masteries, plan.choices.need, plan.limit, plan.caster.priorities),
    )
