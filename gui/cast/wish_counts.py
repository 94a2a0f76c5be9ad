"""What is counted for a Matrix wish, in the window and for a phone."""

from typing import Any

from engine.campaign.casts.forecast import MatrixForecast
from engine.matrix.releasing import advise_on_chant
from engine.matrix.spells import Timing
from engine.matrix.wishes import AssignmentChance, Wish
from engine.play.matrix_plan import MatrixPlan
from engine.present.matrix_answer import MatrixAnswers
from gui.state.slicer import Question, Slicer


def assignments_question(plan: MatrixPlan) -> Question[list[AssignmentChance]]:
    """Asks for the chance of the plan's wish under each assignment of the factors."""
    if plan.spell.timing is Timing.CHANTED:
        return Question(Wish.by_chanted_assignment, (plan.wish, plan.chanting))
    return Question(Wish.by_assignment, (plan.wish, plan.added, ()))


def count_wish(
    slicer: Slicer, plan: MatrixPlan, *, wants_ranking: bool, wants_chant: bool
) -> MatrixAnswers:
    """Set the slicer to work, and return what it knows so far."""
    forecast = MatrixForecast(0 if plan.held else plan.added, plan.held, plan.every_six)
    reaction = Question(MatrixForecast.count, (forecast, plan.choices.policy))
    chant = Question(advise_on_chant, (plan.wish.chant(plan.chanting, plan.spell.assignment),))
    ranking = assignments_question(plan)
    # The advice on a chant goes before the ranking, which counts six of them.
    wanted: list[tuple[Question[Any], bool]] = [
        (reaction, plan.wish.reaction is not None),
        (chant, wants_chant),
        (ranking, wants_ranking),
    ]
    slicer.ask(question for question, is_wanted in wanted if is_wanted)
    return MatrixAnswers(
        plan, slicer.answer(ranking), slicer.answer(chant), slicer.answer(reaction)
    )
