"""Two windows on one file. Whatever one of them last read, it undoes nothing of the other's."""

from contextlib import closing

import pytest
from msgspec.structs import replace
from table import Table

from engine import BonecastError
from engine.campaign.files import create_campaign, open_campaign
from engine.play import intents as do
from engine.talents.spells import Spell

SPEAR = Spell("Bone spear", "Evoke", "Bone")


@pytest.fixture
def windows(tmp_path):
    path = tmp_path / "shared.bonecast"
    with closing(create_campaign(path)) as first, closing(open_campaign(path)) as second:
        yield Table(first), Table(second)


def test_each_builds_on_what_the_other_wrote_and_undoes_none_of_it(windows):
    first, second = windows
    second.type(second.morwen, "2")
    first.type(first.morwen, "3")
    with pytest.raises(BonecastError, match="changed from elsewhere"):
        second.do(do.Undo())
    assert [entry.dice for entry in second.log] == [(2,), (3,)]


def test_a_rename_keeps_a_spell_that_was_added_meanwhile(windows):
    first, second = windows
    second.do(do.ChangeSpell(second.morwen, None, SPEAR))
    first.do(do.EditCaster(first.morwen, name="Morwenna"))
    assert (first.view.plan.caster.name, first.view.plan.caster.spells) == ("Morwenna", (SPEAR,))


def test_two_edits_of_one_spell_both_count(windows):
    first, second = windows
    first.do(do.ChangeSpell(first.morwen, None, SPEAR))
    second.do(do.ChangeSpell(second.morwen, SPEAR, replace(SPEAR, notes="Sharp")))
    first.do(do.ChangeSpell(first.morwen, SPEAR, replace(SPEAR, need=3)))
    assert first.view.plan.caster.spells == (replace(SPEAR, need=3, notes="Sharp"),)


def test_two_edits_of_the_chart_both_count(windows):
    shown, rules = windows[0].view.settings, windows[0].view.plan.rules
    for window, tier in zip(windows, ("minor", "dire"), strict=True):
        chart = shown.chart(rules) | {"Bone": shown.chart(rules)["Bone"] | {tier: ("Ouch.",)}}
        window.do(do.EditSuggestions(rules, shown, chart, shown.guide(rules)))
    wanted = shown.chart(rules)["Bone"] | {"minor": ("Ouch.",), "dire": ("Ouch.",)}
    assert windows[1].view.settings.chart(rules)["Bone"] == wanted


def test_a_correction_never_lands_on_another_cast(windows):
    first, second = windows
    first.type(first.morwen, "77")
    correction = do.Correct(first.log[0].ref, dice=(2, 2))
    second.do(do.DeleteEntry(correction.cast))
    second.type(second.ilse, "99")
    for _ in range(2):
        with pytest.raises(BonecastError, match="no longer there"):
            first.do(correction)
    assert [(entry.caster, entry.dice) for entry in first.log] == [("Ilse", (9, 9))]


def test_a_cast_is_not_mistaken_for_one_with_its_id_in_another_copy(table):
    elsewhere = Table()
    elsewhere.type(elsewhere.morwen, "5")
    table.type(table.morwen, "6")
    with pytest.raises(BonecastError, match="no longer there"):
        table.do(do.DeleteEntry(elsewhere.log[0].ref._replace(caster_id=table.morwen)))
    elsewhere.game.close()


def test_a_deleted_caster_is_not_brought_back_by_an_edit(windows):
    first, second = windows
    second.do(do.DeleteCasters((second.morwen,)))
    with pytest.raises(BonecastError, match="no longer in the campaign"):
        first.do(do.ChangeSpell(first.morwen, None, SPEAR))
    assert [caster.spells for caster in first.view.casters] == [()] * 3
