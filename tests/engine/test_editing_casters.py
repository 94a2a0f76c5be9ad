"""Adding, editing and moving casters, and their advancements and conditions."""

import pytest
from msgspec.structs import replace

from engine import BonecastError, load_ruleset
from engine.campaign.caster import SPELL_MATRIX, Caster
from engine.campaign.conditions import Condition
from engine.play import intents as do
from engine.play.viewers import GM_HIDING_SECRETS

HEX = Condition("Hex", -1)


def newcomer(name, **facts):
    return replace(Caster.new(name, load_ruleset("draft")), **facts)


def names(table):
    return [each.name for each in table.view.casters]


def conditions(table):
    return table.view.caster(table.ilse).conditions


def afflict(table, condition):
    table.do(do.ChangeCondition(table.ilse, None, condition))


def edit_condition(table, **changes):
    """Edit Ilse's latest condition."""
    old = conditions(table)[-1]
    table.do(do.ChangeCondition(table.ilse, old, replace(old, **changes)))


def test_a_roster_holds_a_thousand_and_no_more(table):
    for how_many in (*[100] * 9, 96):
        table.do(do.AddCaster(newcomer("Rat"), how_many=how_many))
    with pytest.raises(BonecastError, match="at most 1,000"):
        table.do(do.AddCaster(newcomer("Cat")))
    assert len(table.view.casters) == 1000


def test_adding_a_caster_who_is_there_already_does_not_replace_them(table):
    morwen = table.view.caster(table.morwen)
    table.do(do.AddCaster(replace(morwen, name="Her twin")))
    assert table.view.caster(table.morwen) == morwen
    assert names(table)[4:] == ["Her twin"]


def test_a_caster_who_is_added_as_another_gets_an_id_of_their_own(table):
    vex = newcomer("Vex")
    table.do(do.AddCaster(vex, as_copy=True))
    assert names(table)[4:] == ["Vex"]
    assert table.view.caster(vex.id) is None


def test_a_foe_who_came_with_a_condition_keeps_it_secret_on_joining_the_party(table):
    vex = newcomer("Vex", is_gms=True, conditions=(HEX,))
    table.do(do.AddCaster(vex))
    table.do(do.Place((vex.id,), is_gms=False))
    assert table.as_player(vex.id).caster(vex.id).conditions == ()


def test_a_new_group_starts_at_1_though_someone_has_its_name(table):
    table.do(do.AddCaster(newcomer("Morwen"), how_many=2))
    assert names(table)[4:] == ["Morwen 1", "Morwen 2"]


def test_a_copy_of_a_renamed_member_takes_the_groups_first_number(table):
    table.do(do.AddCaster(newcomer("Cultist"), how_many=2))
    first, second = table.view.casters[4:]
    table.do(do.EditCaster(first.id, name="Abel"), do.EditCaster(second.id, name="Cain"))
    table.do(do.DuplicateCaster(first.id))
    assert names(table)[4:] == ["Abel", "Cain", "Cultist 1"]


def test_clearing_the_samples_spares_one_that_was_renamed(table):
    table.do(do.EditCaster(table.morwen, name="Vex"))
    table.do(do.EditCaster(table.ilse, name="Ilse", level=5))
    table.do(do.ClearSamples())
    assert names(table) == ["Vex"]


def test_clearing_the_samples_leaves_what_others_have_in_play(table):
    vex = newcomer("Vex")
    table.do(do.AddCaster(vex))
    table.type(vex.id, "5 6")
    table.do(do.Pin(table.log[0].ref))
    table.summon()
    table.do(do.ClearSamples())
    assert [each.caster for each in table.in_play] == ["Vex"]


def test_the_same_ranks_can_be_dealt_in_another_order(table):
    table.do(do.EditCaster(table.morwen, talent_ranks=(2, 1, 0, 0), sphere_ranks=(0, 0, 1, 2)))
    morwen = table.view.caster(table.morwen)
    assert (morwen.talent_ranks, morwen.sphere_ranks) == ((2, 1, 0, 0), (0, 0, 1, 2))


def test_with_no_fight_a_move_reorders_the_roster(table):
    table.do(do.Place((table.morwen,), before=table.ansel))
    assert names(table) == ["Old Tobias", "Ilse", "Morwen", "Brother Ansel"]


def test_in_a_fight_a_caster_can_be_moved_later_in_the_order(table):
    table.do(do.StartFight("Gate", (table.morwen, table.tobias, table.ilse)))
    table.do(do.Place((table.morwen,), before=table.ilse))
    assert table.view.settings.fight.order == (table.tobias, table.morwen, table.ilse)
    assert names(table) == ["Morwen", "Old Tobias", "Ilse", "Brother Ansel"]


