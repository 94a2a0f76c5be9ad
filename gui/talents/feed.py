"""The odds of the planned cast. One sweep feeds the grid, the histogram and the advisor."""

from PySide6.QtCore import QObject, Signal

from engine.talents.advice import Advice, advise
from engine.talents.outcomes import Odds
from engine.talents.ruleset import Ruleset
from gui.state.plan import Plan
from gui.state.slicer import Question, Slicer


class OddsFeed(QObject):
    """An answer is None while it is being counted."""

    changed = Signal()

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._plan = plan
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self.changed)
        plan.changed.connect(self._ask)
        self._ask()

    def odds(self) -> Odds | None:
        return self.slicer.answer(self._odds_question())

    def advice(self, mastery: int) -> Advice | None:
        return self.slicer.answer(self._advice_question(mastery))

    def _ask(self) -> None:
        plan = self._plan
        if plan.is_matrix:
            self.slicer.ask(())
            return
        masteries = (plan.mastery, *sorted(set(map(plan.mastery_at, plan.caster.cells()))))
        self.slicer.ask((self._odds_question(), *map(self._advice_question, masteries)))
        self.changed.emit()

    def _odds_question(self) -> Question[Odds]:
        plan = self._plan
        terms = plan.rules.terms(plan.mastery, plan.pick.need)
        return Question(Ruleset.count_odds, (plan.rules, plan.pick.pool, terms))

    def _advice_question(self, mastery: int) -> Question[Advice]:
        plan = self._plan
        return Question(advise, (plan.rules, mastery, plan.pick.need, plan.cap))
