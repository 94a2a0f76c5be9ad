"""Wishes and reactions, against the shared cases and against enumeration."""

from fractions import Fraction
from itertools import product

import pytest
from cases import cases, every_roll
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import BonecastError, matrix
from engine.matrix.bands import read_bands, write_bands
from engine.matrix.factors import USUAL_BANDS, Amount, Band, Potency, Reaction
from engine.matrix.reading import Dimension
from engine.matrix.spells import MatrixSpell, shipped_spells
from engine.matrix.wishes import Wish
from engine.play import intents as do
from engine.work import finish

SUMMON = shipped_spells()[0]
TWO_DICE = [a + b for a, b in product(range(1, 7), repeat=2)]


@pytest.mark.parametrize("case", [c for c in cases("planning") if c["call"] == "chance"])
def test_a_goal_with_a_reaction(case):
    found = matrix.chance(case["added"], case["goal"], case["held"], reaction=case["reaction"])
    assert found == Fraction(case["chance"])


@pytest.mark.parametrize("reaction", ["width", ("depth", 7), ("width", "7"), ("width",), 7])
def test_a_bad_reaction_is_refused(reaction):
    with pytest.raises(BonecastError, match="reaction"):
        matrix.chance(3, (1, 1, 1), reaction=reaction)


def test_a_reaction_out_of_reach_or_certain_is_answered_at_once():
    assert matrix.chance(3, (1, 1, 1), reaction=("length", 10**40)) == 0
    assert matrix.chance(3, (1, 1, 1), reaction=("height", -50)) == 1


FACTORS = st.one_of(
    st.builds(
        Amount,
        st.just("A"),
        st.just(""),
        st.integers(-2, 3),
        st.integers(-3, 3),
        st.booleans(),
        st.integers(0, 3),
    ),
    st.just(Potency("P")),
    st.just(Reaction("R")),
)


@st.composite
def wishes(draw):
    spell = MatrixSpell(
        "S", draw(st.tuples(*[FACTORS] * 3)), tuple(draw(st.permutations(Dimension)))
    )
    leasts = draw(st.tuples(*[st.none() | st.integers(0, 13)] * 3))
    return Wish.fitted(spell, draw(st.integers(0, 4)), draw(st.booleans()), leasts)


def granted(wish, assignment, values):
    chance = Fraction(1)
    for factor, on, least in zip(wish.spell.factors, assignment, wish.leasts, strict=True):
        x = values[list(Dimension).index(on)]
        if least is None:
            continue
        if isinstance(factor, Reaction):
            chance *= Fraction(sum(roll + x >= least for roll in TWO_DICE), 36)
        else:
            chance *= (
                int(factor.figure(x, wish.level)) if isinstance(factor, Amount) else x
            ) >= least
    return chance


def enumerated(wish, assignment, added, held):
    total = Fraction(0)
    for dice, orders in every_roll(6, added):
        read = matrix.read([*held, *dice], wish.every_six)
        total += orders * max(granted(wish, assignment, (read.length, *c)) for c in read.choices)
    return total / 6**added


@settings(max_examples=80)
@given(wishes(), st.integers(1, 3), st.lists(st.integers(1, 6), max_size=4).map(tuple))
def test_assignments_are_ranked_as_enumeration_ranks_them(wish, added, held):
    ranked = finish(wish.by_assignment(added, held))
    found = {each.assignment: each.chance for each in ranked}
    assert len(found) == 6
    assert found == {each: enumerated(wish, each, added, held) for each in found}
    assert list(found.values()) == sorted(found.values(), reverse=True)
    for values in ((6, added, 2), (8, 6, added)):
        assert wish.chance_with(*values) == granted(wish, wish.spell.assignment, values)


def test_a_wish_names_one_reaction_and_no_falling_amount():
    spell = MatrixSpell(
        "S", (Amount("Delay", multiplier=-1, offset=9), Reaction("A"), Reaction("B"))
    )
    wish = Wish.fitted(spell, 1, False, (3, 10, 7))
    assert (wish.leasts, wish.wanting(2, 13).words) == ((None, 10, None), "devoted")
    with pytest.raises(BonecastError, match="Delay falls as X rises"):
        wish.wanting(0, 3)


def test_another_spell_can_be_wished_for_during_a_chant(table):
    table.chant("55")
    table.do(do.ChooseWish(table.ansel, 1, None, "Summon"))
    plan = table.plan(table.ansel)
    assert plan.wish.words == "25 feet, 20 hit points, Potency 2"
    assert plan.looking_at("Summon").wish.words == "6 Hit Dice, helpful"
    assert (plan.held, plan.looking_at("Summon").held) == ((5, 5), ())
    with pytest.raises(BonecastError, match="no spell called"):
        table.do(do.ChooseWish(table.ansel, 1, None, "Nothing"))


def test_each_spell_keeps_its_wish_and_none_is_history(table):
    assert table.plan(table.ansel).wish.words == "6 Hit Dice, Potency 4, helpful"
    table.do(do.ChooseWish(table.ansel, 1, None), do.ChooseMatrixSpell(table.ansel, "Pyre Light"))
    assert table.plan(table.ansel).wish.words == "100 feet, 12 damage, 2 targeted"
    table.do(do.ChooseMatrixSpell(table.ansel, "Summon"))
    assert table.plan(table.ansel).wish.words == "6 Hit Dice, helpful"
    assert not table.campaign.undo_label


@pytest.mark.parametrize("x", range(1, 14))
def test_band_chances_equal_enumeration(x):
    bands = [Reaction("R").band(roll + x) for roll in sorted(TWO_DICE)]
    expected = [(name, Fraction(bands.count(name), 36)) for name in dict.fromkeys(bands)]
    assert Reaction("R").band_chances(x) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2-5 hostile\n6-8 wary\n9+ friendly",
        "5 or less: hostile\n6 to 8: wary\n9 or more: friendly",
        "2 – 5 hostile\n\n6–8  wary\n9-12 friendly\n",
        "9+ friendly\n6-8 wary\n5- hostile",
        "up to 5 hostile\n6..8 wary\n9 and up friendly",
        "<6 hostile\n≤8 wary\n>8 friendly",
        "hostile: 2-5\nwary (6-8)\nfriendly 9+",
        "hostile\n6+ wary\n9+ friendly",
        "5 hostile\n8 - wary\nfriendly",
        "2-5\thostile\n6-8\twary\n9 OR MORE\tfriendly",
    ],
)
def test_bands_are_read_as_people_write_them(text):
    assert read_bands(text) == (Band("hostile", 5), Band("wary", 8), Band("friendly"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2-5 hostile\n7+ friendly", "No band has a total of 6"),
        ("2-5 hostile\n5+ friendly", "both have 5"),
        ("8 sulks\n4 rages\nobeys", "must rise"),
        ("5-2 hostile\nfriendly", "must rise"),
        ("hostile\nfriendly", "needs a range"),
        ("2-5\n6+ friendly", "needs a name"),
        ("5 or less\n6+ friendly", "needs a name"),
        ("2d6hostile", "has no range"),
        ("99999 hostile\nfriendly", "below 9999"),
        (" ", "at least one"),
    ],
)
def test_bands_that_make_no_sense_are_refused(text, words):
    with pytest.raises(BonecastError, match=words):
        read_bands(text)


@pytest.mark.parametrize(
    "bands",
    [USUAL_BANDS, (Band("1 mood"),), (Band("to 5", -3), Band("2 heads", -2), Band("or more – é"))],
)
def test_written_bands_read_back(bands):
    assert read_bands(write_bands(bands)) == bands
