"""Expected values found by enumerating every roll, and the enumeration itself."""

import json
from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"


def cases(name):
    return json.loads((DATA / "cases" / f"{name}.json").read_text())


def every_roll(sides, pool):
    """Each roll up to order, with the number of orders that it can come in."""
    for dice in combinations_with_replacement(range(1, sides + 1), pool):
        yield dice, factorial(pool) // prod(map(factorial, Counter(dice).values()))


def enumerated(rules, pool, mastery, need, prefer):
    counts = Counter()
    for dice, orders in every_roll(rules.die, pool):
        cast = rules.resolve(dice, mastery, need, prefer)
        counts[cast.successes, cast.mishap] += orders
    return dict(counts)
