"""What lies in the GM's tray, and when it leaves."""

import pytest

from engine.play import intents as do
from engine.play.game import Game
from engine.play.viewers import GM, GM_HIDING_SECRETS
from engine.talents.stance import Stance


def words(result):
    """Each die's face, and the words under it."""
    return [(piece.face, *(tag.word for tag in piece.tags)) for piece in result.pieces]


def check_two_summons(table, dice):
    table.summon()
    table.summon()
    table.do(do.NextTurn(), do.Check(text=dice))


def test_a_game_that_is_given_no_dice_throws_its_own(table):
    game = Game(table.campaign)
    game.intent(do.Roll(table.morwen))
    game.land()
    dice = game.view_for(GM).tray.result.entry.dice
    assert [1 <= face <= 10 for face in dice] == [True, True, True]


def test_each_die_says_whether_it_scored(table):
    table.type(table.morwen, "3 8")
    assert words(table.result) == [(3, "miss"), (8, "success")]


def test_the_dice_of_a_matrix_cast_say_what_each_gave(table):
    table.do(do.TypeDice(table.ansel, "2235"), do.PickHeight(table.ansel, 2))
    table.type(table.ansel, "34")
    pool = [(2, "Height"), (2, "Height"), (3,), (5, "Length")]
    assert words(table.result) == [*pool, (3, "reaction"), (4, "reaction")]
    assert table.result.tally == "Length 5"


def test_the_dice_of_an_interrupted_chant_are_lost(table):
    table.chant("12")
    table.do(do.Interrupt(table.ansel))
    assert (words(table.result), table.result.tally) == ([(1, "lost"), (2, "lost")], "")


@pytest.mark.parametrize(
    ("dice", "headline", "named"),
    [
        ("1 2", "Every spell lasts", "Summon 2 lasts"),
        ("1 6", "1 of 2 spells ends", "Summon 2 ends"),
    ],
)
def test_a_throw_of_checks_says_how_the_spells_fared(table, dice, headline, named):
    check_two_summons(table, dice)
    assert table.result.headline == headline
    assert named in table.result.why


def test_a_throw_of_checks_leaves_the_table_when_one_of_them_is_deleted(table):
    check_two_summons(table, "1 2")
    table.do(do.DeleteEntry(table.log[-1].ref))
    assert table.result is None


def test_an_undone_cast_leaves_the_table(table):
    table.type(table.morwen, "77")
    table.do(do.Undo())
    assert table.result is None


def test_the_gm_can_clear_the_table(table):
    table.type(table.morwen, "77")
    table.do(do.ClearTable())
    assert (table.result, len(table.log)) == (None, 1)


def test_a_note_leaves_the_cast_on_the_table(table):
    table.type(table.morwen, "77")
    table.do(do.WriteNote("The bridge is out"))
    assert table.result.entry.dice == (7, 7)


@pytest.mark.parametrize("text", ["77", "2d6"])
def test_a_finished_roll_stays_on_the_table_when_the_gm_turns_to_another_caster(table, text):
    table.type(table.morwen, text)
    table.game.land()
    table.do(do.Select(table.ilse))
    assert table.result.entry == table.log[0]


def test_a_new_round_with_nothing_due_leaves_the_cast_on_the_table(table):
    table.type(table.morwen, "77")
    table.do(do.NextTurn())
    assert table.result.entry.dice == (7, 7)


def test_a_check_that_is_put_off_does_not_sweep_later_casts_off_the_table(table):
    table.summon()
    table.do(do.NextTurn(), do.TypeDice(table.morwen, "77"))
    table.do(do.EditCaster(table.ilse, name="Ilsa"))
    assert table.result.entry.dice == (7, 7)


def test_a_chanters_turn_begins_with_their_dice_held_and_no_verdict(table):
    table.chant("12")
    table.do(do.StartFight("", (table.morwen, table.ansel)), do.NextTurn())
    assert table.result is None
    assert [piece.face for piece in table.view.tray.held] == [1, 2]


def test_looking_at_an_old_cast_lands_the_dice_in_the_air(table):
    table.type(table.morwen, "77")
    table.throw(table.morwen, 8, 8)
    table.do(do.LookAt(table.log[0].ref))
    assert (table.game.dice_in_air, table.result.entry.dice) == (0, (7, 7))


