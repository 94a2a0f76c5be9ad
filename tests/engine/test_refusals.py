"""Intents that make no sense just now are refused in words that say why."""

import pytest

from engine import BonecastError
from engine.campaign.caster import MAX_NOTES
from engine.play import intents as do
from engine.schema import MAX_NAME

TOO_LONG = "x" * (MAX_NAME + 1)


@pytest.mark.parametrize(
    ("intent", "refusal"),
    [
        (do.Undo(), "nothing to undo"),
        (do.Redo(), "nothing to redo"),
        (do.Check(), "No Potency check is due"),
        (do.StepBack(), "no fight on"),
        (do.EndFight(), "no fight on"),
        (do.StartFight("Gate", ()), "at least one to take a turn"),
        (do.StartEvening(TOO_LONG), "name has at most"),
        (do.NameEvening(0, "The Gate"), "no longer there"),
        (do.WriteNote(" \n"), "A note has 1 to"),
        (do.WriteNote("x" * (MAX_NOTES + 1)), "A note has 1 to"),
    ],
)
def test_what_cannot_be_done_at_a_fresh_table_is_refused(table, intent, refusal):
    before = table.view
    with pytest.raises(BonecastError, match=refusal):
        table.do(intent)
    assert (table.view, table.log) == (before, [])


def test_a_fight_cannot_have_an_overlong_name(table):
    with pytest.raises(BonecastError, match="name has at most"):
        table.do(do.StartFight(TOO_LONG, (table.morwen,)))


def test_a_fight_cannot_start_during_another(table):
    table.do(do.StartFight("Gate", (table.morwen,)))
    with pytest.raises(BonecastError, match="on already"):
        table.do(do.StartFight("Yard", (table.ilse,)))


def test_the_rounds_of_a_fight_cannot_be_started_again(table):
    table.do(do.StartFight("Gate", (table.morwen,)), do.NextTurn())
    with pytest.raises(BonecastError, match="counts its own rounds"):
        table.do(do.RestartRounds())


def test_a_caster_with_no_cast_under_way_has_none_to_resume(table):
    with pytest.raises(BonecastError, match="Morwen has no spell under way"):
        table.do(do.Resume(table.morwen))


def test_a_cast_cannot_be_typed_with_no_dice(table):
    with pytest.raises(BonecastError, match="at least one die"):
        table.type(table.morwen, " ")


def test_a_note_cannot_be_repeated(table):
    table.do(do.WriteNote("A bell tolls."))
    with pytest.raises(BonecastError, match="Only a cast or a roll"):
        table.do(do.Repeat(table.log[0].ref))


def test_a_deleted_casters_cast_cannot_be_repeated(table):
    table.type(table.morwen, "5 6")
    table.do(do.DeleteCasters((table.morwen,)))
    with pytest.raises(BonecastError, match="Morwen cannot repeat Evoke Bone"):
        table.do(do.Repeat(table.log[0].ref))


def test_an_evening_that_was_undone_cannot_be_named(table):
    table.do(do.WriteNote("A bell tolls."))
    table.do(do.StartEvening())
    evening = table.campaign.chapters.evenings[-1]
    table.do(do.Undo())
    with pytest.raises(BonecastError, match="no longer there"):
        table.do(do.NameEvening(evening.first_id, "The Gate"))


def test_the_gm_cannot_send_a_cast_as_a_phone_does(table):
    with pytest.raises(BonecastError, match="Only the party's players"):
        table.do(do.SendCast(table.morwen))


def test_a_player_whose_caster_has_gone_over_to_the_gm_cannot_send_a_cast(table):
    table.do(do.Place((table.morwen,), is_gms=True))
    with pytest.raises(BonecastError, match="Only the party's players"):
        table.send(table.morwen)


def test_a_player_cannot_send_their_own_dice_with_none_typed(table):
    with pytest.raises(BonecastError, match="Type the faces"):
        table.send(table.morwen, " ")


def test_a_player_cannot_send_a_declared_roll_before_the_next_round(table):
    table.do(do.ChooseMatrixSpell(table.ansel, "Pyre Light"), do.Roll(table.ansel))
    with pytest.raises(BonecastError, match="declared this round"):
        table.send(table.ansel)
