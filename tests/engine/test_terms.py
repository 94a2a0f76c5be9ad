"""A cast's terms: who reads them, what spends them, and what gives them back."""

from contextlib import closing

import pytest
from msgspec.structs import replace
from table import Table

from engine import BonecastError, load_ruleset
from engine.campaign.campaign import Command
from engine.campaign.casts.base import Owed
from engine.campaign.casts.talents import TalentCast
from engine.campaign.conditions import Condition
from engine.campaign.files import create_campaign, open_campaign
from engine.play import intents as do
from engine.play.in_play import put
from engine.present.summary import summarise
from engine.talents.spells import Cell
from engine.talents.stance import Stance
from engine.wording import percent
from engine.work import finish

MANIPULATE_ESSENCE = Cell(2, 1)


def allow_rituals(table):
    table.do(do.EditCaster(table.morwen, system=load_ruleset("ritual")))


def one_cast_terms(table, caster_id):
    choices = table.plan(caster_id).choices
    return choices.modifier, choices.ritual, choices.secret, choices.spell


def set_every_term(table, caster_id):
    allow_rituals(table)
    table.do(
        do.Choose(caster_id, MANIPULATE_ESSENCE, pool=8, modifier=2, ritual=True),
        do.ToggleSecret(caster_id),
        do.Improvise(caster_id, "Marrow lance"),
    )


SET = (2, True, True, "Marrow lance")
SPENT = (0, False, False, "")


def test_the_same_dice_typed_again_after_undo_make_the_same_cast(table):
    table.do(do.Choose(table.morwen, Cell(1, 2), modifier=2))
    table.type(table.morwen, "00000")
    [first] = table.log
    table.do(do.Undo())
    table.type(table.morwen, "00000")
    [again] = table.log
    assert (first.verdict, again.verdict) == ("clean", "clean")
    assert again.terms == first.terms


def test_a_ritual_lasts_for_one_cast(table):
    allow_rituals(table)
    table.do(do.Choose(table.morwen, ritual=True))
    table.type(table.morwen, "5" * 10, "553")
    assert [each.ritual for each in table.log] == [True, False]
    with pytest.raises(BonecastError, match="the cap is"):
        table.type(table.morwen, "5" * 10)


def test_the_terms_for_one_cast_are_spent_together_and_come_back_together(table):
    set_every_term(table, table.morwen)
    planned = table.plan(table.morwen).terms
    table.type(table.morwen, "5" * 8)
    assert table.log[0].terms == planned
    assert one_cast_terms(table, table.morwen) == SPENT
    table.do(do.Undo())
    assert table.plan(table.morwen).terms == planned
    table.do(do.Redo())
    assert one_cast_terms(table, table.morwen) == SPENT


def test_only_that_casters_real_cast_spends_them(table):
    set_every_term(table, table.morwen)
    table.type(table.morwen, "d20")
    table.do(do.Choose(table.morwen, practice=True))
    table.type(table.morwen, "553")
    table.do(do.Select(table.ilse))
    table.type(table.ilse, "553")
    table.do(do.Select(table.morwen))
    assert one_cast_terms(table, table.morwen) == SET


def test_undoing_two_casts_gives_each_its_own_terms(table):
    allow_rituals(table)
    table.do(do.Choose(table.morwen, modifier=2))
    table.type(table.morwen, "553")
    table.do(do.Choose(table.morwen, ritual=True))
    table.type(table.morwen, "553")
    seen = []
    for step in (do.Undo(), do.Undo(), do.Redo(), do.Redo()):
        table.do(step)
        seen.append(one_cast_terms(table, table.morwen)[:2])
    assert seen == [(0, True), (2, False), (0, True), (0, False)]


def test_a_modifier_set_for_the_retry_outlasts_the_undo(table):
    table.type(table.morwen, "553")
    table.do(do.Choose(table.morwen, modifier=-1), do.Undo())
    assert table.plan(table.morwen).terms.modifier == -1


def test_the_forecast_and_the_recap_give_a_careful_cast_the_same_chance(table):
    table.do(
        do.TakeStance(table.morwen, Stance.CAREFUL),
        do.Choose(table.morwen, MANIPULATE_ESSENCE, pool=5, need=2),
    )
    forecast = table.public.tray.forecast
    assert (forecast.mastery, percent(finish(forecast.count()).works())) == (1, "74%")
    table.type(table.morwen, "5 6 7 2 2")
    assert finish(summarise(table.log))[-1].endswith("at 74%.")


def test_a_fizzle_taken_afterwards_leaves_the_odds_that_the_dice_were_thrown_at(table):
    table.do(do.Choose(table.morwen, MANIPULATE_ESSENCE))
    before = table.public.tray.forecast
    table.type(table.morwen, "0 1 6")
    table.do(do.SwitchMishap(table.log[0].ref), do.TakeStance(table.morwen, Stance.CAREFUL))
    assert (table.log[0].verdict, table.log[0].terms.forecast) == ("fizzle", before)


@pytest.fixture
def owed_dice(tmp_path):
    """Morwen's cast of four dice, begun with none of them, after a restart."""
    path = tmp_path / "open.bonecast"
    with closing(create_campaign(path)) as campaign:
        table = Table(campaign)
        table.do(do.Choose(table.morwen, MANIPULATE_ESSENCE, pool=4, modifier=1))
        plan = table.plan(table.morwen)
        campaign.run(Command("Begin", (put(TalentCast.begin(plan.caster, plan.terms)),)))
    with closing(open_campaign(path)) as campaign:
        yield Table(campaign)


def test_a_talents_cast_can_stay_open_and_keeps_its_id_and_terms(owed_dice):
    table = owed_dice
    [begun] = table.in_play
    assert (begun.owed, begun.pool, table.verdict) == (
        Owed.DICE,
        4,
        "Roll 4 more dice. Its pool is not yet whole.",
    )
    table.do(do.Choose(table.morwen, Cell(0, 0), modifier=-3))
    table.type(table.morwen, "5 6")
    table.do(do.NextTurn())
    assert table.verdict == "Due now: Morwen's dice."
    with pytest.raises(BonecastError, match="owed 2 dice, not 3"):
        table.type(table.morwen, "5 6 7")
    table.type(table.morwen, "7 2")
    [cast] = table.log
    assert (cast.uid, cast.terms, cast.dice) == (begun.uid, begun.terms, (5, 6, 7, 2))
    assert (table.in_play, table.plan(table.morwen).terms.modifier) == ([], -3)


def test_an_open_talents_cast_can_be_interrupted(owed_dice):
    table = owed_dice
    table.do(do.Interrupt(table.morwen))
    assert (table.in_play, table.verdict) == ([], "Interrupted. The spell is lost before its roll.")
    table.do(do.Undo())
    assert [each.owed for each in table.in_play] == [Owed.DICE]


@pytest.mark.parametrize("modifier", [-20, -1, 0, 2, 20])
def test_the_grid_shows_the_mastery_that_a_cast_in_each_cell_would_have(table, modifier):
    table.do(do.Choose(table.morwen, MANIPULATE_ESSENCE, modifier=modifier))
    plan = table.plan(table.morwen)
    drained = Condition("Drained", change=-1, talent=plan.rules.talents[0])
    plan = replace(plan, caster=replace(plan.caster, conditions=(drained,)))
    for cell in plan.caster.cells():
        assert plan.mastery_at(cell) == plan.terms_at(cell).mastery
