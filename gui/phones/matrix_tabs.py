"""What the Cast and Spells tabs show for a Spell Matrix caster."""

from fractions import Fraction
from itertools import pairwise, permutations
from operator import attrgetter
from typing import Any

from engine.matrix.factors import Factor
from engine.matrix.reading import Dimension
from engine.matrix.spells import Assignment, MatrixSpell, Timing, reassigned
from engine.matrix.wishes import AssignmentChance, Wish
from engine.play.matrix_plan import MatrixPlan
from engine.play.showing import show
from engine.play.views import View
from engine.present.chant_answer import chant_rows
from engine.present.factor_tiles import READINGS, factor_tiles
from engine.present.heights import QUESTION, height_choice
from engine.present.matrix_advice import (
    REACTION_QUESTION,
    AssignmentRow,
    assignment_rows,
    describe_figure,
)
from engine.present.next_step import describe_next_dice
from gui.cast.wish_counts import assignments_question, count_wish
from gui.state.slicer import Slicer

_MOST_OPTIONS = 30


def cast(view: View, plan: MatrixPlan, slicer: Slicer) -> dict[str, Any]:
    """The values for the Cast tab's template."""
    is_rolled = plan.step.is_reading_matrix_dice
    is_chanting = plan.spell.timing is Timing.CHANTED and not is_rolled
    wants_ranking = not (is_rolled or plan.held)
    answers = count_wish(slicer, plan, wants_ranking=wants_ranking, wants_chant=is_chanting)
    return {
        "so_far": show(plan.open_cast) if plan.open_cast else None,
        "next_dice": describe_next_dice(view, plan),
        "is_chanting": is_chanting,
        "is_rolled": is_rolled,
        "timings": list(Timing),
        "answers": answers,
        "reaction_question": REACTION_QUESTION,
        "height_question": QUESTION,
        "heights": height_choice(plan.open_cast, plan.wish),
        "tiles": factor_tiles(plan.terms.rules, plan.open_cast),
        "readings": READINGS,
        "swaps": _swaps(plan.spell),
        "chant": chant_rows(plan, answers.chant) if answers.chant else [],
        "assignments": _assignments(plan.spell, answers.ranked),
        "figure": describe_figure,
        "wanted": _wanted(plan.wish),
    }


def wishes(plan: MatrixPlan, slicer: Slicer) -> dict[str, Any]:
    """The values for the list of spells, on the Spells tab and behind Change."""
    plans = [plan.looking_at(spell.name) for spell in plan.known_spells]
    questions = {each.wish: assignments_question(each) for each in plans}
    slicer.ask(questions.values())
    rows = [(wish, slicer.answer(question)) for wish, question in questions.items()]
    return {"rows": rows, "figure": describe_figure}


def _swaps(spell: MatrixSpell) -> dict[Dimension, Assignment]:
    """For each row of the board but the first, the assignment that moves its factor up."""
    return {
        lower: reassigned(spell.assignment, spell.assignment.index(lower), upper)
        for upper, lower in pairwise(Dimension)
    }


def _assignments(spell: MatrixSpell, ranked: list[AssignmentChance] | None) -> list[AssignmentRow]:
    """Every assignment, always in one order and even before it is counted, so that none moves."""
    uncounted = [AssignmentChance(each, Fraction(0)) for each in permutations(Dimension)]
    return sorted(
        assignment_rows(spell, ranked or uncounted), key=attrgetter("factors", "assignment")
    )


def _wanted(wish: Wish) -> list[tuple[Factor, int | None, list[int]]]:
    """Each factor, with the least that is wished of it and the options to offer."""
    rows = []
    for at, (factor, least) in enumerate(zip(wish.spell.factors, wish.leasts, strict=True)):
        options = wish.options(at)
        offered = options[:_MOST_OPTIONS]
        if least in options[_MOST_OPTIONS:]:
            offered.append(least)
        rows.append((factor, least, offered))
    return rows
