"""The general counter: the whole games against icepool, and the hardest games that are legal."""

import resource
import sys
from functools import partial
from pathlib import Path
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

import peers
from measure import report
from racing import race

from engine import load_ruleset
from engine.schema import convert
from engine.talents.files import game_ids
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset import MAX_MASTERY, Ruleset
from engine.work import finish


def compare(rules):
    """At every Mastery of a new caster's grid, and the middle need of the game's examples."""
    masteries = sorted({a + b for a in rules.ranks for b in rules.ranks_of_spheres})
    need = sorted(each.need for each in rules.examples)[len(rules.examples) // 2]
    (own, peer), (advice, theirs) = race(
        lambda: finish(rules.advise(masteries, need, PoolLimit())),
        partial(peers.general_sweep_with_icepool, rules, masteries, need),
    )
    for mastery, dice in zip(masteries, theirs, strict=True):
        for row, die in zip(advice[mastery].pools, dice, strict=True):
            assert all(row.chance(each) == die.probability(each.value) for each in row.rolls)
    print(f"| {rules.name} | {need} | {own:.2f} | {peer:.2f} | {peer / own:.1f} × |", flush=True)


def hard_game(die, lists, has_again, has_triggers):
    """Its lists each hold half the faces, and overlap in every way that they can."""
    halves = [[face for face in range(1, die + 1) if face >> bit & 1] for bit in range(3)]
    when = [{"alike": 5, "gives": "dire"}]
    when += [{"faces": faces, "dice": "all", "gives": "serious"} for faces in halves[:lists]]
    when += [{"faces": faces, "dice": 3, "gives": "fizzle"} for faces in halves[:lists]]
    mishap = {"kind": "triggers", "when": [*when, {"alike": 2, "gives": "glitch"}]}
    if not has_triggers:
        fizzle, miscast = (list(range(first, die + 1, 3)) for first in (1, 2))
        mishap = {"kind": "faces", "fizzle": fizzle, "miscast": miscast}
    scoring = {"kind": "sum", "step": 1, "again": halves[2] if has_again else []}
    data = {"name": "Hard", "die": die, "max_dice": 1, "scoring": scoring, "mishap": mishap}
    return convert(data | {"max_dice": convert(data, Ruleset).largest_pool}, Ruleset)


def timed(work):
    """The whole time, and the longest step."""
    start = last = perf_counter()
    longest = 0
    for _ in work:
        now = perf_counter()
        longest, last = max(longest, now - last), now
    return perf_counter() - start, longest


def hardest():
    shapes = [(2, False, True), (1, True, True), (2, True, True), (2, True, False)]
    games = [hard_game(die, *shape) for die in (12, 20) for shape in shapes]
    games += [hard_game(20, 0, True, True), hard_game(20, 1, False, True)]
    times = []
    for rules in games:
        need = rules.max_dice * rules.die * 3 // 4
        times.append(timed(rules.advise(range(MAX_MASTERY + 1), need, PoolLimit())))
        times.append(timed(rules.count_odds(rules.max_dice, rules.terms(15, need))))
    report("The slowest count", f"{max(whole for whole, _ in times):.1f} s", "5 s")
    report("Its longest step", f"{max(step for _, step in times) * 1000:.0f} ms", "")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    report("Peak memory", f"{megabytes:.0f} MB", "1 GB")


def main():
    for rules in map(load_ruleset, game_ids()):
        if rules.has_triggers:
            compare(rules)
    hardest()


if __name__ == "__main__":
    main()
