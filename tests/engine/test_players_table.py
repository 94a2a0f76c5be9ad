"""What the player display shows, as the GM moves about."""

import pytest

from engine.campaign.casts.forecast import MatrixForecast
from engine.dice import Role
from engine.play import intents as do
from engine.play.trays import SECRET_TRAY, Tray


def roles(result):
    return {tag.role for piece in result.pieces for tag in piece.tags}


def everyone(table):
    return tuple(each.id for each in table.view.casters)


def test_one_of_the_party_is_on_the_display_as_soon_as_the_campaign_opens(table):
    tray = table.public.tray
    assert (tray.who, tray.what, tray.blanks) == ("Morwen", "Evoke Bone", 3)


def test_one_of_the_party_is_on_the_display_even_from_elsewhere(table):
    table.do(do.Place((table.ilse,), is_elsewhere=True), do.Select(table.ilse))
    assert table.public.tray.who == "Ilse"


def test_players_see_a_throw_to_its_verdict_though_the_gm_turns_to_the_next_caster(table):
    table.throw(table.morwen, 7, 8)
    table.do(do.Select(table.ilse))
    assert (table.public.tray.who, table.public.tray.in_air) == ("Morwen", True)
    table.game.land()
    assert table.public.tray.result.entry.dice == (7, 8)


def test_players_see_a_plain_roll_in_the_air(table):
    table.type(table.morwen, "2d6")
    tray = table.public.tray
    assert (tray.what, tray.in_air, tray.blanks) == ("2d6", True, 2)


def test_an_undone_cast_leaves_the_display(table):
    table.type(table.morwen, "77")
    table.do(do.Undo())
    assert (table.public.tray.who, table.public.tray.result) == ("Morwen", None)


def test_an_undo_does_not_give_away_that_a_secret_caster_is_selected(table):
    table.do(do.EditCaster(table.ilse, secret=True))
    table.type(table.morwen, "77")
    table.do(do.Select(table.ilse), do.Undo())
    assert (table.public.tray.who, table.public.tray.result) == ("Morwen", None)


def test_looking_at_a_revealed_note_leaves_the_cast_on_the_display(table):
    table.type(table.morwen, "77")
    table.do(do.WriteNote("The bridge is out"))
    note = table.log[-1].ref
    table.do(do.SetSecret(note, False), do.LookAt(note))
    assert table.public.tray.result.entry.dice == (7, 7)


def test_a_foe_who_leaves_and_comes_back_does_not_bring_their_old_verdict(table):
    table.do(do.Place((table.morwen,), is_gms=True))
    table.type(table.morwen, "77")
    table.do(do.Place((table.morwen,), is_elsewhere=True))
    assert table.public.tray == Tray()
    table.do(do.Place((table.morwen,), is_elsewhere=False))
    assert (table.public.tray.who, table.public.tray.result) == ("Morwen", None)


def test_a_deleted_caster_leaves_the_display_while_a_secret_one_is_selected(table):
    table.do(do.EditCaster(table.ilse, secret=True), do.Select(table.ilse))
    table.do(do.DeleteCasters((table.morwen,)))
    assert table.public.tray == Tray()


def test_both_trays_are_empty_with_nobody_left_and_after_a_restart(saved_table):
    table = saved_table
    table.do(do.DeleteCasters(everyone(table)))
    assert (table.view.tray, table.public.tray) == (Tray(), Tray())
    table.restart()
    assert (table.view.tray, table.public.tray) == (Tray(), Tray())


def test_the_display_is_empty_after_a_fight_that_nobody_survives(table):
    table.do(do.Place(everyone(table), is_gms=True), do.StartFight("", everyone(table)))
    table.type(table.morwen, "77")
    table.do(do.EndFight(gone_casters=everyone(table)))
    assert table.public.tray == Tray()


def test_with_secret_on_the_display_says_only_that_something_is_being_cast(table):
    table.do(do.ToggleSecret(table.morwen), do.Choose(table.morwen, pool=5))
    assert table.public.tray == SECRET_TRAY


