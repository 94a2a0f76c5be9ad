"""The odds of the planned cast. One sweep feeds the grid, the histogram and the advisor."""

from PySide6.QtCore import QObject, Signal

from engine.play.talent_plan import TalentPlan
from engine.talents.advice import Advice, advise
from engine.talents.outcomes import Odds
from engine.talents.ruleset import Ruleset
from gui.state.slicer import Question, Slicer


class OddsFeed(QObject):
    """An answer is None while it is being counted."""

    plan_changed = Signal()
    changed = Signal()
    """The plan, or an answer."""

    def __init__(self, plan: TalentPlan, parent: QObject) -> None:
        super().__init__(parent)
        self.plan = plan
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self.changed)

    def follow(self, plan: TalentPlan) -> None:
        self.plan = plan
        masteries = (plan.mastery, *sorted(set(map(plan.mastery_at, plan.caster.cells()))))
        self.slicer.ask((self._odds_question(), *map(self._advice_question, masteries)))
        self.changed.emit()
        self.plan_changed.emit()

    def odds(self) -> Odds | None:
        return self.slicer.answer(self._odds_question())

    def advice(self, mastery: int) -> Advice | None:
        return self.slicer.answer(self._advice_question(mastery))

    def _odds_question(self) -> Question[Odds]:
        plan = self.plan
        terms = plan.rules.terms(plan.mastery, plan.choices.need)
        return Question(Ruleset.count_odds, (plan.rules, plan.pool, terms))

    def _advice_question(self, mastery: int) -> Question[Advice]:
        plan = self.plan
        return Question(advise, (plan.rules, mastery, plan.choices.need, plan.cap))
