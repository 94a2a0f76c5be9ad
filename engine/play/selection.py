"""Every caster's choices, and whom the GM has turned to. It is saved lazily and never undone."""

import time
from collections.abc import Iterable, Mapping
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
from engine.play.counters import is_able_to_counter, why_no_counter
from engine.play.matrix_plan import MatrixPlan
from engine.play.no_magic_plan import NoMagicPlan
from engine.play.plan import Plan
from engine.play.requests import Ending, Receipt, Request
from engine.play.talent_plan import TalentPlan
from engine.talents.contents import usual_need

T = TypeVar("T")


class Selection(Struct, frozen=True, omit_defaults=True):
    caster_id: str = ""
    """The caster whom the GM has turned to."""
    choices: dict[str, Choices] = field(default_factory=dict, name="picks")
    rehearsals: dict[str, AnyCast] = field(default_factory=dict)
    """Unfinished practice casts, which are stored nowhere else."""
    players: dict[str, Choices] = field(default_factory=dict)
    """What each player has chosen for their caster. Neither side's choices move the other's."""
    requests: dict[str, Request] = field(default_factory=dict)
    """Those that wait, by caster, oldest first."""
    receipts: dict[str, Receipt] = field(default_factory=dict)
    """What became of each caster's last request."""

    @classmethod
    def saved_in(cls, campaign: Campaign) -> Self:
        """The selection that the campaign was closed with, or a blank one if that is unreadable."""
        try:
            saved = msgspec.json.decode(campaign.saved_selection, type=cls)
        except msgspec.DecodeError:
            saved = cls()
        choices = dict(saved.choices)
        for caster in campaign.casters:
            if caster.id in choices:
                choices[caster.id] = _upgraded(choices[caster.id], caster)
        # An answer from another evening is no news.
        since = time.time() - QUIET_SECONDS
        receipts = {key: each for key, each in saved.receipts.items() if each.time > since}
        return replace(saved, choices=choices, receipts=receipts).within(campaign)

    def encoded(self) -> str:
        """The JSON to save. Practice is left out, but not Secret, which must outlast a restart."""
        lasting = {key: replace(each, practice=False) for key, each in self.choices.items()}
        # Whoever reads this has restarted, so a cast that waits now is lost to them.
        lost = {key: each.ended(Ending.LOST) for key, each in self.requests.items()}
        saved = Selection(
            self.caster_id, lasting, players=self.players, receipts=self.receipts | lost
        )
        return msgspec.json.encode(saved).decode()

    def within(self, campaign: Campaign) -> Self:
        """The selection, turned to the first caster if the selected one is gone."""
        if campaign.caster(self.caster_id):
            return self
        if campaign.casters:
            return self.turned_to(campaign.casters[0])
        return replace(self, caster_id="")

    def plan(
        self, caster: Caster, in_play: Mapping[str, InPlay], choices: Choices | None = None
    ) -> Plan:
        """A caster's plan. An open cast decides its system, even if theirs has since changed."""
        choices = choices or self._choices_of(caster)
        cast = self.rehearsals.get(caster.id) if choices.practice else in_play.get(caster.id)
        plan: Plan
        if isinstance(cast, MatrixCast):
            plan = MatrixPlan(caster, choices, cast)
        elif isinstance(cast, TalentCast):
            plan = TalentPlan(caster, choices, cast)
        elif not caster.has_magic:
            plan = NoMagicPlan(caster, choices)
        elif caster.uses_matrix:
            plan = MatrixPlan(caster, choices)
        else:
            plan = TalentPlan(caster, choices)
        # Their rules may have changed since they chose, so the choices are brought within limits.
        return plan.choosing()

    def with_choices(self, caster_id: str, choices: Choices) -> Self:
        before = self.choices.get(caster_id)
        was_practising = before is not None and before.practice
        rehearsals = self.rehearsals if was_practising == choices.practice else {}
        return replace(self, choices=self.choices | {caster_id: choices}, rehearsals=rehearsals)

    def of_players(self) -> "Selection":
        """The selection as a player's intents find it: their choices stand in for the GM's."""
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
        """The plan for a request: the player's choices, with the GM's modifier and Secret."""
        gm_choices = self._choices_of(caster)
        choices = replace(request.choices, modifier=gm_choices.modifier, secret=gm_choices.secret)
        return self.plan(caster, in_play, choices)

    def with_misfits_lost(self, campaign: Campaign, in_play: Mapping[str, InPlay]) -> Self:
        """The selection with each request ended that has come to mean another cast."""
        selection = self
        for request in self.requests.values():
            caster = campaign.caster(request.caster_id)
            if caster is None or not request.fits(self.plan_to_take(request, caster, in_play)):
                selection = selection.with_receipt(request.ended(Ending.LOST))
        return selection

    def with_counters_true(self, campaign: Campaign, is_new_turn: bool) -> Self:
        """The selection with each counter that is being prepared kept true to its cast.

        One is given up when its cast can no longer be countered, or the turn has moved on. One
        that a phone has sent waits until the GM deals with it.
        """
        everyones = (*self.choices.values(), *self.players.values())
        if not any(each.countering for each in everyones):
            return self
        selection = self
        for caster_id, request in self.requests.items():
            choices = _with_counter_true(request.choices, campaign, caster_id, is_players=True)
            if request.choices.countering and not choices.countering:
                selection = selection.with_receipt(request.ended(Ending.TOO_LATE))
            else:
                selection = selection.with_request(replace(request, choices=choices))

        def kept(caster_id: str, choices: Choices, is_players: bool) -> Choices:
            if is_new_turn and not (is_players and caster_id in selection.requests):
                return choices.without_counter()
            return _with_counter_true(choices, campaign, caster_id, is_players)

        return replace(
            selection,
            choices={key: kept(key, each, False) for key, each in self.choices.items()},
            players={key: kept(key, each, True) for key, each in self.players.items()},
        )

    def with_group_following(self, caster: Caster, fellows: Iterable[Caster], new: Choices) -> Self:
        """The selection as the GM chooses for a caster. A new spell goes to their group too."""
        old = self._choices_of(caster)
        spell = new.chosen_spell
        is_same = replace(spell, pool=old.pool) == old.chosen_spell
        if is_same or old.countering or new.countering:
            return self
        alike = (each for each in fellows if each.system == caster.system)
        shared = {each.id: self._choices_of(each).with_chosen(spell) for each in alike}
        return replace(self, choices=self.choices | shared)

    def with_rehearsal(self, cast: AnyCast) -> Self:
        """The selection after a step of a practice cast, which it keeps until that is done."""
        if cast.is_open:
            return replace(self, rehearsals=self.rehearsals | {cast.caster_id: cast})
        return replace(self, rehearsals=_without(self.rehearsals, cast.caster_id))

    def turned_to(self, caster: Caster) -> Self:
        """The selection with this caster selected. Practice ends, and Secret may go along."""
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
        """A caster for whom nothing has been chosen starts in their best cell."""
        if caster.id in self.choices:
            return self.choices[caster.id]
        return Choices(
            max(caster.cells(), key=caster.rank_sum),
            need=usual_need(caster.rules),
            is_need_a_total=caster.rules.scoring.is_a_total,
        )


