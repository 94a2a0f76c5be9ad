"""Added dice, a reserve and a Mastery that caps, through a campaign in play."""

import pytest
from cases import DATA

from engine import BonecastError, load_ruleset
from engine.exchange.logs import chat_line, record
from engine.play import intents as do
from engine.play.plan import Step
from engine.play.viewers import GM, player_of
from engine.present.pool_answer import answer_on_pool, on_reserve
from engine.talents.spells import Cell
from engine.work import finish


def plays(table, name, caster_id=None, **choices):
    caster_id = caster_id or table.morwen
    rules = load_ruleset(DATA / "games" / f"{name}.toml")
    table.do(do.EditCaster(caster_id, system=rules), do.Choose(caster_id, **choices))
    return caster_id


def left(table, caster_id):
    return table.campaign.caster(caster_id).dice_left


def test_real_dice_leave_the_cast_open_until_each_wave_is_in(table):
    who = plays(table, "ten-again", need=3)
    table.type(who, "0 0 3")
    assert (table.plan(who).step, table.view.tray.result.headline) == (
        Step.ROLL_ADDED,
        "Roll 2 more dice",
    )
    with pytest.raises(BonecastError, match="owed 2 dice, not 3"):
        table.type(who, "123")
    table.type(who, "0 4")
    assert (table.plan(who).cap, table.log) == (1, [])
    table.dice.next = [8]
    table.do(do.Roll(who))
    table.game.land()
    [cast] = table.log
    assert "[10 10 3 + 10 4 8] Clean · 4 successes" in chat_line(cast)
    assert (record(cast)["dice"], record(cast)["added"]) == ((10, 10, 3), (10, 4, 8))
    assert [typed for _, typed in cast.every_die()] == [True] * 5 + [False]


def test_thrown_dice_bring_their_waves_and_are_undone_as_one(table):
    who = plays(table, "ten-again", pool=2)
    table.dice.next = [10] * 12
    table.do(do.Roll(who))
    assert table.game.dice_in_air == 12
    table.game.land()
    assert (table.view.tray.result.waves, table.log[0].successes) == ((2,) * 5, 12)
    table.do(do.Undo())
    assert (table.log, table.plan(who).open_cast) == ([], None)


def test_a_correction_must_have_the_dice_that_it_adds(table):
    who = plays(table, "ten-again")
    table.type(who, "83")
    with pytest.raises(BonecastError, match="added dice are 1 short"):
        table.do(do.Correct(table.log[0].ref, dice=(10, 3)))
    table.do(do.Correct(table.log[0].ref, dice=(10, 3), added=(9,)))
    table.do(do.Correct(table.log[0].ref, need=2))
    assert (table.log[0].pool, table.log[0].headline) == (2, "Clean · 2 successes")


def test_a_players_added_dice_need_no_second_word_and_leave_their_pool_alone(table):
    who = plays(table, "ten-again")
    table.as_player(who, do.SendCast(who, "0 3 4"))
    table.do(do.TakeCast(table.view.requests[0].id))
    table.as_player(who, do.SendCast(who, "9"))
    [request] = table.view.requests
    assert request.is_follow_up
    table.do(do.TakeCast(request.id))
    assert (table.log[0].added, table.game.view_for(player_of(who)).plan.pool) == ((9,), 3)


def test_the_cap_follows_the_cell_and_the_chosen_pool_outlasts_it(table):
    who = plays(table, "casting-number", cell=Cell(1, 2), pool=4, need=12)
    table.do(do.Choose(who, cell=Cell(0, 1)))
    assert (table.plan(who).mastery, table.plan(who).pool) == (0, 1)
    with pytest.raises(BonecastError, match="the cap at Mastery 0 is 1"):
        table.type(who, "45")
    table.do(do.Choose(who, modifier=3))
    assert table.plan(who).pool == 3
    table.type(who, "444")
    assert (table.log[0].headline, table.log[0].severity) == ("Miscast · total 12", 2)


def test_a_cast_spends_and_undo_correction_deletion_and_rest_give_back(table):
    who = plays(table, "spent-dice")
    table.type(who, "156")
    assert left(table, who) == 2
    with pytest.raises(BonecastError, match="Magic dice: only 2 left"):
        table.type(who, "123")
    for intent, after in (
        (do.Undo(), 4),
        (do.Redo(), 2),
        (do.Correct(table.log[0].ref, dice=(4, 5, 6, 4)), 0),
        (do.Correct(table.log[0].ref, dice=(4, 1)), 3),
        (do.DeleteEntry(table.log[0].ref), 4),
        (do.Undo(), 3),
        (do.Rest((who, table.ansel)), 4),
        (do.DeleteEntry(table.log[0].ref), 4),
    ):
        table.do(intent)
        assert left(table, who) == after, intent


def test_a_cast_that_is_moved_to_another_caster_takes_their_dice(table):
    first, second = plays(table, "spent-dice"), plays(table, "spent-dice", table.tobias)
    table.type(first, "56")
    table.do(do.Correct(table.log[0].ref, caster_id=second))
    assert (left(table, first), left(table, second)) == (4, 2)


def test_with_none_left_nothing_is_cast_or_advised_and_practice_spends_none(table):
    who = plays(table, "spent-dice", practice=True)
    table.type(who, "456")
    assert left(table, who) == 4
    table.do(do.Choose(who, practice=False), do.EditCaster(who, reserve_size=2))
    table.type(who, "45")
    plan = table.plan(who)
    [advice] = finish(plan.rules.advise([0], 5, plan.limit)).values()
    words = "Magic dice: none left. A rest brings them back."
    assert answer_on_pool(plan.rules, advice, plan.pool, plan.caster.priorities).text == words
    with pytest.raises(BonecastError, match=words):
        table.do(do.Roll(who))


def test_the_reserve_does_not_give_away_dice_that_are_in_the_air(table):
    who = plays(table, "spent-dice", pool=3)
    table.dice.next = [6, 5, 1]
    table.game.intent(do.Roll(who))
    viewers = (GM, player_of(who))
    assert [table.game.view_for(each).caster(who).dice_left for each in viewers] == [4, 4]
    table.game.land()
    assert [table.game.view_for(each).caster(who).dice_left for each in viewers] == [2, 2]


def test_the_sentence_gives_each_severity_and_what_will_be_left(table):
    who = plays(table, "spent-dice")
    plan = table.plan(who)
    [advice] = finish(plan.rules.advise([0], 12, plan.limit)).values()
    said = answer_on_pool(plan.rules, advice, 4, plan.caster.priorities).text
    assert "About 5 casts in 8 have minor consequences. Dire ones come 1 time in 10." in said
    assert on_reserve(plan.caster, 4).text == "Rolling 4 most likely leaves 2 of your 4 dice."


def test_another_game_brings_a_need_and_a_reserve_of_its_own(table):
    who = table.morwen
    table.do(do.Choose(who, need=2), do.ChooseGame(load_ruleset("candle-ends")))
    assert table.plan(who).choices.need == 7
    table.do(do.Choose(who, need=12), do.EditCaster(who, reserve_size=6))
    table.type(who, "56")
    assert (table.log[0].need, left(table, who)) == (12, 4)
    table.do(do.ChooseGame(load_ruleset("undercity")))
    assert table.plan(who).choices.need == 1
    table.do(do.ChooseGame(load_ruleset("candle-ends")))
    assert (table.campaign.caster(who).full_reserve, left(table, who)) == (4, 4)
