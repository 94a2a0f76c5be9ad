"""Casts that players send, and the GM takes."""

import sqlite3
from contextlib import closing

import pytest

from engine import BonecastError, load_ruleset
from engine.campaign.conditions import Condition
from engine.matrix.reading import Dimension
from engine.play import intents as do
from engine.present.sent_casts import describe_answer, describe_correction, describe_request
from engine.talents.spells import Cell
from engine.talents.stance import Stance

TURNED_ROUND = (Dimension.WIDTH, Dimension.LENGTH, Dimension.HEIGHT)


def told(table, caster_id):
    """The sentence on a player's phone, and the dice of the verdict under it."""
    answer = table.as_player(caster_id).answer
    return describe_answer(answer), answer.latest.dice if answer.latest else None


def test_a_players_choices_and_the_gms_leave_each_other_alone(table):
    before = (table.view.plan, table.public.tray)
    view = table.as_player(table.morwen, do.Choose(table.morwen, Cell(0, 1), pool=5, need=3))
    assert (table.view.plan, table.public.tray) == before
    table.do(do.ToggleSecret(table.morwen), do.Improvise(table.morwen, "Betrayal"))
    assert table.as_player(table.morwen).plan == view.plan


def test_the_gm_takes_a_cast_with_another_need_and_spends_their_modifier(table):
    table.do(do.Choose(table.ilse, modifier=1))
    table.as_player(table.ilse, do.Improvise(table.ilse, "Gloom"))
    sent = table.send(table.ilse, "5 6")
    assert table.log == []
    assert describe_request(*table.view.requests) == "need 1 · modifier +1 · own 5 6"
    assert describe_request(*table.as_player(table.ilse).requests) == "need 1 · own 5 6"
    table.do(do.TakeCast(sent, need=3))
    [cast] = table.log
    assert (cast.uid, cast.spell, cast.need, cast.modifier) == (sent, "Gloom", 3, 1)
    assert cast.typed
    assert (table.view.plan.caster.id, table.plan(table.ilse).choices.modifier) == (table.morwen, 0)
    view = table.as_player(table.ilse)
    assert (view.requests, view.plan.choices.improvised, view.plan.choices.need) == ((), True, 1)
    changes = "need 3, a modifier of +1 and Mastery 5"
    assert told(table, table.ilse) == (f"The GM took Gloom with {changes}.", (5, 6))


def test_a_player_is_told_of_a_sheet_that_changed_while_the_cast_waited(table):
    sent = table.send(table.ilse, "5 6")
    table.do(do.ChangeCondition(table.ilse, None, Condition("Hex", -1)), do.TakeCast(sent))
    assert told(table, table.ilse)[0] == "The GM took Assume Darkness with Mastery 3."


def test_a_player_is_told_of_a_correction(table):
    table.do(do.TakeCast(table.send(table.ilse, "5 6")))
    table.do(do.Correct(table.log[0].ref, need=2))
    cast = table.as_player(table.ilse).answer.latest
    assert describe_correction(cast) == "The GM corrected it. It has Mastery 4 and need 2."


@pytest.mark.parametrize(
    "change",
    [
        do.SendCast,
        lambda who: do.Choose(who, pool=5),
        lambda who: do.ChooseCell(who, Cell(0, 1)),
        lambda who: do.Improvise(who, "Gloom"),
        lambda who: do.TakeStance(who, Stance.CAREFUL),
    ],
)
def test_a_cast_that_waits_keeps_its_terms(table, change):
    table.send(table.ilse)
    before = table.as_player(table.ilse)
    with pytest.raises(BonecastError, match="already waiting"):
        table.as_player(table.ilse, change(table.ilse))
    assert table.as_player(table.ilse) == before


def test_a_waiting_matrix_cast_keeps_its_assignment_but_not_its_wish(table):
    table.send(table.ansel)
    with pytest.raises(BonecastError, match="already waiting"):
        table.as_player(table.ansel, do.Assign(table.ansel, TURNED_ROUND))
    view = table.as_player(table.ansel, do.ChooseWish(table.ansel, 0, 2))
    assert (view.plan.wish.leasts[0], len(view.requests)) == (2, 1)


def test_a_cast_that_is_sent_again_is_another_request(table):
    first = table.send(table.ilse)
    table.as_player(table.ilse, do.WithdrawCast(table.ilse))
    assert told(table, table.ilse) == ("You took back Assume Darkness.", None)
    table.send(table.ilse)
    with pytest.raises(BonecastError, match="taken back"):
        table.do(do.TakeCast(first))


