"""What a Matrix caster is told: when to release, what may turn on them, which dice to take."""

import re
from fractions import Fraction

import pytest
from cases import every_roll
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import matrix
from engine.matrix.chants import Chant
from engine.matrix.distribution import Policy
from engine.matrix.releasing import advise_on_chant
from engine.play import intents as do
from engine.play.viewers import TABLE
from engine.present.chant_answer import answer_on_chant, dice_to_wait_for
from engine.present.factor_tiles import factor_tiles
from engine.present.heights import height_choice
from engine.present.matrix_advice import answer_on_reaction, point_to_better
from engine.work import finish

TENTH = Fraction(1, 10)
GOALS = st.tuples(st.integers(1, 8), st.integers(1, 6), st.integers(1, 4))
HELD = st.lists(st.integers(1, 6), max_size=6).map(tuple)


def chant_answer(table):
    plan = table.plan(table.ansel)
    advice = finish(advise_on_chant(plan.wish.chant(plan.chanting, plan.spell.assignment)))
    return answer_on_chant(plan, advice).text


@settings(max_examples=40)
@given(GOALS, HELD, st.sampled_from([None, ("width", 10), ("length", 13)]))
def test_advice_is_the_rules_own_and_a_short_look_never_promises_more(goal, held, reach):
    terms = Chant(2, goal, reach, held, False, TENTH)
    exact = matrix.chant(2, goal, held, reaction=reach, interruption=TENTH)
    advice = finish(advise_on_chant(terms))
    assert (advice.now, advice.later) == pytest.approx((exact.now, exact.later))
    assert not advice.is_least
    hasty = finish(advise_on_chant(terms, most_effort=1))
    assert hasty.later <= exact.later + 1e-9
    assert hasty.is_least or hasty.later == pytest.approx(exact.later)
    assert bool(hasty.later) == bool(exact.later)


def test_dice_that_are_due_this_round_risk_no_interruption():
    closed = Chant(3, (5, 4, 2), None, (5, 2, 1), False, TENTH)
    due = finish(advise_on_chant(closed._replace(is_round_open=True)))
    assert due.later * Fraction(9, 10) == pytest.approx(finish(advise_on_chant(closed)).later)


def test_only_a_certainty_is_called_one():
    nearly = Chant(10, (1, 6, 1), None, (), False, Fraction(0))
    assert Fraction(99, 100) < finish(advise_on_chant(nearly)).later < 1
    assert finish(advise_on_chant(nearly._replace(goal=(1, 1, 9)))).later == 1


def test_a_hard_wish_is_cut_short_and_says_at_least(table):
    table.do(do.ChooseTiming(table.ansel, "chanted"))
    plan = table.plan(table.ansel)
    terms = plan.wish.chant(plan.chanting, plan.spell.assignment)
    assert "at least" in answer_on_chant(plan, finish(advise_on_chant(terms, 1))).text
    assert "at least" not in chant_answer(table)


