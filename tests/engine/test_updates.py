"""Updating a caster from their file, one difference at a time."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.campaign.conditions import MAX_CONDITIONS, Condition
from engine.campaign.differences import RULES, Comparison
from engine.campaign.hit_points import HitPoints
from engine.errors import BonecastError
from engine.exchange.caster_files import read_caster, write_caster
from engine.play import intents as do
from engine.talents.files import load_ruleset
from engine.talents.spells import Spell

RATS = Spell("Ask the rats", "Perceive", "Beast", 2)


def morwen(table):
    return table.campaign.caster(table.morwen)


def ticks(present, version, takes_rules=False):
    differences = Comparison(present, version, takes_rules).differences()
    return {each.words: each.is_usual for each in differences}


def easier(rules):
    return replace(rules, scoring=replace(rules.scoring, target=3))


def test_the_players_new_spell_and_the_gms_advancement_both_survive(table, tmp_path):
    table.do(do.EditCaster(table.morwen, most_hit_points="12"))
    write_caster(tmp_path / "m.toml", morwen(table).with_spells([RATS]))
    talent, rank = morwen(table).rules.talents[0], morwen(table).talent_ranks[0]
    table.do(do.Advance(table.morwen, "talent", 0, rank + 1), do.EditCaster(table.morwen, level=4))
    table.wound("-5", table.morwen)
    table.do(do.ChangeCondition(table.morwen, None, Condition("Withered hand", -1)))
    before = morwen(table)
    version = read_caster(tmp_path / "m.toml").caster
    assert ticks(before, version) == {
        "Level: 4 → 3": False,
        "Hit points now: 7 → 12": False,
        f"{talent} rank: {rank + 1} → {rank}": False,
        "Add spell: Ask the rats": True,
        "Remove condition: Withered hand (Mastery −1)": False,
    }
    table.do(do.UpdateCaster(table.morwen, version))
    assert morwen(table) == before.with_spells([RATS])
    table.do(do.Undo())
    assert morwen(table) == before


def test_ranks_that_were_dealt_again_are_one_tick(table):
    old = morwen(table)
    high, low = (old.talent_ranks.index(pick(old.talent_ranks)) for pick in (max, min))
    swapped = old.with_ranks_swapped("talent", high, low)
    assert list(ticks(old, swapped).values()) == [True]
    assert list(ticks(old.with_rank("talent", low, 2), swapped).values()) == [False]
    half_a_swap = frozenset({("talent", old.rules.talents[low])})
    table.do(do.UpdateCaster(table.morwen, swapped, half_a_swap))
    assert morwen(table) == old


def test_a_files_rules_are_listed_and_taken_only_when_ticked(table):
    old = morwen(table)
    version = replace(old.with_spells([RATS]), rules=easier(old.rules))
    was, now = Comparison(old, version, takes_rules=False).rule_changes
    assert (was[:4], now[:4], " 3 " in now) == ("Was:", "Now:", True)
    table.do(do.UpdateCaster(table.morwen, version))
    assert morwen(table) == old.with_spells([RATS])
    table.do(do.UpdateCaster(table.morwen, version, frozenset({RULES})))
    assert morwen(table) == version
    table.do(do.UpdateCaster(table.morwen, old))
    assert morwen(table).rules == table.campaign.game


def test_notes_come_unasked_only_if_they_keep_the_gms(table):
    old = replace(morwen(table), notes="Owes the ferryman.")
    assert ticks(old, replace(old, notes="Owes the ferryman.\nPaid.")) == {"Add to the notes": True}
    assert ticks(old, replace(old, notes="Likes eels.")) == {"Replace the notes": False}


def test_a_changed_spell_says_how(table):
    old = morwen(table).with_spells([RATS])
    new = old.with_spells([replace(RATS, need=3, notes="They lie.")])
    assert ticks(old, new) == {"Change spell: Ask the rats (need 2 → 3, notes)": True}


def test_ticks_that_would_make_an_impossible_caster_are_refused(table):
    scars = [Condition(f"Scar {at}") for at in range(MAX_CONDITIONS + 1)]
    full = Comparison(
        replace(morwen(table), conditions=tuple(scars[1:])),
        replace(morwen(table), conditions=tuple(scars[:1])),
        takes_rules=False,
    )
    with pytest.raises(BonecastError, match="at most 50 conditions"):
        full.merged({("conditions", scars[0].id)})
    ansel = table.campaign.caster(table.ansel)
    bare = Comparison(
        ansel, replace(ansel, matrix_spells=(replace(ansel.matrix_spells[0], name="X"),)), False
    )
    with pytest.raises(BonecastError, match="at least one spell"):
        bare.merged({each.key for each in bare.differences() if not each.is_usual})


def varied(caster, source):
    rules = source.choice([caster.rules, easier(caster.rules), load_ruleset("saltwind")])
    caster = caster.with_system(source.choice([rules, rules, "Spell Matrix", "No magic"]))
    for _ in range(source.randrange(3)):
        axis = source.choice(["talent", "sphere"])
        caster = caster.with_ranks_swapped(axis, source.randrange(3), source.randrange(3))
        if source.random() < 0.4:
            caster = caster.with_rank(axis, source.randrange(3), source.randrange(7))
    spells = [replace(RATS, name=name, need=source.randint(1, 2)) for name in "abc"]
    conditions = [Condition(name, source.randint(-1, 0), id=name) for name in "xyz"]
    return replace(
        caster,
        level=source.randint(2, 4),
        player=source.choice(["", "Zoë"]),
        spells=tuple(source.sample(spells, source.randrange(4))),
        conditions=tuple(source.sample(conditions, source.randrange(4))),
        hit_points=HitPoints(source.randint(0, 8), source.randint(8, 10)),
    )


@pytest.mark.parametrize("seed", range(4))
def test_each_tick_takes_its_own_difference_and_no_other(table, seed):
    source = Random(seed)
    for _ in range(40):
        old, version = varied(morwen(table), source), varied(morwen(table), source)
        takes_rules = source.random() < 0.5
        comparison = Comparison(old, version, takes_rules)
        keys = [each.key for each in comparison.differences()]
        taken = {key for key in keys if source.random() < 0.5}
        merged = comparison.merged(taken)
        left = Comparison(merged, version, takes_rules)
        assert takes_rules == (left.rule_changes == []) or not comparison.rule_changes
        but_hit_points = {each.key for each in left.differences() if each.key[0] != "hit_points"}
        assert but_hit_points == {key for key in set(keys) - taken if key[0] != "hit_points"}
        assert not Comparison(comparison.merged(keys), version, takes_rules).differences()
        usual = Comparison(old, version, takes_rules=False)
        kept = usual.merged(usual.usual())
        assert (kept.conditions, kept.rules) == (old.conditions, old.rules)
        assert (
            kept.hit_points.now == old.hit_points.now or old.hit_points.now == old.hit_points.most
        )
        assert sum(kept.talent_ranks) >= sum(old.talent_ranks)
