"""Advancement, conditions, and a campaign's game."""

import pytest
from cases import DATA
from msgspec.structs import replace
from table import Table

from engine import BonecastError, load_ruleset
from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.campaign.differences import Comparison
from engine.exchange.caster_files import read_caster, write_caster
from engine.exchange.sheet_page import caster_sheet
from engine.play import intents as do
from engine.talents.spells import Cell, Spell
from engine.work import finish

BONE = Cell(0, 0)


@pytest.fixture
def table():
    table = Table()
    table.do(do.ChooseCell(table.morwen, BONE))
    return table


def morwen(table):
    return table.campaign.caster(table.morwen)


def add(table, *facts, **more):
    table.do(do.ChangeCondition(table.morwen, None, Condition(*facts, **more)))


def test_an_advancement_changes_one_rank_is_logged_and_can_be_undone(table):
    before = morwen(table)
    rank = before.talent_ranks[0]
    table.do(do.Advance(table.morwen, "talent", 0, rank + 1))
    assert morwen(table).talent_ranks == (rank + 1, *before.talent_ranks[1:])
    assert table.plan(table.morwen).mastery == before.mastery(BONE) + 1
    assert [(e.spell, e.headline) for e in table.log] == [
        (before.rules.talents[0], f"Rank {rank} to {rank + 1}")
    ]
    table.do(do.Undo())
    assert (morwen(table), table.log) == (before, [])


def test_advanced_ranks_outlast_a_change_of_rules(table):
    doubles, ranks = load_ruleset("doubles"), morwen(table).sphere_ranks
    best, dealt = ranks.index(max(ranks)), morwen(table).with_rules(doubles).sphere_ranks
    table.do(do.Advance(table.morwen, "sphere", best, ranks[best] + 2))
    table.do(do.EditCaster(table.morwen, system=doubles))
    assert morwen(table).sphere_ranks[best] == dealt[best] + 2


@pytest.mark.parametrize(("at", "rank"), [(0, -1), (0, 1000), (99, 1)])
def test_a_rank_out_of_range_is_refused(table, at, rank):
    with pytest.raises(BonecastError, match="rank"):
        table.do(do.Advance(table.morwen, "talent", at, rank))


def test_a_condition_counts_only_in_its_cells_and_never_below_zero(table):
    before = morwen(table)
    add(table, "Withered hand", -1, sphere=before.rules.spheres[0])
    for cell in before.cells():
        expected = max(before.mastery(cell) - (cell.sphere == 0), 0)
        assert morwen(table).mastery(cell) == expected


def test_a_cast_keeps_the_conditions_that_it_was_made_under(table):
    add(table, "Aided", 2)
    mastery = table.plan(table.morwen).mastery
    assert table.plan(table.morwen).terms.mastery == mastery == morwen(table).rank_sum(BONE) + 2
    table.type(table.morwen, "567")
    cast = table.log[-1]
    table.do(do.ChangeCondition(table.morwen, morwen(table).conditions[0], None))
    table.do(do.Correct(cast.ref, dice=(5, 6, 8)))
    assert table.log[1].mastery == mastery


def test_conditions_end_with_their_rounds_or_their_fight(table):
    table.do(do.StartFight("Crypt", (table.morwen, table.tobias)))
    add(table, "Dazed", -1, rounds_left=2)
    add(table, "Blessed", 1, for_fight=True)
    add(table, "Scar")
    table.do(do.NextTurn(), do.NextTurn())
    assert morwen(table).conditions[0].words == "Dazed (Mastery −1, 1 round)"
    table.do(do.NextTurn(), do.NextTurn())
    assert [each.spell for each in table.view.ended] == ["Dazed"]
    table.do(do.EndFight((), ()))
    assert [each.name for each in morwen(table).conditions] == ["Scar"]


def test_the_printed_sheet_has_the_conditions(table):
    add(table, "<b>Withered</b>", -1)
    sheet = finish(caster_sheet(morwen(table), table.view.settings))
    assert "&lt;b&gt;Withered&lt;/b&gt; (Mastery −1)" in sheet.front


def test_the_game_changes_those_who_played_it_and_no_other(table):
    doubles, own = load_ruleset("doubles"), load_ruleset("uncapped")
    table.do(do.EditCaster(table.ilse, system=own), do.ChooseGame(doubles))
    assert table.campaign.game == morwen(table).system == doubles
    assert table.campaign.caster(table.ilse).system == own
    assert table.campaign.caster(table.ansel).uses_matrix


def test_clearing_the_samples_spares_the_gms_own(table):
    table.summon()
    table.do(do.AddCaster(Caster.new("Vex", morwen(table).rules)), do.ClearSamples())
    assert ([each.name for each in table.view.casters], table.in_play) == (["Vex"], [])


def test_a_caster_file_carries_the_whole_sheet(table, tmp_path):
    table.do(do.Advance(table.morwen, "talent", 2, 6))
    table.do(do.EditCaster(table.morwen, player="Zoë", notes="Owes the\nferryman"))
    add(table, "Withered hand", -1, sphere="Bone")
    write_caster(tmp_path / "m.toml", morwen(table))
    read = read_caster(tmp_path / "m.toml").caster
    comparison = Comparison(morwen(table), read, takes_rules=True)
    assert (comparison.rule_changes, comparison.differences()) == ([], [])
    assert (read.player, read.talent_ranks[2]) == ("Zoë", 6)
    assert read.conditions[0].words == "Withered hand (Bone −1)"


def test_a_version_1_caster_file_opens_whole(table):
    read = read_caster(DATA / "caster-1.toml").caster
    comparison = Comparison(morwen(table), replace(read, spells=morwen(table).spells), True)
    assert (comparison.rule_changes, comparison.differences()) == ([], [])
    assert read.spells == (Spell("Nuée", "Evoke", "Beast", 2, notes="Bats"),)
