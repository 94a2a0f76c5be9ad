"""Intents that prepare a counter, or give help."""

from typing import ClassVar

from msgspec.structs import replace

from engine.campaign.base_entry import Ref
from engine.campaign.chapters import PAST_THE_END
from engine.campaign.conditions import help_from
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.telling import Telling
from engine.errors import BonecastError
from engine.play.change import Change, Intent, SelectionIntent, planned
from engine.play.counters import is_able_to_counter, open_to_player, why_no_counter
from engine.play.intents.growth import help_given
from engine.play.plan import Plan
from engine.play.situation import Situation
from engine.play.talent_plan import TalentPlan


class Counter(SelectionIntent, frozen=True):
    """Make a caster's next cast a counter to this one, in their best cell and with its need.

    The GM turns to them. Their player's phone is set up for it too, unless that cast is secret.
    """

    for_players: ClassVar[bool] = True
    caster_id: str
    cast: Ref
    pool: int | None = None

    def decide(self, situation: Situation) -> Change:
        plan: Plan = situation.plan_in(TalentPlan, self.caster_id)
        cast = self._cast(situation, plan)
        if why := why_no_counter(cast):
            raise BonecastError(why)
        assert isinstance(cast, AnyCast)
        if plan.open_cast or not is_able_to_counter(plan.caster, cast):
            raise BonecastError(f"{plan.caster.name} cannot counter that now.")
        if not situation.sender.is_gm:
            return planned(self._set_up(plan, cast))
        caster = plan.caster
        plan = situation.plan_on_turning_to(caster.id)
        change = planned(self._set_up(plan, cast))._replace(turns_to=caster)
        is_busy = caster.id in situation.selection.requests
        if not caster.is_partys or cast.secret or is_busy:
            return change
        players_plan = self._set_up(situation.players_plan(caster), cast)
        return change._replace(players_choices=planned(players_plan).choices)

    def _cast(self, situation: Situation, plan: Plan) -> Entry:
        if situation.sender.is_gm:
            return situation.entry(self.cast)
        cast = open_to_player(situation.campaign, plan.caster, PAST_THE_END)
        if cast is None or cast.id != self.cast.id or cast.counter:
            raise BonecastError("It is too late to counter that. Ask the GM.")
        return cast

    def _set_up(self, plan: Plan, cast: AnyCast) -> Plan:
        # The table sees the cell, so it must not tell of a secret condition.
        caster = plan.caster.as_players_know() if plan.caster.is_partys else plan.caster
        spell = replace(
            plan.choices.chosen_spell,
            cell=max(caster.cells(), key=caster.mastery),
            spell="",
            improvised=False,
            need=cast.counter_need,
            pool=self.pool or plan.choices.pool,
            ritual=False,
            is_spell_secret=False,
            is_spell_told=caster.is_partys,
        )
        return plan.choosing(practice=False).countering(cast.link, spell)


class GiveUpCounter(SelectionIntent, frozen=True):
    for_players: ClassVar[bool] = True
    caster_id: str

    def decide(self, situation: Situation) -> Change:
        choices = situation.plan(self.caster_id).choices
        return Change(choices=(self.caster_id, choices.without_counter()))


class Help(Intent, frozen=True):
    """Give a caster one more Mastery and one more die for their next cast."""

    caster_id: str
    helper_id: str

    def decide(self, situation: Situation) -> Change:
        caster = situation.caster(self.caster_id)
        helper = situation.caster(self.helper_id)
        if not caster.has_grid:
            raise BonecastError(f"{caster.name} has no Mastery that help could add to.")
        if helper.id == caster.id:
            raise BonecastError("Help must come from someone else.")
        name = Telling.of(helper).name or helper.name
        change = help_given(situation, caster, help_from(name, helper.secret), name)
        remark = f"{name} helps {caster.name}: +1 Mastery, and one more die, for the next cast."
        return change._replace(remark=remark)
