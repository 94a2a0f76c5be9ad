"""Counters, help, and what a group or a retry keeps."""

import pytest

from engine import BonecastError
from engine.campaign.conditions import Condition
from engine.play import intents as do
from engine.play.viewers import GM_HIDING_SECRETS, player_of
from engine.present.sent_casts import describe_answer
from engine.talents.spells import Cell, Spell


@pytest.fixture
def fear(saved_table):
    """A foe's cast with 3 successes, pinned in play."""
    table = saved_table
    [table.vex] = table.add_foes("Vex")
    table.do(do.Improvise(table.vex, "Cause fear"))
    table.type(table.vex, "567")
    table.do(do.Pin(table.log[0].ref))
    table.fear = table.log[0].ref
    return table


def counter(table, dice, caster_id=None):
    caster_id = caster_id or table.morwen
    table.do(do.Counter(caster_id, table.fear))
    table.type(caster_id, dice)
    return table.log[-1]


def state(table):
    return table.log[0].headline, [each.spell for each in table.in_play]


STANDS = ("Clean · 3 successes", ["Cause fear"])
COUNTERED = ("Countered · Clean · 3 successes", [])


def test_two_successes_do_not_counter_three(fear):
    made = counter(fear, "552")
    assert (made.headline, made.need, state(fear)) == ("Too weak · 2 successes", 3, STANDS)
    assert made.why.startswith("Vex's Cause fear is not countered. ")


def test_a_counter_that_works_ends_what_the_cast_put_in_play(fear):
    counter(fear, "555")
    fear.restart()
    assert state(fear) == COUNTERED
    assert [(each.deed, each.link_words) for each in fear.public_log] == [
        ("Cause fear", "Morwen countered it."),
        ("Counter to Cause fear", "Vex's Cause fear is countered."),
    ]
    with pytest.raises(BonecastError, match="was countered"):
        fear.do(do.Pin(fear.fear))


def test_a_matrix_cast_is_countered_at_its_width_and_its_summons_comes_back_whole(table):
    table.summon("12155")
    table.do(do.EditInPlay(table.in_play[0].key, "hit_points", "9"))
    summons = table.in_play
    table.do(do.Counter(table.morwen, table.log[0].ref))
    assert table.view.plan.terms.need == 2
    table.type(table.morwen, "55")
    assert (table.log[0].headline, table.in_play) == (
        "Countered · Length 5 · Height 5 · Width 2",
        [],
    )
    table.do(do.DeleteEntry(table.log[1].ref))
    assert table.in_play == summons


@pytest.mark.parametrize("way", ["undo", "delete", "correct", "fizzle"])
def test_a_counter_that_no_longer_works_restores_what_it_ended(fear, way):
    fear.do(do.Counter(fear.morwen, fear.fear), do.ChooseCell(fear.morwen, Cell(2, 1)))
    fear.type(fear.morwen, "10 1 6 6")
    made = fear.log[-1]
    assert (made.verdict, made.severity, state(fear)) == ("miscast", 2, COUNTERED)
    ways = {
        "undo": do.Undo(),
        "delete": do.DeleteEntry(made.ref),
        "correct": do.Correct(made.ref, dice=(2, 2, 5)),
        "fizzle": do.SwitchMishap(made.ref),
    }
    fear.do(ways[way])
    assert state(fear) == STANDS


def test_a_failed_counter_that_is_corrected_to_a_success_takes_effect(fear):
    first = counter(fear, "552")
    counter(fear, "555", fear.tobias)
    fear.do(do.Correct(first.ref, dice=(5, 5, 5)))
    assert fear.log[0].counter.caster == "Morwen"
    fear.do(do.DeleteEntry(first.ref))
    assert (fear.log[0].counter.caster, state(fear)) == ("Old Tobias", COUNTERED)


def test_a_counter_follows_a_correction_of_its_cast_but_keeps_its_need(fear):
    counter(fear, "555")
    fear.do(do.Correct(fear.fear, dice=(5, 6, 7, 8), spell="Cause dread"))
    assert (fear.log[1].need, fear.log[1].link_words) == (3, "Vex's Cause dread is countered.")
    with pytest.raises(BonecastError, match="their own spell"):
        fear.do(do.Correct(fear.fear, caster_id=fear.morwen))
    fear.do(do.Correct(fear.fear, dice=(2, 2)))
    assert (fear.log[0].counter, fear.log[1].link_words) == (
        None,
        "Vex's Cause dread had failed anyway.",
    )
    fear.do(do.DeleteEntry(fear.fear))
    assert (fear.log[0].cause, fear.log[0].deed) == (None, "Evoke Bone")


def test_a_wound_is_the_doing_of_a_cast_only_while_that_is_uncountered(fear):
    fear.wound("=9", fear.ilse)
    fear.do(do.DeleteEntry(fear.log[-1].ref))
    counter(fear, "2")
    assert fear.wound("-2", fear.ilse).endswith("Vex's Cause fear did it.")
    counter(fear, "555", fear.tobias)
    assert (fear.log[2].cause, fear.wound("-2", fear.ilse)) == (None, "Ilse has 5 of 9.")


