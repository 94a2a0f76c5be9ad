"""What the Cast and Spells tabs show for a Spell Matrix caster."""

from typing import Any

from engine.matrix.spells import Timing
from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Step
from engine.present.advice import assignment_rows, height_rows, release_rows
from gui.cast.wish_odds import assignments_question, releases_question
from gui.state.slicer import Slicer

_MOST_OPTIONS = 30


def cast(plan: MatrixPlan, slicer: Slicer) -> dict[str, Any]:
    ranked = assignments_question(plan, plan.wish)
    moments = releases_question(plan)
    is_rolled = plan.step in (Step.PICK_HEIGHT, Step.ROLL_REACTION)
    is_chanting = plan.spell.timing is Timing.CHANTED and not is_rolled
    if is_chanting:
        slicer.ask([ranked, moments])
    else:
        slicer.ask([] if is_rolled else [ranked])
    return {
        "template": "matrix.html",
        "timings": list(Timing),
        "heights": height_rows(plan),
        "is_rolled": is_rolled,
        "releases": release_rows(slicer.answer(moments) or []) if is_chanting else [],
        "assignments": assignment_rows(plan.spell, slicer.answer(ranked) or []),
        **_wish(plan),
    }


def wishes(plan: MatrixPlan, slicer: Slicer) -> dict[str, Any]:
    fresh = MatrixPlan(plan.caster, plan.choices)
    questions = {w: assignments_question(fresh, w) for w in map(fresh.wish_for, plan.known_spells)}
    ranked = assignments_question(plan, plan.wish)
    slicer.ask([ranked, *questions.values()])
    return {
        "template": "wishes.html",
        "rows": [(wish, slicer.answer(question)) for wish, question in questions.items()],
        "assignments": assignment_rows(plan.spell, slicer.answer(ranked) or []),
        **_wish(plan),
    }


def _wish(plan: MatrixPlan) -> dict[str, Any]:
    wish = plan.wish
    return {
        "wanted": [
            (
                factor,
                least,
                [
                    each
                    for n, each in enumerate(wish.options(at))
                    if n < _MOST_OPTIONS or each == least
                ],
            )
            for at, (factor, least) in enumerate(zip(wish.spell.factors, wish.leasts, strict=True))
        ]
    }
