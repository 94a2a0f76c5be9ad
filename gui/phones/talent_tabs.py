"""What the Cast and Spells tabs show for a Talents × Spheres caster."""

import math
from collections import Counter
from fractions import Fraction
from typing import Any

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
_MOST_WORDS = 9


def cast(view: View, plan: TalentPlan, page_state: PageState, slicer: Slicer) -> dict[str, Any]:
    caster = plan.caster
    aim = caster.priorities.aim
    masteries = {cell: caster.mastery(cell) for cell in caster.cells()}
    terms = (frozenset(masteries.values()), plan.choices.need, plan.cap, caster.priorities)
    sweep = Question(Ruleset.advise, (plan.rules, *terms))
    odds = Question(TalentForecast.count, (plan.terms.forecast,))
    slicer.ask([sweep, odds] if page_state.shows_histogram else [sweep])
    by_mastery = slicer.answer(sweep) or {}
    advice = by_mastery.get(plan.mastery)
    histogram = slicer.answer(odds)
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
        "bars": _bars(histogram) if histogram and page_state.shows_histogram else [],
    }


def spells(view: View, plan: TalentPlan, page_state: PageState, slicer: Slicer) -> dict[str, Any]:
    caster = plan.caster
    aim = caster.priorities.aim
    shows_examples = (
        not caster.spells if page_state.shows_examples is None else page_state.shows_examples
    )
    listed = _matching(
        listed_spells(caster, view.examples if shows_examples else ()), page_state.words
    )
    figures = _figures(plan, {each.spell.need for each in listed}, slicer)
    ranks = {
        key: each.danger if page_state.order == "risk" else -each.rank(aim)
        for key, each in figures.items()
    }
    if page_state.order == "name":
        listed.sort(key=lambda each: searchable(each.spell.name))
    elif page_state.order == "need":
        listed.sort(key=lambda each: each.spell.need)
    else:
        listed.sort(key=lambda each: ranks.get((each.spell.need, each.mastery), math.inf))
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


def _matching(listed: list[Listed], text: str) -> list[Listed]:
    """Those in the grid that have each word in their name or their cell's."""
    found = [each for each in listed if each.cell]
    for word in searchable(text).split()[:_MOST_WORDS]:
        found = [each for each in found if word in searchable(f"{each.spell.name} {each.place}")]
    return found


def _figures(plan: TalentPlan, needs: set[int], slicer: Slicer) -> dict[tuple[int, int], Figures]:
    """By need and Mastery, for those that have been counted so far."""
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
    """Each with its key and its name."""
    known = (*plan.caster.spells, *plan.caster.examples_left(view.examples))
    in_cell = [each for each in known if each.cell(plan.rules) == plan.choices.cell]
    return [(key_of(each), each.name) for each in in_cell[:_MOST_SPELLS]]


def _pools(plan: TalentPlan, advice: Advice) -> list[tuple[PoolChances, str]]:
    """Each with its severity. Of many that can work, the best and those near the chosen one."""
    rows = [row for row in advice.pools if row.works or row.pool == plan.pool]
    rows.sort(key=lambda row: (row is not advice.best, abs(row.pool - plan.pool)))
    nearest = sorted(rows[:_MOST_POOLS], key=lambda row: row.pool)
    return [(row, severity_of(plan.rules, row)) for row in nearest]


def _bars(odds: Odds) -> list[tuple[str, Fraction, list[tuple[str, float]]]]:
    """Each with its label, its chance, and its verdicts as shares of the tallest bar."""
    rows = odds.by_successes()
    tallest = max(sum(row.values()) for row in rows.values())
    values = [
        n for n, row in rows.items() if len(rows) <= _MOST_BARS or sum(row.values()) * 500 > tallest
    ]
    width = -(-len(values) // _MOST_BARS)
    groups = []
    for first in range(values[0], values[-1] + 1, width):
        group = [n for n in range(first, first + width) if n in rows]
        rolls = Counter[str]()
        for number in group:
            rolls.update(rows[number])
        groups.append((f"{first}–{group[-1]}" if len(group) > 1 else str(first), rolls))
    top = max(rolls.total() for _, rolls in groups)
    return [
        (
            name,
            Fraction(rolls.total(), odds.total),
            [(v, rolls[v] / top) for v in Verdict if rolls[v]],
        )
        for name, rolls in groups
    ]
