"""Intents on a cast that a player sends from their phone."""

from typing import ClassVar

from msgspec.structs import replace

from engine.errors import BonecastError
from engine.play.change import Change, Choice, Intent
from engine.play.intents.casting import take_step
from engine.play.plan import Step
from engine.play.requests import Request
from engine.play.situation import Situation


class SendCast(Choice, frozen=True):
    """With text, those are the player's own dice."""

    for_players: ClassVar[bool] = True
    caster_id: str
    text: str | None = None

    def decide(self, situation: Situation) -> Change:
        plan, waiting = situation.plan(self.caster_id), _request(situation, self.caster_id)
        if not plan.caster.is_partys:
            raise BonecastError("Only the party's casters cast from phones.")
        if waiting and not waiting.is_declined:
            raise BonecastError("One cast is already waiting for the GM.")
        if plan.step is Step.CHANT_AGAIN:
            raise BonecastError("This round's dice are in. Release it, or wait a round.")
        dice = () if self.text is None else plan.read(self.text)
        if self.text is not None and not dice:
            raise BonecastError("Type the faces of your dice, such as 3 4 1.")
        if not dice and plan.step is not Step.DECLARE:
            plan.dice_to_throw()
        return Change(request=(self.caster_id, Request.of(plan, dice)))


class WithdrawCast(Choice, frozen=True):
    for_players: ClassVar[bool] = True
    caster_id: str

    def decide(self, situation: Situation) -> Change:
        return Change(request=(situation.caster(self.caster_id).id, None))


class DeclineCast(Choice, frozen=True):
    request: Request

    def decide(self, situation: Situation) -> Change:
        _check_waiting(situation, self.request)
        return Change(request=(self.request.caster_id, replace(self.request, is_declined=True)))


class TakeCast(Intent, frozen=True):
    """Make the cast, and leave the GM's selection as it is. None keeps what was sent.

    A modifier or the Secret switch that the GM has set for this caster is spent on it.
    """

    request: Request
    need: int | None = None
    modifier: int | None = None
    pool: int | None = None

    def decide(self, situation: Situation) -> Change:
        sent, selection, in_play = self.request, situation.selection, situation.revealed
        _check_waiting(situation, sent)
        caster = situation.caster(sent.caster_id)
        gms = selection.plan(caster, in_play).choices
        plan = selection.plan(caster, in_play, sent.choices).choosing(
            need=sent.choices.need if self.need is None else self.need,
            pool=sent.choices.pool if self.pool is None else self.pool,
            modifier=gms.modifier if self.modifier is None else self.modifier,
            secret=gms.secret,
        )
        change, theirs = take_step(situation, plan, sent.dice), selection.players.get(caster.id)
        if change.choices and theirs in (None, sent.choices) and not plan.is_secret:
            change = change._replace(players_choices=change.choices)
        spent = replace(gms, modifier=0, secret=False)
        return change._replace(choices=(caster.id, spent), request=(caster.id, None))


def _request(situation: Situation, caster_id: str) -> Request | None:
    live = situation.selection.live_requests(situation.campaign, situation.revealed)
    return next((each for each in live if each.caster_id == caster_id), None)


def _check_waiting(situation: Situation, request: Request) -> None:
    if request.is_declined or _request(situation, request.caster_id) != request:
        raise BonecastError("That cast has been taken back, or has been dealt with.")
