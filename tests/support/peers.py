"""The same distributions from icepool and dyce, written to be as fast as we can make them.

Each is one state machine over (face, how many dice show it). Faces that act alike are merged into
one weighted outcome, and costs are clamped as soon as the mishap is certain.
"""

import warnings
from collections import Counter
from functools import cache, partial
from typing import NamedTuple

import dyce
import icepool
from dyce.p import survey_outcome_order_ascending


class Machine(NamedTuple):
    weights: dict
    start: tuple
    step: object
    finish: object


def general_sweep_with_icepool(rules, masteries, need):
    """For a game of triggers: by Mastery, each pool's die of verdicts.

    Where no trigger looks at sets, one die at a time is added to a clamped state. Where one does,
    an evaluator takes each face once, and serves every pool and Mastery.
    """
    triggers, scoring = rules.mishap.when, rules.scoring
    listed = next((each.faces for each in triggers if each.faces), ())
    wanted, faces = need * scoring.step, icepool.d(rules.die)
    if scoring.again:
        # Points and the count of listed faces are packed into one integer.
        def scored(more, is_of_the_pool):
            def outcome(face):
                packed = scoring.points(face) * 32 + (is_of_the_pool and face in listed)
                return more + packed if face in scoring.again else packed

            return faces.map(outcome).map(clamped)

        def clamped(packed):
            return min(packed >> 5, wanted) << 5 | packed & 31

        chain = icepool.Die([0])
        for _ in range(5):
            chain = scored(chain, False)
        die, state, pools = scored(chain, True), icepool.Die([0]), []
        for _ in range(rules.max_dice):
            state = (state + die).map(clamped)
            pools.append(state.map(lambda packed: (packed >> 5, 0, packed & 31)))
    else:

        class Evaluator(icepool.MultisetEvaluator):
            def initial_state(self, *_):
                return 0, 0, 0

            def next_state(self, state, order, face, count):
                points, largest, ones = state
                points = min(points + scoring.points(face) * count, wanted)
                return points, max(largest, count), ones + count * (face in listed)

        evaluator = Evaluator()
        pools = [evaluator.evaluate(faces.pool(n)) for n in range(1, rules.max_dice + 1)]

    def verdict(pool, spent, points, largest, ones):
        for each in triggers:
            if (largest if each.alike else ones) - spent >= each.least(pool):
                if each.gives == "fizzle":
                    return "fizzle"
                return "miscast" if points >= wanted else "backfire"
        return "clean" if points >= wanted else "weak"

    @cache
    def verdicts(pool, spent):
        return pools[pool - 1].map(partial(verdict, pool, spent), star=True)

    def sweep(mastery):
        is_cap = rules.mastery == "caps"
        cap = min(max(mastery, 1), rules.max_dice) if is_cap else rules.max_dice
        return [verdicts(pool, 0 if is_cap else mastery) for pool in range(1, cap + 1)]

    return list(map(sweep, masteries))


def talents_machine(rules, mastery):
    """For `faces` and `doubles` rules, with the default preference and no ladder."""
    mishap, points, per_success = rules.mishap, rules.scoring.points, rules.scoring.step
    faces = range(1, rules.die + 1)
    cancel = getattr(mishap, "cancel", None)
    if cancel:
        budget = {"face": 0, "whole-set": mastery + 1}.get(cancel, mastery)
        live = [face for face in faces if cancel != "face" or face > mastery]
        kinds = [
            (points(f), f in live and 2 * f <= rules.die, f in live, f * (f in live)) for f in faces
        ]
        price = {"die": lambda n: n - 1, "whole-set": lambda n: n}.get(cancel, lambda n: 1)
        costs = [0, 0, *map(price, range(2, 101))]
    else:
        budget, costs = mastery, range(101)
        kinds = [
            (points(f), f in mishap.fizzle, f in mishap.fizzle + mishap.miscast, 0) for f in faces
        ]
    merged = Counter(kinds)
    traits, over = list(merged), budget + 1

    def step(state, outcome, count):
        score, low, whole = state
        worth, is_low, is_risky, _ = traits[outcome]
        if is_risky:
            whole = min(whole + costs[count], over)
            if is_low:
                low = min(low + costs[count], over)
        return score + worth * count, low, whole

    def finish(state):
        score, low, whole = state
        return (
            score // per_success,
            "fizzle" if low == over else "miscast" if whole == over else "none",
        )

    return Machine(dict(enumerate(merged.values())), (0, 0, 0), step, finish)


