"""What the Cast and Spells tabs show for a Talents × Spheres caster."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple, get_args

from engine.campaign.casts.forecast import TalentForecast
from engine.play.search import lexicon_for
from engine.play.talent_plan import TalentPlan
from engine.play.views import View
from engine.present.advice import severity_of
from engine.present.pool_answer import answer_on_plan, has_long_answers
from engine.present.rulings import describe_rulings
from engine.present.spell_table import (
    COUNTING,
    OUTSIDE_THE_GRID,
    Figures,
    Listed,
    best_pools,
    describe_assumptions,
    figures_of,
    listed_spells,
    matching,
)
from engine.talents.advice import Advice, PoolChances
from engine.talents.contents import meanings_in
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Axis, Spell
from engine.talents.stance import Aim, Stance
from engine.wording import searchable
from gui.phones.histogram import bars_of, verdicts_in
from gui.phones.page_state import Order, PageState
from gui.state.slicer import Question, Slicer

_SHADES = 4
_MOST_POOLS = 7
_MOST_SPELLS = 60


class _PoolRow(NamedTuple):
    pool: int
    chances: PoolChances | None = None
    """None until they are counted."""
    severity: str = ""


def cast(view: View, plan: TalentPlan, slicer: Slicer) -> dict[str, Any]:
    """The values for the Cast tab's template."""
    caster = plan.caster
    advice = _advice_by_mastery(plan, slicer).get(plan.mastery)
    talent, _ = caster.cell_names(plan.choices.cell)
    pools = _pools(plan, advice)
    return {
        "spell": None if plan.choices.improvised else plan.chosen_spell(view.examples),
        "achieves": view.settings.achievement(plan.rules, talent, plan.choices.need),
        "aim": caster.priorities.aim,
        "stances": list(Stance),
        "advice": advice,
        "answer": answer_on_plan(plan, advice) if advice else None,
        "has_long_answers": has_long_answers(plan.rules),
        "pools": pools,
        "has_more_pools": _cap(plan, ritual=bool(plan.rules.ritual_dice)) > len(pools),
    }


def change(
    view: View, plan: TalentPlan, improvised: Sequence[Spell], slicer: Slicer
) -> dict[str, Any]:
    """The values for the screen on which a cell or a spell is chosen."""
    aim = plan.caster.priorities.aim
    masteries = {cell: plan.mastery_at(cell) for cell in plan.caster.cells()}
    strongest = max(*masteries.values(), 1)
    by_mastery = _advice_by_mastery(plan, slicer)
    likeliest = []
    if plan.choices.improvised:
        lexicon = lexicon_for(plan.caster, view.examples, improvised)
        likeliest = lexicon.rulings(plan.choices.spell, plan.choices.cell)[:1]
    return {
        "masteries": masteries,
        "shades": {each: round(each / strongest * _SHADES) for each in masteries.values()},
        "chances": {mastery: _best_chance(each, aim) for mastery, each in by_mastery.items()},
        "aim": aim,
        "improvised": improvised,
        "likeliest": [each.cell for each in likeliest],
        "ruling": describe_rulings(plan.rules, likeliest) if likeliest else "",
        "meanings": {axis: meanings_in(plan.rules, axis) for axis in get_args(Axis)},
        "in_cell": _spells_in_cell(view, plan),
    }


def histogram(plan: TalentPlan, slicer: Slicer) -> dict[str, Any]:
    """The values for the histogram's template."""
    question = Question(TalentForecast.count, (plan.terms.forecast,))
    slicer.ask([question])
    odds = slicer.answer(question)
    bars = bars_of(odds) if odds else []
    return {"bars": bars, "verdicts": verdicts_in(bars)}


