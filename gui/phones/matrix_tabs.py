"""What the Cast and Spells tabs show for a Spell Matrix caster."""

from fractions import Fraction
from itertools import permutations
from operator import attrgetter
from typing import Any

from engine.matrix.factors import Factor
from engine.matrix.reading import Dimension
from engine.matrix.spells import Assignment, MatrixSpell, Timing
from engine.matrix.wishes import Wish
from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Step
from engine.play.showing import show
from engine.play.views import View
from engine.present.matrix_advice import (
    AssignmentRow,
    answer_on_wish,
    assignment_rows,
    height_rows,
    release_rows,
)
from engine.present.next_step import describe_next_dice
from gui.cast.wish_odds import assignments_question, releases_question
from gui.state.slicer import Slicer

_MOST_OPTIONS = 30


def cast(view: View, plan: MatrixPlan, slicer: Slicer) -> dict[str, Any]:
    """The values for the Cast tab's template."""
    ranked = assignments_question(plan, plan.wish)
    moments = releases_question(plan)
    is_rolled = plan.step in (Step.PICK_HEIGHT, Step.ROLL_REACTION)
    is_chanting = plan.spell.timing is Timing.CHANTED and not is_rolled
    if is_rolled:
        slicer.ask([])
    elif is_chanting:
        slicer.ask([ranked, moments])
    else:
        slicer.ask([ranked])
    return {
        "so_far": show(plan.open_cast) if plan.open_cast else None,
        "next_dice": describe_next_dice(view, plan),
        "is_chanting": is_chanting,
        "timings": list(Timing),
        "heights": height_rows(plan),
        "is_rolled": is_rolled,
        "releases": release_rows(slicer.answer(moments) or []) if is_chanting else [],
        "assignments": _assignments(plan.spell, slicer.answer(ranked)),
        "on_wish": answer_on_wish(plan, slicer.answer(ranked) or []),
        "is_counted": slicer.answer(ranked) is not None,
        "wanted": _wanted(plan.wish),
    }


def wishes(plan: MatrixPlan, slicer: Slicer) -> dict[str, Any]:
    """The values for the list of spells, on the Spells tab and behind Change."""
    # The dice of a chant under way belong to that spell alone.
    fresh = MatrixPlan(plan.caster, plan.choices)
    each_wish = [fresh.wish_for(spell) for spell in plan.known_spells]
    questions = {wish: assignments_question(fresh, wish) for wish in each_wish}
    slicer.ask(questions.values())
    return {"rows": [(wish, slicer.answer(question)) for wish, question in questions.items()]}


def _assignments(
    spell: MatrixSpell, ranked: list[tuple[Assignment, Fraction]] | None
) -> list[AssignmentRow]:
    """Every assignment, always in one order and even before it is counted, so that none moves."""
    uncounted = [(each, Fraction(0)) for each in permutations(Dimension)]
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
