"""Exact odds against icepool and dyce, cold, with equal results asserted."""

import functools
import sys
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

import peers
from measure import milliseconds
from racing import hardest_rulesets, race

from engine import load_ruleset, matrix, preset_ids

MASTERY = 2
GOALS = {5: 3, 12: 10, 30: 25, 100: 25}


def compare(name, ours, machine):
    for pool, goal in GOALS.items():
        calls = (
            functools.partial(ours, pool),
            peers.with_icepool(machine, pool),
            peers.with_dyce(machine, pool),
        )
        (own, *others), (odds, *theirs) = race(*calls)
        assert all(peers.scaled(each, odds.total) == odds.counts for each in theirs)
        figures = " | ".join(f"{ms:,.3f}" if ms < 10 else f"{ms:,.0f}" for ms in (own, *others))
        print(
            f"| {name} | {pool} | {figures} | {min(others) / own:,.0f} × | {goal} × |", flush=True
        )


def slowest(rulesets, masteries):
    return max(
        (
            median(
                milliseconds(functools.partial(rules.odds, 100, mastery, 3, prefer))
                for _ in range(3)
            ),
            name,
        )
        for name, rules in rulesets
        for mastery in masteries
        for prefer in ("miscast", "fizzle")
    )


def slowest_matrix_query():
    calls = []
    for held in (
        [],
        [1],
        [1, 2, 2],
        [1, 3, 3, 5, 5, 5],
        [f for f in range(1, 6) for _ in range(f - 1)],
    ):
        added = 100 - len(held)
        calls += [
            functools.partial(matrix.odds, added, each, held) for each in ("widest", "highest")
        ]
        calls += [
            functools.partial(matrix.chance, added, (n, 1, w), held)
            for n in (4, 9)
            for w in (18, 25)
        ]
    return max(median(milliseconds(call) for _ in range(5)) for call in calls)


def main():
    for preset in ("draft", "doubles", "dice-negating", "sum-by-fours"):
        rules = load_ruleset(preset)
        compare(
            f"`{preset}`",
            functools.partial(rules.odds, mastery=MASTERY),
            peers.talents_machine(rules, MASTERY),
        )
    compare("Matrix, `widest`", matrix.odds, peers.WIDEST)
    print(f"Slowest Matrix query at 100 dice: {slowest_matrix_query():.1f} ms")
    presets = [(preset, load_ruleset(preset)) for preset in preset_ids()]
    print("Slowest preset at 100 dice: {:.1f} ms ({})".format(*slowest(presets, (0, 2, 10, 20))))
    print("Slowest legal ruleset found: {:.0f} ms ({})".format(*slowest(hardest_rulesets(), (20,))))


if __name__ == "__main__":
    main()
