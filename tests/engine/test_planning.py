"""The sweep, stances and placings, against the shared cases and against enumeration."""

from fractions import Fraction
from itertools import permutations
from random import Random

import pytest
from cases import cases, enumerated
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from strategies import rulesets

from engine import BonecastError, load_ruleset, preset_ids
from engine.talents.outcomes import Odds, Prefer
from engine.talents.placings import best_placings
from engine.talents.stance import Aim, Priorities, Stance
from engine.work import finish

DRAFT = load_ruleset("draft")
PREFERENCES = st.sampled_from(list(Prefer))


def planning(call):
    return [case for case in cases("planning") if case["call"] == call]


@pytest.mark.parametrize("case", planning("best_pool"))
def test_best_pools_by_stance(case):
    rules, limit = load_ruleset(case["preset"]), case["max_risk"] and Fraction(case["max_risk"])
    terms = {key: case[key] for key in ("mastery", "need", "prefer")}
    assert rules.best_pool(aim=case["aim"], max_risk=limit, **terms) == case["pool"]
    odds = rules.odds(case["pool"], **terms)
    assert (odds.chance("clean"), odds.works(), odds.risk()) == tuple(
        Fraction(case[key]) for key in ("clean", "works", "risk")
    )


def swept(rules, masteries, need, cap, prefer):
    advice = finish(rules.advise(masteries, need, cap, Priorities(prefer=prefer)))
    return {mastery: [row.rolls for row in each.pools] for mastery, each in advice.items()}


@settings(max_examples=150)
@given(
    rulesets(dice=(4, 6, 8)),
    st.sets(st.integers(0, 5), min_size=1, max_size=2),
    st.integers(1, 5),
    PREFERENCES,
)
def test_the_sweep_equals_enumeration(rules, masteries, need, prefer):
    assert swept(rules, masteries, need, 4, prefer) == {
        mastery: [
            Odds(enumerated(rules, pool, mastery, need, prefer), 0, need).by_verdict()
            for pool in range(1, 5)
        ]
        for mastery in masteries
    }


@settings(max_examples=200)
@given(
    rulesets(),
    st.sets(st.integers(0, 20), min_size=1, max_size=3),
    st.integers(1, 30),
    st.integers(1, 24),
    PREFERENCES,
)
def test_a_long_sweep_equals_each_pool_counted_alone(rules, masteries, need, cap, prefer):
    assert swept(rules, masteries, need, cap, prefer) == {
        m: [rules.odds(pool, m, need, prefer).by_verdict() for pool in range(1, cap + 1)]
        for m in masteries
    }


@pytest.mark.parametrize("preset", preset_ids())
@pytest.mark.parametrize("need", [3, 40, 10**30])
def test_the_sweep_is_right_at_100_dice(preset, need):
    rules = load_ruleset(preset)
    assert (
        swept(rules, [2], need, 100, Prefer.MISCAST)[2][-1] == rules.odds(100, 2, need).by_verdict()
    )


@settings(max_examples=200)
@given(
    rulesets(),
    st.integers(0, 4),
    st.integers(1, 5),
    st.sampled_from(list(Aim)),
    st.none() | st.fractions(0, 1, max_denominator=20),
    PREFERENCES,
)
def test_the_best_pool_follows_the_rule(rules, mastery, need, aim, limit, prefer):
    rules = replace(rules, max_dice=rules.max_dice % 8 + 1)
    odds = {n: rules.odds(n, mastery, need, prefer) for n in range(1, rules.max_dice + 1)}
    chance = {
        n: each.works() if aim == "works" else each.chance("clean") for n, each in odds.items()
    }
    possible = [n for n in odds if chance[n]]
    within = [n for n in possible if limit is None or odds[n].risk() <= limit]
    least_risky = min(possible, key=lambda n: odds[n].risk(), default=1)
    expected = max(within, key=chance.get, default=least_risky)
    assert rules.best_pool(mastery, need, aim=aim, max_risk=limit, prefer=prefer) == expected
    advice = finish(rules.advise([mastery], need, rules.max_dice, Priorities(aim, limit, prefer)))
    assert advice[mastery].is_over == bool(possible and not within)
    assert bool(advice[mastery].why_none) == (not possible)


def test_a_limit_written_as_a_decimal_is_the_chance_that_it_names():
    rules = replace(DRAFT, max_dice=2, mishap=replace(DRAFT.mishap, fizzle=(), miscast=(8, 9, 10)))
    assert Priorities.checked("works", 0.3, "fizzle").max_risk == rules.odds(1, 0).risk()


def test_stances():
    assert Stance.CAREFUL.priorities() == ("works", Fraction(1, 10), "fizzle")
    assert Stance.CAREFUL.priorities(25).max_risk == Fraction(1, 4)
    assert Stance.STEADY.priorities(25) == ("clean", None, "miscast")
    assert Stance.DESPERATE.priorities(25) == ("works", None, "miscast")


def test_tries_stop_once_the_spell_works():
    row = finish(DRAFT.advise([0], 2, 3))[0].pools[-1]
    assert row.works_within(2) == Fraction(27, 50) + Fraction(23, 50) * Fraction(27, 50)


