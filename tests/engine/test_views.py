"""What a phone, the log and a screen with secrets hidden are given."""

import pytest

from engine.campaign.conditions import Condition
from engine.play import intents as do
from engine.play.viewers import GM, GM_HIDING_SECRETS, TABLE
from engine.present.sent_casts import describe_answer
from engine.talents.spells import Spell


def test_a_view_finds_a_caster_by_id_and_nobody_whom_it_may_not_read(table):
    assert table.view.caster(table.ilse).name == "Ilse"
    assert table.as_player(table.morwen).caster(table.ilse) is None


def test_the_player_of_a_caster_who_is_made_secret_sees_only_what_the_table_does(table):
    table.do(do.EditCaster(table.ilse, secret=True))
    assert table.as_player(table.ilse) == table.public


def test_a_phone_gets_the_campaigns_own_examples_without_the_gms_notes(table):
    spell = Spell("Marrow lance", "Evoke", "Bone", notes="The lich fears it")
    table.do(do.ChangeSpell(table.morwen, None, spell, is_example=True))
    examples = table.as_player(table.ilse).examples
    assert [each.notes for each in examples if each.name == "Marrow lance"] == [""]


def test_only_the_phone_of_the_caster_says_that_they_are_rolling(table):
    table.throw(table.ilse, 7, 7)
    assert table.as_player(table.ilse).is_rolling
    assert not table.as_player(table.morwen).is_rolling


def test_a_phone_does_not_say_that_its_caster_is_rolling_in_secret(table):
    table.do(do.ToggleSecret(table.ilse))
    table.throw(table.ilse, 7, 7)
    assert not table.as_player(table.ilse).is_rolling


def test_a_phone_has_no_verdict_until_the_dice_land(table):
    table.do(do.TakeCast(table.send(table.ilse)))
    view = table.as_player(table.ilse)
    assert (view.answer.latest, view.recent) == (None, ())
    table.game.land()
    view = table.as_player(table.ilse)
    assert (view.answer.latest.ref, len(view.recent)) == (table.log[0].ref, 1)


def test_a_phone_shows_a_sent_cast_that_still_needs_its_height(table):
    table.do(do.TakeCast(table.send(table.ansel, "345")))
    assert table.as_player(table.ansel).answer.latest.dice == (3, 4, 5)


def test_the_answer_to_a_cast_goes_when_its_player_starts_on_another(table):
    table.do(do.DeclineCast(table.send(table.ilse)))
    answer = table.as_player(table.ilse).answer
    assert describe_answer(answer) == "The GM declined Assume Darkness."
    answer = table.as_player(table.ilse, do.Choose(table.ilse, pool=5)).answer
    assert describe_answer(answer) == ""


def test_a_player_who_taps_while_their_dice_fly_is_still_told_what_the_gm_changed(table):
    table.do(do.TakeCast(table.send(table.ilse), need=3))
    table.as_player(table.ilse, do.Choose(table.ilse, pool=5))
    table.game.land()
    answer = table.as_player(table.ilse).answer
    assert describe_answer(answer) == "The GM took Assume Darkness with need 3."


def test_a_cast_from_long_before_a_restart_is_not_said_to_have_been_removed(saved_table):
    table = saved_table
    table.do(do.TakeCast(table.send(table.ilse, "5 6")))
    table.type(table.morwen, *["d6"] * 50)
    table.restart()
    assert describe_answer(table.as_player(table.ilse).answer) == ""


def test_a_phones_latest_casts_leave_out_a_new_condition(table):
    table.type(table.morwen, "77")
    table.do(do.ChangeCondition(table.ilse, None, Condition("Hex", -1)))
    assert len(table.public_log) == 2
    assert [each.dice for each in table.as_player(table.ilse).recent] == [(7, 7)]


@pytest.mark.parametrize(("viewer", "mastery"), [(GM, 3), (GM_HIDING_SECRETS, 4)])
def test_a_waiting_cast_counts_a_secret_condition_unless_secrets_are_hidden(table, viewer, mastery):
    table.do(do.ChangeCondition(table.ilse, None, Condition("Hex", -1, secret=True)))
    table.send(table.ilse)
    [request] = table.game.view_for(viewer).requests
    assert request.terms.mastery == mastery


@pytest.mark.parametrize(("viewer", "is_marked"), [(GM, True), (GM_HIDING_SECRETS, False)])
def test_a_waiting_cast_is_marked_secret_unless_secrets_are_hidden(table, viewer, is_marked):
    table.do(do.ToggleSecret(table.ilse))
    table.send(table.ilse)
    [request] = table.game.view_for(viewer).requests
    assert request.terms.secret is is_marked


def test_the_log_can_be_read_while_practice_dice_fly(table):
    table.type(table.morwen, "77")
    table.do(do.Choose(table.morwen, practice=True))
    table.throw(table.morwen, 8, 8)
    assert [each.dice for each in table.log] == [(7, 7)]


@pytest.mark.parametrize(("viewer", "names"), [(GM, ["Feast", "Plot"]), (TABLE, ["Feast"])])
def test_players_are_not_told_of_an_evening_that_had_only_secrets(table, viewer, names):
    table.do(do.StartEvening("Feast"), do.TypeDice(table.morwen, "77"))
    table.do(do.StartEvening("Plot"), do.WriteNote("The butler did it"))
    assert [each.name for each in table.game.log_for(viewer).evenings()] == names


@pytest.mark.parametrize(("viewer", "names"), [(GM, ["Brawl", "Ambush"]), (TABLE, ["Brawl"])])
def test_players_are_not_told_of_a_fight_that_had_only_secrets(table, viewer, names):
    table.do(do.StartFight("Brawl", (table.morwen,)), do.TypeDice(table.morwen, "77"))
    table.do(do.EndFight(), do.StartFight("Ambush", (table.morwen,)))
    table.do(do.ToggleSecret(table.morwen), do.TypeDice(table.morwen, "88"))
    assert [each.name for each in table.game.log_for(viewer).fights()] == names