def test_in_a_fight_a_move_among_those_elsewhere_reorders_the_roster(table):
    table.do(do.StartFight("Gate", (table.morwen, table.tobias)))
    table.do(do.Place((table.ansel,), before=table.ilse))
    assert names(table) == ["Morwen", "Old Tobias", "Brother Ansel", "Ilse"]
    assert table.view.settings.fight.order == (table.morwen, table.tobias)


def test_the_game_can_change_to_the_matrix_that_one_caster_plays_already(table):
    ansel = table.view.caster(table.ansel)
    table.do(do.ChooseGame(SPELL_MATRIX))
    assert {each.system for each in table.view.casters} == {SPELL_MATRIX}
    assert table.view.caster(table.ansel) == ansel


def test_only_a_matrix_caster_learns_a_new_games_matrix_spells_and_only_new_ones(table):
    known = table.view.caster(table.ansel).matrix_spells
    banish = replace(known[0], name="Banish")
    game = replace(load_ruleset("exact"), matrix_spells=(replace(known[0], name="SUMMON"), banish))
    table.do(do.EditCaster(table.ilse, system=load_ruleset("doubles")))
    ilse = table.view.caster(table.ilse)
    table.do(do.ChooseGame(game))
    assert table.view.caster(table.ansel).matrix_spells == (*known, banish)
    assert table.view.caster(table.ilse) == ilse


def test_setting_a_rank_to_what_it_is_logs_no_advancement(table):
    rank = table.view.caster(table.morwen).talent_ranks[1]
    table.do(do.Advance(table.morwen, "talent", 1, rank))
    assert table.log == []


def test_a_condition_can_be_added_while_secrets_are_hidden(table):
    table.do(do.ChangeCondition(table.ilse, None, HEX), sender=GM_HIDING_SECRETS)
    assert [each.name for each in conditions(table)] == ["Hex"]


def test_each_of_several_conditions_is_logged_under_its_own_name(table):
    afflict(table, HEX)
    afflict(table, Condition("Scar"))
    table.do(do.ChangeCondition(table.ilse, conditions(table)[1], None))
    logged = [(each.spell, each.is_over) for each in table.log]
    assert logged == [("Hex", False), ("Scar", False), ("Scar", True)]


def test_a_condition_that_has_gone_cannot_be_removed_again(table):
    afflict(table, HEX)
    removal = do.ChangeCondition(table.ilse, conditions(table)[0], None)
    table.do(removal)
    with pytest.raises(BonecastError, match="no longer there"):
        table.do(removal)


@pytest.mark.parametrize("secret", [False, True])
def test_editing_a_condition_leaves_the_journal_as_it_is(table, secret):
    afflict(table, replace(HEX, secret=secret))
    before = table.log
    edit_condition(table, change=-2)
    assert conditions(table)[0].change == -2
    assert table.log == before


def test_editing_a_condition_from_before_a_foe_joined_does_not_tell_it(table):
    table.do(do.Place((table.ilse,), is_gms=True))
    afflict(table, HEX)
    table.do(do.Place((table.ilse,), is_gms=False))
    edit_condition(table, change=-2)
    assert table.as_player(table.ilse).caster(table.ilse).conditions == ()
    assert table.public_log == []


def test_switching_secret_off_on_a_foes_condition_logs_nothing(table):
    afflict(table, replace(HEX, secret=True))
    table.do(do.Place((table.ilse,), is_gms=True))
    before = table.log
    edit_condition(table, secret=False)
    assert table.log == before


def test_an_entry_that_was_revealed_stays_so_when_its_secret_condition_is_edited(table):
    afflict(table, replace(HEX, secret=True))
    edit_condition(table, name="The Queen's hex")
    table.do(do.SetSecret(table.log[0].ref, False))
    edit_condition(table, change=-2)
    assert conditions(table)[0].secret
    assert [each.spell for each in table.public_log] == ["Hex"]


def test_a_condition_that_is_edited_after_a_step_back_counts_the_turn_once(table):
    table.do(do.StartFight("Gate", (table.morwen, table.ilse)))
    afflict(table, replace(HEX, rounds_left=3))
    table.do(do.NextTurn(), do.WriteNote("Too soon"), do.StepBack())
    edit_condition(table, change=-2)
    table.do(do.NextTurn())
    assert conditions(table)[0].rounds_left == 2


def test_rounds_that_a_condition_is_given_count_from_then(table):
    table.do(do.StartFight("Gate", (table.morwen, table.ilse)))
    afflict(table, HEX)
    table.do(do.NextTurn())
    edit_condition(table, rounds_left=3)
    table.do(do.StepBack(), do.NextTurn())
    assert conditions(table)[0].rounds_left == 3


def test_choosing_the_rules_that_a_caster_has_leaves_their_advanced_ranks_alone(table):
    table.do(do.Advance(table.morwen, "talent", 0, 5), do.Advance(table.morwen, "talent", 1, 0))
    morwen = table.view.caster(table.morwen)
    table.do(do.EditCaster(table.morwen, system=morwen.system))
    assert table.view.caster(table.morwen) == morwen
