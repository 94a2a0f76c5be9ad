"""What is done to a cast once it is made: its mishap, its consequence and its secrecy."""

import pytest

from engine import BonecastError
from engine.play import intents as do
from engine.play.viewers import GM_HIDING_SECRETS
from engine.talents.spells import Cell

MANIPULATE_ESSENCE = Cell(2, 1)


def miscast(table):
    """Morwen's Mastery of 1 pays for the 1 or the 10, so she may take the fizzle instead."""
    table.do(do.Choose(table.morwen, MANIPULATE_ESSENCE))
    table.type(table.morwen, "0 1 6")
    return table.log[-1]


@pytest.mark.parametrize("dice", ["5 6", "2d6"], ids=["clean cast", "plain roll"])
@pytest.mark.parametrize(
    ("intent", "refusal"),
    [
        (do.RedrawPrompt, "Only a miscast"),
        (do.KeepConsequence, "Only a miscast"),
        (do.SwitchMishap, "no choice"),
    ],
)
def test_only_a_miscast_has_a_consequence_or_a_fizzle_to_take(table, dice, intent, refusal):
    table.type(table.morwen, dice)
    table.game.land()
    [entry] = table.log
    with pytest.raises(BonecastError, match=refusal):
        table.do(intent(entry.ref))
    assert table.log == [entry]


@pytest.mark.parametrize("intent", [do.Pin, do.DeleteEntry, do.Correct])
def test_a_practice_cast_cannot_be_pinned_deleted_or_corrected(table, intent):
    table.do(do.Choose(table.morwen, practice=True))
    table.type(table.morwen, "5 6")
    with pytest.raises(BonecastError, match="not in the log"):
        table.do(intent(table.result.entry.ref))


def test_a_player_cannot_take_the_fizzle_once_the_consequence_is_kept(table):
    cast = miscast(table)
    table.do(do.KeepConsequence(cast.ref))
    with pytest.raises(BonecastError, match="too late"):
        table.as_player(table.morwen, do.SwitchMishap(cast.ref))
    assert table.log[0].verdict == "miscast"


def test_a_player_cannot_take_the_fizzle_on_a_cast_from_before_they_joined(table):
    table.do(do.Place((table.morwen,), is_gms=True))
    cast = miscast(table)
    table.do(do.Place((table.morwen,), is_gms=False))
    with pytest.raises(BonecastError, match="too late"):
        table.as_player(table.morwen, do.SwitchMishap(cast.ref))


def test_a_miscast_keeps_its_prompt_when_the_chart_is_edited(table):
    miscast(table)
    offered = table.result.entry.prompt
    shown = table.view.settings
    rules = table.view.plan.rules
    chart = shown.chart(rules)
    chart["Essence"] = dict.fromkeys(chart["Essence"], ("Ouch.",))
    table.do(do.EditSuggestions(rules, shown, chart, shown.guide(rules)))
    assert table.result.entry.prompt == offered


def test_the_gms_own_consequence_takes_the_place_of_the_prompt(table):
    cast = miscast(table)
    table.do(do.KeepConsequence(cast.ref, " Her hair turns white. "))
    assert table.log[0].consequence == "Her hair turns white."
    assert table.log[0].prompt == "Her hair turns white."


def test_a_consequence_that_is_cleared_is_still_on_offer(table):
    cast = miscast(table)
    table.do(do.KeepConsequence(cast.ref, "Her hair turns white."))
    table.do(do.KeepConsequence(cast.ref, ""))
    assert table.log[0].consequence == ""
    assert table.log[0].prompt == "Her hair turns white."


@pytest.mark.parametrize("secret", [False, True])
def test_a_cast_that_is_already_as_secret_as_asked_keeps_its_told_name(table, secret):
    table.type(table.morwen, "5 6")
    table.do(do.SetSecret(table.log[0].ref, secret))
    table.do(do.EditCaster(table.morwen, name="The Pale Queen"))
    table.do(do.SetSecret(table.log[0].ref, secret))
    assert table.log[0].told.name == "Morwen"


def test_a_deleted_casters_secret_cast_can_be_revealed(table):
    table.do(do.ToggleSecret(table.ilse))
    table.type(table.ilse, "5 6")
    table.do(do.DeleteCasters((table.ilse,)))
    table.do(do.SetSecret(table.log[0].ref, False))
    assert [each.caster for each in table.public_log] == ["Ilse"]


def test_revealing_the_end_of_a_secret_spell_leaves_the_plan_secret(table):
    table.do(do.Select(table.ansel), do.ToggleSecret(table.ansel))
    table.summon()
    table.do(do.Dismiss(table.in_play[0].key))
    table.do(do.SetSecret(table.log[-1].ref, False))
    assert table.game.view_for(GM_HIDING_SECRETS).plan is None


def test_the_secret_switch_is_for_the_cast_that_is_open(table):
    table.type(table.ansel, "12155")
    table.do(do.ToggleSecret(table.ansel))
    assert table.public.told_in_play == ()
    table.do(do.ToggleSecret(table.ansel))
    assert [each.label for each in table.public.told_in_play] == ["Summon"]


def test_secret_pressed_during_a_throw_is_for_the_cast_that_it_leaves_open(table):
    table.throw(table.ansel, 1, 2, 5)
    table.do(do.ToggleSecret(table.ansel))
    table.game.land()
    assert [each.secret for each in table.in_play] == [True]


def test_secret_pressed_during_a_casts_last_throw_is_for_the_next_cast(table):
    table.do(do.Select(table.ansel))
    table.type(table.ansel, "12155")
    table.do(do.PickHeight(table.ansel, 5), do.Roll(table.ansel))
    table.do(do.ToggleSecret(table.ansel))
    table.game.land()
    assert [each.secret for each in table.log] == [False]
    assert table.view.plan.is_secret


def test_a_secret_casters_revealed_cast_can_be_switched_back_to_secret(table):
    table.do(do.EditCaster(table.ansel, secret=True))
    table.type(table.ansel, "12155")
    table.do(do.SetSecret(table.in_play[0].ref, False))
    table.do(do.ToggleSecret(table.ansel))
    assert table.in_play[0].secret