def _widest_step(state, face, count):
    length, width, height = state
    length = 5 + count if face == 6 else max(length, face)
    return (length, count, face) if (count, face) > (width, height) else (length, width, height)


WIDEST = Machine(
    dict.fromkeys(range(1, 7), 1), (0, 0, 0), _widest_step, lambda s: (s[0], s[2], s[1])
)


def _evaluator(machine):
    step = machine.step

    class Evaluator(icepool.MultisetEvaluator):
        def initial_state(self, order, outcomes, *sizes):
            return machine.start

        def next_state(self, state, order, outcome, count):
            return step(state, outcome, count) if count else state

        def final_outcome(self, state, order, outcomes, *sizes):
            return machine.finish(state)

    return Evaluator()


def with_icepool(machine, pool):
    evaluator = type(_evaluator(machine))
    return lambda: evaluator().evaluate(icepool.Die(machine.weights).pool(pool))


def _clamped_machine(rules, mastery, need):
    """One more die for each step. A state is (points, low cost, whole cost), all clamped."""
    mishap, step = rules.mishap, rules.scoring.step
    kind, over = type(mishap).__name__, mastery + 1
    enough = step * {"Faces": need, "Overreach": max(need, over), "Exact": need + over}[kind]
    low = getattr(mishap, "fizzle", ())
    risky = low + getattr(mishap, "miscast", (rules.die,) if kind == "Exact" else ())
    # icepool is several times quicker with plain integers than with tuples, so a state is packed.
    faces = [
        min(rules.scoring.points(f), enough) << 10 | (f in low) << 5 | (f in risky)
        for f in range(1, rules.die + 1)
    ]

    def add(state, die):
        state += die
        if state >> 5 & 31 >= over:
            return over << 5
        return min(state >> 10, enough) << 10 | state & 992 | min(state & 31, over)

    def verdict(state):
        points, lows, whole = state >> 10, state >> 5 & 31, state & 31
        if lows == over:
            return "fizzle"
        is_too_much = points // step >= {"Overreach": over, "Exact": need + over}.get(kind, 10**9)
        short, met = ("backfire", "miscast") if whole == over or is_too_much else ("weak", "clean")
        return met if points >= need * step else short

    return faces, add, verdict


def _doubles_machine(rules, mastery, need):
    machine = talents_machine(rules, mastery)

    def step(state, outcome, count):
        score, low, whole = machine.step(state, outcome, count)
        return min(score, need), low, whole

    def finish(state):
        score, mishap = machine.finish(state)
        names = {"none": ("weak", "clean"), "miscast": ("backfire", "miscast")}
        return names.get(mishap, ("fizzle", "fizzle"))[score >= need]

    return machine._replace(step=step, finish=finish)


def sweep_with_icepool(rules, masteries, need):
    """By Mastery and pool, the verdicts. With the default preference and no ladder."""
    pools, sweeps = range(1, rules.max_dice + 1), []
    for mastery in masteries:
        if hasattr(rules.mishap, "cancel"):
            # Sets span dice, so here one evaluator shares its cache between the pools.
            machine = _doubles_machine(rules, mastery, need)
            evaluator, die = _evaluator(machine), icepool.Die(machine.weights)
            sweeps.append([evaluator.evaluate(die.pool(pool)) for pool in pools])
            continue
        faces, add, verdict = _clamped_machine(rules, mastery, need)
        die, states = icepool.Die(faces), icepool.Die([0])
        sweeps.append([])
        for _ in pools:
            states = icepool.map(add, states, die, star=False)
            sweeps[-1].append(states.map(verdict, star=False))
    return sweeps


def with_dyce(machine, pool):
    def run():
        with warnings.catch_warnings(action="ignore"):
            return (pool @ dyce.P(dyce.H(machine.weights))).survey(
                accumulate=machine.step,
                initial=machine.start,
                order=survey_outcome_order_ascending,
                settle=machine.finish,
            )

    return run


def scaled(distribution, total):
    """A peer's result as counts out of `total`. Peers may reduce theirs."""
    counts = {tuple(outcome): count for outcome, count in distribution.items() if count}
    return {outcome: count * total // sum(counts.values()) for outcome, count in counts.items()}
