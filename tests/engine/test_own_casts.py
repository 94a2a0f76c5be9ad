"""What a player is told of their own casts and effects, and of the latest casts."""

import pytest
from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.play import intents as do
from engine.play.showing import show
from engine.play.viewers import player_of
from engine.present.in_play import in_play_rows
from engine.present.next_step import describe_next_dice
from engine.present.own_cast import describe_meaning, describe_terms, dice_in_sets
from engine.talents.spells import Cell


def meaning(table, caster_id):
    view = table.as_player(caster_id)
    return describe_meaning(view.answer.latest, view.plan)


def next_dice(table):
    view = table.as_player(table.ansel)
    return describe_next_dice(view, view.plan)


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("5 6", "It works."),
        ("10 10", "It works, with minor consequences."),
        ("10 10 5 6 7", "It works, with dire consequences."),
        ("2 3", "It fails, and nothing else happens."),
    ],
)
def test_a_verdict_gives_the_need_and_the_severity(table, dice, words):
    table.do(do.Choose(table.morwen, Cell(2, 1), need=2))
    table.type(table.morwen, dice)
    assert meaning(table, table.morwen) == words
    assert describe_terms(table.log[0].terms) == "Manipulate Essence · Mastery 1 · need 2"


def test_a_verdict_says_whether_the_wish_was_met(table):
    factors = [each.name for each in table.plan(table.ansel).spell.factors]
    reaction = factors.index("Friendliness")
    table.as_player(table.ansel, *(do.ChooseWish(table.ansel, at, None) for at in range(3)))
    table.summon("12155")
    assert meaning(table, table.ansel) == ""
    # The reaction is 3 + 4 + Width 2.
    table.as_player(table.ansel, do.ChooseWish(table.ansel, reaction, 7))
    assert meaning(table, table.ansel) == "Your wish is met: neutral."
    table.as_player(table.ansel, do.ChooseWish(table.ansel, reaction, 10))
    assert meaning(table, table.ansel) == "Your wish is not met: helpful."
    table.as_player(table.ansel, do.ChooseWish(table.ansel, reaction, 7))
    table.as_player(table.ansel, do.ChooseWish(table.ansel, factors.index("Potency"), 6))
    assert meaning(table, table.ansel).startswith("Your wish is not met")


def test_a_chants_dice_lie_in_sets(table):
    table.chant("525161")
    sets = dice_in_sets(show(table.in_play[0]))
    assert [[piece.face for piece in each] for each in sets] == [[6], [5, 5], [2], [1, 1]]


def test_a_chant_says_truly_when_its_next_dice_are_due(table):
    table.chant("525")
    assert next_dice(table) == "Your next dice are due when round 2 begins."
    table.do(do.StartFight("Gate", (table.morwen, table.ansel)))
    assert next_dice(table) == "Your next dice are due on your turn in round 1."
    table.do(do.NextTurn())
    assert next_dice(table).startswith("Your next dice are due now.")
    table.type(table.ansel, "111")
    for _ in range(2):
        assert next_dice(table) == "Your next dice are due on your turn in round 2."
        table.do(do.NextTurn())
    assert next_dice(table).startswith("Your next dice are due now.")


def test_dice_added_before_ones_turn_count_for_that_round(table):
    table.do(do.StartFight("Gate", (table.morwen, table.ansel)))
    table.chant("525")
    for _ in range(3):
        assert next_dice(table) == "Your next dice are due on your turn in round 2."
        table.do(do.NextTurn())
    assert next_dice(table).startswith("Your next dice are due now.")


def test_only_its_own_player_is_told_what_an_effect_does(table):
    table.summon("12155")
    gives = [in_play_rows(table.as_player(each))[0].gives for each in (table.ansel, table.ilse)]
    assert gives == ["6 Hit Dice, neutral", ""]


def test_the_latest_casts_outlast_any_number_of_secrets_and_checks(saved_table):
    table = saved_table
    lich = replace(Caster.new("Lich", table.view.plan.rules), secret=True, is_gms=True)
    table.type(table.ilse, "77")
    table.summon("66666")
    table.do(do.AddCaster(lich))
    table.type(lich.id, *["5"] * 60)
    table.type(table.morwen, *["d20"] * 15)
    table.restart()
    view = table.as_player(table.ilse)
    assert [each.caster for each in view.recent] == ["Brother Ansel", "Ilse"]
    assert [each.spell for each in view.recent_rolls] == ["d20"] * 4
    table.do(do.SetSecret(table.log[0].ref, True))
    assert [each.caster for each in table.as_player(table.ilse).recent] == ["Brother Ansel"]
    table.do(do.Undo())
    assert len(table.as_player(table.ilse).recent) == 2


def test_a_player_is_offered_no_name_that_was_improvised_on_the_gms_side(table):
    table.do(do.Place((table.ilse,), is_gms=True), do.Improvise(table.ilse, "Betrayal"))
    table.type(table.ilse, "77")
    table.do(do.Place((table.ilse,), is_gms=False), do.Improvise(table.ilse, "Amends"))
    table.type(table.ilse, "77")
    offered = table.game.log_for(player_of(table.ilse)).improvised(table.ilse)
    assert [each.name for each in offered] == ["Amends"]
