"""Casts that players send, and the GM takes."""

import pytest

from engine import BonecastError, load_ruleset
from engine.play import intents as do
from engine.play.viewers import player_of
from engine.talents.spells import Cell


def as_player(table, caster_id, *intents):
    table.do(*intents, sender=player_of(caster_id))
    return table.game.view_for(player_of(caster_id))


def test_a_players_choices_and_the_gms_leave_each_other_alone(table):
    before = (table.view.plan, table.public.tray)
    view = as_player(table, table.morwen, do.Choose(table.morwen, Cell(0, 1), pool=5, need=3))
    assert (table.view.plan, table.public.tray) == before
    table.do(do.ToggleSecret(table.morwen), do.Improvise(table.morwen, "Betrayal"))
    assert as_player(table, table.morwen).plan == view.plan


def test_the_gm_takes_a_cast_with_another_need_and_spends_their_modifier(table):
    table.do(do.Choose(table.ilse, modifier=1))
    as_player(table, table.ilse, do.Improvise(table.ilse, "Gloom"), do.SendCast(table.ilse, "5 6"))
    assert (table.log, [each.terms for each in table.view.requests]) == ([], ["need 1 · own 5 6"])
    table.do(do.TakeCast(*table.view.requests, need=3))
    [cast] = table.log
    assert (cast.spell, cast.need, cast.modifier, cast.typed) == ("Gloom", 3, 1, True)
    assert (table.view.plan.caster.id, table.plan(table.ilse).choices.modifier) == (table.morwen, 0)
    view = as_player(table, table.ilse)
    assert (view.requests, view.plan.choices.improvised, view.plan.choices.modifier) == (
        (),
        False,
        0,
    )


def test_what_is_taken_is_what_was_sent(table):
    as_player(table, table.ilse, do.SendCast(table.ilse), do.Choose(table.ilse, pool=5))
    [sent] = table.view.requests
    with pytest.raises(BonecastError, match="already waiting"):
        as_player(table, table.ilse, do.SendCast(table.ilse))
    as_player(table, table.ilse, do.WithdrawCast(table.ilse), do.SendCast(table.ilse))
    with pytest.raises(BonecastError, match="taken back"):
        table.do(do.TakeCast(sent))
    table.do(do.EditCaster(table.ilse, system=load_ruleset("doubles")))
    assert table.view.requests == ()


def test_a_declined_cast_is_the_players_to_see(table):
    as_player(table, table.ilse, do.SendCast(table.ilse))
    table.do(do.DeclineCast(*table.view.requests))
    assert (table.view.requests, as_player(table, table.morwen).requests) == ((), ())
    assert as_player(table, table.ilse).requests[0].is_declined
    assert not as_player(table, table.ilse, do.SendCast(table.ilse)).requests[0].is_declined


def test_a_player_chooses_the_fizzle_only_on_their_latest_cast(table):
    table.do(do.Choose(table.morwen, Cell(2, 1)))
    table.type(table.morwen, "0 1 6", "0 1 6")
    first, latest = table.log
    as_player(table, table.morwen, do.SwitchMishap(latest.ref))
    with pytest.raises(BonecastError, match="too late"):
        as_player(table, table.morwen, do.SwitchMishap(first.ref))
    assert [each.verdict for each in table.log] == ["miscast", "fizzle"]


def test_a_player_adds_to_a_chant_once_a_round(table):
    chant = do.ChooseMatrixSpell(table.ansel, "Circle of Salt")
    as_player(table, table.ansel, chant, do.SendCast(table.ansel, "552"))
    table.do(do.TakeCast(*table.view.requests))
    with pytest.raises(BonecastError, match="wait a round"):
        as_player(table, table.ansel, do.SendCast(table.ansel))
    table.do(do.NextTurn())
    as_player(table, table.ansel, do.SendCast(table.ansel))
    table.do(do.TakeCast(*table.view.requests, pool=2))
    assert len(as_player(table, table.ansel).plan.held) == 3
    table.game.land()
    assert len(as_player(table, table.ansel).plan.held) == 5
