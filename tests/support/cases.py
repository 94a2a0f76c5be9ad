"""What tests share: expected values found by enumeration, the enumeration itself, and samples."""

import json
import sys
from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod
from pathlib import Path

from engine.talents.spells import Spell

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


SPELLS = [
    Spell("Grave whisper", "Commune", "Essence", 1, notes="Ask one question, get one answer"),
    Spell("Ælfric's rib cage", "Evoke", "Bone", 3, notes="Holds one foe; lasts a scene"),
    Spell("Nuée de chauves-souris", "Manipulate", "Beast", 2),
    Spell("Umbral step", "Assume", "Darkness", 2, notes='Up to 30", shadow to shadow'),
]


def app_command(*arguments, before=""):
    """The command line that starts the app, after some code of the test's."""
    code = f"{before}\nfrom gui.app import main\nraise SystemExit(main({list(arguments)}))"
    return [sys.executable, "-c", code]