def test_a_change_of_system_loses_the_cast_and_undoing_that_does_not_revive_it(table):
    table.send(table.ilse)
    table.do(do.EditCaster(table.ilse, system=load_ruleset("doubles")), do.Undo())
    assert table.view.requests == ()
    assert told(table, table.ilse)[0].startswith("Assume Darkness was not cast")


def test_the_gm_typing_the_dice_overtakes_the_request(table):
    table.as_player(table.ilse, do.Improvise(table.ilse, "Gloom"))
    sent = table.send(table.ilse, "5 5 3")
    table.type(table.ilse, "5 5 3")
    with pytest.raises(BonecastError, match="dealt with"):
        table.do(do.TakeCast(sent))
    sentence = "The GM played at the laptop, in place of the Gloom that you sent."
    assert (len(table.log), told(table, table.ilse)) == (1, (sentence, (5, 5, 3)))
    assert table.as_player(table.ilse).plan.choices.spell == ""


def test_practice_and_plain_rolls_overtake_nothing(table):
    table.send(table.morwen)
    table.type(table.morwen, "d20")
    table.do(do.Choose(table.morwen, practice=True), do.TypeDice(table.morwen, "55"))
    assert len(table.view.requests) == 1


def test_a_waiting_reaction_roll_is_not_used_in_a_later_cast(table):
    reaching_the_reaction = (do.TypeDice(table.ansel, "55"), do.PickHeight(table.ansel, 5))
    table.do(*reaching_the_reaction)
    table.send(table.ansel, "66")
    table.type(table.ansel, "12")
    table.do(*reaching_the_reaction)
    assert table.view.requests == ()
    table.send(table.ansel, "66")
    table.do(do.Undo(), do.Undo(), *reaching_the_reaction)
    assert table.view.requests == ()


def test_a_cast_sent_while_the_gms_dice_for_that_caster_fly_ends_when_they_land(table):
    table.throw(table.ansel, 5, 6)
    table.send(table.ansel)
    table.game.land()
    assert (table.view.requests, table.plan(table.ansel).open_cast.dice) == ((), (5, 6))


def test_a_declined_cast_hides_no_later_verdict(table):
    table.do(do.DeclineCast(table.send(table.ilse)))
    assert (table.view.requests, table.as_player(table.morwen).answer.receipt) == ((), None)
    assert told(table, table.ilse) == ("The GM declined Assume Darkness.", None)
    table.type(table.ilse, "77")
    assert told(table, table.ilse) == ("The GM declined Assume Darkness.", (7, 7))
    table.as_player(table.ilse, do.PutAway(table.ilse))
    assert told(table, table.ilse) == ("", (7, 7))


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_restart_loses_a_waiting_cast_and_no_older_verdict_answers_it(saved_table, is_killed):
    table = saved_table
    table.type(table.ilse, "77")
    table.send(table.ilse, "5 6")
    table.restart(is_killed)
    sentence, dice = told(table, table.ilse)
    assert (table.view.requests, dice) == ((), None)
    assert sentence.startswith("Assume Darkness was not cast, since Bonecast restarted")


def test_a_cast_taken_in_secret_is_answered_with_no_verdict_until_it_is_revealed(table):
    table.type(table.ilse, "77")
    table.do(do.ToggleSecret(table.ilse), do.TakeCast(table.send(table.ilse, "5 6")))
    sentence = "The GM took Assume Darkness, and is keeping the result secret."
    assert told(table, table.ilse) == (sentence, None)
    table.do(do.SetSecret(table.log[-1].ref, False))
    assert told(table, table.ilse) == ("", (5, 6))


def test_undoing_a_taken_cast_tells_the_player_and_gives_each_side_its_terms_back(table):
    table.type(table.ilse, "77")
    table.as_player(table.ilse, do.Improvise(table.ilse, "Gloom"))
    table.do(do.TakeCast(table.send(table.ilse, "5 6"), modifier=-2))
    table.as_player(table.ilse, do.PutAway(table.ilse))
    table.do(do.Undo())
    assert told(table, table.ilse) == ("The GM undid the Gloom that you sent.", None)
    assert table.as_player(table.ilse).plan.choices.spell == "Gloom"
    assert (table.plan(table.ilse).choices.modifier, table.view.requests) == (-2, ())
    table.send(table.ilse, "5 6")
    table.do(do.Redo())
    assert (table.view.requests, told(table, table.ilse)[1]) == ((), (5, 6))