def test_what_cannot_be_countered_is_refused_with_its_cause(fear):
    def refused(caster_id, cast, why):
        with pytest.raises(BonecastError, match=why):
            fear.do(do.Counter(caster_id, cast))

    refused(fear.vex, fear.fear, "Vex cannot counter")
    refused(fear.ansel, fear.fear, "under Spell Matrix")
    refused(fear.vex, counter(fear, "2").ref, "that worked")
    refused(fear.vex, counter(fear, "555").ref, "cannot itself be countered")
    refused(fear.ilse, fear.fear, "countered already")


@pytest.mark.parametrize("end", ["cast", "give up", "turn away", "next turn", "delete"])
def test_the_chosen_spell_is_set_aside_for_a_counter_and_comes_back(fear, end):
    fear.do(do.ChooseSpell(fear.morwen, Spell("Compel ghost", "Manipulate", "Essence", 2, 4)))
    before = fear.plan(fear.morwen).choices
    fear.do(do.Counter(fear.morwen, fear.fear, pool=5))
    fear.do(do.ChooseSpell(fear.morwen, Spell("Bone ward", "Evoke", "Bone", 1)))
    fear.restart()
    terms = fear.view.plan.terms
    assert (terms.spell, terms.need, terms.pool, terms.cause.id) == ("Bone ward", 3, 5, 1)
    ends = {
        "cast": do.TypeDice(fear.morwen, "2"),
        "give up": do.GiveUpCounter(fear.morwen),
        "turn away": do.Select(fear.ilse),
        "next turn": do.NextTurn(),
        "delete": do.DeleteEntry(fear.fear),
    }
    fear.do(ends[end])
    assert fear.plan(fear.morwen).choices == before


def test_an_undone_counter_is_set_up_again(fear):
    counter(fear, "555")
    fear.do(do.Undo())
    fear.type(fear.morwen, "552")
    assert (fear.log[-1].need, fear.log[-1].cause.spell) == (3, "Cause fear")
    assert fear.view.plan.choices.need == 1


def test_nobody_learns_of_a_counter_while_its_dice_are_in_the_air(fear):
    fear.do(do.Counter(fear.morwen, fear.fear))
    fear.throw(fear.morwen, 5, 5, 5)
    assert state(fear) == STANDS
    assert "ountered" not in repr((fear.as_player(fear.ilse), fear.public, fear.public_log))
    fear.game.land()
    assert fear.as_player(fear.ilse).recent[1].headline == COUNTERED[0]


def test_a_player_counters_from_their_phone(fear):
    cast = fear.as_player(fear.ilse).counterable
    view = fear.as_player(fear.ilse, do.Counter(fear.ilse, cast.ref))
    assert (view.plan.deed, view.plan.terms.need) == ("Counter to Cause fear", 3)
    assert fear.view.plan.caster.name == "Vex"
    fear.do(do.TakeCast(fear.send(fear.ilse, "555")))
    view = fear.as_player(fear.ilse)
    assert (state(fear), view.counterable, view.plan.choices.countering) == (COUNTERED, None, None)


def test_a_player_has_one_try_unasked_and_only_in_that_turn(fear):
    counter(fear, "2")
    assert fear.as_player(fear.morwen).counterable is None
    assert fear.as_player(fear.ansel).counterable is None
    fear.do(do.NextTurn())
    with pytest.raises(BonecastError, match="too late"):
        fear.as_player(fear.ilse, do.Counter(fear.ilse, fear.fear))


@pytest.mark.parametrize("made_at", ["laptop", "phone"])
def test_one_whom_the_gm_asks_can_counter_at_either_place_once(fear, made_at):
    fear.do(do.Counter(fear.ilse, fear.fear))
    assert fear.as_player(fear.ilse).plan.terms.need == 3
    if made_at == "laptop":
        fear.type(fear.ilse, "2")
    else:
        fear.do(do.TakeCast(fear.send(fear.ilse, "2")))
    plans = (fear.view.plan, fear.as_player(fear.ilse).plan)
    assert [(each.choices.countering, each.choices.need) for each in plans] == [(None, 1)] * 2


def test_a_sent_counter_outlasts_the_turn_but_not_anothers_success(fear):
    fear.as_player(fear.ilse, do.Counter(fear.ilse, fear.fear))
    fear.send(fear.ilse, "555")
    fear.do(do.NextTurn())
    assert fear.view.requests[0].terms.cause.spell == "Cause fear"
    counter(fear, "555")
    view = fear.as_player(fear.ilse)
    assert (fear.view.requests, view.plan.choices.countering) == ((), None)
    assert "no longer be countered" in describe_answer(view.answer)


