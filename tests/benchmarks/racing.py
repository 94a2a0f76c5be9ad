"""What the benchmarks of exact odds share."""

import functools
import gc
from statistics import median

import dyce  # noqa: F401 (its caches are cleared too)
import icepool
from measure import milliseconds
from msgspec.structs import replace

from engine import load_ruleset
from engine.talents.mishaps import Doubles, Exact, Faces, Overreach
from engine.talents.scoring import Count, Sum

CACHES = [
    each
    for each in gc.get_objects()
    if isinstance(each, functools._lru_cache_wrapper)
    and each.__module__.startswith(("icepool", "dyce", "engine"))
]


def race(*calls, seconds=2):
    """Each call's median cold time and its result. They take turns, so noise hits them alike."""
    times, results = [[] for _ in calls], [None] * len(calls)
    for _ in range(101):
        for at, call in enumerate(calls):
            if sum(times[at]) < seconds * 1000:
                for cache in CACHES:
                    cache.cache_clear()
                icepool.math.comb_row_cache.clear()
                times[at].append(milliseconds(lambda: results.__setitem__(at, call())))  # noqa: B023
    return list(map(median, times)), results


def hardest_rulesets(steps=(1,)):
    d20 = replace(load_ruleset("draft"), die=20, max_dice=100)
    spread = [
        Faces((1,), (20,)),
        Faces((2, 7, 19), (3, 20)),
        Faces(tuple(range(1, 21, 3)), tuple(range(2, 21, 3))),
    ]
    pairs = [(Sum(step), mishap) for step in steps for mishap in (*spread, Overreach())]
    kinds = [*map(Doubles, ("face", "set", "die", "whole-set")), Exact(), *spread]
    pairs += [(Count(target), mishap) for target in (1, 2, 6, 11, 16, 20) for mishap in kinds]
    return [
        (f"d20, {scoring}, {mishap}", replace(d20, scoring=scoring, mishap=mishap))
        for scoring, mishap in pairs
    ]
