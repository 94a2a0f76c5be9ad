"""The Secret switch, and the spell that was chosen under it."""

import pytest

from engine import BonecastError, load_ruleset
from engine.campaign.caster import NO_MAGIC, SPELL_MATRIX
from engine.play import intents as do
from engine.play.viewers import GM_HIDING_SECRETS
from engine.talents.spells import Spell

BETRAYAL = Spell("Betrayal", "Evoke", "Bone")
RATTLE = Spell("Rattle", "Evoke", "Bone")


def is_plan_hidden(table):
    return table.game.view_for(GM_HIDING_SECRETS).plan is None


def test_secret_goes_along_to_the_caster_who_is_picked_next(table):
    table.do(do.ToggleSecret(table.morwen))
    table.do(do.Select(table.ilse))
    assert (table.plan(table.morwen).is_secret, table.plan(table.ilse).is_secret) == (False, True)


def test_secret_waits_with_its_spell_and_goes_along_only_once(table):
    table.do(do.ToggleSecret(table.morwen), do.ChooseSpell(table.morwen, BETRAYAL))
    table.do(do.Select(table.ilse))
    assert table.view.plan.is_secret
    table.do(do.ToggleSecret(table.ilse))
    table.do(do.Select(table.morwen))
    assert table.view.plan.is_secret
    table.do(do.Select(table.tobias))
    assert not table.view.plan.is_secret


def test_the_switch_reads_as_on_during_a_secret_chant_and_flipping_it_reveals_that(table):
    table.do(do.Select(table.ansel), do.ToggleSecret(table.ansel))
    table.do(do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    table.type(table.ansel, "55")
    assert (table.view.plan.is_secret, table.public.told_in_play) == (True, ())
    table.do(do.ToggleSecret(table.ansel))
    assert [each.label for each in table.public.told_in_play] == ["Circle of Salt"]


def test_a_plain_roll_under_secret_is_kept_from_the_players(table):
    table.do(do.ToggleSecret(table.morwen))
    table.type(table.morwen, "d20")
    table.game.land()
    assert (len(table.log), table.public_log) == (1, [])


def test_a_plan_under_secret_can_be_neither_seen_nor_rolled_while_secrets_are_hidden(table):
    table.do(do.ToggleSecret(table.morwen))
    assert is_plan_hidden(table)
    with pytest.raises(BonecastError, match="hidden"):
        table.do(do.Roll(table.morwen), sender=GM_HIDING_SECRETS)


def test_an_open_plan_can_be_cast_while_secrets_are_hidden(table):
    table.do(do.TypeDice(table.morwen, "77"), sender=GM_HIDING_SECRETS)
    assert [each.dice for each in table.public_log] == [(7, 7)]


def test_a_secret_spell_stays_off_the_display_until_another_is_chosen(table):
    table.choose_under_secret(BETRAYAL)
    table.do(do.ChooseSpell(table.morwen, BETRAYAL))
    assert table.public.tray.what == ""
    table.do(do.ChooseSpell(table.morwen, RATTLE))
    assert table.public.tray.what == "Rattle"


def test_a_spell_stays_secret_after_its_secret_cast(table):
    table.do(do.ToggleSecret(table.morwen), do.ChooseSpell(table.morwen, BETRAYAL))
    table.type(table.morwen, "77")
    table.do(do.Choose(table.morwen, pool=4))
    assert is_plan_hidden(table)
    assert "Betrayal" not in repr(table.public)


def test_a_secret_spell_that_is_cast_openly_is_secret_no_more(table):
    table.choose_under_secret(BETRAYAL)
    table.type(table.morwen, "77")
    table.do(do.Choose(table.morwen, pool=4))
    assert (table.public.tray.what, table.public.tray.blanks) == ("Betrayal", 4)


def test_undoing_the_open_cast_of_a_secret_spell_does_not_hide_one_chosen_since(table):
    table.choose_under_secret(BETRAYAL)
    table.type(table.morwen, "77")
    table.do(do.ChooseSpell(table.morwen, RATTLE))
    table.do(do.Undo())
    assert table.public.tray.what == "Rattle"


def test_undoing_the_interruption_of_one_who_has_lost_their_magic_hides_nothing(table):
    table.do(do.Select(table.ansel), do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    table.type(table.ansel, "55")
    table.do(do.EditCaster(table.ansel, system=NO_MAGIC))
    table.do(do.Interrupt(table.ansel))
    table.do(do.Undo())
    assert not is_plan_hidden(table)


def test_revealing_the_cast_of_one_spell_does_not_show_another_secret_one(table):
    table.do(do.ToggleSecret(table.morwen), do.ChooseSpell(table.morwen, RATTLE))
    table.type(table.morwen, "77")
    table.choose_under_secret(BETRAYAL)
    table.do(do.SetSecret(table.log[0].ref, False))
    assert is_plan_hidden(table)


def test_practice_at_an_open_spell_is_shown_to_the_players(table):
    table.do(do.ChooseSpell(table.morwen, RATTLE), do.Choose(table.morwen, practice=True))
    table.type(table.morwen, "77")
    assert table.public.tray.what == "Rattle (practice)"


def test_practice_at_a_secret_spell_does_not_show_it(table):
    table.choose_under_secret(BETRAYAL)
    table.do(do.Choose(table.morwen, practice=True))
    table.type(table.morwen, "77")
    assert table.result.entry.spell == "Betrayal"
    assert "Betrayal" not in repr(table.public)


def go_to_the_matrix_and_back(table):
    table.do(do.EditCaster(table.morwen, system=SPELL_MATRIX))
    table.do(do.ChooseMatrixSpell(table.morwen, "Pyre Light"))
    table.do(do.EditCaster(table.morwen, system=load_ruleset("draft")))


def test_a_secret_spell_does_not_come_to_light_after_a_time_under_the_matrix(table):
    table.choose_under_secret(BETRAYAL)
    go_to_the_matrix_and_back(table)
    assert "Betrayal" not in repr(table.public)


def test_a_former_foes_spell_does_not_come_to_light_after_a_time_under_the_matrix(table):
    table.do(do.EditCaster(table.morwen, is_gms=True))
    table.do(do.ChooseSpell(table.morwen, BETRAYAL))
    table.do(do.EditCaster(table.morwen, is_gms=False))
    go_to_the_matrix_and_back(table)
    assert "Betrayal" not in repr(table.public)