@pytest.mark.parametrize("case", planning("suggest_ranks"))
def test_the_best_placings(case):
    found = load_ruleset(case["preset"]).suggest_ranks(case["wanted"], count=3)
    assert [each.score for each in found] == list(map(Fraction, case["best_scores"]))


def grid(talents, spheres):
    names = [
        tuple(f"{letter}{at}" for at in range(len(ranks)))
        for letter, ranks in (("T", talents), ("S", spheres))
    ]
    return replace(
        DRAFT, talents=names[0], spheres=names[1], ranks=tuple(talents), sphere_ranks=tuple(spheres)
    )


def every_score(rules, wanted):
    best = {
        (m, need): max(rules.odds(pool, m, need).chance("clean") for pool in range(1, 6))
        for m in range(max(rules.ranks) + max(rules.ranks_of_spheres) + 1)
        for need in {need for *_, need in wanted}
    }
    return {
        (talents, spheres): sum(best[talents[t] + spheres[s], n] for t, s, n in wanted)
        / len(wanted)
        for talents in set(permutations(rules.ranks))
        for spheres in set(permutations(rules.ranks_of_spheres))
    }


def worth_of(rules, wanted):
    return finish(rules.weigh(wanted, set(range(21)), rules.max_dice))


@st.composite
def wishes_on_a_grid(draw):
    talents, spheres = (draw(st.lists(st.integers(0, 3), min_size=2, max_size=4)) for _ in "ts")
    cell = (st.integers(0, len(talents) - 1), st.integers(0, len(spheres) - 1), st.integers(1, 4))
    return grid(talents, spheres), draw(st.lists(st.tuples(*cell), min_size=1, max_size=6))


@settings(max_examples=60)
@given(wishes_on_a_grid(), st.integers(1, 30))
def test_placings_equal_enumeration(problem, count):
    rules, wanted = problem
    scores = every_score(rules, wanted)
    found = rules.suggest_ranks([(f"T{t}", f"s{s}", n) for t, s, n in wanted], count=count)
    assert [each.score for each in found] == sorted(scores.values(), reverse=True)[:count]
    placed = {(each.talent_ranks, each.sphere_ranks): each.score for each in found}
    assert len(placed) == len(found)
    assert placed.items() <= scores.items()

    present, worth = (rules.ranks, rules.sphere_ranks), worth_of(rules, wanted)
    better = sum(score > scores[present] for score in scores.values())
    by_use = {tuple((a[t], b[s]) for t, s, _ in wanted): score for (a, b), score in scores.items()}
    distinct = finish(best_placings(worth, *present, count, only_distinct=True))
    assert [each.score for each in distinct] == sorted(by_use.values(), reverse=True)[:count]
    assert all(scores[each.talent_ranks, each.sphere_ranks] == each.score for each in distinct)
    assert better or (distinct[0].talent_ranks, distinct[0].sphere_ranks) == present


def test_a_placing_is_exact_while_one_axis_has_at_most_1000():
    wanted = [(f"T{at}", f"S{2 * at}", 3) for at in range(5)]
    exact = grid([0, 0, 1, 1, 2, 3], [0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 4]).suggest_ranks(wanted)
    assert [each.is_exact for each in exact] == [True] * 5


@pytest.mark.parametrize("seed", range(4))
def test_a_search_is_labelled_and_here_finds_the_best(seed, monkeypatch):
    source, rules = Random(seed), grid([0, 0, 0, 1, 1, 2, 3], [0, 0, 0, 1, 1, 2, 3])
    wanted = [
        (*(f"{axis}{source.randrange(7)}" for axis in "TS"), source.randint(1, 4))
        for _ in range(14)
    ]
    [best] = rules.suggest_ranks(wanted, count=1)
    monkeypatch.setattr("engine.talents.placings.MOST_DEALT_IN_FULL", 100)
    found = rules.suggest_ranks(wanted)
    assert (best.is_exact, found[0].is_exact, found[0].score) == (True, False, best.score)
    assert len({(each.talent_ranks, each.sphere_ranks) for each in found}) == 5


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: DRAFT.best_pool(1, aim="fast"), "`aim` must be clean or works"),
        (lambda: DRAFT.best_pool(1, prefer="neither"), "`prefer`"),
        (lambda: DRAFT.best_pool([1]), "Mastery"),
        *(
            (lambda bad=bad: DRAFT.best_pool(1, max_risk=bad), "`max_risk`")
            for bad in (10, -0.1, "5%", True, float("nan"))
        ),
        (lambda: DRAFT.suggest_ranks([]), "one or more"),
        (lambda: DRAFT.suggest_ranks(None), "one or more"),
        (lambda: DRAFT.suggest_ranks([("Evoke", "Bone")]), "Talent, Sphere, need"),
        (lambda: DRAFT.suggest_ranks([("Evoke", "Fire", 1)]), "Sphere must be Darkness"),
        (lambda: DRAFT.suggest_ranks([([], "Bone", 1)]), "Talent must be Commune"),
        (lambda: DRAFT.suggest_ranks([("Evoke", "Bone", 0)]), "need"),
        (lambda: DRAFT.suggest_ranks([("Evoke", "Bone", 1)], count=0), "`count`"),
    ],
)
def test_bad_arguments_are_refused(call, words):
    with pytest.raises(BonecastError, match=words):
        call()
