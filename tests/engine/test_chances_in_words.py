"""Chances as small fractions, and the sentence that answers 'how many dice?'."""

import re
from fractions import Fraction

import pytest
from msgspec.structs import replace

from engine import load_ruleset
from engine.present.advice import answer_on_pool
from engine.present.chances import describe_risk, how_often
from engine.talents.stance import STEADY, Stance
from engine.work import finish


def test_a_spoken_chance_is_within_three_points_and_a_fifth_of_the_truth():
    for chance in (Fraction(each, 20_000) for each in range(20, 19_401)):
        for words in (how_often(chance), describe_risk(chance, "harm")):
            top, bottom = re.findall(r"\d+", words.replace(",", ""))
            error = abs(Fraction(int(top), int(bottom)) - chance)
            assert error <= min(Fraction(3, 100), chance / 5), (chance, words)


@pytest.mark.parametrize(
    ("chance", "works", "risk"),
    [
        (Fraction(0), "never", "It never has consequences."),
        (Fraction(1, 1001), "less than 1 time in 1,000", "Less than 1 cast in 1,000 has harm."),
        (Fraction(3, 100), "1 time in 35", "About 1 cast in 35 has harm."),
        (Fraction(65, 100), "2 times in 3", "About 2 casts in 3 have harm."),
        (Fraction(97, 100), "19 times in 20", "About 19 casts in 20 have harm."),
        (1 - Fraction(1, 10**30), "almost always", "It almost always has harm."),
        (Fraction(1), "always", "It always has harm."),
    ],
)
def test_always_and_never_mean_exactly_that(chance, works, risk):
    assert (how_often(chance), describe_risk(chance, "harm")) == (works, risk)


def answer(pool, need=2, rules=None, priorities=STEADY):
    rules = rules or load_ruleset("draft")
    advice = finish(rules.advise([1], need, rules.max_dice, priorities))[1]
    return " ".join(answer_on_pool(rules, advice, pool)).strip()


def test_the_answer_follows_the_chosen_pool_and_names_the_best():
    assert answer(4) == (
        "4 dice is best. It works 4 times in 5. About 1 cast in 8 has serious consequences."
    )
    assert answer(1) == "4 dice is best. With 1 die, it never works. It never has consequences."
    assert answer(0) == "4 dice is best."
    assert answer(3, priorities=Stance.DESPERATE.priorities()).startswith("5 dice is best. With 3")


def test_with_no_best_pool_the_answer_still_gives_the_risk():
    assert answer(2, need=9) == (
        "With 2 dice, it never works. About 1 cast in 35 has minor consequences."
    )


def test_where_successes_decide_severity_the_answer_gives_the_worst():
    rules = replace(load_ruleset("draft"), severity_by="successes")
    assert answer(5, rules=rules).endswith("has at worst dire consequences.")
