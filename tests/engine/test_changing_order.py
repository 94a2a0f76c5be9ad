"""Who is next, when the order changes, someone leaves, or someone is down."""

import pytest

from engine import BonecastError
from engine.campaign.conditions import Condition
from engine.play import intents as do

A, B, C, D = "Morwen", "Old Tobias", "Ilse", "Brother Ansel"


@pytest.fixture
def fight(saved_table):
    table = saved_table
    table.do(do.StartFight("Gate", (table.morwen, table.tobias, table.ilse, table.ansel)))
    return table


def now(view):
    return view.settings.round, next((seat.name for seat in view.order if seat.has_turn), None)


def next_turns(table, count):
    """The names of those who have the next turns, and a number as each round begins."""
    names = []
    for _ in range(count):
        before = table.view.settings.round
        table.do(do.NextTurn())
        number, name = now(table.view)
        names += [number, name] if number != before else [name]
    return names


def move(table, caster_id, before):
    table.do(do.Place((caster_id,), before=before))


def hex_on(table, caster_id, rounds=5):
    table.do(do.ChangeCondition(caster_id, None, Condition("Hex", rounds_left=rounds)))


def rounds_left(table, caster_id):
    return table.campaign.caster(caster_id).conditions[0].rounds_left


def test_one_who_is_moved_down_before_casting_has_delayed(fight):
    hex_on(fight, fight.morwen)
    next_turns(fight, 4)
    move(fight, fight.morwen, before=fight.ansel)
    assert (now(fight.view), fight.view.plan.caster.name) == ((2, A), A)
    fight.restart()
    assert next_turns(fight, 4) == [B, C, A, D]
    assert rounds_left(fight, fight.morwen) == 4
    assert next_turns(fight, 1) == [3, B]


@pytest.mark.parametrize("casts_first", [True, False])
def test_one_who_is_moved_down_and_has_cast_has_acted(fight, casts_first):
    steps = [do.TypeDice(fight.morwen, "77"), do.Place((fight.morwen,), before=fight.ansel)]
    fight.do(*(steps if casts_first else reversed(steps)))
    assert next_turns(fight, 4) == [B, C, D, 2, B]


def test_a_round_of_a_chant_counts_as_casting(fight):
    move(fight, fight.ansel, before=fight.tobias)
    next_turns(fight, 1)
    fight.chant("552")
    move(fight, fight.ansel, before="")
    assert next_turns(fight, 3) == [B, C, 2, A]


def test_one_who_is_moved_down_and_back_has_not_delayed(fight):
    move(fight, fight.morwen, before=fight.ansel)
    move(fight, fight.morwen, before=fight.tobias)
    assert next_turns(fight, 4) == [B, C, D, 2, A]


def test_nobody_else_gains_or_loses_a_turn_by_a_move(fight):
    next_turns(fight, 1)
    move(fight, fight.ansel, before=fight.morwen)
    move(fight, fight.morwen, before="")
    assert next_turns(fight, 3) == [D, C, 2, D]


def test_delay_waits_for_the_one_named_and_is_undone_as_one_step(fight):
    fight.do(do.Delay(fight.ilse))
    assert [now(fight.view)[1], *next_turns(fight, 3)] == [B, C, A, D]
    fight.do(*[do.Undo()] * 4)
    assert (now(fight.view), fight.view.order[0].name) == ((1, A), A)
    next_turns(fight, 1)
    with pytest.raises(BonecastError, match="Morwen has no turn left"):
        fight.do(do.Delay(fight.morwen))
    fight.type(fight.tobias, "77")
    with pytest.raises(BonecastError, match="too late"):
        fight.do(do.Delay(fight.ilse))


def test_a_whole_new_order_delays_nobody(fight):
    next_turns(fight, 1)
    move(fight, fight.tobias, before="")
    fight.do(do.SetOrder((fight.ansel, fight.morwen, fight.ilse, fight.tobias)))
    assert [now(fight.view)[1], *next_turns(fight, 3)] == [B, D, C, 2, D]


def test_a_new_order_can_start_its_round_again_and_nothing_comes_due_twice(fight):
    hex_on(fight, fight.morwen)
    next_turns(fight, 4)
    fight.do(do.SetOrder((fight.ilse, fight.morwen), is_from_the_top=True))
    assert [now(fight.view), *next_turns(fight, 3)] == [(2, C), B, A, D]
    assert rounds_left(fight, fight.morwen) == 4


