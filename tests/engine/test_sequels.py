"""Effects and their checks, and how they follow their cast and their caster."""

import pytest

from engine import BonecastError
from engine.play import intents as do
from engine.play.viewers import GM_HIDING_SECRETS


def told_in_play(table):
    return [(each.caster, each.label) for each in table.public.told_in_play]


def summon_in_secret(table):
    table.do(do.ToggleSecret(table.ansel))
    table.summon()


def test_a_summon_keeps_its_wounds_and_its_owed_check_when_its_dice_are_corrected(table):
    table.summon()
    table.do(do.EditInPlay(table.in_play[0].key, "hit_points", "9"))
    table.do(do.NextTurn())
    table.do(do.Correct(table.log[0].ref, dice=(1, 2, 3, 5, 5)))
    [summon] = table.in_play
    assert (summon.details.creatures[0].now, summon.checks_due) == (9, 1)


def test_an_effect_kept_secret_stays_so_when_its_cast_is_corrected_to_another_spell(table):
    table.summon()
    table.do(do.SetEffectSecret(table.in_play[0].key, True))
    table.do(do.Correct(table.log[0].ref, spell="Circle of Salt", reaction_dice=()))
    assert [each.label for each in table.in_play] == ["Circle of Salt"]
    assert told_in_play(table) == []


def test_a_note_on_an_open_cast_leaves_its_effect_on_the_display(table):
    table.summon()
    table.do(do.Correct(table.log[0].ref, note="At the gate"))
    assert told_in_play(table) == [("Brother Ansel", "Summon")]


def test_a_note_on_a_secret_cast_leaves_its_effect_off_the_display(table):
    summon_in_secret(table)
    table.do(do.Correct(table.log[0].ref, note="At the gate"))
    assert (len(table.in_play), told_in_play(table)) == (1, [])


def test_a_note_on_a_secret_cast_leaves_its_revealed_effect_on_the_display(table):
    summon_in_secret(table)
    table.do(do.SetEffectSecret(table.in_play[0].key, False))
    table.do(do.Correct(table.log[0].ref, note="At the gate"))
    assert told_in_play(table) == [("Brother Ansel", "Summon")]


def test_a_note_on_a_deleted_casters_cast_leaves_its_effect_under_their_last_name(table):
    table.summon()
    table.do(do.EditCaster(table.ansel, name="Abbot Ansel"))
    table.do(do.DeleteCasters((table.ansel,)))
    table.do(do.Correct(table.log[0].ref, note="At the gate"))
    assert told_in_play(table) == [("Abbot Ansel", "Summon")]


def test_a_cast_pinned_after_a_renaming_stands_under_the_new_name(table):
    table.type(table.morwen, "77")
    table.do(do.EditCaster(table.morwen, name="Morwen the Grey"))
    table.do(do.Pin(table.log[0].ref))
    assert told_in_play(table) == [("Morwen the Grey", "Evoke Bone")]


def test_a_deleted_casters_cast_can_be_pinned_in_a_fight(table):
    table.type(table.morwen, "77")
    table.do(do.StartFight("Crypt", (table.tobias, table.ilse)))
    table.do(do.DeleteCasters((table.morwen,)))
    table.do(do.Pin(table.log[0].ref))
    assert told_in_play(table) == [("Morwen", "Evoke Bone")]


def test_a_pinned_cast_owes_no_potency_check(table):
    table.type(table.morwen, "77")
    table.do(do.Pin(table.log[0].ref))
    table.do(do.NextTurn())
    assert (len(table.in_play), table.due) == (1, "")


def test_a_potency_that_no_d6_reaches_owes_no_check(table):
    table.summon("66")
    table.do(do.NextTurn())
    assert (table.in_play[0].potency, table.due) == (7, "")


def test_editing_a_secret_caster_leaves_their_revealed_effect_on_the_display(table):
    table.do(do.EditCaster(table.ansel, secret=True))
    table.summon()
    table.do(do.SetEffectSecret(table.in_play[0].key, False))
    table.do(do.EditCaster(table.ansel, level=5))
    assert told_in_play(table) == [("Someone", "Summon")]


def test_revealing_a_cast_does_not_show_the_effect_of_a_caster_who_has_become_secret(table):
    summon_in_secret(table)
    table.do(do.EditCaster(table.ansel, secret=True))
    table.do(do.SetSecret(table.log[0].ref, False))
    assert (len(table.public_log), told_in_play(table)) == (1, [])


def test_two_casters_effects_of_one_spell_are_not_numbered(table):
    for caster_id in (table.morwen, table.ilse):
        table.do(do.Improvise(caster_id, "Gloom"))
        table.type(caster_id, "77")
        table.do(do.Pin(table.log[-1].ref))
    assert told_in_play(table) == [("Morwen", "Gloom"), ("Ilse", "Gloom")]


def test_a_summons_number_does_not_give_away_a_secret_one(table):
    summon_in_secret(table)
    table.summon()
    assert told_in_play(table) == [("Brother Ansel", "Summon")]


def test_deleting_a_cast_ends_its_effect_and_leaves_a_chant_under_way(table):
    table.summon()
    table.do(do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    table.type(table.ansel, "55")
    table.do(do.DeleteEntry(table.log[0].ref))
    assert [each.label for each in table.in_play] == ["Circle of Salt"]


def test_an_effect_that_has_ended_cannot_be_dismissed_again(table):
    table.summon()
    dismiss = do.Dismiss(table.in_play[0].key)
    table.do(dismiss)
    with pytest.raises(BonecastError, match="no longer in play"):
        table.do(dismiss)


def test_a_secret_effect_cannot_be_dismissed_while_secrets_are_hidden(table):
    summon_in_secret(table)
    with pytest.raises(BonecastError, match="hidden"):
        table.do(do.Dismiss(table.in_play[0].key), sender=GM_HIDING_SECRETS)
    assert len(table.in_play) == 1


def test_a_chant_cannot_be_extended_before_it_is_cast(table):
    table.do(do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    table.type(table.ansel, "55")
    with pytest.raises(BonecastError, match="Circle of Salt has not been cast yet"):
        table.do(do.Extend(table.in_play[0].key))