def test_circle_of_salt_from_the_first_word_to_the_release(table):
    wait = "Release once you hold 2 matching dice of 4 or higher, and your top die is 5 or higher."
    table.do(do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    assert chant_answer(table) == (
        f"Chant until the dice are right. Your wish comes true 7 times in 8. {wait}"
    )
    table.chant("521")
    assert chant_answer(table) == f"Chant again. Your wish comes true 6 times in 7. {wait}"
    table.do(do.TypeDice(table.ansel, "441"))
    assert chant_answer(table) == "Release now. These dice grant your wish."
    table.do(do.ChooseWish(table.ansel, 0, 500))
    assert chant_answer(table) == (
        "Your wish is out of reach. Even 10 rounds of these dice would not grant it."
    )


def holds(words, dice):
    """Reads one thing to wait for as a player would."""
    numbers = [int(each) for each in re.findall(r"\d+", words)]
    if "six" in words:
        return dice.count(6) >= (numbers[0] if numbers else 1)
    if "matching" not in words:
        return max(dice) >= numbers[0]
    width, lowest = (*numbers, 1)[:2]
    return any(dice.count(face) >= width for face in range(lowest, 7))


@settings(max_examples=300)
@given(GOALS, st.lists(st.integers(1, 6), min_size=1, max_size=14), st.booleans())
def test_what_to_wait_for_is_just_what_grants_the_wish(goal, dice, every_six):
    is_held = all(holds(words, dice) for words in dice_to_wait_for(goal, every_six))
    assert is_held == (matrix.chance(0, goal, dice, every_six) == 1)


@pytest.mark.parametrize(
    ("policy", "words", "rolls_with_width_1"),
    [
        (Policy.WIDEST, "1 time in 400 if you take the most matching dice.", 720),
        (Policy.HIGHEST, "1 time in 55 if you take the highest die.", 4895),
    ],
)
def test_the_risk_of_the_worst_reaction_names_its_height(table, policy, words, rolls_with_width_1):
    def width(dice):
        return dice.count(max(dice)) if policy is Policy.HIGHEST else max(map(dice.count, dice))

    assert (
        sum(orders for dice, orders in every_roll(6, 5) if width(dice) == 1) == rolls_with_width_1
    )
    plan = table.plan(table.ansel).choosing(pool=5, policy=policy)
    assert answer_on_reaction(plan, matrix.odds(5, policy)).text == f"“Hostile” comes up {words}"


def test_a_much_better_order_is_pointed_out(table):
    def advice():
        plan = table.plan(table.ansel)
        return point_to_better(plan, finish(plan.wish.by_assignment(5, ()))).text

    assert advice() == ""
    table.do(do.Assign(table.ansel, ("width", "length", "height")))
    assert advice() == "In the starred order, it comes true 1 time in 3."


def test_the_cards_and_the_board_of_the_worked_summon(table):
    table.do(do.TypeDice(table.ansel, "12155"))
    plan = table.plan(table.ansel)
    choice = height_choice(plan.open_cast, plan.wish)
    assert choice.shared == "All have Potency 5: about 3 rounds"
    assert [(c.gives, c.terms, c.also, c.footnote, c.is_best) for c in choice.cards] == [
        ("6 Hit Dice", "Height 5, Width 2", "Helpful or better 42%", "Never hostile", True),
        ("3 Hit Dice", "Height 2, Width 1", "Helpful or better 28%", "Hostile 1 time in 36", False),
        ("2 Hit Dice", "Height 1, Width 2", "Helpful or better 42%", "Never hostile", False),
    ]
    assert [tile[1:4] for tile in factor_tiles(plan.terms.rules, plan.open_cast)] == [
        ("Potency", "How long it stays", "5"),
        ("Power", "2 to 7 Hit Dice", ""),
        ("Friendliness", "Added to its reaction roll", ""),
    ]


def test_a_card_names_what_it_falls_short_of_and_one_of_equals_is_starred(table):
    table.chant("644551")
    table.do(do.Release(table.ansel))
    plan = table.plan(table.ansel)
    cards = height_choice(plan.open_cast, plan.wish).cards
    assert [(each.also, each.footnote, each.is_best) for each in cards] == [
        ("Potency 1: 1 round", "You wished for Potency 2", False),
        ("Potency 2: about 1.2 rounds", "Grants your wish", True),
        ("Potency 2: about 1.2 rounds", "Grants your wish", False),
        ("Potency 1: 1 round", "You wished for 20 hit points", False),
    ]


def test_players_see_no_odds_of_lengths_after_the_roll(table):
    table.do(do.Select(table.ansel))
    assert table.game.view_for(TABLE).tray.forecast
    table.do(do.TypeDice(table.ansel, "12155"))
    tray = table.game.view_for(TABLE).tray
    assert (tray.forecast, tray.matrix_rules.spell.name) == (None, "Summon")


@pytest.mark.parametrize("change", [{"is_gms": True}, {"secret": True}])
def test_players_never_get_the_board_of_a_foe_or_a_secret_caster(table, change):
    table.do(do.EditCaster(table.ansel, **change))
    for step in (
        do.Select(table.ansel),
        do.TypeDice(table.ansel, "55"),
        do.PickHeight(table.ansel, 5),
    ):
        table.do(step)
        assert table.game.view_for(TABLE).tray.matrix_rules is None
