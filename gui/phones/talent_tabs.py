"""What the Cast and Spells tabs show for a Talents × Spheres caster."""

from collections import Counter
from fractions import Fraction
from typing import Any

from engine.campaign.casts.forecast import TalentForecast
from engine.play.talent_plan import TalentPlan
from engine.play.views import View
from engine.present.spell_table import Listed, best_pools, listed_spells
from engine.talents.advice import Advice, PoolChances
from engine.talents.outcomes import Odds, Verdict
from engine.talents.ruleset import Ruleset
from engine.talents.stance import Aim, Stance
from engine.wording import searchable
from gui.phones.looks import ORDERS, Look
from gui.phones.taps import key_of
from gui.state.slicer import Question, Slicer

_SHADES = 4
_MOST_POOLS = 7
_MOST_BARS = 16
_MOST_SPELLS = 60


def cast(view: View, plan: TalentPlan, look: Look, slicer: Slicer) -> dict[str, Any]:
    caster, rules, choices, priorities = (
        plan.caster,
        plan.rules,
        plan.choices,
        plan.caster.priorities,
    )
    masteries = {cell: caster.mastery(cell) for cell in caster.cells()}
    sweep = Question(
        Ruleset.advise, (rules, frozenset(masteries.values()), choices.need, plan.cap, priorities)
    )
    odds = Question(TalentForecast.count, (plan.terms.forecast,))
    slicer.ask([sweep, odds] if look.shows_histogram else [sweep])
    by_mastery, strongest = slicer.answer(sweep) or {}, max(*masteries.values(), 1)
    advice, histogram = by_mastery.get(plan.mastery), slicer.answer(odds)
    in_cell = [
        each
        for each in (*caster.spells, *caster.examples_left(view.examples))
        if each.cell(rules) == choices.cell
    ]
    return {
        "template": "cast.html",
        "masteries": masteries,
        "shades": {each: round(each / strongest * _SHADES) for each in masteries.values()},
        "chances": {
            m: each.best.of(priorities.aim) if each.best else Fraction(0)
            for m, each in by_mastery.items()
        },
        "aim": priorities.aim,
        "stances": list(Stance),
        "in_cell": [(key_of(each), each.name) for each in in_cell[:_MOST_SPELLS]],
        "advice": advice,
        "pools": [(row, _severity(rules, row)) for row in _pools(advice, plan.pool)]
        if advice
        else [],
        "has_more_pools": plan.cap > _MOST_POOLS,
        "bars": _bars(histogram) if histogram and look.shows_histogram else [],
    }


def spells(view: View, plan: TalentPlan, look: Look, slicer: Slicer) -> dict[str, Any]:
    caster, aim, words = plan.caster, plan.caster.priorities.aim, searchable(look.words).split()
    shows_examples = not caster.spells if look.shows_examples is None else look.shows_examples
    listed = [
        each for each in listed_spells(caster, view.examples if shows_examples else ()) if each.cell
    ]
    if words:
        listed = [
            e
            for e in listed
            if all(w in searchable(f"{e.spell.name} {e.place}") for w in words[:9])
        ]
    masteries = frozenset(map(caster.mastery, caster.cells()))
    questions = {
        need: Question(best_pools, (plan.rules, masteries, need, plan.cap, caster.priorities))
        for need in sorted({each.spell.need for each in listed})
    }
    slicer.ask(questions.values())
    advice = {
        (need, m): each
        for need, q in questions.items()
        for m, each in (slicer.answer(q) or {}).items()
    }
    ranks = {key: _rank(each.best, aim, look.order) for key, each in advice.items()}

    def place(each: Listed) -> Any:
        if look.order == "name":
            return searchable(each.spell.name)
        return (
            each.spell.need
            if look.order == "need"
            else ranks.get((each.spell.need, each.mastery), 2)
        )

    shown = sorted(listed, key=place)[:_MOST_SPELLS]
    return {
        "template": "spells.html",
        "aim": aim,
        "orders": ORDERS,
        "shows_examples": shows_examples,
        "rows": [(e, key_of(e.spell), advice.get((e.spell.need, e.mastery))) for e in shown],
        "more": len(listed) - len(shown),
    }


def _rank(best: PoolChances | None, aim: Aim, order: str) -> float:
    return 2 if best is None else float(best.risk if order == "risk" else -best.of(aim))


def _severity(rules: Ruleset, row: PoolChances) -> str:
    return rules.describe_severity(row.pool) if row.miscasts or row.backfires else ""


def _pools(advice: Advice, chosen: int) -> list[PoolChances]:
    """Those that can work, or, of many, the best and those around the chosen one."""
    rows = [r for r in advice.pools if r.cleans or r.glitches or r.miscasts or r.pool == chosen]
    near = sorted(rows, key=lambda row: (row is not advice.best, abs(row.pool - chosen)))
    return sorted(near[:_MOST_POOLS], key=lambda row: row.pool)


def _bars(odds: Odds) -> list[tuple[str, Fraction, list[tuple[str, float]]]]:
    """Each with its label, its chance, and its verdicts as shares of the tallest bar."""
    rows = odds.by_successes()
    tallest = max(sum(row.values()) for row in rows.values())
    values = [
        n for n, row in rows.items() if len(rows) <= _MOST_BARS or sum(row.values()) * 500 > tallest
    ]
    width, groups = -(-len(values) // _MOST_BARS), []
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
