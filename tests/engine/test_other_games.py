"""Triggers, what Mastery does, and dice that roll again: against cases and enumeration."""

import json
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from cases import DATA, cases, every_roll
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import mixtures

from engine import BonecastError, cli, load_ruleset
from engine.schema import convert
from engine.talents.findings import cautions, findings
from engine.talents.outcomes import TIERS, Verdict, headline
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset import Ruleset
from engine.talents.stance import Aim, Priorities
from engine.talents.study import study
from engine.work import finish

PREFERENCES = st.sampled_from(["miscast", "fizzle"])


def game(name):
    return load_ruleset(DATA / "games" / f"{name}.toml")


def made(**changes):
    data = {"name": "G", "die": 6, "max_dice": 4, "scoring": {"kind": "sum", "step": 1}}
    return convert(data | {"mishap": {"kind": "faces"}} | changes, Ruleset)


def triggers(*when):
    return {"kind": "triggers", "when": list(when)}


@pytest.mark.parametrize("case", cases("games"))
def test_the_cases(case):
    odds = game(case["game"]).odds(case["pool"], case["mastery"], case["need"])
    chances = {each: odds.chance(each) for each in Verdict if odds.chance(each)}
    assert chances == {key: Fraction(each) for key, each in case["chances"].items()}
    assert {tier: str(odds.risk(severity=tier)) for tier in TIERS} == case["risk"]


def harm_by_the_book(rules, dice, mastery, prefer):
    """The mishap, and the severity if a trigger names it."""
    mastery = mastery if rules.mastery == "cancels" else 0
    mishap = rules.mishap
    if not rules.has_triggers:
        low, high = (sum(face in each for face in dice) for each in (mishap.fizzle, mishap.miscast))
        if low + high <= mastery:
            return "none", None
        return "fizzle" if low > (mastery if prefer == "miscast" else 0) else "miscast", None
    for each in mishap.when if dice else ():
        count = max(map(dice.count, dice)) if each.alike else sum(f in each.faces for f in dice)
        least = {"most": len(dice) / 2 + 0.1, "all": len(dice)}.get(each.dice, each.dice)
        if count - mastery >= (each.alike or least):
            return ("miscast", each.gives) if each.gives in TIERS else (each.gives, None)
    return "none", None


@cache
def added_points(rules, dice, waves_left=5):
    """The chance of each sum of points from a wave of this many dice, and all that follow it."""
    if not (dice and waves_left):
        return {0: Fraction(1)}
    chances = Counter()
    for wave, orders in every_roll(rules.die, dice):
        points = sum(map(rules.scoring.points, wave))
        following = sum(face in rules.scoring.again for face in wave)
        for more, chance in added_points(rules, following, waves_left - 1).items():
            chances[points + more] += chance * Fraction(orders, rules.die**dice)
    return chances


def enumerated(rules, pool, mastery, prefer):
    outcomes, severities = Counter(), Counter()
    bonus = mastery if pool and rules.mastery == "adds" else 0
    for dice, orders in every_roll(rules.die, pool):
        mishap, severity = harm_by_the_book(rules, dice, mastery, prefer)
        points = sum(map(rules.scoring.points, dice)) + bonus
        first_wave = sum(face in rules.scoring.again for face in dice)
        for more, chance in added_points(rules, first_wave, 5).items():
            successes = max(points + more, 0) // rules.scoring.step
            share = chance * Fraction(orders, rules.die**pool)
            outcomes[successes, mishap] += share
            if mishap == "miscast":
                power = pool if rules.severity_by == "dice" else successes
                severities[severity or TIERS[(power > 2) + (power > 4)]] += share
    return outcomes, severities


@settings(max_examples=150)
@given(mixtures(), st.integers(0, 5), st.integers(0, 3), PREFERENCES)
def test_the_odds_of_any_mixture_equal_enumeration(rules, pool, mastery, prefer):
    pool = min(pool, 3) if rules.scoring.again else pool
    odds = rules.odds(pool, mastery, prefer=prefer)
    outcomes, severities = enumerated(rules, pool, mastery, prefer)
    assert {key: Fraction(rolls, odds.total) for key, rolls in odds.counts.items()} == outcomes
    for at, tier in enumerate(TIERS):
        assert odds.risk(tier) == sum(severities[each] for each in TIERS[at:])


