"""What the buttons that make a cast say at each step, at the laptop and on a phone."""

from typing import NamedTuple

from engine.campaign.settings import Settings
from engine.matrix.factors import REACTION_DICE
from engine.play.plan import Plan, Step
from engine.play.talent_plan import TalentPlan
from engine.play.views import View
from engine.present.need_steps import need_steps
from engine.wording import n_dice

_VERBS = {
    Step.DECLARE: "Declare",
    Step.BEGIN_CHANT: "Chant",
    Step.CHANT: "Chant",
    Step.CHANT_AGAIN: "Chant",
}
_GUIDANCE = {
    Step.NO_SPELL: "Type a plain roll, such as d20 or 2d6+1.",
    Step.ROLL_ADDED: "Type the added dice, or press Space to throw them.",
    Step.ROLL_PREPARED: "Prepared: the roll comes at once.",
    Step.DECLARE: "Declared: lock the factors now, and roll next round.",
    Step.WAIT_A_ROUND: "The roll comes next round.",
    Step.ROLL_DECLARED: "Roll now.",
    Step.BEGIN_CHANT: "Chanted: the factors lock, and each round adds {pool}.",
    Step.CHANT: "Add {pool}, or release or interrupt the chant.",
    Step.CHANT_AGAIN: "This round's dice are in. Release it, or go on next round.",
    Step.PICK_HEIGHT: "Click a Height below, or press its digit.",
    Step.ROLL_REACTION: "Roll the reaction, or type its two dice.",
}


_ON_A_PHONE = {
    Step.ROLL_ADDED: "Roll {cap} more",
    Step.DECLARE: "Declare",
    Step.WAIT_A_ROUND: "Not yet due",
    Step.BEGIN_CHANT: "Chant with {pool}",
    Step.CHANT: "Chant on",
    Step.CHANT_AGAIN: "Not yet due",
    Step.PICK_HEIGHT: "Pick a Height",
    Step.ROLL_REACTION: "Roll the reaction",
}


_TAP_THE_REACTION = "Roll two dice for the reaction, and tap each."

_DUE_NOW = {
    Step.ROLL_DECLARED: "Your roll is due now.",
    Step.CHANT: "Your next dice are due now. Add them, or release the chant.",
}
_DUE_ON_A_TURN = {
    Step.WAIT_A_ROUND: "Your roll is due on your turn in round {round}.",
    Step.CHANT_AGAIN: "Your next dice are due on your turn in round {round}.",
}
_DUE_WITH_A_ROUND = {
    Step.WAIT_A_ROUND: "Your roll is due when round {round} begins.",
    Step.CHANT_AGAIN: "Your next dice are due when round {round} begins.",
}


class PlayerStep(NamedTuple):
    """The buttons at the foot of a phone's Cast tab."""

    label: str
    """For the main button."""
    can_send: bool
    takes_own_dice: bool
    can_release: bool
    most_own_dice: int
    own_dice_prompt: str


def player_step(plan: Plan) -> PlayerStep:
    can_send = plan.step not in (Step.WAIT_A_ROUND, Step.CHANT_AGAIN, Step.PICK_HEIGHT)
    is_out_of_dice = not plan.cap
    can_send = can_send and not is_out_of_dice
    is_reaction = plan.step is Step.ROLL_REACTION
    usual = "Counter with {pool}" if plan.choices.countering else "Cast with {pool}"
    if is_out_of_dice:
        usual = "No dice left"
    return PlayerStep(
        label=_ON_A_PHONE.get(plan.step, usual).format(pool=plan.pool, cap=plan.cap),
        can_send=can_send,
        takes_own_dice=can_send and plan.step is not Step.DECLARE,
        can_release=plan.step in (Step.CHANT, Step.CHANT_AGAIN),
        most_own_dice=REACTION_DICE if is_reaction else plan.cap,
        own_dice_prompt=_TAP_THE_REACTION if is_reaction else "Tap each die that you rolled.",
    )


def describe_next_dice(view: View, plan: Plan) -> str:
    """When a player's declared spell or chant is next owed dice. It is empty for any other step."""
    if plan.step in _DUE_NOW:
        return _DUE_NOW[plan.step]
    has_turns = view.settings.fight is not None and not plan.caster.is_elsewhere
    sentences = _DUE_ON_A_TURN if has_turns else _DUE_WITH_A_ROUND
    return sentences.get(plan.step, "").format(round=view.round_due)


def verb(plan: Plan) -> str:
    """The word on the laptop's Roll button."""
    if plan.step in _VERBS:
        return _VERBS[plan.step]
    if plan.choices.practice:
        return "Practise"
    return "Counter" if plan.choices.countering else "Roll"


def guidance(plan: Plan, settings: Settings) -> str:
    """The line under the laptop's Roll button."""
    choices = plan.choices
    if plan.step is Step.ROLL_ADDED:
        return _GUIDANCE[plan.step]
    if choices.practice:
        return "Press Practice again when the casts should count."
    if choices.is_spell_secret and not plan.is_secret and plan.open_cast is None:
        return "The table is not shown this spell. Secret is off, so casting it will show it."
    if choices.countering:
        return f"Countering {choices.countering.cast.words}. Any cell will do. Esc gives it up."
    if plan.step in _GUIDANCE:
        return _GUIDANCE[plan.step].format(pool=n_dice(choices.pool))
    rules = plan.caster.rules
    if rules.reserve and not plan.cap:
        return rules.reserve.describe_shortage(0)
    most = rules.most_successes(plan.pool, plan.mastery if isinstance(plan, TalentPlan) else 0)
    if 0 < most < choices.need:
        return f"Need {choices.need} is out of reach: {most} is the most with {n_dice(plan.pool)}."
    if need_steps(plan, settings):
        return ""
    talent, _ = plan.caster.cell_names(choices.cell)
    achieves = settings.achievement(rules, talent, choices.need)
    return f"Suggestion for need {choices.need}: {achieves}" if achieves else ""