def test_a_player_chooses_the_fizzle_only_on_their_latest_cast(table):
    table.do(do.Choose(table.morwen, Cell(2, 1)))
    table.type(table.morwen, "0 1 6", "0 1 6")
    first, latest = table.log
    table.as_player(table.morwen, do.SwitchMishap(latest.ref))
    with pytest.raises(BonecastError, match="too late"):
        table.as_player(table.morwen, do.SwitchMishap(first.ref))
    assert [each.verdict for each in table.log] == ["miscast", "fizzle"]


def test_a_players_fizzle_leaves_a_later_cast_on_the_gms_table(table):
    table.do(do.Choose(table.morwen, Cell(2, 1)), do.Choose(table.ilse, Cell(0, 1)))
    table.type(table.morwen, "0 1 6")
    table.type(table.ilse, "0 0 6")
    before = (table.result, table.public.tray)
    table.as_player(table.morwen, do.SwitchMishap(table.log[0].ref))
    assert (table.log[0].verdict, (table.result, table.public.tray)) == ("fizzle", before)


def test_a_players_stance_and_assignment_are_outside_the_gms_history(saved_table):
    table = saved_table

    def own_choices():
        ansel = table.campaign.caster(table.ansel)
        return table.campaign.caster(table.ilse).stance, ansel.matrix_spells[0].assignment

    table.do(do.EditCaster(table.ilse, level=7), do.EditCaster(table.ansel, level=9), do.Undo())
    table.as_player(table.ilse, do.TakeStance(table.ilse, Stance.CAREFUL))
    table.as_player(table.ansel, do.Assign(table.ansel, TURNED_ROUND))
    table.do(do.Undo())
    assert table.campaign.caster(table.ilse).level == 3
    assert own_choices() == (Stance.CAREFUL, TURNED_ROUND)
    table.do(do.Redo(), do.Redo())
    table.restart(is_killed=True)
    assert table.campaign.caster(table.ansel).level == 9
    assert own_choices() == (Stance.CAREFUL, TURNED_ROUND)


def test_a_stance_that_the_player_has_since_replaced_is_no_step_to_undo(table):
    table.type(table.ilse, "77")
    table.do(do.TakeStance(table.ilse, Stance.CAREFUL))
    assert table.campaign.undo_label == "Change Stance"
    table.as_player(table.ilse, do.TakeStance(table.ilse, Stance.STEADY))
    assert table.campaign.undo_label == "Cast"


def test_a_player_adds_to_a_chant_once_a_round(table):
    table.as_player(table.ansel, do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    first = table.send(table.ansel, "552")
    table.do(do.TakeCast(first))
    with pytest.raises(BonecastError, match="wait a round"):
        table.send(table.ansel)
    table.do(do.NextTurn())
    table.do(do.TakeCast(table.send(table.ansel), pool=2))
    assert len(table.as_player(table.ansel).plan.held) == 3
    table.game.land()
    chant = table.as_player(table.ansel).plan.open_cast
    assert (chant.uid, len(chant.dice)) == (first, 5)
    assert told(table, table.ansel)[0] == "The GM took Circle of Salt with a pool of 5 dice."


def test_a_player_sees_and_sends_while_the_file_is_locked(saved_table):
    table = saved_table
    table.type(table.ilse, "77")
    with closing(sqlite3.connect(table.campaign.store.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert [each.dice for each in table.as_player(table.morwen).recent] == [(7, 7)]
        sent = table.send(table.ilse, "5 6")
    table.do(do.TakeCast(sent))
    assert len(table.log) == 2


def test_a_phone_lists_the_latest_casts_however_long_the_evening(table):
    table.type(table.ilse, *["6"] * 550)
    table.game.land()
    table.do(do.DeleteEntry(table.log[-1].ref), do.DeleteEntry(table.log[0].ref), do.Undo())
    assert [each.id for each in table.as_player(table.ilse).recent] == list(range(549, 537, -1))


def test_what_was_said_of_a_taken_cast_never_stands_over_a_later_verdict(table):
    table.do(do.ToggleSecret(table.ilse), do.TakeCast(table.send(table.ilse, "5 6")))
    table.type(table.ilse, "789")
    assert told(table, table.ilse) == ("", (7, 8, 9))
