"""Setting up a Spell Matrix cast, and taking it through its steps."""

import pytest
from msgspec.structs import replace

from engine import BonecastError
from engine.campaign.caster import SPELL_MATRIX, Caster
from engine.matrix.spells import Timing
from engine.play import intents as do
from engine.play.plan import Step

CHANTED = "Circle of Salt"
DECLARED = "Pyre Light"


@pytest.fixture
def ansel(table):
    table.do(do.Select(table.ansel))
    return table.ansel


def known(table, name):
    return next(each for each in table.view.plan.known_spells if each.name == name)


def test_a_spell_that_was_added_can_be_cast(table, ansel):
    hail = replace(known(table, "Summon"), name="Hail")
    table.do(do.ChangeMatrixSpell(ansel, None, hail))
    table.type(ansel, "55")
    assert table.result.entry.spell == "Hail"


def test_a_spell_that_the_caster_does_not_know_is_refused(table, ansel):
    with pytest.raises(BonecastError, match=r"Brother Ansel has no spell called .Hail"):
        table.do(do.ChooseMatrixSpell(ansel, "Hail"))


def test_a_caster_with_a_grid_cannot_choose_a_matrix_spell(table):
    with pytest.raises(BonecastError, match="Morwen cannot do that under"):
        table.do(do.ChooseMatrixSpell(table.morwen, "Summon"))


def test_a_prepared_spell_can_be_chanted_instead(table, ansel):
    table.do(do.ChooseTiming(ansel, Timing.CHANTED))
    table.type(ansel, "55", "2")
    assert table.result.headline == "Chanting · 3 dice"


def test_a_chant_keeps_its_assignment_when_its_spell_is_edited(table, ansel):
    table.chant("55")
    old = known(table, CHANTED)
    table.do(do.ChangeMatrixSpell(ansel, old, replace(old, assignment=old.assignment[::-1])))
    assert table.view.plan.spell.assignment == old.assignment


def test_a_chant_can_be_finished_after_an_import_leaves_its_caster_no_matrix_spells(table, ansel):
    table.chant("55")
    table.do(do.UpdateCaster(ansel, Caster.new("Brother Ansel", table.campaign.game)))
    table.do(do.Release(ansel))
    table.do(do.PickHeight(ansel, 5))
    assert [(each.spell, each.height) for each in table.log] == [(CHANTED, 5)]


def test_a_practice_chant_has_no_round_to_wait_for(table, ansel):
    table.do(do.Choose(ansel, practice=True))
    table.chant("55")
    assert table.view.plan.step is Step.CHANT


def test_a_chant_holds_its_dice_for_more_only_until_it_is_released(table, ansel):
    table.chant("55")
    assert table.view.plan.held == (5, 5)
    table.do(do.Release(ansel))
    assert table.view.plan.held == ()


def test_roll_picks_the_height_when_there_is_only_one(table, ansel):
    table.type(ansel, "55")
    table.do(do.Roll(ansel))
    assert table.view.plan.open_cast.height == 5


def test_roll_leaves_a_choice_of_heights_to_the_caster(table, ansel):
    table.type(ansel, "25")
    with pytest.raises(BonecastError, match="Pick a Height first: 2 or 5"):
        table.do(do.Roll(ansel))


def test_roll_adds_to_a_chant_whose_dice_all_match(table, ansel):
    table.chant("55")
    table.do(do.NextTurn())
    table.throw(ansel, 1, 2)
    table.game.land()
    assert table.view.plan.held == (5, 5, 1, 2)


def test_a_reaction_roll_of_three_dice_cannot_be_sent(table, ansel):
    table.type(ansel, "55")
    table.do(do.PickHeight(ansel, 5))
    with pytest.raises(BonecastError, match="reaction roll is 2 dice, not 3"):
        table.send(ansel, "345")


def test_an_empty_dice_field_is_no_fault_before_a_spell_is_declared(table, ansel):
    table.do(do.ChooseMatrixSpell(ansel, DECLARED))
    assert table.view.plan.read("") == ()


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (do.Release, "no chant to release"),
        (do.Interrupt, "no spell under way"),
        (lambda who: do.PickHeight(who, 5), "no Height to pick"),
    ],
)
def test_a_later_step_is_refused_with_no_cast_under_way(table, ansel, step, cause):
    with pytest.raises(BonecastError, match=cause):
        table.do(step(ansel))


def test_a_chant_has_no_height_to_pick_until_it_is_released(table, ansel):
    table.chant("55")
    with pytest.raises(BonecastError, match="no Height to pick"):
        table.do(do.PickHeight(ansel, 5))


def test_a_deleted_spells_wish_is_forgotten(table, ansel):
    table.do(do.ChooseMatrixSpell(ansel, DECLARED))
    table.do(do.ChooseWish(ansel, 0, 2))
    table.do(do.ChangeMatrixSpell(ansel, known(table, DECLARED), None))
    table.do(do.ChooseWish(ansel, 0, 2))
    assert list(dict(table.view.plan.choices.wishes)) == ["Summon"]


def test_repeating_a_prepared_cast_sets_up_its_pool(table, ansel):
    table.summon("12155")
    table.do(do.Choose(ansel, pool=2))
    table.do(do.Repeat(table.log[0].ref))
    assert table.view.plan.pool == 5


def test_repeating_a_chant_does_not_roll_all_its_rounds_at_once(table, ansel):
    table.chant("55")
    table.type(ansel, "12", "34")
    table.do(do.Release(ansel), do.PickHeight(ansel, 5))
    table.do(do.Repeat(table.log[0].ref))
    assert (table.view.plan.spell_name, table.view.plan.pool) == (CHANTED, 2)


def test_repeating_a_declaration_that_was_never_rolled_keeps_the_chosen_pool(table, ansel):
    table.do(do.ChooseMatrixSpell(ansel, DECLARED))
    table.do(do.Roll(ansel), do.Interrupt(ansel))
    table.do(do.Choose(ansel, pool=6))
    table.do(do.Repeat(table.log[0].ref))
    assert (table.view.plan.step, table.view.plan.pool) == (Step.WAIT_A_ROUND, 6)


def test_a_spell_that_was_deleted_cannot_be_repeated(table, ansel):
    table.summon()
    table.do(do.ChangeMatrixSpell(ansel, known(table, "Summon"), None))
    with pytest.raises(BonecastError, match="cannot repeat Summon"):
        table.do(do.Repeat(table.log[0].ref))


def test_a_cast_from_a_grid_is_not_repeated_as_the_matrix_spell_of_that_name(table):
    table.do(do.Improvise(table.morwen, "Summon"))
    table.type(table.morwen, "77")
    table.do(do.EditCaster(table.morwen, system=SPELL_MATRIX))
    with pytest.raises(BonecastError, match="cannot repeat Summon"):
        table.do(do.Repeat(table.log[0].ref))
