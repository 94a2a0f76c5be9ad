"""What each need would achieve with the chosen spell, by the guide to successes."""

from engine.campaign.settings import Settings
from engine.play.plan import Plan
from engine.play.talent_plan import TalentPlan
from engine.talents.suggestions import GUIDE_STEPS


def need_steps(plan: Plan | None, settings: Settings) -> dict[int, str]:
    """By need. There are none until a spell is chosen, nor for a counter, whose need is set."""
    if not isinstance(plan, TalentPlan) or not plan.choices.spell or plan.choices.countering:
        return {}
    talent, _ = plan.caster.cell_names(plan.choices.cell)
    needs = range(1, GUIDE_STEPS + 1)
    steps = {need: settings.achievement(plan.rules, talent, need) for need in needs}
    return {need: achieves for need, achieves in steps.items() if achieves}
