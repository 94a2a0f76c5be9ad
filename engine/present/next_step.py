"""What the Roll button and the line under it say at each step."""

from engine.campaign.settings import Settings
from engine.play.plan import Plan, Step
from engine.wording import n_dice

_VERBS = {
    Step.DECLARE: "Declare",
    Step.BEGIN_CHANT: "Chant",
    Step.CHANT: "Chant",
    Step.CHANT_AGAIN: "Chant",
}
_GUIDANCE = {
    Step.NO_SPELL: "Type a plain roll, such as d20 or 2d6+1.",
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


def verb(plan: Plan) -> str:
    return _VERBS.get(plan.step, "Practise" if plan.choices.practice else "Roll")


def guidance(plan: Plan, settings: Settings) -> str:
    choices = plan.choices
    if choices.practice:
        return "Press Practice again when the casts should count."
    if choices.is_spell_secret and not plan.is_secret and plan.step is Step.ROLL:
        return "Chosen or last cast in secret, so the table is not shown this spell."
    if plan.step in _GUIDANCE:
        return _GUIDANCE[plan.step].format(pool=n_dice(choices.pool))
    if 0 < (most := plan.caster.rules.most_successes(plan.pool)) < choices.need:
        return f"Need {choices.need} is out of reach: {most} is the most with {n_dice(plan.pool)}."
    achieves = settings.achievement(
        plan.caster.rules, plan.caster.cell_names(choices.cell)[0], choices.need
    )
    return f"Suggestion for need {choices.need}: {achieves}" if achieves else ""
