"""Intents on a cast that a player sends from their phone."""

from typing import ClassVar

from msgspec.structs import replace

from engine.errors import BonecastError
from engine.play.change import NOTHING, Change, Intent, SelectionIntent, planned
from engine.play.intents.casting import take_step
from engine.play.plan import Plan, Step
from engine.play.requests import Ending, Request
from engine.play.situation import Situation


class SendCast(SelectionIntent, frozen=True):
    """Send the next step to the GM. Any text is the player's own dice."""

    for_players: ClassVar[bool] = True
    caster_id: str
    text: str | None = None

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan(self.caster_id)
        if situation.sender.is_gm or not plan.caster.is_partys:
            raise BonecastError("Only the party's players cast from phones.")
        if plan.step is Step.CHANT_AGAIN:
            raise BonecastError("This round's dice are in. Release it, or wait a round.")
        dice = self._own_dice(plan)
        if dice and not plan.step.is_follow_up:
            plan = plan.choosing(pool=len(dice))
        request = Request.of(plan, dice, situation.campaign.tail.last_id)
        return planned(plan)._replace(request=request)

    def _own_dice(self, plan: Plan) -> tuple[int, ...]:
        """The typed dice, or none. It refuses a step that could not be played."""
        if self.text is None:
            if plan.step is not Step.DECLARE:
                plan.dice_to_throw()
            return ()
        dice = plan.read(self.text)
        if not dice:
            raise BonecastError("Type the faces of your dice, such as 3 4 1.")
        return dice


class _OnOwnRequest(SelectionIntent, frozen=True):
    for_players: ClassVar[bool] = True
    caster_id: str

    @property
    def would_change_sent_cast(self) -> bool:
        return False


class WithdrawCast(_OnOwnRequest, frozen=True):
    """Take back a waiting cast. If the GM was quicker, it does nothing."""

    def decide(self, situation: Situation) -> Change:
        request = situation.selection.requests.get(situation.caster(self.caster_id).id)
        return Change(receipt=request.ended(Ending.WITHDRAWN)) if request else NOTHING


class PutAway(_OnOwnRequest, frozen=True):
    """Note that the player has read what became of their cast."""

    def decide(self, situation: Situation) -> Change:
        receipt = situation.selection.receipts.get(situation.caster(self.caster_id).id)
        return Change(receipt=replace(receipt, is_read=True)) if receipt else NOTHING


class DeclineCast(SelectionIntent, frozen=True):
    request_id: str

    def decide(self, situation: Situation) -> Change:
        return Change(receipt=situation.request(self.request_id).ended(Ending.DECLINED))


class TakeCast(Intent, frozen=True):
    """Make the cast, and leave the GM's selection as it is. None keeps a term as it stands.

    A modifier or the Secret switch that the GM has set for this caster is spent on it.
    """

    request_id: str
    need: int | None = None
    modifier: int | None = None
    pool: int | None = None

    def decide(self, situation: Situation) -> Change:
        request = situation.request(self.request_id)
        caster = situation.caster(request.caster_id)
        plan = situation.selection.plan_to_take(request, caster, situation.landed)
        if self.need is not None:
            plan = plan.choosing(need=self.need)
        if self.modifier is not None:
            plan = plan.choosing(modifier=self.modifier)
        if self.pool is not None:
            plan = plan.choosing(pool=self.pool)
        return take_step(situation, plan, request.dice, request)