def test_a_spell_chosen_under_secret_leaves_the_display_blank_once_secret_is_off(table):
    table.do(do.ToggleSecret(table.morwen), do.Improvise(table.morwen, "Betrayal"))
    table.do(do.ToggleSecret(table.morwen))
    assert table.public.tray == Tray()


def test_changing_the_pool_of_a_spell_just_cast_in_secret_does_not_move_the_display(table):
    table.do(do.ToggleSecret(table.morwen), do.TypeDice(table.morwen, "77"))
    table.do(do.Choose(table.morwen, pool=5))
    assert table.public.tray == SECRET_TRAY


def test_the_display_follows_the_next_spell_after_a_secret_cast(table):
    table.do(do.ToggleSecret(table.morwen), do.TypeDice(table.morwen, "77"))
    table.do(do.Improvise(table.morwen, "Gloom"))
    assert (table.public.tray.who, table.public.tray.what) == ("Morwen", "Gloom")


def test_a_second_secret_cast_shows_as_the_first_did(table):
    table.do(do.EditCaster(table.ilse, secret=True))
    table.type(table.ilse, "77")
    table.do(do.Choose(table.morwen, pool=5))
    assert table.public.tray.who == "Morwen"
    table.type(table.ilse, "88")
    assert table.public.tray == SECRET_TRAY


def test_a_practice_cast_that_is_made_secret_leaves_the_display(table):
    table.do(do.Choose(table.morwen, practice=True), do.TypeDice(table.morwen, "77"))
    table.do(do.SetSecret(table.result.entry.ref, True))
    assert table.public.tray == SECRET_TRAY


def test_correcting_a_secret_cast_leaves_an_open_one_on_the_display(table):
    table.do(do.ToggleSecret(table.ilse), do.TypeDice(table.ilse, "55"))
    table.type(table.morwen, "77")
    table.do(do.Correct(table.log[0].ref, need=2))
    assert table.public.tray.result.entry.dice == (7, 7)


def test_a_secret_chant_is_still_secret_after_a_restart(saved_table):
    table = saved_table
    table.do(do.Select(table.ansel), do.ToggleSecret(table.ansel))
    table.chant("12")
    table.restart()
    assert table.public.tray == SECRET_TRAY


def test_the_spell_that_a_foe_had_ready_is_not_shown_when_they_join_the_party(table):
    table.do(do.Place((table.morwen,), is_gms=True), do.Improvise(table.morwen, "Betrayal"))
    table.do(do.Place((table.morwen,), is_gms=False))
    tray = table.public.tray
    assert (tray.who, tray.what, tray.forecast) == ("Morwen", "", None)


def test_the_colour_of_the_dice_does_not_give_away_who_someone_is(table):
    table.do(do.EditCaster(table.ilse, secret=True), do.TypeDice(table.ilse, "77"))
    table.do(do.SetSecret(table.log[0].ref, False))
    assert (table.view.tray.who, table.view.tray.colour) == ("Ilse", "rose")
    assert (table.public.tray.who, table.public.tray.colour) == ("Someone", "ivory")


def test_players_get_the_whole_verdict_of_one_of_the_party(table):
    table.type(table.morwen, "1 7 7")
    seen = table.public.tray.result
    assert seen.why == table.result.why != ""
    assert Role.MADE_SAFE in roles(seen)


def test_players_see_a_foes_dice_but_not_what_their_mastery_did(table):
    table.do(do.Place((table.morwen,), is_gms=True), do.TypeDice(table.morwen, "1 7 7"))
    seen = table.public.tray.result
    assert Role.MADE_SAFE in roles(table.result)
    assert (roles(seen), seen.why) == ({Role.SUCCESS}, "")


def test_a_chant_stays_on_the_display_with_the_odds_of_its_next_dice(table):
    table.chant("12")
    table.do(do.Choose(table.ansel, pool=4))
    tray = table.public.tray
    assert tray.result.entry.dice == (1, 2)
    assert (tray.forecast.held, tray.forecast.added) == ((1, 2), 4)


