"""What a cast from a phone outlasts, and what it spends."""

import time
from contextlib import closing

import pytest
from table import Table

from engine import BonecastError
from engine.campaign.files import open_campaign
from engine.play import intents as do
from engine.play.requests import Ending
from engine.present.sent_casts import describe_answer
from engine.talents.spells import Cell

HOUR = 3600


def reach_the_reaction(table):
    table.type(table.ansel, "55")
    table.do(do.PickHeight(table.ansel, 5))


def is_lost(table, caster_id):
    return not table.view.requests and table.game.receipts[caster_id].ending is Ending.LOST


@pytest.mark.parametrize(
    ("spell", "own_dice", "is_thrown"),
    [("Summon", None, True), ("Summon", "55", False), ("Pyre Light", None, False)],
)
def test_a_pool_is_thrown_for_neither_own_dice_nor_a_declaration(table, spell, own_dice, is_thrown):
    table.as_player(table.ansel, do.ChooseMatrixSpell(table.ansel, spell))
    table.send(table.ansel, own_dice)
    assert table.view.requests[0].throws_pool is is_thrown


def test_no_pool_is_thrown_for_a_reaction_roll(table):
    reach_the_reaction(table)
    table.send(table.ansel)
    assert not table.view.requests[0].throws_pool


@pytest.mark.parametrize(
    "leaving",
    [
        lambda who: do.EditCaster(who, is_gms=True),
        lambda who: do.EditCaster(who, secret=True),
        lambda who: do.DeleteCasters((who,)),
    ],
)
def test_a_cast_is_lost_when_its_caster_leaves_the_party(table, leaving):
    table.send(table.ilse)
    table.do(leaving(table.ilse))
    assert is_lost(table, table.ilse)


def test_a_cast_is_lost_when_its_spell_is_deleted(table):
    parley = table.view.caster(table.ansel).matrix_spells[-1]
    table.as_player(table.ansel, do.ChooseMatrixSpell(table.ansel, parley.name))
    table.send(table.ansel)
    table.do(do.ChangeMatrixSpell(table.ansel, parley, None))
    assert is_lost(table, table.ansel)


def test_a_reaction_roll_is_lost_when_the_pick_of_its_height_is_undone(table):
    reach_the_reaction(table)
    table.send(table.ansel, "66")
    table.do(do.Undo())
    assert is_lost(table, table.ansel)


def test_a_reaction_roll_is_lost_when_another_window_has_gone_on_to_a_later_cast(saved_table):
    table = saved_table
    reach_the_reaction(table)
    table.send(table.ansel, "66")
    with closing(open_campaign(table.campaign.store.path)) as campaign:
        other = Table(campaign)
        other.type(other.ansel, "12")
        reach_the_reaction(other)
    table.game.check_file()
    assert is_lost(table, table.ansel)


@pytest.mark.parametrize(("hours", "sentence"), [(1, "The GM declined Assume Darkness."), (24, "")])
def test_an_answer_outlasts_a_restart_but_not_the_evening(
    saved_table, monkeypatch, hours, sentence
):
    table = saved_table
    table.do(do.DeclineCast(table.send(table.ilse)))
    later = time.time() + hours * HOUR
    monkeypatch.setattr("time.time", lambda: later)
    table.restart()
    assert describe_answer(table.as_player(table.ilse).answer) == sentence


def test_a_modifier_that_the_gm_drops_while_taking_a_cast_is_not_kept_for_the_next(table):
    table.do(do.Choose(table.ilse, modifier=2))
    table.do(do.TakeCast(table.send(table.ilse, "5 6"), modifier=0))
    assert (table.log[0].modifier, table.plan(table.ilse).choices.modifier) == (0, 0)


def test_undoing_a_taken_cast_leaves_the_phone_on_the_one_that_now_waits(table):
    table.as_player(table.ilse, do.Improvise(table.ilse, "Gloom"))
    table.do(do.TakeCast(table.send(table.ilse, "5 6")))
    table.as_player(table.ilse, do.Improvise(table.ilse, "Dusk"))
    table.send(table.ilse)
    table.do(do.Undo())
    view = table.as_player(table.ilse)
    assert (view.plan.spell_name, view.requests[0].terms.spell) == ("Dusk", "Dusk")


def test_undoing_the_gms_own_cast_does_not_tell_a_player_that_theirs_was_undone(table):
    table.do(do.TakeCast(table.send(table.ilse, "5 6")))
    table.type(table.ilse, "77")
    table.do(do.Undo())
    answer = table.as_player(table.ilse).answer
    assert (describe_answer(answer), answer.latest.dice) == ("", (5, 6))


def test_a_player_cannot_take_the_fizzle_on_another_casters_cast(table):
    table.do(do.Choose(table.morwen, Cell(2, 1)))
    table.type(table.morwen, "0 1 6")
    with pytest.raises(BonecastError, match="hidden"):
        table.as_player(table.ilse, do.SwitchMishap(table.log[0].ref))
    assert table.log[0].verdict == "miscast"
