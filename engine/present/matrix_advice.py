"""Advice before a Matrix roll: on the wish, the assignment, and the risk of a bad reaction."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.matrix.distribution import MatrixOdds, Policy
from engine.matrix.factors import Reaction
from engine.matrix.reading import Dimension
from engine.matrix.spells import Assignment, MatrixSpell, Timing
from engine.matrix.wishes import AssignmentChance
from engine.play.matrix_plan import MatrixPlan
from engine.present import glossary
from engine.present.chances import describe_how_often
from engine.present.phrases import Phrase, Saying, Stress, joined, say, stressed
from engine.wording import capitalised, n_dice, percent

REACTION_QUESTION = "Will it turn on me?"
PICKS = {Policy.WIDEST: "most matching dice", Policy.HIGHEST: "highest die"}
_GAIN_WORTH_SAYING = Fraction(3, 100)
_RISK_WORTH_A_WARNING = Fraction(1, 10)


class AssignmentRow(NamedTuple):
    assignment: Assignment
    factors: tuple[str, ...]
    """The names of those on Length, Height and Width."""
    chance: Fraction
    is_least: bool
    is_best: bool


def describe_figure(chance: Fraction, is_least: bool) -> str:
    return f"≥{percent(chance)}" if is_least else percent(chance)


def answer_on_wish(plan: MatrixPlan, ranked: Sequence[AssignmentChance]) -> Saying:
    """The wish's chance with one roll, as the spell is assigned."""
    comes_true = describe_how_often("your wish", "comes true", _in_use(plan, ranked).chance)
    answer = f"With {n_dice(plan.added)}, {comes_true}."
    meaning = f"{glossary.WISH} Yours is: {plan.wish.words}."
    return joined(stressed(answer, meaning=meaning), point_to_better(plan, ranked))


def point_to_better(plan: MatrixPlan, ranked: Sequence[AssignmentChance]) -> Saying:
    """A word on the best assignment, if it can be taken and is clearly better."""
    best = ranked[0]
    if plan.open_cast or best.chance < _in_use(plan, ranked).chance + _GAIN_WORTH_SAYING:
        return Saying()
    comes_true = describe_how_often("it", "comes true", best.chance, best.is_least)
    order = Phrase("the starred order", meaning=glossary.ASSIGNMENT)
    return say("In {order}, {comes_true}.", order=order, comes_true=comes_true)


def answer_on_reaction(plan: MatrixPlan, odds: MatrixOdds) -> Saying:
    """The chance of the worst reaction. `odds` are for the dice held, or else for the next roll."""
    assert plan.wish.reaction
    reaction, dimension, _ = plan.wish.reaction
    rolls_by_x = odds.along(dimension).items()
    risk = sum(reaction.chance_of_worst(x) * rolls for x, rolls in rolls_by_x) / Fraction(
        odds.total
    )
    assumed = Phrase(_assumed(plan, dimension), meaning=glossary.ASSUMED_HEIGHT)
    return say("{comes_up}{assumed}.", comes_up=_worst_comes_up(reaction, risk), assumed=assumed)


def answer_on_due_reaction(plan: MatrixPlan) -> Saying:
    """The chance of the worst reaction, once the Height is taken."""
    assert plan.wish.reaction
    assert plan.open_cast
    reaction, dimension, _ = plan.wish.reaction
    risk = reaction.chance_of_worst(plan.open_cast.values[dimension])
    return say("{comes_up} with these dice.", comes_up=_worst_comes_up(reaction, risk))


def assignment_rows(spell: MatrixSpell, ranked: Sequence[AssignmentChance]) -> list[AssignmentRow]:
    """A row for each assignment in `ranked`, which has the likeliest first."""
    rows = []
    for assignment, chance, is_least in ranked:
        factors = tuple(spell.factors[assignment.index(each)].name for each in Dimension)
        is_best = chance > 0 and percent(chance) == percent(ranked[0].chance)
        rows.append(AssignmentRow(assignment, factors, chance, is_least, is_best))
    return rows


def _in_use(plan: MatrixPlan, ranked: Sequence[AssignmentChance]) -> AssignmentChance:
    return next(each for each in ranked if each.assignment == plan.spell.assignment)


def _worst_comes_up(reaction: Reaction, risk: Fraction) -> Phrase:
    worst = f"“{capitalised(reaction.bands[0].name)}”"
    return Phrase(
        describe_how_often(worst, "comes up", risk),
        Stress.WARNING if risk >= _RISK_WORTH_A_WARNING else Stress.PLAIN,
        f"{worst} is the worst result for {reaction.name}.",
    )


def _assumed(plan: MatrixPlan, dimension: Dimension) -> str:
    """What the figure for a reaction on this dimension takes the caster to do."""
    deeds = []
    if plan.spell.timing is Timing.CHANTED:
        deeds.append("release now" if plan.held else "release after one roll")
    if dimension is not Dimension.LENGTH:
        deeds.append(f"take the {PICKS[plan.choices.policy]}")
    return f" if you {' and '.join(deeds)}" if deeds else ", whichever dice you take"
