"""Intents that make a cast, or take one through its stages."""

from typing import ClassVar

from msgspec.structs import replace

from engine.campaign.base_entry import Ref
from engine.campaign.campaign import Campaign, Command, Write
from engine.campaign.casts.talents import TalentCast
from engine.campaign.commands import changed_casters
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.plain_roll import PlainRoll
from engine.campaign.saved_rolls import SavedRoll
from engine.dice import Formula, draw, parse_formula
from engine.errors import BonecastError
from engine.play import conditions, in_play, spending
from engine.play.amendments import counter_settled
from engine.play.change import Change, Intent, planned
from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Move, Plan
from engine.play.requests import Request
from engine.play.showing import show
from engine.play.situation import Situation


class _ByCaster(Intent, frozen=True):
    """A step that takes no dice, and so may come straight from a player."""

    for_players: ClassVar[bool] = True
    caster_id: str


class Roll(Intent, frozen=True):
    """Take the next step, with thrown dice if it takes any."""

    caster_id: str

    def decide(self, situation: Situation) -> Change:
        return take_step(situation, situation.plan(self.caster_id))


class TypeDice(Intent, frozen=True):
    """Take the next step with real dice, or make a plain roll.

    It carries the text, since what a 0 means depends on the caster's die.
    """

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


class RollSaved(Intent, frozen=True):
    """Make a plain roll under its name."""

    caster_id: str
    roll: SavedRoll

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan(self.caster_id)
        return _roll_plainly(situation, plan, self.roll.formula, self.roll.name)


class PickHeight(_ByCaster, frozen=True):
    height: int

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_in(MatrixPlan, self.caster_id)
        return _played(situation, plan, plan.pick_height(self.height))


class Release(_ByCaster, frozen=True):
    """End a chant, and go on to pick its Height."""

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_in(MatrixPlan, self.caster_id)
        return _played(situation, plan, plan.release())


class Interrupt(_ByCaster, frozen=True):
    """Lose an open cast."""

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan(self.caster_id)
        return _played(situation, plan, plan.interrupt())


class Repeat(Intent, frozen=True):
    """Set the same cast up again. Thrown dice are thrown again; real ones are asked for."""

    cast: Ref

    def decide(self, situation: Situation) -> Change:
        entry = situation.entry(self.cast)
        if not entry.is_play:
            raise BonecastError("Only a cast or a roll can be repeated.")
        if situation.campaign.caster(entry.caster_id) is None:
            raise _cannot_repeat(entry)
        situation.check_plan_not_hidden()
        # Asking for the caster's plan refuses one that is hidden from the sender.
        situation.plan(entry.caster_id)
        plan = situation.plan_on_turning_to(entry.caster_id)
        if entry.secret:
            plan = plan.choosing(secret=True)
        return _repeated(situation, plan, entry)._replace(turns_to=plan.caster)


def take_step(
    situation: Situation, plan: Plan, typed: tuple[int, ...] = (), sent: Request | None = None
) -> Change:
    """Play the plan's next step, with these real dice or else with thrown ones."""
    if typed:
        change = _played(situation, plan, plan.cast(typed, typed=True), sent)
        return change._replace(is_roll=True)
    if move := plan.move_without_dice():
        return _played(situation, plan, move, sent)
    dice = draw(plan.dice_to_throw(), plan.sides, situation.dice)
    move = plan.cast(dice, typed=False)
    # Dice that roll again are drawn now too, so that the cast is stored and undone as one.
    while owed := move.cast.dice_owed:
        wave = draw(owed, plan.sides, situation.dice)
        move = move._replace(cast=move.cast.with_dice(wave, typed=False))
        dice += wave
    change = _played(situation, plan, move, sent)
    return change._replace(is_roll=True, thrown=len(dice))


def _repeated(situation: Situation, plan: Plan, entry: Entry) -> Change:
    if isinstance(entry, PlainRoll):
        formula = Formula(len(entry.dice), entry.die, entry.bonus)
        return _roll_plainly(situation, plan, formula, entry.name)
    again = plan.repeating(entry)
    if again is None:
        raise _cannot_repeat(entry)
    if entry.typed:
        return planned(again)._replace(remark=f"{entry.spell} is set up again. Type the new dice.")
    return take_step(situation, again)


def _cannot_repeat(entry: Entry) -> BonecastError:
    return BonecastError(f"{entry.caster} cannot repeat {entry.spell} now.")


def _roll_plainly(situation: Situation, plan: Plan, formula: Formula, name: str = "") -> Change:
    dice = draw(formula.dice, formula.sides, situation.dice)
    roll = plan.roll_plainly(formula, dice, name)
    command = None
    if not plan.choices.practice:
        [roll] = in_play.numbered(situation.campaign, [roll])
        command = Command("Roll", (in_play.logged(roll),))
    return Change(command, shows=show(roll), is_roll=True, thrown=len(dice))


def _played(situation: Situation, plan: Plan, move: Move, sent: Request | None = None) -> Change:
    """The change for one step. A real one is stored, and spends the terms for one cast."""
    cast = replace(move.cast, uid=sent.cast_uid) if sent else move.cast
    if isinstance(cast, TalentCast):
        cast = cast.with_prompt(situation.campaign.settings)
    if move.pool is not None:
        plan = plan.choosing(pool=move.pool)
    if cast.practice:
        if not plan.choices.is_spell_told:
            cast = replace(cast, told=cast.told.without_spell())
        return planned(plan)._replace(shows=show(cast))
    campaign = situation.campaign
    cast, writes = in_play.recorded(campaign, cast)
    writes += _costs(campaign, plan, cast)
    if not cast.is_open:
        writes += counter_settled(campaign, cast, cast)
    command = Command(move.label, tuple(writes))
    if not situation.sender.is_gm:
        return Change(command, shows=show(cast), is_from_phone=True)
    if sent:
        change = spending.for_sent_cast(situation, plan, command, sent)
    else:
        change = spending.for_gms_cast(situation, plan, command, cast)
    return change._replace(shows=show(cast), is_from_phone=sent is not None)


def _costs(campaign: Campaign, plan: Plan, cast: AnyCast) -> list[Write]:
    """The write for what a step takes from its caster: one-cast conditions, and reserve dice."""
    caster = campaign.caster(cast.caster_id)
    assert caster
    if plan.open_cast is None:
        caster = conditions.spent_on_a_cast(caster)
    spent_before = plan.open_cast.dice_spent if plan.open_cast else 0
    return changed_casters(campaign, [caster.after_spending(cast.dice_spent - spent_before)])
