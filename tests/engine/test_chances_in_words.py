"""Chances as small fractions, and the sentence that answers 'how many dice?'."""

import re
from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from engine import load_ruleset, preset_ids
from engine.present.chances import describe_risk, how_often
from engine.present.phrases import Phrase
from engine.present.pool_answer import answer_on_pool, on_one_more_die
from engine.talents.stance import STEADY, Stance
from engine.work import finish


def risk_words(chance):
    return describe_risk(chance, Phrase("some"), Phrase("harm")).text.replace("some ", "")


def test_a_spoken_chance_is_within_three_points_and_a_fifth_of_the_truth():
    for chance in (Fraction(each, 20_000) for each in range(20, 19_401)):
        for words in (how_often(chance), risk_words(chance)):
            top, bottom = re.findall(r"\d+", words.replace(",", ""))
            error = abs(Fraction(int(top), int(bottom)) - chance)
            assert error <= min(Fraction(3, 100), chance / 5), (chance, words)


@pytest.mark.parametrize(
    ("chance", "works", "risk"),
    [
        (Fraction(0), "never", "It never has harm."),
        (Fraction(1, 1001), "less than 1 time in 1,000", "Less than 1 cast in 1,000 has harm."),
        (Fraction(3, 100), "1 time in 35", "About 1 cast in 35 has harm."),
        (Fraction(65, 100), "2 times in 3", "About 2 casts in 3 have harm."),
        (Fraction(97, 100), "19 times in 20", "About 19 casts in 20 have harm."),
        (1 - Fraction(1, 10**30), "almost always", "It almost always has harm."),
        (Fraction(1), "always", "It always has harm."),
    ],
)
def test_always_and_never_mean_exactly_that(chance, works, risk):
    assert (how_often(chance), risk_words(chance)) == (works, risk)


def advice_on(rules, mastery, need, priorities=STEADY):
    return finish(rules.advise([mastery], need, rules.max_dice, priorities))[mastery]


def answer(pool, need=2, mastery=1, rules=None, priorities=STEADY):
    rules = rules or load_ruleset("draft")
    return answer_on_pool(rules, advice_on(rules, mastery, need, priorities), pool, priorities).text


def test_the_answer_follows_the_chosen_pool_and_names_the_best():
    assert answer(4) == (
        "4 dice is best. It works 4 times in 5. About 1 cast in 8 has serious consequences."
    )
    assert answer(1) == (
        "With 1 die, it never works. It never has consequences. 4 dice is best. "
        "With 4, consequences come 1 time in 8, and can be serious."
    )
    assert answer(0) == "With no dice, nothing happens. 4 dice is best."
    assert "5 dice is best." in answer(3, priorities=Stance.DESPERATE.priorities())


def test_a_bad_bet_is_called_one_and_a_milder_pool_is_offered():
    assert answer(5, need=3, mastery=0) == (
        "5 dice is best, but it is a bad bet. It works 4 times in 9. About 1 cast in 4 has dire "
        "consequences. 4 dice is nearly as good, with serious consequences instead of dire."
    )


def test_a_pool_over_the_limit_is_never_called_best():
    assert answer(2, mastery=0, priorities=Stance.CAREFUL.priorities(5)).startswith(
        "2 dice is safest, but over your limit of 5% risk. It works 3 times in 8."
    )


def test_with_no_best_pool_the_answer_gives_the_risk_and_the_reason():
    assert answer(2, need=9) == (
        "With 2 dice, it never works. About 1 cast in 35 has minor consequences. "
        "Need 9 is out of reach: the most from 5 dice is 5 successes."
    )


def test_where_successes_decide_severity_the_answer_gives_the_worst():
    rules = replace(load_ruleset("draft"), severity_by="successes")
    assert "has at worst dire consequences." in answer(5, rules=rules)


def test_one_more_die_is_weighed_only_if_it_works_more_often():
    rules = load_ruleset("draft")
    assert on_one_more_die(rules, advice_on(rules, 1, 2)).text == (
        "With 5 dice it works more often, but its consequences are dire."
    )
    assert on_one_more_die(rules, advice_on(rules, 4, 2)).text == ""


def spoken_chance(text, pattern):
    """The least and the most that the words could stand for."""
    words = re.search(pattern, text)[1].lower()
    if numbers := re.findall(r"\d+", words.replace(",", "")):
        fraction = Fraction(*map(int, numbers))
        if "less than" in words:
            return Fraction(1, 10**200), fraction
        return fraction - Fraction(3, 100), fraction + Fraction(3, 100)
    if "almost always" in words:
        return Fraction(97, 100), 1 - Fraction(1, 10**200)
    return (0, 0) if "never" in words else (1, 1)


@pytest.mark.parametrize("preset", preset_ids())
def test_every_answer_is_true_to_the_odds(preset):
    rules = load_ruleset(preset)
    random = Random(preset)
    for _ in range(25):
        priorities = random.choice(list(Stance)).priorities()
        mastery = random.randint(0, 5)
        need = random.randint(1, 5)
        pool = random.randint(1, min(rules.max_dice, 12))
        text = answer(pool, need, mastery, rules, priorities)
        odds = rules.odds(pool, mastery, need, priorities.prefer)
        least, most = spoken_chance(text, r"[Ii]t ((?:[a-z ]+ )?works[^.]*)\.")
        assert least <= odds.works() <= most, text
        least, most = spoken_chance(text, r"\. ([^.]* ha(?:s|ve) )[a-z ]*consequences\.")
        assert least <= odds.risk() <= most, text
        if named := re.search(r"(\d+) di[c]?e is (best|safest)", text):
            assert int(named[1]) == rules.best_pool(mastery, need, **priorities._asdict())
