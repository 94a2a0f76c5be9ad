import peers
import pytest
from cases import cases, enumerated
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from strategies import rulesets

from engine import load_ruleset, preset_ids
from engine.talents import series
from engine.talents.findings import findings
from engine.work import finish

PREFER = st.sampled_from(["miscast", "fizzle"])
LARGEST_ENUMERATED = {4: 8, 6: 6, 8: 5, 10: 4, 12: 4, 20: 3}


def test_every_preset_ships():
    assert set(preset_ids()) == {case["preset"] for case in cases("odds")} | {"ones-subtract"}
    assert len(preset_ids()) == 18


@pytest.mark.parametrize("kind", ["faces", "doubles", "overreach", "exact"])
@settings(max_examples=80)
@given(data=st.data(), mastery=st.integers(0, 5), need=st.integers(1, 4), prefer=PREFER)
def test_odds_equal_the_enumeration_of_resolve(kind, data, mastery, need, prefer):
    rules = data.draw(rulesets([kind]))
    largest = LARGEST_ENUMERATED[rules.die]
    terms = (largest - data.draw(st.integers(0, largest)), mastery, need, prefer)
    assert rules.odds(*terms).counts == enumerated(rules, *terms)


@settings(max_examples=14)
@given(rulesets(["faces", "doubles"], dice=(4, 6), ladders=False), st.integers(0, 6))
def test_30_dice_equal_icepool(rules, mastery):
    odds = rules.odds(30, mastery)
    theirs = peers.with_icepool(peers.talents_machine(rules, mastery), 30)()
    assert odds.counts == peers.scaled(theirs, odds.total)


@settings(max_examples=40)
@given(rulesets(["faces", "exact"]), st.integers(0, 15), st.integers(0, 20), PREFER)
def test_a_power_raised_in_steps_equals_one_raised_at_once(rules, pool, mastery, prefer):
    at_once = rules.odds(pool, mastery, 2, prefer)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(series, "_BITS_AT_ONCE", 0)
        assert rules.odds(pool, mastery, 2, prefer) == at_once


@settings(max_examples=25)
@given(rulesets(), st.integers(0, 20), PREFER)
def test_100_dice_account_for_every_roll(rules, mastery, prefer):
    counts = rules.odds(100, mastery, 3, prefer).counts.values()
    assert sum(counts) == rules.die**100
    assert min(counts) > 0


@settings(max_examples=400)
@given(rulesets(ladders=False), st.data(), st.integers(0, 5), st.integers(1, 3), PREFER)
def test_the_marks_on_the_dice_agree_with_the_mishap(rules, data, mastery, need, prefer):
    dice = data.draw(st.lists(st.integers(1, rules.die), max_size=9))
    cast = rules.resolve(dice, mastery, need, prefer)
    marks = {die.mark for die in cast.dice}
    wild = "miscast" if marks & {"wild", "excess"} else "none"
    assert cast.mishap == ("fizzle" if "fizzle" in marks else wild)


@pytest.mark.parametrize(
    ("preset", "dice", "mastery", "need", "why"),
    [
        (
            "doubles",
            [2, 2, 5, 5],
            2,
            1,
            "Mastery 2 ignores the pair of 2s; the pair of 5s runs wild.",
        ),
        ("doubles-by-set", [4, 4, 4], 1, 1, "Mastery 1 cancelled the three 4s."),
        ("dice-negating", [6, 6, 6], 1, 1, "Mastery 1 is not enough; the three 6s run wild."),
        (
            "dice-negating-strict",
            [1, 1, 5, 5],
            2,
            1,
            "Mastery 2 broke the pair of 1s; the pair of 5s runs wild.",
        ),
        ("overreach", [4, 5, 6], 1, 1, "A power of 3 is 2 more than Mastery 1 can hold."),
        ("exact", [6, 6, 4], 1, 2, "Mastery 1 removed 1 extra success; one 6 runs wild."),
        (
            "uncapped",
            [6, 6],
            1,
            1,
            "Mastery 1 cancelled one 6; the other 6 runs wild, "
            "and at 1 die past Mastery that is a glitch.",
        ),
    ],
)
def test_each_kind_explains_itself(preset, dice, mastery, need, why):
    assert load_ruleset(preset).resolve(dice, mastery, need).why == why


def test_the_ritual_cap_widens_the_best_pool():
    rules = load_ruleset("ritual")
    assert (rules.best_pool(4, 6), rules.best_pool(4, 6, ritual=True)) == (6, 12)


@pytest.mark.parametrize(("by", "tiers"), [("dice", [1, 2, 3]), ("successes", [1, 1, 1])])
def test_severity_follows_dice_or_successes(by, tiers):
    rules = replace(load_ruleset("draft"), severity_by=by)
    assert [rules.resolve([10] + [2] * more, 0).severity for more in (1, 2, 4)] == tiers


def found(preset, need):
    rules = load_ruleset(preset)
    return findings(list(finish(rules.advise(range(6), need, rules.max_dice)).values()), need)


def test_findings_come_from_the_odds():
    assert found("overreach", 1)[0] == "Mastery 0 can never cast cleanly at need 1."
    assert found("overreach", 3)[0] == "Mastery 0 to 2 can never cast cleanly at need 3."
    draft = found("draft", 2)
    assert (
        draft[0] == "At need 2, more than 3 dice is worse at Mastery 0; more than 4 at Mastery 1. "
        "At Mastery 0 the best pool is 35.0% clean, against 30.5% with 5."
    )
    assert "At Mastery 5 no pool can have a mishap." in draft
