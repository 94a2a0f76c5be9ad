"""Putting a logged cast right."""

import pytest
from msgspec.structs import replace

from engine import BonecastError
from engine.campaign.campaign import Command
from engine.campaign.casts.talents import TalentCast
from engine.play import in_play
from engine.play import intents as do
from engine.talents.spells import Spell

SPEAR = Spell("Bone spear", "Evoke", "Bone")


def correct(table, **facts):
    """Correct the first entry, and return it as it then is."""
    table.do(do.Correct(table.log[0].ref, **facts))
    return table.log[0]


def interrupt_a_matrix_cast(table):
    table.type(table.ansel, "12155")
    table.do(do.Interrupt(table.ansel))


def interrupt_a_talents_cast(table):
    plan = table.view.plan
    waiting = TalentCast.begin(plan.caster, plan.terms)
    table.campaign.run(Command("Begin", (in_play.put(waiting),)))
    table.do(do.NextTurn(), do.Interrupt(table.morwen))


def roll_plainly(table):
    table.type(table.morwen, "3d6")
    table.game.land()


def test_a_correction_that_names_the_same_caster_changes_nothing(table):
    table.type(table.morwen, "5 6")
    [cast] = table.log
    assert correct(table, caster_id=table.morwen) == cast


@pytest.mark.parametrize("play", [interrupt_a_matrix_cast, interrupt_a_talents_cast, roll_plainly])
def test_what_is_no_finished_cast_takes_a_note_but_no_other_dice(table, play):
    play(table)
    with pytest.raises(BonecastError, match="Only a finished cast"):
        correct(table, dice=(6, 6))
    assert correct(table, note="By the gate").note == "By the gate"


def test_a_secret_cast_stays_secret_under_another_caster(table):
    table.do(do.ToggleSecret(table.morwen))
    table.type(table.morwen, "5 6")
    assert correct(table, caster_id=table.ilse).caster == "Ilse"
    assert table.public_log == []


@pytest.mark.parametrize(
    ("was_improvised", "facts", "name", "is_improvised"),
    [
        (False, {"need": 2}, "Bone spear", False),
        (True, {"need": 2}, "Bone spear", True),
        (False, {"spell": "Marrow lance"}, "Marrow lance", True),
        (True, {"spell": ""}, "Evoke Bone", False),
    ],
)
def test_a_corrected_cast_is_improvised_if_it_was_or_is_given_a_new_name(
    table, was_improvised, facts, name, is_improvised
):
    table.do(do.ChooseSpell(table.morwen, SPEAR, improvised=was_improvised))
    table.type(table.morwen, "5 6")
    cast = correct(table, **facts)
    assert (cast.spell, cast.improvised) == (name, is_improvised)


@pytest.mark.parametrize(
    ("facts", "name", "mastery"),
    [({"talent": "Manipulate"}, "Manipulate Bone", 3), ({"sphere": "Beast"}, "Evoke Beast", 2)],
)
def test_a_cast_that_is_moved_to_another_cell_takes_its_mastery(table, facts, name, mastery):
    table.type(table.morwen, "5 6")
    cast = correct(table, **facts)
    assert (cast.spell, cast.mastery) == (name, mastery)


def test_a_cast_cannot_be_moved_to_a_cell_that_its_caster_lacks(table):
    table.type(table.morwen, "5 6")
    with pytest.raises(BonecastError, match="Morwen has no cell Evoke Fire"):
        correct(table, sphere="Fire")


def test_a_matrix_cast_takes_the_level_of_its_new_caster(table):
    bree = table.add_bree(level=9)
    table.summon("12155")
    correct(table, caster_id=bree)
    [summoned] = table.in_play
    assert (summoned.caster, summoned.detail) == ("Sister Bree", "11 Hit Dice")


def test_a_matrix_cast_can_become_a_spell_that_only_its_new_caster_has(table):
    summon = table.view.caster(table.ansel).matrix_spells[0]
    bree = table.add_bree(matrix_spells=(replace(summon, name="Call"),))
    table.summon()
    cast = correct(table, caster_id=bree, spell="Call")
    assert (cast.caster, cast.spell) == ("Sister Bree", "Call")


def test_a_matrix_cast_cannot_become_a_spell_that_its_caster_lacks(table):
    table.summon()
    with pytest.raises(BonecastError, match="Brother Ansel has no spell called"):
        correct(table, spell="Call")


def test_a_plain_roll_can_be_given_to_anyone(table):
    roll_plainly(table)
    assert correct(table, caster_id=table.ilse).caster == "Ilse"


def test_a_matrix_cast_cannot_be_given_to_a_talents_caster(table):
    table.summon()
    with pytest.raises(BonecastError, match="Ilse could not have made"):
        correct(table, caster_id=table.ilse)


def test_an_interrupted_matrix_cast_cannot_be_given_to_another(table):
    bree = table.add_bree()
    interrupt_a_matrix_cast(table)
    with pytest.raises(BonecastError, match="Sister Bree could not have made"):
        correct(table, caster_id=bree)


def test_an_interrupted_talents_cast_cannot_be_given_to_another(table):
    interrupt_a_talents_cast(table)
    with pytest.raises(BonecastError, match="Ilse could not have made"):
        correct(table, caster_id=table.ilse)


def test_a_talents_cast_takes_the_mastery_of_its_new_caster(table):
    table.type(table.morwen, "5 6")
    cast = correct(table, caster_id=table.tobias)
    assert (cast.caster, cast.spell, cast.mastery) == ("Old Tobias", "Evoke Bone", 1)