def test_clearing_the_table_lands_the_dice_in_the_air(table):
    table.throw(table.morwen, 8, 8)
    table.do(do.ClearTable())
    assert (table.game.dice_in_air, table.result, len(table.log)) == (0, None, 1)


@pytest.mark.parametrize("who", ["ansel", "morwen"])
def test_a_chants_dice_fly_on_when_the_gm_selects_a_caster(table, who):
    table.chant("12")
    table.throw(table.ansel, 6, 6)
    table.do(do.Select(getattr(table, who)))
    assert (table.view.tray.who, table.view.tray.in_air) == ("Brother Ansel", True)


def test_a_practice_cast_says_so_in_its_title_once_practice_is_off(table):
    table.do(do.Choose(table.morwen, practice=True), do.TypeDice(table.morwen, "77"))
    title = table.view.tray.title
    table.do(do.Choose(table.morwen, practice=False))
    assert table.view.tray.title == f"Practice · {title}"


def test_a_practice_cast_stays_on_the_table_when_its_casters_real_chant_is_edited(table):
    table.chant("12")
    table.do(do.Choose(table.ansel, practice=True), do.TypeDice(table.ansel, "66"))
    table.do(do.EditInPlay(table.ansel, "target", "The door"))
    assert table.result.entry.dice == (6, 6)


def test_a_cast_from_a_phone_does_not_replace_the_gms_practice_chant(table):
    table.do(do.Select(table.ansel), do.Choose(table.ansel, practice=True))
    table.chant("12")
    table.do(do.TakeCast(table.send(table.ansel, "345")))
    assert table.view.plan.open_cast.dice == (1, 2)


def test_a_secret_casters_revealed_cast_is_someones_while_secrets_are_hidden(table):
    table.do(do.EditCaster(table.ilse, secret=True), do.TypeDice(table.ilse, "77"))
    table.do(do.SetSecret(table.log[0].ref, False))
    tray = table.game.view_for(GM_HIDING_SECRETS).tray
    assert (tray.who, tray.colour, tray.result.why) == ("Someone", "ivory", table.result.why)
    assert "Ilse" not in repr(tray)


def test_the_tray_has_no_odds_of_its_own_for_a_cast_made_at_the_laptop(table):
    table.type(table.morwen, "77")
    assert table.view.tray.forecast is None


@pytest.mark.parametrize(
    "prepare",
    [lambda table: do.Select(table.tobias), lambda table: do.Choose(table.morwen, pool=5)],
    ids=["another caster", "another pool"],
)
def test_the_tray_has_the_odds_of_a_phones_cast_until_the_gm_prepares_another(table, prepare):
    table.do(do.TakeCast(table.send(table.ilse, "5 6")))
    assert table.view.tray.forecast.pool == 2
    table.do(prepare(table))
    assert table.view.tray.forecast is None


def test_the_odds_of_a_phones_cast_stay_while_a_player_prepares_another(table):
    table.do(do.TakeCast(table.send(table.ilse, "5 6")))
    table.as_player(table.tobias, do.Choose(table.tobias, pool=5))
    assert table.view.tray.forecast.pool == 2


def test_the_odds_of_a_phones_cast_stay_when_the_gm_declines_another(table):
    waiting = table.send(table.tobias)
    table.do(do.TakeCast(table.send(table.ilse, "5 6")), do.DeclineCast(waiting))
    assert table.view.tray.forecast.pool == 2


def test_the_odds_of_a_phones_cast_stay_when_the_gm_makes_it_secret(table):
    table.do(do.TakeCast(table.send(table.ilse, "5 6")))
    table.do(do.SetSecret(table.log[0].ref, True))
    assert table.view.tray.forecast.pool == 2


def test_what_ran_out_is_still_announced_after_a_player_changes_stance(table):
    table.do(do.StartFight("", (table.morwen,)), do.TypeDice(table.morwen, "77"))
    table.do(do.Pin(table.log[0].ref))
    table.do(do.EditInPlay(table.in_play[0].key, "rounds_left", "1"), do.NextTurn())
    table.as_player(table.ilse, do.TakeStance(table.ilse, Stance.CAREFUL))
    assert [each.spell for each in table.view.ended] == ["Evoke Bone"]


def test_what_the_gm_dismisses_with_a_fight_is_not_said_to_have_run_out(table):
    table.do(do.StartFight("", (table.ansel,)))
    table.summon()
    table.do(do.EndFight(gone_effects=(table.in_play[0].key,)))
    assert (table.in_play, table.view.ended) == ([], ())
