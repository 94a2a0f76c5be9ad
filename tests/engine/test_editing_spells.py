"""Editing spells and suggestions."""

import pytest
from msgspec.structs import replace

from engine import BonecastError, load_ruleset
from engine.play import intents as do
from engine.talents.spells import Spell

SPEAR = Spell("Bone spear", "Evoke", "Bone")
LANCE = replace(SPEAR, name="Marrow lance")
GLOOM = Spell("Gloom", "Evoke", "Darkness")


def learn(table, *spells):
    """Morwen learns them, and is left with the last one chosen."""
    for spell in spells:
        table.do(do.ChangeSpell(table.morwen, None, spell))


def book(table):
    return table.view.caster(table.morwen).spells


def move_morwen(table, is_gms):
    table.do(do.Place((table.morwen,), is_gms=is_gms))


@pytest.mark.parametrize(
    ("old", "new", "label"),
    [(None, GLOOM, "Add Spell"), (SPEAR, LANCE, "Edit Spell"), (SPEAR, None, "Delete Spell")],
)
def test_undo_says_what_was_done_to_the_spell(table, old, new, label):
    learn(table, SPEAR)
    table.do(do.ChangeSpell(table.morwen, old, new))
    assert table.game.intent(do.Undo()) == f"Undone: {label}."


def test_a_matrix_caster_can_keep_a_talents_spell_for_later(table):
    table.do(do.Select(table.ansel))
    table.do(do.ChangeSpell(table.ansel, None, SPEAR))
    assert table.view.plan.caster.spells == (SPEAR,)
    assert table.view.plan.spell_name == "Summon"


def test_an_edit_of_a_spell_that_has_gone_adds_it_again(table):
    learn(table, SPEAR, GLOOM)
    table.do(do.ChangeSpell(table.morwen, SPEAR, None))
    table.do(do.ChangeSpell(table.morwen, SPEAR, LANCE))
    assert book(table) == (GLOOM, LANCE)


def test_a_spell_that_has_gone_cannot_be_deleted_again(table):
    learn(table, SPEAR)
    table.do(do.ChangeSpell(table.morwen, SPEAR, None))
    with pytest.raises(BonecastError, match="no longer there"):
        table.do(do.ChangeSpell(table.morwen, SPEAR, None))


@pytest.mark.parametrize(
    "delete",
    [
        lambda who, spell: do.ChangeSpell(who, spell, None),
        lambda who, spell: do.ChangeSpells(who, ((spell, None),)),
    ],
    ids=["alone", "as one of several"],
)
def test_of_two_spells_of_one_name_the_one_picked_is_deleted(table, delete):
    harder = replace(SPEAR, need=3)
    learn(table, SPEAR, harder)
    table.do(delete(table.morwen, harder))
    assert book(table) == (SPEAR,)


def test_several_spells_are_deleted_in_one_step(table):
    learn(table, SPEAR, GLOOM, LANCE)
    table.do(do.ChangeSpells(table.morwen, ((SPEAR, None), (LANCE, None))))
    assert book(table) == (GLOOM,)
    assert table.game.intent(do.Undo()) == "Undone: Delete 2 Spells."


def test_an_example_that_is_edited_among_several_becomes_the_casters_own(table):
    example = table.view.examples[0]
    harder = replace(example, need=3)
    table.do(do.ChangeSpells(table.morwen, ((example, harder),)))
    assert book(table) == (harder,)
    assert table.view.examples[0] == example


def test_the_plan_follows_the_chosen_spell_through_an_edit_of_several(table):
    learn(table, GLOOM, SPEAR)
    changes = ((SPEAR, replace(LANCE, need=3)), (GLOOM, replace(GLOOM, need=2)))
    table.do(do.ChangeSpells(table.morwen, changes))
    assert (table.view.plan.spell_name, table.view.plan.choices.need) == ("Marrow lance", 3)


