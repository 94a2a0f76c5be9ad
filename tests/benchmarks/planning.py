"""The sweep of pools against icepool, with equal results asserted; and the planning budgets."""

import sys
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

import peers
from measure import milliseconds, report
from msgspec.structs import replace
from racing import hardest_rulesets, race

from engine import load_ruleset, preset_ids
from engine.matrix.chants import Chant
from engine.matrix.reading import Dimension
from engine.matrix.releasing import advise_on_chant
from engine.matrix.spells import shipped_spells
from engine.matrix.wishes import Chanting, Wish
from engine.talents.mishaps import Faces
from engine.talents.scoring import Sum
from engine.talents.stance import Stance
from engine.work import finish

MASTERIES = range(5)
DRAFT = load_ruleset("draft")
SUMMED_D20 = replace(DRAFT, die=20, scoring=Sum(5), mishap=Faces(miscast=(20,)))
RACES = {
    "`draft`": (DRAFT, (1, 3, 20, 60)),
    "`sum-by-fives-d6`": (load_ruleset("sum-by-fives-d6"), (1, 3, 20, 70)),
    "A d20 summed by fives": (SUMMED_D20, (1, 3, 40, 100)),
    **{f"`{each}`": (load_ruleset(each), (3, 20)) for each in ("overreach", "exact")},
    **{
        f"`{each}`": (load_ruleset(each), (3, 20))
        for each in ("doubles", "doubles-by-set", "dice-negating")
    },
}


def sweep(rules, need, masteries=MASTERIES, stance=Stance.STEADY):
    return finish(rules.advise(masteries, need, rules.cap(ritual=True), stance.priorities()))


def best_pools(rules, need):
    return [rules.best_pool(mastery, need) for mastery in MASTERIES]


def compare(name, rules, need):
    (own, calls, peer), (advice, pools, theirs) = race(
        partial(sweep, rules, need),
        partial(best_pools, rules, need),
        partial(peers.sweep_with_icepool, rules, MASTERIES, need),
    )
    for mastery, dice in zip(MASTERIES, theirs, strict=True):
        for row, die in zip(advice[mastery].pools, dice, strict=True):
            assert all(row.chance(each) == die.probability(each.value) for each in row.rolls)
        clean = [die.probability("clean") for die in dice]
        assert pools[mastery] == clean.index(max(clean)) + 1
    figures = f"{own:.1f} | {calls:.1f} | {peer:,.0f} | {peer / own:,.0f} × | {peer / calls:,.0f} ×"
    print(f"| {name} | {need} | {figures} |", flush=True)


def slowest(rulesets, masteries, needs):
    return max(
        (milliseconds(partial(sweep, rules, need, masteries, stance)), f"{name}, need {need}")
        for name, rules in rulesets
        for need in needs
        for stance in (Stance.STEADY, Stance.CAREFUL)
    )


def ranks(talents, spheres):
    names = [
        tuple(f"{axis}{at}" for at in range(len(deal)))
        for axis, deal in (("T", talents), ("S", spheres))
    ]
    rules = replace(DRAFT, talents=names[0], spheres=names[1], ranks=talents, sphere_ranks=spheres)
    source = Random(1)
    wanted = [(*map(source.choice, names), source.randint(1, 5)) for _ in range(60)]
    return median(milliseconds(partial(rules.suggest_ranks, wanted)) for _ in range(5))


def chant_advice(spell):
    """For its modest wish at level 4, with three dice a round and one interruption in ten."""
    wish = Wish.fitted(spell, 4, False, None)
    terms = wish.chant(Chanting(3, (), Fraction(1, 10), True), spell.assignment)
    return median(milliseconds(lambda: finish(advise_on_chant(terms))) for _ in range(9))


def hardest_chant():
    """A wish that is too hard to count in full, as a screen counts it."""
    terms = Chant(10, (1, 1, 12), (Dimension.HEIGHT, 13), (), False, Fraction(1, 10))
    assert finish(advise_on_chant(terms)).is_least
    return milliseconds(lambda: finish(advise_on_chant(terms)))


def main():
    for spell in shipped_spells():
        report(f"Chant advice, {spell.name}", f"{chant_advice(spell):.1f} ms", "50 ms")
    report("Chant advice that is cut short", f"{hardest_chant():.0f} ms", "about 1 s")
    for name, (rules, needs) in RACES.items():
        for need in needs:
            compare(name, replace(rules, max_dice=100), need)
    presets = [(each, load_ruleset(each)) for each in preset_ids()]
    figure = slowest(presets, range(7), (1, 3, 20, 60, 120))
    report("The slowest preset's grid", "{:.0f} ms ({})".format(*figure), "50 ms")
    figure = slowest(hardest_rulesets((1, 20, 60)), range(7), (3, 20))
    report("The slowest hard d20 ruleset's", "{:.0f} ms ({})".format(*figure), "1 s")
    report("Ranks, usual grid", f"{ranks((0, 0, 1, 2), (0, 0, 1, 2)):.1f} ms", "50 ms")
    report("Ranks, 5 × 10", f"{ranks(tuple(range(5)), tuple(range(10))):.0f} ms", "1 s")


if __name__ == "__main__":
    main()
