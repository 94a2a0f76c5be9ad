"""Passing turns, stepping back, ending fights and doing what is due."""

from engine.play import intents as do
from engine.play.viewers import GM_HIDING_SECRETS


def start(table, *order):
    table.do(do.StartFight("Gate", order))


def now(table):
    view = table.view
    return view.settings.round, next(seat.name for seat in view.order if seat.has_turn)


def chant(table, caster_id):
    table.do(do.ChooseMatrixSpell(caster_id, "Circle of Salt"))
    table.type(caster_id, "123")


def test_the_second_turn_of_a_fight_can_be_stepped_back_from(table):
    start(table, table.morwen, table.ilse)
    table.do(do.NextTurn(), do.StepBack())
    assert now(table) == (1, "Morwen")


def test_a_turn_can_be_stepped_back_after_a_restart(saved_table):
    table = saved_table
    start(table, table.morwen, table.ilse)
    table.do(do.NextTurn(), do.NextTurn())
    table.restart()
    table.do(do.StepBack())
    assert now(table) == (1, "Ilse")


def test_stepping_back_straight_after_next_turn_undoes_it(table):
    start(table, table.morwen, table.ilse)
    table.do(do.NextTurn(), do.StepBack())
    assert table.game.intent(do.Redo()) == "Redone: Next Turn."
    assert now(table) == (1, "Ilse")


def test_a_fight_begun_with_secrets_hidden_leaves_a_secret_caster_in_the_scene(table):
    table.do(do.EditCaster(table.ilse, secret=True))
    table.do(do.StartFight("Gate", (table.morwen,)), sender=GM_HIDING_SECRETS)
    assert [seat.name for seat in table.view.order] == ["Morwen", "Ilse"]


def test_a_fight_ends_though_a_foe_who_was_to_go_has_gone_already(table):
    start(table, table.morwen, table.ilse)
    table.do(do.DeleteCasters((table.ilse,)))
    table.do(do.EndFight(gone_casters=(table.ilse,)))
    assert table.view.settings.fight is None


def test_what_comes_after_a_fight_is_no_part_of_it(table):
    start(table, table.morwen)
    table.type(table.morwen, "5 6")
    table.do(do.EndFight())
    table.type(table.morwen, "7 8")
    during, _, after = table.log
    assert table.campaign.chapters.fight_of(during.id).name == "Gate"
    assert table.campaign.chapters.fight_of(after.id) is None


def test_a_chant_that_ends_with_the_fight_is_logged_once_as_interrupted(table):
    start(table, table.ansel)
    chant(table, table.ansel)
    table.do(do.EndFight(gone_effects=(table.in_play[0].key,)))
    assert [each.headline for each in table.log] == ["Interrupted", "The fight ended"]
    assert table.in_play == []


def test_only_the_turn_that_leaves_a_cast_half_made_remarks_on_it(table):
    start(table, table.ansel, table.morwen, table.ilse)
    table.type(table.ansel, "12155")
    assert table.game.intent(do.NextTurn()) == "Brother Ansel’s Summon still needs a Height."
    assert table.game.intent(do.NextTurn()) == ""


def test_resuming_shows_that_casters_own_cast(table):
    bree = table.add_bree()
    chant(table, table.ansel)
    chant(table, bree)
    table.do(do.Select(table.morwen), do.Resume(bree))
    assert table.result.entry.caster == "Sister Bree"


def test_with_no_cast_due_doing_what_is_due_throws_the_checks(table):
    table.summon()
    table.do(do.NextTurn(), do.DoWhatIsDue())
    assert table.game.dice_in_air == 1


def test_with_no_fight_a_cast_that_is_due_comes_before_the_checks(table):
    table.summon()
    chant(table, table.ansel)
    table.do(do.Select(table.morwen), do.NextTurn(), do.DoWhatIsDue())
    assert (table.view.plan.caster.id, table.game.dice_in_air) == (table.ansel, 0)


def test_on_a_turn_the_checks_come_before_a_cast_that_is_due(table):
    start(table, table.ansel)
    table.summon()
    chant(table, table.ansel)
    table.do(do.NextTurn(), do.DoWhatIsDue())
    assert table.game.dice_in_air == 1


def test_on_a_turn_with_no_checks_the_gm_is_turned_to_the_cast_that_is_due(table):
    start(table, table.ansel, table.morwen)
    chant(table, table.ansel)
    table.do(do.NextTurn(), do.NextTurn())
    table.do(do.Select(table.morwen), do.DoWhatIsDue())
    assert table.view.plan.caster.id == table.ansel
    assert table.result.entry.spell == "Circle of Salt"


def test_with_no_fight_the_oldest_cast_that_is_due_comes_first(table):
    bree = table.add_bree()
    chant(table, table.ansel)
    chant(table, bree)
    table.do(do.NextTurn(), do.Select(bree), do.DoWhatIsDue())
    assert table.view.plan.caster.id == table.ansel


def test_on_a_turn_its_own_casters_cast_comes_before_an_older_one(table):
    bree = table.add_bree()
    chant(table, table.ansel)
    chant(table, bree)
    start(table, table.ansel, bree)
    table.do(do.NextTurn(), do.DoWhatIsDue())
    assert table.view.plan.caster.id == bree