@pytest.mark.parametrize(
    ("number", "turns"),
    [(20, [C, D, 2, "Ghoul"]), (12, ["Ghoul", C, D]), (9, [C, "Ghoul", D]), (-1, [C, D, "Ghoul"])],
)
def test_a_latecomer_is_placed_by_their_number(fight, number, turns):
    ids = (fight.morwen, fight.tobias, fight.ilse, fight.ansel)
    fight.do(do.SetOrder(ids, tuple(zip(ids, (18, 15, 9, 2.5), strict=True))))
    next_turns(fight, 1)
    fight.restart()
    [ghoul] = fight.add_foes("Ghoul")
    fight.do(do.PlaceByInitiative(((ghoul, number),)))
    assert next_turns(fight, 3) == turns
    assert dict(fight.view.settings.fight.initiatives)[ghoul] == number


def test_a_latecomer_who_is_dragged_above_the_turn_and_back_still_has_one(fight):
    next_turns(fight, 1)
    [ghoul] = fight.add_foes("Ghoul")
    move(fight, ghoul, before=fight.morwen)
    assert ghoul in fight.view.settings.fight.acted
    move(fight, ghoul, before=fight.ansel)
    assert next_turns(fight, 3) == [C, "Ghoul", D]


@pytest.mark.parametrize("way", ["delete", "send away", "hide"])
def test_a_foe_who_goes_on_its_own_turn_gives_nobody_a_second_one(fight, way):
    [ghoul] = fight.add_foes("Ghoul")
    move(fight, ghoul, before=fight.tobias)
    hex_on(fight, fight.tobias)
    next_turns(fight, 1)
    going = {
        "delete": do.DeleteCasters((ghoul,)),
        "send away": do.Place((ghoul,), is_elsewhere=True),
        "hide": do.EditCaster(ghoul, secret=True),
    }
    fight.do(going[way])
    assert now(fight.as_player(fight.morwen)) == (1, B)
    assert now(fight.view) == (1, "Ghoul" if way == "hide" else B)
    assert rounds_left(fight, fight.tobias) == (5 if way == "hide" else 4)
    fight.do(do.Undo())
    assert (now(fight.public), rounds_left(fight, fight.tobias)) == ((1, "Ghoul"), 5)


def test_the_last_of_a_round_takes_its_open_cast_along_when_it_is_deleted(fight):
    next_turns(fight, 3)
    fight.chant("552")
    fight.do(do.DeleteCasters((fight.ansel,)))
    assert (now(fight.view), fight.in_play) == ((2, A), [])


def test_a_hidden_foe_who_goes_first_leaves_no_gap_in_the_marker(table):
    [lich] = table.add_foes("Lich", secret=True)
    table.do(do.StartFight("Crypt", (lich, table.morwen, table.ilse)))
    seen = [now(table.public)]
    for _ in range(4):
        table.do(do.NextTurn())
        seen.append(now(table.public))
    assert seen == [(1, A), (1, A), (1, C), (1, C), (2, A)]


def test_the_down_have_no_turn_and_their_things_come_due_once_a_round(fight):
    fight.wound("=5", fight.tobias)
    hex_on(fight, fight.tobias)
    next_turns(fight, 1)
    fight.wound("-5", fight.tobias)
    assert (next_turns(fight, 3), rounds_left(fight, fight.tobias)) == ([C, D, 2, A], 4)
    assert (next_turns(fight, 1), rounds_left(fight, fight.tobias)) == ([C], 4)
    fight.wound("+1", fight.tobias)
    assert (next_turns(fight, 2), rounds_left(fight, fight.tobias)) == ([D, 3, A], 3)
    assert (next_turns(fight, 1), rounds_left(fight, fight.tobias)) == ([B], 2)


def test_a_group_has_turns_until_all_of_it_is_down(table):
    cultists = table.add_foes("Cultist", 2, "8")
    table.do(do.StartFight("", (table.morwen, *cultists)))
    table.wound("-8", cultists[0])
    assert (next_turns(table, 1), table.view.plan.caster.name) == (["Cultist × 2"], "Cultist 2")
    table.wound("-8", cultists[1])
    assert next_turns(table, 2) == [2, A, 3, A]


def test_when_everyone_is_down_only_the_round_advances(table):
    table.wound("=0", table.morwen, table.ilse)
    table.do(do.StartFight("", (table.morwen, table.ilse)))
    assert (next_turns(table, 2), now(table.public)) == ([2, None, 3, None], (3, None))
    table.wound("+1", table.ilse)
    assert next_turns(table, 1) == [C]


def test_a_later_step_back_goes_to_whoever_really_acted_last(fight):
    fight.do(do.Delay(fight.ilse))
    next_turns(fight, 2)
    fight.type(fight.morwen, "d20")
    fight.do(do.StepBack())
    assert [now(fight.view)[1], *next_turns(fight, 2)] == [C, A, D]


def test_a_fight_from_format_3_goes_on_where_it_was(older_fight):
    assert [now(older_fight.view), *next_turns(older_fight, 2)] == [(1, A), B, 2, D]
