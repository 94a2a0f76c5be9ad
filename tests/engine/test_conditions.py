"""How long a condition lasts, and what players learn of it."""

from msgspec.structs import replace

from engine.campaign.conditions import Condition
from engine.play import intents as do


def afflict(table, caster_id, name, **fields):
    table.do(do.ChangeCondition(caster_id, None, Condition(name, -1, **fields)))


def conditions(table, caster_id):
    return table.view.caster(caster_id).conditions


def edit(table, caster_id, **changes):
    [old] = conditions(table, caster_id)
    table.do(do.ChangeCondition(caster_id, old, replace(old, **changes)))


def rounds_left(table, caster_id):
    return [each.rounds_left for each in conditions(table, caster_id)]


def on_phone(table, caster_id):
    return [each.name for each in table.as_player(caster_id).caster(caster_id).conditions]


def test_a_condition_counts_down_on_its_casters_turn_and_on_no_other(table):
    afflict(table, table.ilse, "Hex", rounds_left=3)
    table.do(do.StartFight("Crypt", (table.morwen, table.tobias, table.ilse)))
    table.do(do.NextTurn())
    assert rounds_left(table, table.ilse) == [3]
    table.do(do.NextTurn())
    assert rounds_left(table, table.ilse) == [2]


def test_a_turn_that_comes_twice_in_a_round_counts_a_condition_down_once(table):
    afflict(table, table.ilse, "Hex", rounds_left=3)
    table.do(do.StartFight("Crypt", (table.morwen, table.ilse)))
    table.do(do.NextTurn())
    table.type(table.ilse, "77")
    table.do(do.StepBack())
    table.do(do.NextTurn())
    assert rounds_left(table, table.ilse) == [2]


def test_a_condition_can_begin_after_the_one_whose_turn_it_is_has_fled(table):
    table.do(do.StartFight("Crypt", (table.morwen, table.tobias, table.ilse)))
    table.do(do.NextTurn())
    table.do(do.Place((table.tobias,), is_elsewhere=True))
    afflict(table, table.morwen, "Hex", rounds_left=1)
    assert rounds_left(table, table.morwen) == [1]
    table.do(do.NextTurn())
    assert rounds_left(table, table.morwen) == []


def test_the_entry_for_a_secret_casters_condition_is_secret(table):
    table.do(do.EditCaster(table.ilse, secret=True))
    afflict(table, table.ilse, "Hex")
    assert ([each.secret for each in table.log], table.public_log) == ([True], [])


def test_players_are_not_told_when_a_condition_runs_out_on_one_who_has_left_the_party(table):
    afflict(table, table.ilse, "Hex", rounds_left=1)
    table.do(do.EditCaster(table.ilse, is_gms=True))
    table.do(do.NextTurn())
    start, expiry = table.log
    assert expiry.headline == "Expired"
    assert [each.id for each in table.public_log] == [start.id]


def test_making_one_advancement_secret_leaves_the_others_told(table):
    table.do(do.Advance(table.ilse, "talent", 0, 3))
    table.do(do.Advance(table.ilse, "talent", 1, 3))
    table.do(do.SetSecret(table.log[0].ref, True))
    assert [each.spell for each in table.public_log] == ["Evoke"]


def test_making_the_start_of_a_condition_secret_makes_its_end_secret_too(table):
    afflict(table, table.ilse, "Hex", rounds_left=1)
    table.do(do.NextTurn())
    assert len(table.public_log) == 2
    table.do(do.SetSecret(table.log[0].ref, True))
    assert table.public_log == []


def test_making_an_entry_secret_takes_only_its_own_condition_off_the_phone(table):
    afflict(table, table.ilse, "Hex")
    afflict(table, table.ilse, "Limp")
    table.do(do.SetSecret(table.log[0].ref, True))
    assert on_phone(table, table.ilse) == ["Limp"]


def test_revealing_its_entry_puts_a_secret_condition_on_the_phone(table):
    afflict(table, table.ilse, "Hex", secret=True)
    table.do(do.SetSecret(table.log[0].ref, False))
    assert on_phone(table, table.ilse) == ["Hex"]


def test_revealing_an_old_entry_does_not_give_away_a_secret_conditions_new_name(table):
    afflict(table, table.ilse, "Cough", secret=True)
    edit(table, table.ilse, name="Grave rot")
    table.do(do.SetSecret(table.log[0].ref, False))
    assert [each.spell for each in table.public_log] == ["Cough"]
    assert on_phone(table, table.ilse) == []


def test_revealing_an_old_entry_leaves_a_renamed_open_condition_on_the_phone(table):
    afflict(table, table.ilse, "Grave rot", secret=True)
    edit(table, table.ilse, name="Cough", secret=False)
    table.do(do.SetSecret(table.log[0].ref, False))
    assert on_phone(table, table.ilse) == ["Cough"]


def test_a_turn_still_to_come_counts_even_if_the_acting_caster_has_left(table):
    table.do(do.StartFight("", (table.morwen, table.tobias, table.ilse)))
    table.do(do.Place((table.morwen,), is_elsewhere=True))
    table.do(do.ChangeCondition(table.ilse, None, Condition("Dazed", rounds_left=1)))
    table.do(do.NextTurn())
    assert table.view.caster(table.ilse).conditions == ()


def test_one_who_has_been_sent_elsewhere_has_no_turn_still_to_come(table):
    table.do(do.StartFight("", (table.morwen, table.tobias, table.ilse)))
    table.do(do.Place((table.tobias,), is_elsewhere=True))
    afflict(table, table.tobias, "Dazed", rounds_left=1)
    table.do(do.Place((table.tobias,), is_elsewhere=False), do.NextTurn())
    assert [each.name for each in conditions(table, table.tobias)] == ["Dazed"]