def test_an_old_cast_leaves_the_display_when_the_gm_goes_on_with_a_chant(table):
    table.type(table.morwen, "77")
    table.chant("12")
    table.do(do.LookAt(table.log[0].ref))
    assert table.public.tray.who == "Morwen"
    table.do(do.Choose(table.ansel, pool=4))
    assert table.public.tray.who == "Brother Ansel"


def test_the_odds_of_a_chant_in_the_air_count_only_the_dice_that_have_landed(table):
    table.chant("12")
    table.throw(table.ansel, 6, 6, 6)
    assert table.public.tray.forecast == MatrixForecast(3, (1, 2), table.view.plan.every_six)


def test_the_odds_of_lengths_do_not_come_back_while_the_reaction_is_in_the_air(table):
    table.do(do.Select(table.ansel), do.TypeDice(table.ansel, "12155"))
    table.do(do.PickHeight(table.ansel, 5), do.Roll(table.ansel))
    tray = table.public.tray
    assert (tray.in_air, tray.forecast) == (True, None)


@pytest.mark.parametrize(("rounds", "status"), [("", ""), ("3", "3 rounds")])
def test_players_see_the_rounds_left_of_a_pinned_spell_if_it_has_a_limit(table, rounds, status):
    table.type(table.morwen, "77")
    table.do(do.Pin(table.log[0].ref))
    table.do(do.EditInPlay(table.in_play[0].key, "rounds_left", rounds))
    assert [each.status for each in table.public.told_in_play] == [status]


def test_players_see_the_potency_of_the_partys_summon(table):
    table.summon()
    assert [each.status for each in table.public.told_in_play] == ["Potency 5"]


def test_players_see_rounds_count_down_as_turns_begin(table):
    table.do(do.StartFight("", (table.morwen,)), do.TypeDice(table.morwen, "77"))
    table.do(do.Pin(table.log[0].ref))
    table.do(do.EditInPlay(table.in_play[0].key, "rounds_left", "3"), do.NextTurn())
    assert [each.status for each in table.public.told_in_play] == ["2 rounds"]


def test_a_foes_chant_is_only_a_spell_until_the_gm_names_it(table):
    table.do(do.Place((table.ansel,), is_gms=True))
    table.chant("12")
    assert [each.label for each in table.public.told_in_play] == ["A spell"]
    table.do(do.EditInPlay(table.ansel, "name", "A low hum"))
    assert [each.label for each in table.public.told_in_play] == ["A low hum"]


def test_a_secret_casters_revealed_chant_is_not_listed_in_play(table):
    table.do(do.EditCaster(table.ansel, secret=True))
    table.chant("12")
    table.do(do.SetSecret(table.result.entry.ref, False))
    assert table.public.told_in_play == ()


def test_a_secret_casters_revealed_summon_is_someones(table):
    table.do(do.EditCaster(table.ansel, secret=True))
    table.summon()
    table.do(do.SetEffectSecret(table.in_play[0].key, False))
    [item] = table.public.told_in_play
    assert (item.caster, item.label) == ("Someone", "Summon")


@pytest.mark.parametrize(("is_gms", "labels"), [(False, ["Summon"]), (True, [])])
def test_only_a_foe_takes_their_summon_out_of_sight_when_they_go_elsewhere(table, is_gms, labels):
    table.do(do.Place((table.ansel,), is_gms=is_gms))
    table.summon()
    table.do(do.Place((table.ansel,), is_elsewhere=True))
    assert [each.label for each in table.public.told_in_play] == labels


def test_an_open_chant_comes_with_its_turn_whatever_secret_spell_the_gm_has_chosen(table):
    table.do(do.ToggleSecret(table.ansel), do.ChooseMatrixSpell(table.ansel, "Pyre Light"))
    table.do(do.ToggleSecret(table.ansel), do.StartFight("", (table.morwen, table.ansel)))
    table.as_player(table.ansel, do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    table.do(do.TakeCast(table.send(table.ansel, "12")), do.NextTurn())
    assert table.public.tray.what == "Circle of Salt"
    assert "Pyre" not in repr(table.public)
