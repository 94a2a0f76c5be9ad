"""Whether to chant again, in words."""

from fractions import Fraction
from itertools import count
from typing import NamedTuple

from engine.matrix.goals import Goal
from engine.matrix.reading import SIDES, length_of_sixes
from engine.matrix.releasing import ChantAdvice
from engine.play.matrix_plan import MatrixPlan
from engine.present import glossary
from engine.present.chances import describe_how_often
from engine.present.phrases import Phrase, Saying, Stress, joined, say, stressed
from engine.wording import counted


class ChantRow(NamedTuple):
    words: str
    chance: Fraction
    is_least: bool
    is_best: bool


def answer_on_chant(plan: MatrixPlan, advice: ChantAdvice) -> Saying:
    if not advice.chance:
        return _out_of_reach(plan)
    if advice.is_time_to_release:
        return _release(plan, advice)
    lead = "Chant again." if plan.held else "Chant until the dice are right."
    comes_true = _comes_true(plan, advice.later, advice.is_least)
    return joined(stressed(lead), comes_true, say("{wait}", wait=_what_to_wait_for(plan)))


def chant_rows(plan: MatrixPlan, advice: ChantAdvice) -> list[ChantRow]:
    """The wish's chance on each thing that the caster can do."""
    releases = advice.is_time_to_release
    goes_on = advice.later > 0 and not releases
    if not plan.held:
        return [ChantRow("Chant", advice.later, advice.is_least, goes_on)]
    return [
        ChantRow("Release now", advice.now, is_least=False, is_best=releases),
        ChantRow("Chant again", advice.later, advice.is_least, goes_on),
    ]


def _comes_true(plan: MatrixPlan, chance: Fraction, is_least: bool = False) -> Saying:
    clause = describe_how_often("Your wish", "comes true", chance, is_least)
    meaning = f"{glossary.WISH} Yours is: {plan.wish.words}."
    return say("{clause}.", clause=Phrase(clause, meaning=meaning))


def _release(plan: MatrixPlan, advice: ChantAdvice) -> Saying:
    lead = stressed("Release now.")
    if advice.now == 1:
        return joined(lead, say("These dice grant your wish."))
    caveat = ", as far as was counted" if advice.is_least else ""
    going_on = say("Chanting on is no better{caveat}.", caveat=caveat)
    return joined(lead, _comes_true(plan, advice.now), going_on)


def _out_of_reach(plan: MatrixPlan) -> Saying:
    rounds = plan.wish.chant(plan.chanting, plan.spell.assignment).rounds_ahead
    if not rounds:
        why = "The pool has no room for another round of dice."
    elif plan.chanting.interruption == 1:
        why = "You are sure to be interrupted first."
    else:
        why = f"Even {counted(rounds, 'round')} of these dice would not grant it."
    return joined(stressed("Your wish is out of reach.", Stress.WARNING), say("{why}", why=why))


def _what_to_wait_for(plan: MatrixPlan) -> str:
    """With no reaction in the wish, the best moment is the first at which the dice grant it."""
    goal, reach = plan.wish.terms(plan.spell.assignment)
    if reach:
        return "Look here again after each roll."
    wanted = dice_to_wait_for(goal, plan.every_six)
    return f"Release once you hold {', and '.join(wanted)}." if wanted else "Any dice will do."


def dice_to_wait_for(goal: Goal, every_six: bool) -> list[str]:
    """What completes 'once you hold …'. One die may count toward both things."""
    length, height, width = goal
    if length > SIDES:
        sixes = next(each for each in count(2) if length_of_sixes(each, every_six) >= length)
        if height == SIDES or width <= sixes:
            return [_dice_alike(SIDES, max(width, sixes))]
        return [_dice_alike(height, width), _dice_alike(SIDES, sixes)]
    if width == 1:
        highest = max(length, height)
        return [_dice_alike(highest, 1)] if highest > 1 else []
    top_face = "a six" if length == SIDES else f"{length} or higher"
    top_die = [f"your top die is {top_face}"] if length > height else []
    return [_dice_alike(height, width), *top_die]


def _dice_alike(least_face: int, dice: int) -> str:
    """Such as 'a 5 or higher', '3 sixes' or '2 matching dice of 4 or higher'."""
    if least_face == SIDES:
        return "a six" if dice == 1 else f"{dice} sixes"
    if dice == 1:
        return f"a {least_face} or higher"
    matching = f"{dice} matching dice"
    return matching if least_face == 1 else f"{matching} of {least_face} or higher"
