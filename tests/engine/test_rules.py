from fractions import Fraction

import pytest
from cases import cases, enumerated
from hypothesis import given
from hypothesis import strategies as st

from engine import BonecastError, load_ruleset
from engine.work import finish

DRAFT = load_ruleset("draft")


@pytest.mark.parametrize("case", cases("rolls"), ids=lambda case: case["preset"])
def test_known_rolls(case):
    rules = load_ruleset(case["preset"])
    cast = rules.resolve(case["dice"], case["mastery"], case["need"], case["prefer"])
    assert (cast.successes, cast.mishap, cast.verdict) == (
        case["successes"],
        case["mishap"],
        case["verdict"],
    )


@pytest.mark.parametrize("case", cases("odds"), ids=lambda case: case["preset"])
def test_known_odds(case):
    rules = load_ruleset(case["preset"])
    odds = rules.odds(case["pool"], case["mastery"], case["need"], case["prefer"])
    assert odds.counts == {(successes, mishap): n for successes, mishap, n in case["counts"]}
    assert odds.total == rules.die ** case["pool"]


@given(
    st.integers(0, 4), st.integers(0, 5), st.integers(1, 5), st.sampled_from(["miscast", "fizzle"])
)
def test_draft_odds_equal_enumeration(pool, mastery, need, prefer):
    terms = (pool, mastery, need, prefer)
    assert DRAFT.odds(*terms).counts == enumerated(DRAFT, *terms)


def test_three_dice_beat_five_at_mastery_0_need_2():
    clean = [DRAFT.odds(pool, 0, 2).chance("clean") * 10000 for pool in (2, 3, 4, 5)]
    assert clean == [2500, 3500, 3475, 3050]
    assert DRAFT.best_pool(mastery=0, need=2) == 3


def test_the_best_pool_is_the_smallest_of_a_tie():
    assert DRAFT.odds(2, 0).chance("clean") == Fraction(55, 100)
    assert DRAFT.best_pool(0, need=6) == 1


def test_works_is_clean_plus_miscast():
    assert DRAFT.odds(5, 0).works() == Fraction(32525 + 26281, 100000)


def test_advice_says_why_no_pool_is_clean():
    advice = finish(DRAFT.advise([2], 6, 5))[2]
    assert advice.best is None
    assert advice.why_none == "Need 6 is out of reach: the most from 5 dice is 5 successes."


@pytest.mark.parametrize(
    ("dice", "mastery", "need", "prefer", "why"),
    [
        ([10, 8, 6, 3, 1], 1, 2, "miscast", "Mastery 1 cancelled the 1; the 10 runs wild."),
        ([10, 6, 1], 1, 1, "fizzle", "Mastery 1 cancelled the 10; the 1 fizzles the spell."),
        ([10, 10, 10], 1, 1, "miscast", "Mastery 1 cancelled one 10; the other two 10s run wild."),
        ([1, 1, 7], 2, 1, "miscast", "Mastery 2 cancelled both 1s."),
        ([1, 10], 0, 1, "miscast", "The 1 fizzles the spell before the 10 can run wild."),
        ([7, 2], 0, 2, "miscast", "It needed 2 successes and got 1."),
        ([7], 0, 1, "miscast", "It needed 1 success, and nothing went wrong."),
    ],
)
def test_the_sentence_says_why(dice, mastery, need, prefer, why):
    assert DRAFT.resolve(dice, mastery, need, prefer).why == why


def test_each_die_says_what_it_did():
    words = [die.words for die in DRAFT.resolve([10, 8, 3, 1], 1).dice]
    assert words == [("success", "wild"), ("success",), (), ("cancelled",)]


@pytest.mark.parametrize(
    ("dice", "mastery", "offered"),
    [([10, 1, 6], 1, True), ([10, 10], 1, False), ([10, 1, 1], 1, False), ([10, 1], 2, False)],
)
def test_a_choice_is_offered_only_where_it_changes_a_miscast(dice, mastery, offered):
    assert DRAFT.resolve(dice, mastery).has_choice is offered


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: DRAFT.odds(101, 0), "pool"),
        (lambda: DRAFT.odds(-1, 0), "pool"),
        (lambda: DRAFT.odds(10**5000, 0), "pool"),
        (lambda: DRAFT.odds(2.0, 0), "pool"),
        (lambda: DRAFT.odds(1, 21), "Mastery"),
        (lambda: DRAFT.odds(1, True), "Mastery"),
        (lambda: DRAFT.odds(1, 0, need=0), "need"),
        (lambda: DRAFT.odds(1, 0, prefer="chaos"), "miscast or fizzle"),
        (lambda: DRAFT.odds(1, 0).chance("great"), "verdict"),
        (lambda: DRAFT.resolve([11], 0), "d10"),
        (lambda: DRAFT.resolve([0], 0), "d10"),
        (lambda: DRAFT.resolve("16", 0), "list of faces"),
        (lambda: DRAFT.resolve([5] * 101, 0), "100 dice"),
        (lambda: DRAFT.best_pool(-1), "Mastery"),
        (lambda: load_ruleset("drafty"), "no such file or preset"),
        (lambda: load_ruleset(None), "preset"),
    ],
)
def test_refusals_name_their_cause(call, cause):
    with pytest.raises(BonecastError, match=cause):
        call()


def test_the_cap_does_not_bind_the_engine():
    assert DRAFT.resolve([5] * 100, 0).successes == 100
    assert sum(DRAFT.odds(100, 20).counts.values()) == 10**100
