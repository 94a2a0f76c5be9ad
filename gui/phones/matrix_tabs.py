"""What the Cast and Spells tabs show for a Spell Matrix caster."""

from typing import Any

from engine.matrix.factors import Factor
from engine.matrix.spells import Timing
from engine.matrix.wishes import Wish
from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Step
from engine.present.advice import assignment_rows, height_rows, release_rows
from gui.cast.wish_odds import assignments_question, releases_question
from gui.state.slicer import Slicer

_MOST_OPTIONS = 30


def cast(plan: MatrixPlan, slicer: Slicer) -> dict[str, Any]:
    """The Cast tab's template, and the values that it needs."""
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
        "template": "matrix.html",
        "timings": list(Timing),
        "heights": height_rows(plan),
        "is_rolled": is_rolled,
        "releases": release_rows(slicer.answer(moments) or []) if is_chanting else [],
        "assignments": assignment_rows(plan.spell, slicer.answer(ranked) or []),
        "wanted": _wanted(plan.wish),
    }


def wishes(plan: MatrixPlan, slicer: Slicer) -> dict[str, Any]:
    """The Spells tab's template, and the values that it needs."""
    # The dice of a chant under way belong to that spell alone.
    fresh = MatrixPlan(plan.caster, plan.choices)
    each_wish = [fresh.wish_for(spell) for spell in plan.known_spells]
    questions = {wish: assignments_question(fresh, wish) for wish in each_wish}
    ranked = assignments_question(plan, plan.wish)
    slicer.ask([ranked, *questions.values()])
    return {
        "template": "wishes.html",
        "rows": [(wish, slicer.answer(question)) for wish, question in questions.items()],
        "assignments": assignment_rows(plan.spell, slicer.answer(ranked) or []),
        "wanted": _wanted(plan.wish),
    }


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
