"""What the Cast and Spells tabs show for a Talents × Spheres caster."""

import math
from collections import Counter
from fractions import Fraction
from typing import Any, NamedTuple

from engine.campaign.casts.forecast import TalentForecast
from engine.play.talent_plan import TalentPlan
from engine.play.views import View
from engine.present.advice import pool_warning, severity_of
from engine.present.spell_table import (
    COUNTING,
    Figures,
    Listed,
    best_pools,
    figures_of,
    listed_spells,
    matching,
)
from engine.talents.advice import Advice, PoolChances
from engine.talents.outcomes import Odds, Verdict
from engine.talents.ruleset import Ruleset
from engine.talents.stance import Aim, Stance
from engine.wording import searchable
from gui.phones.page_state import ORDERS, PageState
from gui.phones.taps import key_of
from gui.state.slicer import Question, Slicer

_SHADES = 4
_MOST_POOLS = 7
_MOST_BARS = 16
_MOST_SPELLS = 60


class _PhoneBar(NamedTuple):
    """A bar of the histogram."""

    label: str
    chance: Fraction
    shares: list[tuple[Verdict, float]]
    """Its verdicts, each as a share of the tallest bar."""


def cast(view: View, plan: TalentPlan, page_state: PageState, slicer: Slicer) -> dict[str, Any]:
    """The Cast tab's template, and the values that it needs."""
    caster = plan.caster
    aim = caster.priorities.aim
    masteries = {cell: plan.mastery_at(cell) for cell in caster.cells()}
    terms = (frozenset(masteries.values()), plan.choices.need, plan.cap, caster.priorities)
    sweep = Question(Ruleset.advise, (plan.rules, *terms))
    odds = Question(TalentForecast.count, (plan.terms.forecast,))
    slicer.ask([sweep, odds] if page_state.shows_histogram else [sweep])
    by_mastery = slicer.answer(sweep) or {}
    advice = by_mastery.get(plan.mastery)
    histogram = slicer.answer(odds)
    bars = _bars(histogram) if histogram and page_state.shows_histogram else []
    strongest = max(*masteries.values(), 1)
    return {
        "template": "cast.html",
        "masteries": masteries,
        "shades": {each: round(each / strongest * _SHADES) for each in masteries.values()},
        "chances": {mastery: _best_chance(each, aim) for mastery, each in by_mastery.items()},
        "aim": aim,
        "stances": list(Stance),
        "in_cell": _spells_in_cell(view, plan),
        "advice": advice,
        "pools": _pools(plan, advice) if advice else [],
        "warning": pool_warning(advice, caster.risk_limit) if advice else "",
        "has_more_pools": plan.cap > _MOST_POOLS,
        "bars": bars,
        "verdicts_in_bars": _verdicts_in(bars),
    }


def spells(view: View, plan: TalentPlan, page_state: PageState, slicer: Slicer) -> dict[str, Any]:
    """The Spells tab's template, and the values that it needs."""
    caster = plan.caster
    aim = caster.priorities.aim
    shows_examples = page_state.shows_examples
    if shows_examples is None:
        shows_examples = not caster.spells
    examples = view.examples if shows_examples else ()
    in_grid = [each for each in listed_spells(caster, examples) if each.cell]
    listed = matching(in_grid, page_state.words)
    figures = _figures(plan, {each.spell.need for each in listed}, slicer)
    listed = _sorted(listed, page_state.order, figures, aim)
    rows = [
        (each, key_of(each.spell), figures.get((each.spell.need, each.mastery), COUNTING))
        for each in listed[:_MOST_SPELLS]
    ]
    return {
        "template": "spells.html",
        "aim": aim,
        "orders": ORDERS,
        "shows_examples": shows_examples,
        "rows": rows,
        "more": len(listed) - len(rows),
    }