def test_an_import_updates_known_spells_and_adds_the_rest(table):
    learn(table, SPEAR)
    harder = replace(SPEAR, need=3)
    table.do(do.ImportSpells(table.morwen, (GLOOM, harder)))
    assert book(table) == (harder, GLOOM)


def test_an_import_leaves_alone_what_its_list_has_no_column_for(table):
    learn(table, replace(SPEAR, notes="Sharp"))
    table.do(do.ImportSpells(table.morwen, (replace(SPEAR, need=3),), (("notes",),)))
    assert book(table) == (replace(SPEAR, need=3, notes="Sharp"),)


def test_a_matrix_spell_can_be_deleted(table):
    summon, *others = table.view.caster(table.ansel).matrix_spells
    table.do(do.ChangeMatrixSpell(table.ansel, summon, None))
    assert table.view.caster(table.ansel).matrix_spells == tuple(others)


def test_a_matrix_spell_that_is_edited_during_a_cast_is_not_chosen(table):
    circle = table.view.caster(table.ansel).matrix_spells[1]
    table.do(do.Select(table.ansel))
    table.type(table.ansel, "12155")
    table.do(do.ChangeMatrixSpell(table.ansel, circle, replace(circle, notes="Coarse salt")))
    table.do(do.Interrupt(table.ansel))
    assert table.view.plan.spell_name == "Summon"


def test_a_secret_spell_stays_off_the_display_under_a_new_name(table):
    learn(table, SPEAR)
    table.choose_under_secret(SPEAR)
    table.do(do.ChangeSpell(table.morwen, SPEAR, LANCE))
    assert table.view.plan.spell_name == "Marrow lance"
    assert table.public.tray.what == ""


def test_a_spell_that_is_renamed_under_secret_stays_off_the_display(table):
    learn(table, SPEAR)
    table.do(do.ToggleSecret(table.morwen))
    table.do(do.ChangeSpell(table.morwen, SPEAR, LANCE))
    table.do(do.ToggleSecret(table.morwen))
    assert table.public.tray.what == ""


def test_editing_another_spell_than_the_secret_one_chooses_it_in_the_open(table):
    learn(table, SPEAR, GLOOM)
    table.choose_under_secret(GLOOM)
    table.do(do.ChangeSpell(table.morwen, SPEAR, LANCE))
    assert table.public.tray.what == "Marrow lance"


def test_a_spell_chosen_as_a_foe_stays_off_the_display_under_a_new_name(table):
    move_morwen(table, is_gms=True)
    learn(table, SPEAR)
    move_morwen(table, is_gms=False)
    table.do(do.ChangeSpell(table.morwen, SPEAR, LANCE))
    assert (table.public.tray.who, table.public.tray.what) == ("Morwen", "")


def test_a_spell_renamed_as_a_foe_stays_off_the_display_back_in_the_party(table):
    learn(table, SPEAR)
    move_morwen(table, is_gms=True)
    table.do(do.ChangeSpell(table.morwen, SPEAR, LANCE))
    move_morwen(table, is_gms=False)
    assert (table.public.tray.who, table.public.tray.what) == ("Morwen", "")


def test_two_lines_that_are_added_to_an_empty_guide_at_once_both_count(table):
    rules = load_ruleset("raw-sum")
    shown = table.view.settings
    chart = shown.chart(rules)
    table.do(do.EditSuggestions(rules, shown, chart, {"Commune": ("a whisper",)}))
    table.do(do.EditSuggestions(rules, shown, chart, {"Evoke": ("a spark",)}))
    assert table.view.settings.guide(rules) == {"Commune": ("a whisper",), "Evoke": ("a spark",)}


def test_an_edit_finds_its_spell_among_others_after_a_change_from_elsewhere(table):
    learn(table, GLOOM, SPEAR)
    table.do(do.ChangeSpell(table.morwen, SPEAR, replace(SPEAR, notes="Sharp")))
    table.do(do.ChangeSpell(table.morwen, SPEAR, replace(SPEAR, need=3)))
    assert book(table) == (GLOOM, replace(SPEAR, need=3, notes="Sharp"))