def test_only_the_gm_can_counter_a_secret_cast_and_the_link_stays_secret(fear):
    fear.do(do.SetSecret(fear.fear, True))
    with pytest.raises(BonecastError, match="too late"):
        fear.do(do.Counter(fear.ilse, fear.fear), sender=player_of(fear.ilse))
    fear.do(do.Counter(fear.ilse, fear.fear))

    def seen():
        hiding = fear.game.view_for(GM_HIDING_SECRETS)
        return repr((fear.as_player(fear.ilse), fear.public, fear.public_log, hiding.tray))

    assert "Cause fear" not in seen()
    fear.type(fear.ilse, "555")
    assert ("Cause fear" in seen(), state(fear)) == (False, COUNTERED)
    fear.do(do.SetSecret(fear.fear, False))
    assert fear.public_log[1].deed == "Counter to Cause fear"


def test_a_secret_counter_is_not_told_on_its_cast(fear):
    [lich] = fear.add_foes("Lich", secret=True)
    counter(fear, "555", lich)
    assert "Lich" not in repr(fear.public_log)
    assert [each.headline for each in fear.public_log] == ["Clean · 3 successes"]
    fear.do(do.SetSecret(fear.log[1].ref, False))
    assert fear.public_log[0].why == "Someone countered it."


def test_help_adds_a_die_and_a_point_of_mastery_to_one_cast(saved_table):
    table = saved_table
    table.do(do.Help(table.morwen, table.ilse))
    table.restart()
    plan = table.as_player(table.morwen).plan
    assert (plan.cap, plan.mastery) == (6, 5)
    assert plan.caster.conditions[0].words == "Helped by Ilse (Mastery +1, cap +1, next cast)"
    table.type(table.morwen, "d20")
    table.do(do.NextTurn())
    table.do(do.TakeCast(table.send(table.morwen, "555555")))
    assert (table.log[-1].mastery, table.plan(table.morwen).cap) == (5, 5)
    table.do(do.Correct(table.log[-1].ref, dice=(6,) * 6), do.Undo(), do.Undo())
    assert table.plan(table.morwen).cap == 6


@pytest.mark.parametrize(("change", "cap"), [(-2, 3), (-9, 1), (100, 100)])
def test_a_condition_keeps_the_cap_from_1_to_100(table, change, cap):
    table.do(do.ChangeCondition(table.morwen, None, Condition("Bound", cap=change)))
    assert table.plan(table.morwen).cap == cap


def test_help_from_a_hidden_caster_is_secret(table):
    [lich] = table.add_foes("Lich", secret=True)
    table.do(do.Help(table.morwen, lich))
    assert "Lich" not in repr((table.as_player(table.morwen), table.public, table.public_log))


def test_a_condition_is_put_on_several_and_taken_off_in_one_step_each(table):
    first, *others = table.add_foes("Cultist", 3)
    slowed = Condition("Slowed", -1)
    table.do(do.ChangeCondition(first, None, slowed, tuple(others)))
    assert [each.id for each in table.log] == [1, 2, 3]
    table.do(do.ChangeCondition(first, slowed, None, tuple(others)), do.Undo())
    assert [len(each.conditions) for each in table.view.casters[4:]] == [1, 1, 1]


def test_a_group_shares_its_chosen_spell_and_each_spends_their_own(table):
    first, second, third = table.add_foes("Cultist", 3)
    table.do(do.ChooseCell(first, Cell(1, 1)), do.Improvise(first, "Cause fear"))
    table.do(do.Choose(first, need=2))
    table.type(first, "55")
    table.do(do.Select(second))
    table.type(second, "555")
    assert [(each.spell, each.sphere, each.need) for each in table.log] == [
        ("Cause fear", "Essence", 2)
    ] * 2
    assert [table.plan(each).choices.spell for each in (first, third)] == ["", "Cause fear"]
    assert table.plan(table.morwen).choices.spell == ""


def test_a_failed_improvised_spell_keeps_its_name_once_its_dice_have_landed(table):
    table.do(do.Improvise(table.morwen, "Marrow lance"))
    table.throw(table.morwen, 2, 2)
    assert table.view.plan.choices.spell == ""
    table.game.land()
    table.do(do.WriteNote("Again"))
    assert (table.view.plan.choices.spell, table.public.tray.result.mood) == (
        "Marrow lance",
        "weak",
    )
    table.type(table.morwen, "55")
    assert (table.log[-1].spell, table.view.plan.choices.spell) == ("Marrow lance", "")


@pytest.mark.parametrize(("is_secret", "name"), [(False, "Marrow lance"), (True, "")])
def test_a_player_has_the_name_for_a_retry_unless_the_failure_is_secret(table, is_secret, name):
    table.as_player(table.ilse, do.Improvise(table.ilse, "Marrow lance"))
    request = table.send(table.ilse, "22")
    if is_secret:
        table.do(do.ToggleSecret(table.ilse))
    table.do(do.TakeCast(request))
    assert table.as_player(table.ilse).plan.choices.spell == name
