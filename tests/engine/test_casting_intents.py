"""Choosing a cast, sending it, repeating it and undoing it."""

import pytest
from msgspec.structs import replace

from engine.play import intents as do
from engine.play.viewers import GM_HIDING_SECRETS
from engine.talents.spells import Cell, Spell

SPEAR = Spell("Bone spear", "Evoke", "Bone")
EVOKE_BONE = Cell(1, 2)
EVOKE_BEAST = Cell(1, 3)


def modifier_of(table, caster_id):
    table.do(do.Select(caster_id))
    return table.view.plan.choices.modifier


@pytest.mark.parametrize(
    ("cell", "name"),
    [(None, "Bone spear"), (EVOKE_BONE, "Bone spear"), (EVOKE_BEAST, "Evoke Beast")],
)
def test_a_spell_stays_chosen_until_another_cell_is(table, cell, name):
    table.do(do.ChooseSpell(table.morwen, SPEAR))
    table.do(do.Choose(table.morwen, cell, pool=4))
    assert table.view.plan.spell_name == name


def test_an_improvised_name_goes_along_to_another_cell(table):
    table.do(do.Improvise(table.morwen, "Gloom"))
    table.do(do.Choose(table.morwen, EVOKE_BEAST))
    assert (table.view.plan.spell_name, table.view.plan.choices.cell) == ("Gloom", EVOKE_BEAST)


@pytest.mark.parametrize(("asked", "pool"), [(None, 5), (2, 2)])
def test_a_spell_comes_with_its_usual_pool_unless_another_is_asked_for(table, asked, pool):
    table.do(do.ChooseSpell(table.morwen, replace(SPEAR, pool=5), pool=asked))
    assert table.view.plan.pool == pool


def test_a_practice_roll_stays_on_the_table_while_the_next_is_set_up(table):
    table.do(do.Choose(table.morwen, practice=True))
    table.type(table.morwen, "5 6")
    table.do(do.Choose(table.morwen, need=2))
    assert table.result.entry.dice == (5, 6)


def test_practice_does_not_name_a_spell_that_was_chosen_as_a_foe(table):
    table.do(do.Place((table.morwen,), is_gms=True), do.ChooseSpell(table.morwen, SPEAR))
    table.do(do.Place((table.morwen,), is_gms=False), do.Choose(table.morwen, practice=True))
    table.type(table.morwen, "5 6")
    assert table.public.tray.result.entry.spell == "a spell"


def test_a_plain_roll_is_repeated_with_its_dice_and_bonus(table):
    table.type(table.morwen, "2d6+1")
    table.game.land()
    table.dice.next = [3, 4]
    table.do(do.Repeat(table.log[0].ref))
    table.game.land()
    assert (table.log[1].spell, table.log[1].dice) == (table.log[0].spell, (3, 4))


def test_repeating_a_cast_with_real_dice_sets_it_up_and_asks_for_them(table):
    table.do(do.ChooseSpell(table.morwen, SPEAR))
    table.type(table.morwen, "5 6")
    table.do(do.ChooseCell(table.morwen, EVOKE_BEAST))
    remark = table.game.intent(do.Repeat(table.log[0].ref))
    assert remark == "Bone spear is set up again. Type the new dice."
    assert (table.view.plan.spell_name, table.game.dice_in_air) == ("Bone spear", 0)


def test_the_gms_tray_has_no_odds_of_lengths_once_a_player_has_rolled(table):
    table.type(table.ansel, "12155")
    table.as_player(table.ansel, do.PickHeight(table.ansel, 5))
    assert (table.view.tray.result.entry.height, table.view.tray.forecast) == (5, None)


def test_a_players_own_reaction_dice_leave_their_pool_alone(table):
    table.do(do.TakeCast(table.send(table.ansel, "12155")))
    table.as_player(table.ansel, do.PickHeight(table.ansel, 5))
    table.do(do.TakeCast(table.send(table.ansel, "34")))
    assert table.as_player(table.ansel).plan.pool == 5


def test_a_player_can_declare_a_spell(table):
    table.as_player(table.ansel, do.ChooseMatrixSpell(table.ansel, "Pyre Light"))
    table.do(do.TakeCast(table.send(table.ansel)))
    assert [(each.spell, each.status) for each in table.in_play] == [("Pyre Light", "declared")]


def test_undoing_two_casters_casts_gives_each_their_own_modifier_back(table):
    table.do(do.Choose(table.morwen, modifier=1), do.Choose(table.ilse, modifier=-2))
    table.type(table.morwen, "5 6")
    table.type(table.ilse, "5 6")
    table.do(do.Undo(), do.Undo())
    assert (modifier_of(table, table.morwen), modifier_of(table, table.ilse)) == (1, -2)


def test_undoing_a_note_and_then_a_cast_gives_its_modifier_back(table):
    table.do(do.Choose(table.morwen, modifier=1))
    table.type(table.morwen, "5 6")
    table.do(do.WriteNote("A bell tolls."))
    table.do(do.Undo(), do.Undo())
    assert modifier_of(table, table.morwen) == 1


def test_undoing_a_deletion_does_not_show_a_spell_since_chosen_in_secret(table):
    table.do(do.ChooseSpell(table.morwen, SPEAR))
    table.type(table.morwen, "5 6")
    table.do(do.DeleteEntry(table.log[0].ref))
    table.do(do.ToggleSecret(table.morwen), do.ChooseSpell(table.morwen, SPEAR))
    table.do(do.ToggleSecret(table.morwen))
    table.do(do.Undo())
    assert table.game.view_for(GM_HIDING_SECRETS).plan is None