@settings(max_examples=100)
@given(mixtures(), st.integers(1, 14), PREFERENCES)
def test_the_sweep_of_any_mixture_agrees_with_its_odds(rules, need, prefer):
    priorities = Priorities.checked(Aim.CLEAN, None, prefer)
    by_mastery = finish(rules.advise([0, 1, 3], need, PoolLimit(), priorities))
    for mastery, advice in by_mastery.items():
        capped = min(max(mastery, 1), rules.max_dice)
        assert len(advice.pools) == (capped if rules.mastery == "caps" else rules.max_dice)
        for row in advice.pools:
            odds = rules.odds(row.pool, mastery, need, prefer)
            assert (row.rolls, row.total) == (odds.by_verdict(), odds.total)
            assert max(successes for successes, _ in odds.counts) == rules.most_successes(
                row.pool, mastery
            )
            if rules.has_triggers and odds.risk():
                assert row.severities == odds.severities
        cleans = [row.clean for row in advice.pools]
        assert rules.best_pool(mastery, need, prefer=prefer) == cleans.index(max(cleans)) + 1


@settings(max_examples=200)
@given(mixtures(), st.randoms(), st.integers(0, 3), PREFERENCES)
def test_one_roll_is_judged_by_the_book_and_its_mishap_is_marked(rules, random, mastery, prefer):
    dice = wave = [random.randint(1, rules.die) for _ in range(random.randint(1, 6))]
    added = []
    for _ in range(5):
        wave = [random.randint(1, rules.die) for face in wave if face in rules.scoring.again]
        added += wave
    cast = rules.resolve(dice, mastery, prefer=prefer, added=added)
    mishap, severity = harm_by_the_book(rules, dice, mastery, prefer)
    points = sum(map(rules.scoring.points, dice + added)) + mastery * (rules.mastery == "adds")
    assert (cast.successes, cast.mishap) == (max(points, 0) // rules.scoring.step, mishap)
    assert severity in (None, TIERS[cast.severity - 1])
    marks = {die.mark for die in cast.dice} - {"", "cancelled"}
    assert bool(marks) == (mishap != "none")
    assert sum(die.adds_a_die for die in cast.dice + cast.added) == len(added)


@pytest.mark.parametrize(
    ("name", "dice", "mastery", "added", "words"),
    [
        (
            "casting-number",
            [4, 4, 9],
            3,
            [],
            "Miscast · total 17. Two dice match (both 4s), which is a minor miscast.",
        ),
        (
            "spent-dice",
            [5, 5, 5],
            1,
            [],
            "Miscast · total 15. Mastery 1 cancelled one 5; two dice match (the other two 5s), "
            "which is a minor miscast.",
        ),
        ("spent-dice", [5, 5, 2], 1, [], "Clean · total 12. Mastery 1 cancelled one 5."),
        (
            "ten-again",
            [10, 3, 8],
            3,
            [10, 4],
            "Clean · 3 successes. Rolling again added 2 dice; it needed 1 success, and nothing "
            "went wrong.",
        ),
        ("skill-adds", [1, 4], 3, [], "Miscast · 1 success. Mastery adds 3; the 1 runs wild."),
    ],
)
def test_the_verdict_says_why(name, dice, mastery, added, words):
    rules = game(name)
    cast = rules.resolve(dice, mastery, added=added)
    assert f"{headline(cast.verdict, cast.successes, rules.scoring)}. {cast.why}" == words


@pytest.mark.parametrize(
    ("dice", "added", "words"),
    [
        ([10, 10], [3], "added dice are 1 short"),
        ([10], [10], "added dice are 1 short"),
        ([3], [3], "adds no dice, not 1"),
        ([10], [10] * 6, "adds 5 dice, not 6"),
    ],
)
def test_added_dice_must_be_those_that_are_called_for(dice, added, words):
    with pytest.raises(BonecastError, match=words):
        game("ten-again").resolve(dice, 1, added=added)


PAIR = {"alike": 2, "gives": "minor"}
AGAIN = {"kind": "sum", "step": 1, "again": [6]}
LISTS = [{"faces": [face], "dice": 2, "gives": "dire"} for face in (1, 2, 3)]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {"mishap": triggers(PAIR), "max_dice": 21},
            "`mishap.when`, `max_dice` must be at most 20",
        ),
        ({"mastery": "adds", "ritual_dice": 21}, "`mastery`, `ritual_dice` must be at most 20"),
        ({"mishap": triggers(*LISTS[:2]), "scoring": AGAIN, "max_dice": 13}, "at most 12"),
        ({"mastery": "caps", "mishap": {"kind": "overreach"}}, "`mastery` needs `mishap.kind`"),
        ({"scoring": AGAIN, "ladder": {"glitch": 0, "fizzle": 1}}, "`scoring.again`.*`ladder`"),
        ({"scoring": AGAIN, "severity_by": "successes"}, "`scoring.again`.*`severity_by`"),
        ({"scoring": AGAIN | {"again": [7]}}, "`scoring.again` must be a whole number from 1 to 6"),
        ({"mastery": "doubles"}, '`mastery` must be "adds", "cancels" or "caps"'),
        ({"mishap": triggers()}, "`mishap.when` must be a list of 1 to 6"),
        ({"mishap": triggers(*LISTS)}, "at most 2 different lists"),
        ({"mishap": triggers(PAIR, {"gives": "dire"})}, r"either `mishap.when\[2\].alike` or"),
        ({"mishap": triggers(PAIR | {"dice": 2})}, "goes with"),
        ({"mishap": triggers(PAIR | {"alike": 6})}, "alike` must be a whole number from 2 to 5"),
        ({"mishap": triggers(PAIR | {"gives": "doom"})}, r"when\[1\].gives` must be"),
        ({"mishap": triggers({"faces": [1], "gives": "dire"})}, "faces` needs"),
        ({"mishap": triggers(LISTS[0] | {"dice": "half"})}, '"most" or "all", not “half”'),
        ({"reserve": {"name": "Mana", "size": 100}}, "`reserve.size` must be"),
        ({"reserve": {"name": "Mana", "size": 3, "spent": [0]}}, "`reserve.spent` must be"),
    ],
)
def test_rules_that_do_not_combine_are_refused_by_key(changes, words):
    with pytest.raises(BonecastError, match=words):
        made(**changes)


