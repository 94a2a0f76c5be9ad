"""Every caster's choices, and whom the GM has turned to. It is saved lazily and never undone."""

import time
from collections.abc import Mapping
from typing import Self, TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.chapters import QUIET_SECONDS
from engine.campaign.entries import AnyCast, InPlay
from engine.play.choices import Choices, SecretScope
from engine.play.matrix_plan import MatrixPlan
from engine.play.no_magic_plan import NoMagicPlan
from engine.play.plan import Plan
from engine.play.requests import Ending, Receipt, Request
from engine.play.talent_plan import TalentPlan

T = TypeVar("T")


class Selection(Struct, frozen=True, omit_defaults=True):
    caster_id: str = ""
    choices: dict[str, Choices] = field(default_factory=dict, name="picks")
    rehearsals: dict[str, AnyCast] = field(default_factory=dict)
    """Unfinished practice casts, which are stored nowhere else."""
    players: dict[str, Choices] = field(default_factory=dict)
    """What each player has chosen for their caster. Neither side's choices move the other's."""
    requests: dict[str, Request] = field(default_factory=dict)
    """Those that wait, by caster, oldest first."""
    receipts: dict[str, Receipt] = field(default_factory=dict)
    """By caster."""

    @classmethod
    def saved_in(cls, campaign: Campaign) -> Self:
        try:
            saved = msgspec.json.decode(campaign.saved_selection, type=cls)
        except msgspec.DecodeError:
            saved = cls()
        for caster in campaign.casters:
            choices = saved.choices.get(caster.id)
            # Format 2 had one name for the chosen spell of either system.
            names = [each.name for each in caster.matrix_spells if caster.uses_matrix]
            if choices and not choices.matrix_spell and choices.spell in names:
                saved.choices[caster.id] = replace(choices, spell="", matrix_spell=choices.spell)
            # Before format 4, a foe's choices did not say that players know nothing of them.
            if choices and not caster.is_partys:
                saved.choices[caster.id] = replace(saved.choices[caster.id], is_spell_told=False)
        # An answer from another evening is no news.
        since = time.time() - QUIET_SECONDS
        receipts = {key: each for key, each in saved.receipts.items() if each.time > since}
        return replace(saved, receipts=receipts).within(campaign)

    def encoded(self) -> str:
        """Practice is off at each start. Secret is not, or a restart could give a spell away."""
        lasting = {key: replace(each, practice=False) for key, each in self.choices.items()}
        # Whoever reads this has restarted, so a cast that waits now is lost to them.
        lost = {key: each.ended(Ending.LOST) for key, each in self.requests.items()}
        saved = Selection(
            self.caster_id, lasting, players=self.players, receipts=self.receipts | lost
        )
        return msgspec.json.encode(saved).decode()

    def within(self, campaign: Campaign) -> Self:
        """Turned to the first caster, if the selected one is gone."""
        if campaign.caster(self.caster_id):
            return self
        return (
            self.turned_to(campaign.casters[0]) if campaign.casters else replace(self, caster_id="")
        )

    def plan(
        self, caster: Caster, in_play: Mapping[str, InPlay], choices: Choices | None = None
    ) -> Plan:
        choices = choices or self._choices_of(caster)
        cast = self.rehearsals.get(caster.id) if choices.practice else in_play.get(caster.id)
        if isinstance(cast, MatrixCast):
            return MatrixPlan(caster, choices, cast).choosing()
        if isinstance(cast, TalentCast):
            return TalentPlan(caster, choices, cast).choosing()
        system = MatrixPlan if caster.uses_matrix else TalentPlan
        return (system if caster.has_magic else NoMagicPlan)(caster, choices).choosing()

    def with_choices(self, caster_id: str, choices: Choices) -> Self:
        before = self.choices.get(caster_id)
        was_practising = before is not None and before.practice
        rehearsals = self.rehearsals if was_practising == choices.practice else {}
        return replace(self, choices=self.choices | {caster_id: choices}, rehearsals=rehearsals)

    def of_players(self) -> "Selection":
        return Selection(choices=self.players, requests=self.requests, receipts=self.receipts)

    def with_players_choices(self, caster_id: str, choices: Choices) -> Self:
        return replace(self, players=self.players | {caster_id: choices})

    def with_request(self, request: Request) -> Self:
        return replace(
            self,
            requests=self.requests | {request.caster_id: request},
            receipts=_without(self.receipts, request.caster_id),
        )

    def with_receipt(self, receipt: Receipt) -> Self:
        return replace(
            self,
            requests=_without(self.requests, receipt.caster_id),
            receipts=self.receipts | {receipt.caster_id: receipt},
        )

    def with_receipt_read(self, caster_id: str) -> Self:
        receipt = self.receipts.get(caster_id)
        return self.with_receipt(replace(receipt, is_read=True)) if receipt else self

    def plan_to_take(self, request: Request, caster: Caster, in_play: Mapping[str, InPlay]) -> Plan:
        """The player's choices, with the modifier and Secret that the GM has set for the caster."""
        gm_choices = self._choices_of(caster)
        choices = replace(request.choices, modifier=gm_choices.modifier, secret=gm_choices.secret)
        return self.plan(caster, in_play, choices)

    def with_misfits_lost(self, campaign: Campaign, in_play: Mapping[str, InPlay]) -> Self:
        """A request that has come to mean something else ends, so no later change revives it."""
        selection = self
        for request in self.requests.values():
            caster = campaign.caster(request.caster_id)
            if caster is None or not request.fits(self.plan_to_take(request, caster, in_play)):
                selection = selection.with_receipt(request.ended(Ending.LOST))
        return selection

    def with_rehearsal(self, cast: AnyCast) -> Self:
        others = _without(self.rehearsals, cast.caster_id)
        return replace(self, rehearsals=others | ({cast.caster_id: cast} if cast.is_open else {}))

    def turned_to(self, caster: Caster) -> Self:
        """Practice ends, and the Secret switch does as its `SecretScope` says."""
        if caster.id == self.caster_id:
            return self
        choices = dict(self.choices)
        choices[caster.id] = self._choices_of(caster)
        if left := choices.get(self.caster_id):
            choices[self.caster_id] = _left_behind(left)
            if left.secret and left.secret_scope is not SecretScope.STAYS:
                choices[caster.id] = replace(choices[caster.id], secret=True)
        return replace(self, caster_id=caster.id, choices=choices, rehearsals={})

    def _choices_of(self, caster: Caster) -> Choices:
        return self.choices.get(caster.id) or Choices(max(caster.cells(), key=caster.rank_sum))


def _left_behind(choices: Choices) -> Choices:
    """The choices of a caster whom the GM has turned away from."""
    if choices.secret_scope is SecretScope.GOES_ALONG:
        return replace(choices, practice=False, secret=False)
    return replace(choices, practice=False, secret_scope=SecretScope.STAYS)


def _without(by_caster: Mapping[str, T], caster_id: str) -> dict[str, T]:
    return {key: each for key, each in by_caster.items() if key != caster_id}
