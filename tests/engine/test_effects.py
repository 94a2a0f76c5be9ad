import pytest

from engine import BonecastError, load_ruleset
from engine.play import intents as do
from engine.talents.spells import Cell


@pytest.fixture
def key(table):
    table.summon()
    return table.in_play[0].key


def refused(table, intent, cause):
    with pytest.raises(BonecastError, match=cause):
        table.do(intent)


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("-7", [20]),
        ("−7", [20]),
        (" + 3", [27]),
        ("27-7", [20]),
        ("-99", [0]),
        ("30", [30]),
        ("", []),
    ],
)
def test_hit_points_are_set_or_changed_by_what_is_typed(table, key, typed, left):
    table.do(do.EditInPlay(key, "hit_points", "27"), do.EditInPlay(key, "hit_points", typed))
    assert [each.now for each in table.in_play[0].details.creatures] == left


@pytest.mark.parametrize(
    ("fact", "typed", "cause"),
    [
        ("hit_points", "-7", "most hit points"),
        ("count", "lots", "is no number"),
        ("count", "10000", "limit of 9,999"),
        ("name", "x" * 201, "at most 200"),
    ],
)
def test_a_bad_fact_is_refused_with_its_cause(table, key, fact, typed, cause):
    refused(table, do.EditInPlay(key, fact, typed), cause)


def test_two_summons_are_told_apart_and_show_their_attitude(table, key):
    table.summon("66")
    assert [(each.label, each.attitude) for each in table.in_play] == [
        ("Summon", "neutral"),
        ("Summon 2", "neutral"),
    ]
    table.do(do.Correct(table.log[0].ref, reaction_dice=(1, 1)))
    assert table.in_play[0].attitude == "wary"


def test_a_dispel_is_one_extra_check(table, key):
    table.do(do.NextTurn(), do.Dispel(key, "4"))
    assert (table.result.title, table.in_play[0].checks_due) == (
        "Brother Ansel · Summon · dispel",
        1,
    )
    table.do(do.Dispel(key, "5"))
    assert table.in_play == []
    table.summon("66")
    refused(table, do.Dispel(table.in_play[0].key), "only be dismissed")


def test_extending_makes_one_more_round_certain(table, key):
    table.do(do.EditInPlay(key, "rounds_left", "2"), do.Extend(key), do.NextTurn())
    assert (table.in_play[0].rounds_left, table.due) == (2, "")
    table.do(do.NextTurn())
    assert table.due == "Due now: 1 Potency check."
    table.do(do.Extend(key))
    assert (table.in_play[0].rounds_left, table.due) == (2, "")


def test_what_is_noted_on_a_chant_passes_to_its_effect(table):
    table.do(do.ChooseMatrixSpell(table.ansel, "Circle of Salt"), do.TypeDice(table.ansel, "55"))
    table.do(do.EditInPlay(table.ansel, "target", "the gate"))
    table.do(do.Release(table.ansel), do.PickHeight(table.ansel, 5))
    assert table.in_play[0].details.target == "the gate"


def test_only_a_cast_that_worked_is_pinned_and_only_once(table):
    table.type(table.morwen, "22", "77")
    refused(table, do.Pin(table.log[0].ref), "cast that worked")
    table.do(do.Pin(table.log[1].ref))
    refused(table, do.Pin(table.log[1].ref), "in play already")


def test_a_correction_changes_the_caster_cell_and_spell_and_the_effect_follows(table):
    table.type(table.morwen, "0 7 7")
    table.do(do.Pin(table.log[0].ref))
    table.do(do.Correct(table.log[0].ref, caster_id=table.tobias, sphere="Beast"))
    cast = table.log[0]
    assert (cast.caster, cast.spell, cast.mastery, cast.verdict) == (
        "Old Tobias",
        "Evoke Beast",
        0,
        "miscast",
    )
    table.do(do.Correct(cast.ref, spell="Rat king"))
    assert [(each.caster_id, each.label) for each in table.in_play] == [(table.tobias, "Rat king")]
    refused(table, do.Correct(cast.ref, caster_id=table.ansel), "could not have made")
    table.do(do.EditCaster(table.ilse, system=load_ruleset("doubles"), secret=True))
    refused(table, do.Correct(cast.ref, caster_id=table.ilse), "d6")
    table.do(do.Correct(cast.ref, caster_id=table.ilse, dice=(6, 5)))
    assert (table.log[0].rules_name, table.log[0].secret, table.public.told_in_play) == (
        "Doubles",
        True,
        (),
    )


def test_a_matrix_cast_corrected_to_another_spell_has_that_spells_effects(table, key):
    table.do(do.Correct(table.log[0].ref, spell="Circle of Salt", reaction_dice=()))
    assert [(each.label, each.detail) for each in table.in_play] == [
        ("Circle of Salt", "25 feet, 24 hit points")
    ]


def test_a_consequence_reaches_the_table_once_it_is_kept(table):
    table.do(do.Choose(table.morwen, cell=Cell(0, 1)), do.TypeDice(table.morwen, "00"))
    assert table.public.tray.result.consequence == ""
    table.do(do.KeepConsequence(table.log[0].ref, "Frogs."))
    assert table.public.tray.result.consequence == "Frogs."