def test_a_pool_past_the_limit_and_a_strange_severity_are_refused():
    with pytest.raises(BonecastError, match="from 0 to 20"):
        game("ten-again").odds(21, 0)
    with pytest.raises(BonecastError, match="`severity` must be minor, serious or dire"):
        game("ten-again").odds(2, 0).risk("awful")


def test_mastery_caps_the_pool_and_a_ritual_adds_to_that():
    rules = made(mastery="caps", ritual_dice=6)
    caps = [PoolLimit(ritual).at(rules, m) for ritual, m in product((False, True), (0, 2, 9))]
    assert caps == [1, 2, 4, 3, 4, 6]
    assert rules.best_pool(2, need=9, ritual=True) == 4


def test_the_older_games_give_each_severity_too():
    assert [load_ruleset("draft").odds(3, 0).risk(each) for each in TIERS] == [
        Fraction(217, 1000),
        Fraction(217, 1000),
        0,
    ]


@settings(max_examples=40)
@given(mixtures())
def test_the_labs_means_are_those_of_the_odds(rules):
    found = finish(study(rules, range(3), need=2))
    for mastery, means in found.means.items():
        assert len(means) == len(found.advice[mastery].pools)
        for pool, mean in enumerate(means, 1):
            odds = rules.odds(pool, mastery)
            assert mean * odds.total == sum(n * rolls for (n, _), rolls in odds.counts.items())


def test_findings_say_a_thing_once_and_call_a_gamble_a_gamble():
    def said(preset):
        return findings(list(finish(study(load_ruleset(preset), range(7), 2)).advice.values()), 2)

    assert sum("is worse" in each for each in said("draft")) == 1
    [gamble] = [each for each in said("no-fizzle-d6") if "it is a gamble" in each]
    [safe] = [each for each in said("no-fizzle-d6") if "no gamble" in each]
    assert ("Mastery 0" in gamble, "Mastery 0" in safe) == (True, False)


def test_a_trigger_that_can_never_decide_is_pointed_out():
    triple = {"alike": 3, "gives": "dire"}
    assert list(cautions(made(mishap=triggers(triple, PAIR, *LISTS[:2])))) == []
    [caution] = cautions(made(mishap=triggers(PAIR, triple)))
    assert caution.startswith("“If three dice match” never decides")


def test_the_commands_take_added_dice_and_give_each_severity(capsys):
    game = ["--rules", "undercity", "--mastery", "3"]
    assert cli.main(["resolve", *game, "10", "3", "8", "--added", "10", "4", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["successes"] == 3
    assert cli.main(["resolve", *game, "10"]) == 2
    assert cli.main(["odds", *game, "--pool", "3"]) == 0
    printed = capsys.readouterr().out
    assert re.search(r"Serious or worse +2\.800%", printed)
    assert "4 or more" in printed


def test_an_open_end_is_gathered_into_one_last_number():
    odds = game("ten-again").odds(3, 3, need=2)
    gathered = odds.gathered()
    assert (max(odds.by_successes()), max(gathered.by_successes())) == (18, 4)
    assert gathered.by_verdict() == odds.by_verdict()
