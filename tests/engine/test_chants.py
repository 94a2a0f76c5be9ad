"""`matrix.chant`, against the rules as they are written."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest
from cases import cases, every_roll

from engine import BonecastError, matrix


@pytest.mark.parametrize("case", cases("chants"))
def test_the_known_chants(case):
    terms = {key: value for key, value in case.items() if key not in ("now", "later")}
    advice = matrix.chant(**terms)
    assert (advice.now, advice.later) == pytest.approx((case["now"], case["later"]), abs=1e-12)


def enumerated(per_round, goal, held, every_six, reaction, interruption, rounds):
    def of_reaction(values):
        if reaction is None:
            return 1
        x = dict(zip(("length", "height", "width"), values, strict=True))[reaction[0]]
        rolls = [first + second + x for first in range(1, 7) for second in range(1, 7)]
        return sum(total >= reaction[1] for total in rolls) / 36

    @cache
    def now(dice):
        if not dice:
            return 0
        reading = matrix.read(dice, every_six)
        picks = [(reading.length, *choice) for choice in reading.choices]
        meeting = [pick for pick in picks if all(x >= y for x, y in zip(pick, goal, strict=True))]
        return max(map(of_reaction, meeting), default=0)

    @cache
    def later(dice, left):
        if not left or len(dice) + per_round > 100:
            return 0
        total = 0
        for roll, orders in every_roll(6, per_round):
            pool = tuple(sorted(dice + roll))
            total += orders * max(now(pool), later(pool, left - 1))
        return (1 - interruption) * total / 6**per_round

    return now(held), later(held, rounds)


@pytest.mark.parametrize("seed", range(150))
def test_random_chants_match_enumeration(seed):
    random = Random(seed)
    per_round = random.randint(1, 3)
    reaction = (random.choice(["length", "height", "width"]), random.randint(4, 19))
    terms = {
        "per_round": per_round,
        "goal": (random.randint(1, 9), random.randint(1, 6), random.randint(1, 4)),
        "held": tuple(random.choices(range(1, 7), k=random.choice([0, 0, 2, 5, 9]))),
        "every_six": random.random() < 0.3,
        "reaction": random.choice([None, reaction, reaction]),
        "interruption": random.choice([0, 0.05, 0.1, 0.4, 1]),
        "rounds": random.randint(1, 6 // per_round),
    }
    advice = matrix.chant(**terms)
    assert (advice.now, advice.later) == pytest.approx(enumerated(**terms), abs=1e-12)


@pytest.mark.parametrize("held", [94, 95, 98, 100])
def test_no_round_passes_a_hundred_dice(held):
    terms = (3, (7, 1, 1), (1,) * held, False, None, 0.1, 10)
    advice = matrix.chant(*terms[:3], interruption=0.1)
    assert (advice.now, advice.later) == pytest.approx(enumerated(*terms))
    assert (advice.later > 0) == (held < 98)


@pytest.mark.parametrize(
    ("goal", "reaction"), [((12, 3, 14), None), ((5, 2, 4), ("height", 13)), ((1, 7, 1), None)]
)
def test_with_no_interruption_it_is_the_chance_of_all_the_dice(goal, reaction):
    exact = matrix.chance(60, goal, reaction=reaction)
    assert matrix.chant(6, goal, reaction=reaction).later == pytest.approx(exact, abs=1e-12)


@pytest.mark.parametrize(
    ("terms", "named"),
    [
        ({"per_round": 0}, "dice a round"),
        ({"per_round": 101}, "dice a round"),
        ({"goal": (1, 1)}, "A goal"),
        ({"held": [7]}, "7"),
        ({"held": [1] * 101}, "100"),
        ({"reaction": ("depth", 9)}, "dimension"),
        ({"rounds": 0}, "`rounds`"),
        ({"rounds": 11}, "`rounds`"),
        ({"interruption": Fraction(3, 2)}, "`interruption`"),
        ({"interruption": float("nan")}, "`interruption`"),
        ({"interruption": "0.1"}, "`interruption`"),
    ],
)
def test_bad_terms_are_refused_by_name(terms, named):
    with pytest.raises(BonecastError, match=named):
        matrix.chant(**{"per_round": 3, "goal": (5, 4, 2)} | terms)