def _sorted(
    listed: list[Listed], order: str, figures: dict[tuple[int, int], Figures], aim: Aim
) -> list[Listed]:
    """The spells in one of the `ORDERS`. In an order by odds, those not yet counted go last."""
    if order == "name":
        return sorted(listed, key=lambda each: searchable(each.spell.name))
    if order == "need":
        return sorted(listed, key=lambda each: each.spell.need)
    if order == "risk":
        ranks = {key: odds.danger for key, odds in figures.items()}
    else:
        ranks = {key: -odds.rank(aim) for key, odds in figures.items()}
    return sorted(listed, key=lambda each: ranks.get((each.spell.need, each.mastery), math.inf))


def _figures(plan: TalentPlan, needs: set[int], slicer: Slicer) -> dict[tuple[int, int], Figures]:
    """The odds that have been counted so far, by need and Mastery."""
    caster = plan.caster
    masteries = frozenset(map(caster.mastery, caster.cells()))
    questions = {
        need: Question(best_pools, (plan.rules, masteries, need, plan.cap, caster.priorities))
        for need in sorted(needs)
    }
    slicer.ask(questions.values())
    figures = {}
    for need, question in questions.items():
        for mastery, advice in (slicer.answer(question) or {}).items():
            figures[need, mastery] = figures_of(advice, caster.priorities.aim)
    return figures


def _best_chance(advice: Advice, aim: Aim) -> Fraction:
    return advice.best.of(aim) if advice.best else Fraction(0)


def _spells_in_cell(view: View, plan: TalentPlan) -> list[tuple[str, str]]:
    """The key and the name of each spell in the chosen cell."""
    known = (*plan.caster.spells, *plan.caster.examples_left(view.examples))
    in_cell = [each for each in known if each.cell(plan.rules) == plan.choices.cell]
    return [(key_of(each), each.name) for each in in_cell[:_MOST_SPELLS]]


def _pools(plan: TalentPlan, advice: Advice) -> list[tuple[PoolChances, str]]:
    """Pools with their severities. Of many that can work: the best, and those near the chosen."""
    rows = [row for row in advice.pools if row.works or row.pool == plan.pool]
    rows.sort(key=lambda row: (row is not advice.best, abs(row.pool - plan.pool)))
    nearest = sorted(rows[:_MOST_POOLS], key=lambda row: row.pool)
    return [(row, severity_of(plan.rules, row)) for row in nearest]


def _bars(odds: Odds) -> list[_PhoneBar]:
    groups = _grouped_successes(odds)
    tallest = max(rolls.total() for _, rolls in groups)
    bars = []
    for label, rolls in groups:
        shares = [(verdict, rolls[verdict] / tallest) for verdict in Verdict if rolls[verdict]]
        bars.append(_PhoneBar(label, Fraction(rolls.total(), odds.total), shares))
    return bars


def _verdicts_in(bars: list[_PhoneBar]) -> list[Verdict]:
    """The verdicts for the legend, in the order in which they first appear."""
    verdicts = [verdict for bar in bars for verdict, _ in bar.shares]
    return list(dict.fromkeys(verdicts))


def _grouped_successes(odds: Odds) -> list[tuple[str, Counter[str]]]:
    """Runs of numbers of successes, few enough for a phone, each with its rolls by verdict."""
    rows = odds.by_successes()
    shown = list(rows)
    if len(rows) > _MOST_BARS:
        # Leave out the tails, whose bars would be too short to see.
        tallest = max(sum(row.values()) for row in rows.values())
        shown = [number for number, row in rows.items() if sum(row.values()) * 500 > tallest]
    width = math.ceil(len(shown) / _MOST_BARS)
    groups = []
    for first in range(shown[0], shown[-1] + 1, width):
        numbers = [number for number in range(first, first + width) if number in rows]
        rolls: Counter[str] = Counter()
        for number in numbers:
            rolls.update(rows[number])
        label = f"{first}–{numbers[-1]}" if len(numbers) > 1 else str(first)
        groups.append((label, rolls))
    return groups
