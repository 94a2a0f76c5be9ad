from collections import Counter
from fractions import Fraction

import peers
import pytest
from cases import cases, every_roll
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import BonecastError, matrix
from engine.matrix.factors import USUAL_BANDS, Band, Reaction, expected_checks
from engine.matrix.goals import chances
from engine.matrix.spells import shipped_spells
from engine.work import finish

HELD = st.lists(st.integers(1, 6), max_size=9)
PICKS = {"highest": lambda choice: choice, "widest": lambda choice: choice[::-1]}


@pytest.mark.parametrize("case", cases("matrix"), ids=lambda case: case["call"])
def test_known_cases(case):
    if case["call"] == "read":
        reading = matrix.read(case["dice"], every_six=case["every_six"])
        assert (reading.length, reading.choices) == (
            case["length"],
            tuple(map(tuple, case["choices"])),
        )
        return
    table = {"held": case["held"], "every_six": case["every_six"]}
    if case["call"] == "odds":
        counts = matrix.odds(case["added"], policy=case["policy"], **table).counts
        assert counts == {tuple(row[:3]): row[3] for row in case["counts"]}
    else:
        assert matrix.chance(case["added"], goal=case["goal"], **table) == Fraction(
            case["count"], 6 ** case["added"]
        )


@settings(max_examples=250)
@given(
    st.integers(1, 7),
    HELD,
    st.booleans(),
    st.sampled_from(list(PICKS)),
    st.tuples(st.integers(1, 10), st.integers(1, 7), st.integers(1, 5)),
)
def test_odds_and_chance_equal_enumeration(added, held, every_six, policy, goal):
    counts, met = Counter(), 0
    for dice, orders in every_roll(6, added):
        reading = matrix.read([*held, *dice], every_six)
        counts[reading.length, *max(reading.choices, key=PICKS[policy])] += orders
        wide_enough = any(h >= goal[1] and w >= goal[2] for h, w in reading.choices)
        met += orders * (reading.length >= goal[0] and wide_enough)
    assert matrix.odds(added, policy, held, every_six).counts == dict(counts)
    assert matrix.chance(added, goal, held, every_six) == Fraction(met, 6**added)


def test_20_dice_equal_icepool():
    assert matrix.odds(20).counts == peers.scaled(peers.with_icepool(peers.WIDEST, 20)(), 6**20)


@settings(max_examples=15)
@given(st.lists(st.integers(1, 6), max_size=60), st.integers(10, 30))
def test_100_dice_agree_between_odds_and_chance(held, width):
    added = 100 - len(held)
    odds = matrix.odds(added, "widest", held)
    assert sum(odds.counts.values()) == 6**added
    assert min(odds.counts.values()) > 0
    met = sum(
        rolls for (length, _, wide), rolls in odds.counts.items() if length >= 20 and wide >= width
    )
    assert matrix.chance(added, (20, 1, width), held) == Fraction(met, 6**added)


def test_a_curve_equals_its_points():
    curve = finish(chances(range(0, 31, 3), (7, 4, 4), [6, 5], False))
    assert curve == {added: matrix.chance(added, (7, 4, 4), [6, 5]) for added in range(0, 31, 3)}


@pytest.mark.parametrize(
    "call",
    [
        lambda: matrix.read([]),
        lambda: matrix.read([7]),
        lambda: matrix.odds(0),
        lambda: matrix.odds(-1, held=[1, 2]),
        lambda: matrix.odds(100, held=[1]),
        lambda: matrix.odds(2, policy="best"),
        lambda: matrix.chance(2, goal=(1, 1)),
        lambda: matrix.chance(2, goal=(1, 0, 1)),
        lambda: matrix.chance([], goal=(1, 1, 1)),
        lambda: Reaction("Mood", (Band("low", 5), Band("lower", 3), Band("high"))),
        lambda: Reaction("Mood", ()),
    ],
)
def test_refusals(call):
    with pytest.raises(BonecastError):
        call()


def test_the_summon_in_its_own_terms():
    summon = shipped_spells()[0]
    assert summon.describe_choice(5, 2, level=4) == "Height 5, Width 2: 6 Hit Dice, reaction +2"
    assert summon.factors[0].figure(1, level=1) == "1"
    assert summon.factors[1].meaning(7, 1) == "Potency 7, until dismissed"
    bands = [Reaction("Mood", USUAL_BANDS).band(total) for total in (3, 4, 9, 10, 13)]
    assert bands == ["hostile", "wary", "neutral", "helpful", "devoted"]
    assert expected_checks(5) == 3