def spells(view: View, plan: TalentPlan, page_state: PageState, slicer: Slicer) -> dict[str, Any]:
    """The values for the Spells tab's template."""
    caster = plan.caster
    aim = caster.priorities.aim
    shows_examples = page_state.shows_examples
    if shows_examples is None:
        shows_examples = not caster.spells
    examples = view.examples if shows_examples else ()
    listed = matching(listed_spells(caster, examples), page_state.words)
    figures = _figures(plan, {each.spell.need for each in listed if each.cell}, slicer)
    listed = _sorted(listed, page_state.order, figures, aim)
    rows = [(each, _figures_of(each, figures)) for each in listed[:_MOST_SPELLS]]
    return {
        "assumes": describe_assumptions(plan),
        "aim": aim,
        "orders": list(Order),
        "shows_examples": shows_examples,
        "rows": rows,
        "more": len(listed) - len(rows),
    }


def _sorted(
    listed: list[Listed], order: Order, figures: dict[tuple[int, int], Figures], aim: Aim
) -> list[Listed]:
    """The spells in an order. In one by odds, those that have none yet go last."""
    if order is Order.NAME:
        return sorted(listed, key=lambda each: searchable(each.spell.name))
    if order is Order.NEED:
        return sorted(listed, key=lambda each: each.spell.need)
    if order is Order.RISK:
        return sorted(listed, key=lambda each: _figures_of(each, figures).danger)
    return sorted(listed, key=lambda each: -_figures_of(each, figures).rank(aim))


def _figures_of(listed: Listed, figures: dict[tuple[int, int], Figures]) -> Figures:
    if listed.cell is None:
        return OUTSIDE_THE_GRID
    return figures.get((listed.spell.need, listed.mastery), COUNTING)


def _figures(plan: TalentPlan, needs: set[int], slicer: Slicer) -> dict[tuple[int, int], Figures]:
    """The odds that have been counted so far, by need and Mastery."""
    caster = plan.caster
    masteries = frozenset(map(caster.mastery, caster.cells()))
    questions = {
        need: Question(best_pools, (plan.rules, masteries, need, plan.limit, caster.priorities))
        for need in sorted(needs)
    }
    slicer.ask(questions.values())
    figures = {}
    for need, question in questions.items():
        for mastery, advice in (slicer.answer(question) or {}).items():
            figures[need, mastery] = figures_of(advice, caster.priorities.aim)
    return figures


def _cap(plan: TalentPlan, ritual: bool) -> int:
    return plan.caster.limit(ritual).at(plan.rules, plan.mastery)


def _best_chance(advice: Advice, aim: Aim) -> Fraction:
    return advice.best.of(aim) if advice.best else Fraction(0)


def _advice_by_mastery(plan: TalentPlan, slicer: Slicer) -> dict[int, Advice]:
    """The advice for each Mastery in the grid. It is empty until it is counted."""
    caster = plan.caster
    masteries = frozenset(map(plan.mastery_at, caster.cells()))
    terms = (masteries, plan.choices.need, plan.limit, caster.priorities)
    sweep = Question(Ruleset.advise, (plan.rules, *terms))
    slicer.ask([sweep])
    return slicer.answer(sweep) or {}


def _spells_in_cell(view: View, plan: TalentPlan) -> list[Spell]:
    known = (*plan.caster.spells, *plan.caster.examples_left(view.examples))
    return [each for each in known if each.cell(plan.rules) == plan.choices.cell][:_MOST_SPELLS]


def _pools(plan: TalentPlan, advice: Advice | None) -> list[_PoolRow]:
    """The pools round the best one, with the chosen one among them.

    There are as many whatever the need, stance or ritual, and a tap on one leaves it in its row.
    """
    count = min(_cap(plan, ritual=False), _MOST_POOLS)
    middle = advice.best.pool if advice and advice.best else 1
    first = max(min(middle - count // 2, plan.cap - count + 1), 1)
    pools = list(range(first, first + count))
    if not pools:
        return []
    if 0 < plan.pool < pools[0]:
        pools[0] = plan.pool
    elif plan.pool > pools[-1]:
        pools[-1] = plan.pool
    if advice is None:
        return [_PoolRow(pool) for pool in pools]
    counted = (advice.pools[pool - 1] for pool in pools if pool <= len(advice.pools))
    return [_PoolRow(each.pool, each, severity_of(plan.rules, each)) for each in counted]
