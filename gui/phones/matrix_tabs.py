"""What the Cast and Spells tabs show for a Spell Matrix caster."""

from typing import Any

from engine.matrix.spells import Timing
from engine.matrix.wishes import best_release
from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Step
from gui.cast.wish_odds import assignments_question, releases_question
from gui.state.slicer import Slicer

_MOST_OPTIONS = 30


def cast(plan: MatrixPlan, slicer: Slicer) -> dict[str, Any]:
    facts = {"template": "matrix.html", "timings": list(Timing), **_wish(plan)}
    facts |= {"heights": [], "assignments": [], "releases": [], "best": None}
    ranked, moments = assignments_question(plan, plan.wish), releases_question(plan)
    is_chanted, is_rolled = (
        plan.spell.timing is Timing.CHANTED,
        plan.step in (Step.PICK_HEIGHT, Step.ROLL_REACTION),
    )
    slicer.ask([] if is_rolled else [ranked, moments] if is_chanted else [ranked])
    if plan.open_cast and plan.step is Step.PICK_HEIGHT:
        length, spell, wish = plan.open_cast.reading.length, plan.spell, plan.wish
        facts["heights"] = [
            (
                face,
                spell.describe_choice(face, width, plan.level),
                spell.describe_reactions(length, face, width),
                wish.chance_with(length, face, width),
            )
            for face, width in reversed(plan.open_cast.reading.choices)
        ]
    if not is_rolled:
        releases = (slicer.answer(moments) or []) if is_chanted else []
        facts |= {"releases": releases, "best": best_release(releases) if releases else None}
        facts["assignments"] = slicer.answer(ranked) or []
    return facts


def wishes(plan: MatrixPlan, slicer: Slicer) -> dict[str, Any]:
    fresh = MatrixPlan(plan.caster, plan.choices)
    questions = {w: assignments_question(fresh, w) for w in map(fresh.wish_for, plan.known_spells)}
    ranked = assignments_question(plan, plan.wish)
    slicer.ask([ranked, *questions.values()])
    return {
        "template": "wishes.html",
        "rows": [(wish, slicer.answer(question)) for wish, question in questions.items()],
        "assignments": slicer.answer(ranked) or [],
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
