"""Advice as rows and sentences: on a pool, a Height, an assignment and when to release."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.matrix.reading import Dimension
from engine.matrix.spells import Assignment, MatrixSpell
from engine.matrix.wishes import ReleaseMoment, best_release
from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Step
from engine.present.chances import describe_risk, describe_working
from engine.talents.advice import Advice, PoolChances
from engine.talents.prose import describe_severity
from engine.talents.ruleset import Ruleset
from engine.wording import capitalised, n_dice, percent

_POOLS_SPOKEN = 12


class PoolAnswer(NamedTuple):
    """How many dice to roll, in plain words."""

    best: str
    """'4 dice is best.' It is empty if no pool has a chance."""
    odds: str
    """Of the chosen pool."""


class HeightRow(NamedTuple):
    face: int
    meaning: str
    reactions: str
    chance: Fraction
    """Of the wish."""
    is_best: bool


class AssignmentRow(NamedTuple):
    assignment: Assignment
    factors: tuple[str, ...]
    """The names of those on Length, Height and Width."""
    chance: Fraction
    is_best: bool


class ReleaseRow(NamedTuple):
    release: ReleaseMoment
    is_best: bool


def severity_of(rules: Ruleset, row: PoolChances) -> str:
    """How bad a miscast with this pool would be. It is empty if the pool cannot miscast."""
    return rules.describe_severity(row.pool) if row.risk else ""


def describe_worst_miscast(rules: Ruleset, row: PoolChances) -> str:
    severity = describe_severity(rules, row.pool, bound="at worst {tier}")
    return f"A miscast would be {severity}"


def describe_pool(rules: Ruleset, row: PoolChances) -> str:
    chances = f"clean {percent(row.clean)}, works {percent(row.works)}, risk {percent(row.risk)}"
    if severity := severity_of(rules, row):
        return f"{n_dice(row.pool)}: {chances}, {severity}"
    return f"{n_dice(row.pool)}: {chances}"


def answer_on_pool(rules: Ruleset, advice: Advice, pool: int) -> PoolAnswer:
    """Name the best pool, and say how the chosen one would go."""
    best = f"{n_dice(advice.best.pool)} is best." if advice.best else ""
    if not 0 < pool <= len(advice.pools):
        return PoolAnswer(best, "")
    row = advice.pools[pool - 1]
    works = describe_working(row.works)
    if advice.best is None or advice.best.pool != pool:
        works = f"with {n_dice(pool)}, {works}"
    severity = describe_severity(rules, pool, bound="at worst {tier}")
    risk = describe_risk(row.risk, f"{severity} consequences")
    return PoolAnswer(best, f"{capitalised(works)}. {risk}")


def answer_on_wish(plan: MatrixPlan, ranked: Sequence[tuple[Assignment, Fraction]]) -> str:
    """The wish's chance as the spell is assigned. `ranked` has the likeliest assignment first."""
    if not ranked:
        return ""
    chance = dict(ranked)[plan.spell.assignment]
    _, best = ranked[0]
    answer = f"With {n_dice(plan.added)}, your wish has a chance of {percent(chance)}."
    if chance < best and plan.open_cast is None:
        return f"{answer} The starred row below gives {percent(best)}."
    return answer


def pool_warning(advice: Advice, risk_limit: int) -> str:
    """Why no pool has a star, or why the one that has is still a poor choice."""
    if advice.is_over:
        return f"All are over {risk_limit}% risk. The star is the least risky."
    return advice.why_none


def spoken_advice(rules: Ruleset, advice: Advice, risk_limit: int) -> str:
    """The advice in one line, for a screen reader."""
    best = f"Best is {describe_pool(rules, advice.best)}" if advice.best else ""
    pools = (describe_pool(rules, row) for row in advice.pools[:_POOLS_SPOKEN])
    return "; ".join(filter(None, (best, pool_warning(advice, risk_limit), *pools)))


def height_rows(plan: MatrixPlan) -> list[HeightRow]:
    """A row for each Height that may be picked, the highest first."""
    if plan.open_cast is None or plan.step is not Step.PICK_HEIGHT:
        return []
    reading = plan.open_cast.reading
    wish = plan.wish
    widths = dict(reversed(reading.choices))
    chances = {face: wish.chance_with(reading.length, face, widths[face]) for face in widths}
    return [
        HeightRow(
            face=face,
            meaning=plan.spell.describe_choice(face, width, plan.level),
            reactions=plan.spell.describe_reactions(reading.length, face, width),
            chance=chances[face],
            is_best=0 < chances[face] == max(chances.values()),
        )
        for face, width in widths.items()
    ]


def assignment_rows(
    spell: MatrixSpell, ranked: Sequence[tuple[Assignment, Fraction]]
) -> list[AssignmentRow]:
    """A row for each assignment in `ranked`, which has the likeliest first."""
    rows = []
    for assignment, chance in ranked:
        factors = tuple(spell.factors[assignment.index(each)].name for each in Dimension)
        rows.append(AssignmentRow(assignment, factors, chance, 0 < chance == ranked[0][1]))
    return rows


def release_rows(releases: list[ReleaseMoment]) -> list[ReleaseRow]:
    best = best_release(releases) if releases else None
    return [ReleaseRow(each, each == best and each.chance > 0) for each in releases]
