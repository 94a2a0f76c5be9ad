"""Finding and choosing a spell, and how long each choice lasts."""

import json

import pytest

from engine import BonecastError, load_ruleset
from engine.campaign.caster import SPELL_MATRIX
from engine.play import intents as do
from engine.play.search import Sort
from engine.play.viewers import GM, GM_HIDING_SECRETS
from engine.talents.spells import Cell, Spell

LANCE = Spell("Marrow lance", "Evoke", "Bone")


def found(table, text, viewer=GM):
    return list(dict.fromkeys((each.sort, each.name) for each in table.found(text, viewer)))


def reopen_with_old_choices(table, caster_id, **choices):
    """Restart with choices that were saved by an earlier release."""
    saved = {"caster_id": caster_id, "picks": {caster_id: {"cell": [0, 0], **choices}}}
    with table.campaign.store.transaction():
        table.campaign.store.set_meta("selection", json.dumps(saved))
    table.restart(is_killed=True)


def test_typing_finds_a_matrix_casters_spells(table):
    table.do(do.Select(table.ansel))
    assert found(table, "pyre") == [(Sort.OWN, "Pyre Light")]


def test_no_plain_roll_is_offered_while_the_plan_is_hidden(table):
    table.do(do.ToggleSecret(table.morwen))
    assert found(table, "d20", GM_HIDING_SECRETS) == []


def test_an_improvised_spell_that_was_added_to_the_spellbook_is_offered_once(table):
    table.do(do.Improvise(table.morwen, LANCE.name))
    table.type(table.morwen, "77")
    assert found(table, "marrow")[0] == (Sort.IMPROVISED_BEFORE, LANCE.name)
    table.do(do.ChangeSpell(table.morwen, None, LANCE))
    assert found(table, "marrow") == [(Sort.OWN, LANCE.name), (Sort.IMPROVISE, "marrow")]


@pytest.mark.parametrize(("usual_pool", "pool"), [(2, 2), (None, 4)])
def test_a_spell_brings_its_usual_pool_if_it_has_one(table, usual_pool, pool):
    table.do(do.Choose(table.morwen, pool=4))
    table.do(do.ChooseSpell(table.morwen, Spell("Rattle", "Evoke", "Bone", pool=usual_pool)))
    assert table.view.plan.pool == pool


def test_adding_a_spell_from_another_grid_leaves_the_chosen_cell(table):
    table.do(do.ChooseCell(table.morwen, Cell(2, 1)))
    table.do(do.ChangeSpell(table.morwen, None, Spell("Squall", "Call", "Gale")))
    assert table.view.plan.choices.cell == Cell(2, 1)


def test_the_chosen_spell_is_the_one_with_that_name_in_that_cell(table):
    same_cell = Spell("Rattle", "Evoke", "Bone")
    same_name = Spell(LANCE.name, "Assume", "Beast")
    table.do(do.ImportSpells(table.morwen, (same_cell, same_name, LANCE)))
    table.do(do.ChooseSpell(table.morwen, LANCE))
    assert table.view.plan.chosen_spell(table.view.examples) == LANCE


def test_ritual_stays_off_under_rules_that_have_none(table):
    table.do(do.Choose(table.morwen, ritual=True))
    table.type(table.morwen, "77")
    assert not table.log[0].ritual


def test_an_improvised_name_outlasts_the_undoing_of_an_earlier_cast(table):
    table.type(table.morwen, "77")
    table.do(do.Improvise(table.morwen, "Gloom"))
    table.do(do.Undo())
    assert table.view.plan.spell_name == "Gloom"


def test_redoing_an_improvised_cast_leaves_a_spellbook_spell_of_that_name_chosen(table):
    table.do(do.ImportSpells(table.morwen, (LANCE,)))
    table.do(do.Improvise(table.morwen, LANCE.name))
    table.type(table.morwen, "77")
    table.do(do.Undo())
    table.do(do.ChooseSpell(table.morwen, LANCE))
    table.do(do.Redo())
    assert table.view.plan.spell_name == LANCE.name


def test_a_matrix_cast_cannot_be_repeated_from_a_grid(table):
    table.summon()
    table.do(do.EditCaster(table.ansel, system=load_ruleset("draft")))
    with pytest.raises(BonecastError, match="cannot repeat Summon"):
        table.do(do.Repeat(table.log[0].ref))


def test_a_cast_cannot_be_repeated_in_a_game_without_its_cell(table):
    table.type(table.morwen, "77")
    table.do(do.EditCaster(table.morwen, system=load_ruleset("saltwind")))
    with pytest.raises(BonecastError, match="cannot repeat Evoke Bone"):
        table.do(do.Repeat(table.log[0].ref))


def test_a_practice_chant_goes_on_when_its_caster_is_selected_again(table):
    table.do(do.Select(table.ansel), do.Choose(table.ansel, practice=True))
    table.do(do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    table.type(table.ansel, "55")
    table.do(do.Select(table.ansel))
    assert table.view.plan.held == (5, 5)


def test_a_practice_chant_goes_on_when_the_gm_takes_another_casters_cast(table):
    table.do(do.Select(table.ansel), do.Choose(table.ansel, practice=True))
    table.do(do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    table.type(table.ansel, "55")
    table.do(do.TakeCast(table.send(table.morwen, "77")))
    assert table.view.plan.held == (5, 5)


def test_a_matrix_spell_that_was_chosen_under_format_2_is_still_chosen(saved_table):
    reopen_with_old_choices(saved_table, saved_table.ansel, spell="Pyre Light")
    assert saved_table.view.plan.spell_name == "Pyre Light"


def test_what_a_foe_chose_under_format_3_stays_untold_when_they_join_the_party(saved_table):
    table = saved_table
    table.do(do.EditCaster(table.ilse, is_gms=True))
    reopen_with_old_choices(table, table.ilse, spell="Betrayal")
    table.do(do.EditCaster(table.ilse, is_gms=False))
    assert table.view.plan.spell_name == "Betrayal"
    assert (table.public.tray.who, table.public.tray.what) == ("Ilse", "")


def test_a_restart_keeps_a_grids_spell_that_has_a_matrix_spells_name(saved_table):
    table = saved_table
    table.do(do.EditCaster(table.ansel, system=load_ruleset("draft")))
    table.do(do.Select(table.ansel), do.Improvise(table.ansel, "Summon"))
    table.restart()
    assert table.view.plan.spell_name == "Summon"


def test_a_restart_under_the_matrix_keeps_the_spell_that_was_chosen_in_the_grid(saved_table):
    table = saved_table
    table.do(do.ChooseSpell(table.morwen, LANCE))
    table.do(do.EditCaster(table.morwen, system=SPELL_MATRIX))
    table.restart()
    table.do(do.EditCaster(table.morwen, system=load_ruleset("draft")))
    assert table.view.plan.spell_name == LANCE.name


def test_a_restart_keeps_the_chosen_matrix_spell_whatever_was_chosen_in_the_grid(saved_table):
    table = saved_table
    table.do(do.Improvise(table.morwen, "Summon"))
    table.do(do.EditCaster(table.morwen, system=SPELL_MATRIX))
    table.do(do.ChooseMatrixSpell(table.morwen, "Pyre Light"))
    table.restart()
    assert table.view.plan.spell_name == "Pyre Light"
