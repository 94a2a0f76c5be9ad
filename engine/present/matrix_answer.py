"""The sentences that answer first for a Matrix caster, from whatever has been counted so far."""

from typing import NamedTuple

from engine.matrix.distribution import MatrixOdds
from engine.matrix.releasing import ChantAdvice
from engine.matrix.spells import Timing
from engine.matrix.wishes import AssignmentChance
from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Step
from engine.present.chant_answer import answer_on_chant
from engine.present.matrix_advice import (
    answer_on_due_reaction,
    answer_on_reaction,
    answer_on_wish,
    point_to_better,
)
from engine.present.phrases import Saying, joined, say

_COUNTING = say("Counting…")


class MatrixAnswers(NamedTuple):
    """Each count is None until it is made, or if it was not asked for."""

    plan: MatrixPlan
    ranked: list[AssignmentChance] | None
    chant: ChantAdvice | None
    reaction_odds: MatrixOdds | None

    @property
    def on_wish(self) -> Saying:
        if self.plan.spell.timing is not Timing.CHANTED:
            return answer_on_wish(self.plan, self.ranked) if self.ranked else _COUNTING
        if self.chant and self.ranked:
            return joined(self.on_chant, point_to_better(self.plan, self.ranked))
        return self.on_chant

    @property
    def on_chant(self) -> Saying:
        return answer_on_chant(self.plan, self.chant) if self.chant else _COUNTING

    @property
    def on_reaction(self) -> Saying:
        """It says nothing of a spell that has no reaction."""
        if self.plan.wish.reaction is None:
            return Saying()
        if self.plan.step is Step.ROLL_REACTION:
            return answer_on_due_reaction(self.plan)
        if self.reaction_odds is None:
            return _COUNTING
        return answer_on_reaction(self.plan, self.reaction_odds)
