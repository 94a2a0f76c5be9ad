"""Intents that make a cast, or take one through its stages."""

from typing import ClassVar

from engine.campaign.base_entry import Ref
from engine.campaign.campaign import Command
from engine.campaign.casts.talents import TalentCast
from engine.campaign.plain_roll import PlainRoll
from engine.dice import Formula, draw, parse_formula
from engine.errors import BonecastError
from engine.play import in_play
from engine.play.change import Change, Intent, planned
from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Move, Plan
from engine.play.showing import show
from engine.play.situation import Situation


class _ByCaster(Intent, frozen=True):
    """A choice that is the caster's own. A player's dice go through the GM."""

    for_players: ClassVar[bool] = True
    caster_id: str


class Roll(Intent, frozen=True):
    """Take the next step, with thrown dice if it takes any."""

    caster_id: str

    def decide(self, situation: Situation) -> Change:
        return take_step(situation, situation.plan(self.caster_id))


class TypeDice(Intent, frozen=True):
    """It carries the text, since what a 0 means depends on the caster's die."""

    caster_id: str
    text: str

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan(self.caster_id)
        if formula := parse_formula(self.text):
            return _roll_plainly(situation, plan, formula)
        dice = plan.read(self.text)
        if not dice:
            raise BonecastError("A cast needs at least one die.")
        return take_step(situation, plan, dice)


class PickHeight(_ByCaster, frozen=True):
    height: int

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_in(MatrixPlan, self.caster_id)
        return _made(situation, plan.pick_height(self.height))


class Release(_ByCaster, frozen=True):
    def decide(self, situation: Situation) -> Change:
        return _made(situation, situation.plan_in(MatrixPlan, self.caster_id).release())


class Interrupt(_ByCaster, frozen=True):
    def decide(self, situation: Situation) -> Change:
        return _made(situation, situation.plan_in(MatrixPlan, self.caster_id).interrupt())


class Repeat(Intent, frozen=True):
    """Set the same cast up again. Thrown dice are thrown again; real ones are asked for."""

    cast: Ref

    def decide(self, situation: Situation) -> Change:
        entry, plan = situation.entry(self.cast), None
        if not entry.is_play:
            raise BonecastError("Only a cast or a roll can be repeated.")
        if situation.campaign.caster(entry.caster_id):
            situation.check_uncovered()
            situation.plan(entry.caster_id)
            plan = situation.plan_on_turning_to(entry.caster_id)
            plan = plan if isinstance(entry, PlainRoll) else plan.repeating(entry)
        if plan is None:
            raise BonecastError(f"{entry.caster} cannot repeat {entry.spell} now.")
        plan = plan.choosing(secret=plan.choices.secret or entry.secret)
        if isinstance(entry, PlainRoll):
            formula = Formula(len(entry.dice), entry.die, entry.bonus)
            return _roll_plainly(situation, plan, formula)._replace(turns_to=plan.caster)
        if entry.typed:
            remark = f"{entry.spell} is set up again. Type the new dice."
            return planned(plan)._replace(turns_to=plan.caster, remark=remark)
        return take_step(situation, plan)._replace(turns_to=plan.caster)


def take_step(situation: Situation, plan: Plan, typed: tuple[int, ...] = ()) -> Change:
    if typed:
        return _made(situation, plan.cast(typed, typed=True))._replace(is_roll=True)
    if move := plan.move_without_dice():
        return _made(situation, move)
    dice = draw(plan.dice_to_throw(), plan.sides, situation.dice)
    return _made(situation, plan.cast(dice, typed=False))._replace(is_roll=True, thrown=len(dice))


def _roll_plainly(situation: Situation, plan: Plan, formula: Formula) -> Change:
    dice = draw(formula.dice, formula.sides, situation.dice)
    return _made(situation, plan.roll_plainly(formula, dice))._replace(
        is_roll=True, thrown=len(dice)
    )


def _made(situation: Situation, move: Move) -> Change:
    cast, choices = move.cast, (move.cast.caster_id, move.choices)
    if isinstance(cast, TalentCast):
        cast = cast.with_prompt(situation.campaign.settings)
    if move.choices.practice:
        return Change(choices=choices, shows=show(cast))
    stored, writes = in_play.recorded(situation.campaign, cast)
    return Change(Command(move.label, tuple(writes)), choices=choices, shows=show(stored))
