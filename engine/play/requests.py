"""A cast that a player has sent, and that waits for the GM."""

from msgspec import Struct

from engine.campaign.caster import System
from engine.play.choices import Choices
from engine.play.plan import Plan, Step
from engine.wording import n_dice


class Request(Struct, frozen=True):
    caster_id: str
    choices: Choices
    dice: tuple[int, ...]
    """The player's own. With none, the dice are thrown."""
    step: Step
    system: System
    spell: str
    is_declined: bool = False

    @classmethod
    def of(cls, plan: Plan, dice: tuple[int, ...]) -> "Request":
        caster = plan.caster
        return cls(caster.id, plan.choices, dice, plan.step, caster.system, plan.spell_name)

    def fits(self, plan: Plan) -> bool:
        """An undo, an edit or a cast from the laptop can leave it meaning something else."""
        return (plan.step, plan.caster.system, plan.spell_name) == (
            self.step,
            self.system,
            self.spell,
        )

    @property
    def is_follow_up(self) -> bool:
        """The last roll of a cast that the GM has already taken."""
        return self.step is Step.ROLL_REACTION

    @property
    def terms(self) -> str:
        """'need 2 · 4 dice'."""
        if self.step is Step.DECLARE:
            return "declares it"
        thrown = "the reaction" if self.is_follow_up else n_dice(self.choices.pool)
        facts = (
            f"need {self.choices.need}" if self.step is Step.ROLL else "",
            "ritual" if self.choices.ritual and self.step is Step.ROLL else "",
            f"own {' '.join(map(str, self.dice))}" if self.dice else thrown,
        )
        return " · ".join(filter(None, facts))