def _upgraded(choices: Choices, caster: Caster) -> Choices:
    """Choices that an earlier format may have saved."""
    # Format 2 had one name for the chosen spell of either system.
    is_matrix_spell = any(each.name == choices.spell for each in caster.matrix_spells)
    if caster.uses_matrix and is_matrix_spell and not choices.matrix_spell:
        choices = replace(choices, spell="", matrix_spell=choices.spell)
    # Before format 4, a foe's choices did not say that players know nothing of them.
    if not caster.is_partys:
        choices = replace(choices, is_spell_told=False)
    return choices


def _left_behind(choices: Choices) -> Choices:
    """The choices of a caster whom the GM has turned away from."""
    choices = choices.without_counter()
    if choices.secret_scope is SecretScope.GOES_ALONG:
        return replace(choices, practice=False, secret=False)
    return replace(choices, practice=False, secret_scope=SecretScope.STAYS)


def _with_counter_true(
    choices: Choices, campaign: Campaign, caster_id: str, is_players: bool
) -> Choices:
    if choices.countering is None:
        return choices
    cast = campaign.logged(choices.countering.cast.id)
    caster = campaign.caster(caster_id)
    if cast is None or caster is None or why_no_counter(cast) or (is_players and cast.secret):
        return choices.without_counter()
    if not is_able_to_counter(caster, cast):
        return choices.without_counter()
    return replace(choices, countering=replace(choices.countering, cast=cast.link))


def _without(by_caster: Mapping[str, T], caster_id: str) -> dict[str, T]:
    return {key: each for key, each in by_caster.items() if key != caster_id}
