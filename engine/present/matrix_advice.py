"""Advice on a Matrix cast: on a Height, an assignment and when to release."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.matrix.reading import Dimension
from engine.matrix.spells import Assignment, MatrixSpell
from engine.matrix.wishes import ReleaseMoment, best_release
from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Step
from engine.wording import n_dice, percent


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
