"""A wish is the least that a caster wants of each factor, in the spell's own terms."""

from fractions import Fraction
from itertools import permutations
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import MAX_DICE
from engine.errors import BonecastError, whole_number
from engine.matrix.factors import EVERY_X, Amount, Factor, Reaction, chance_to_reach
from engine.matrix.goals import Goal, Reach, chances
from engine.matrix.reading import Dimension
from engine.matrix.spells import Assignment, MatrixSpell
from engine.wording import counted
from engine.work import Work

Leasts = tuple[int | None, ...]
"""For each factor: an amount, a Potency, a reaction's total, or None for anything."""

ROUNDS_SHOWN = 5
_FIRST_X = (5, 4, 2)
_FIRST_REACTION_ROLL = 8


class ReleaseMoment(NamedTuple):
    """One moment at which a chant could end."""

    rounds: int
    """After this one. Each risks an interruption."""
    added: int
    chance: Fraction

    @property
    def words(self) -> str:
        if not self.added:
            return "Release now"
        return counted(self.rounds, "more round") if self.rounds else "After this roll"


class Wish(Struct, frozen=True):
    spell: MatrixSpell
    level: int
    every_six: bool
    leasts: Leasts

    @classmethod
    def fitted(cls, spell: MatrixSpell, level: int, every_six: bool, leasts: Leasts | None) -> Self:
        """With None, a modest wish. What an edit of the spell has made illegal is left out."""
        if leasts is None or len(leasts) != len(spell.factors):
            leasts = tuple(map(_modest, spell.factors, _FIRST_X, [level] * len(_FIRST_X)))
        wish = cls(spell, level, every_six, (None,) * len(leasts))
        for at, least in reversed(list(enumerate(leasts))):
            if least is not None and (offered := spell.factors[at].wishes(level)):
                if not isinstance(spell.factors[at], Amount):
                    least = max([each for each in offered if each <= least], default=None)
                wish = wish.wanting(at, least)
        return wish

    @property
    def words(self) -> str:
        named = zip(self.spell.factors, self.leasts, strict=True)
        return ", ".join(f.wish_words(n) for f, n in named if n is not None) or "anything"

    def options(self, at: int) -> list[int]:
        """What may be wanted of this factor."""
        wanted = [each for each in self.leasts[at : at + 1] if each is not None]
        return sorted({*self.spell.factors[at].wishes(self.level), *wanted})

    def wanting(self, at: int, least: int | None) -> Self:
        """A wish names one reaction at most, so naming one drops another."""
        factors = self.spell.factors
        leasts = list(self.leasts)
        factor = factors[whole_number("The factor", at, 0, len(factors) - 1)]
        if least is not None and not factor.wishes(self.level):
            why = "has only one band" if isinstance(factor, Reaction) else "falls as X rises"
            raise BonecastError(f"{factor.name} {why}, so a wish cannot name it.")
        if least is not None and isinstance(factor, Reaction):
            pairs = zip(factors, leasts, strict=True)
            leasts = [None if isinstance(each, Reaction) else n for each, n in pairs]
        leasts[at] = least
        return replace(self, leasts=tuple(leasts))

    def chance_with(self, length: int, height: int, width: int) -> Fraction:
        """Once the Height is picked, and only a reaction is left to roll."""
        goal, reach = self._terms(self.spell.assignment)
        values = dict(zip(Dimension, (length, height, width), strict=True))
        if any(x < least for x, least in zip(values.values(), goal, strict=True)):
            return Fraction(0)
        return chance_to_reach(reach[1], values[reach[0]]) if reach else Fraction(1)

    def by_assignment(
        self, added: int, held: tuple[int, ...]
    ) -> Work[list[tuple[Assignment, Fraction]]]:
        """All six, the likeliest first."""
        ranked = []
        for assignment in permutations(Dimension):
            goal, reach = self._terms(assignment)
            found = yield from chances((added,), goal, held, self.every_six, reach)
            ranked.append((assignment, found[added]))
        return sorted(ranked, key=lambda each: -each[1])

    def releases(
        self, per_round: int, held: tuple[int, ...], is_round_open: bool, interruption: Fraction
    ) -> Work[list[ReleaseMoment]]:
        """The next few moments, and the best one if that comes later.

        While the round is open its dice are still to come, at no further risk.
        """
        (goal, reach) = self._terms(self.spell.assignment)
        room = MAX_DICE - len(held)
        moments = [(0, 0)] if held else []
        dice = range(per_round, room + per_round, per_round) if room else ()
        moments += enumerate((min(each, room) for each in dice), 0 if is_round_open else 1)
        found: list[ReleaseMoment] = []
        while ahead := moments[len(found) : 2 * len(found) + ROUNDS_SHOWN + 1]:
            if found and (1 - interruption) ** ahead[0][0] <= best_release(found).chance:
                break
            pools = [added for _, added in ahead]
            by_dice = yield from chances(pools, goal, held, self.every_six, reach)
            found += (ReleaseMoment(k, n, (1 - interruption) ** k * by_dice[n]) for k, n in ahead)
        shown = found[: ROUNDS_SHOWN + 1]
        best = best_release(found)
        return shown if best in shown else [*shown[:-1], best]

    def _terms(self, assignment: Assignment) -> tuple[Goal, Reach | None]:
        goal = dict.fromkeys(Dimension, 1)
        reach = None
        for factor, on, least in zip(self.spell.factors, assignment, self.leasts, strict=True):
            if least is None:
                continue
            if isinstance(factor, Reaction):
                reach = (on, least)
            elif isinstance(factor, Amount):
                enough = (x for x in EVERY_X if factor.amount(x, self.level) >= least)
                goal[on] = next(enough, EVERY_X.stop)
            else:
                goal[on] = least
        length, height, width = goal.values()
        return (length, height, width), reach


def best_release(releases: list[ReleaseMoment]) -> ReleaseMoment:
    """The soonest, on a tie."""
    return max(releases, key=lambda each: each.chance)


def _modest(factor: Factor, x: int, level: int) -> int:
    if isinstance(factor, Amount):
        return factor.amount(x, level)
    return _FIRST_REACTION_ROLL + x if isinstance(factor, Reaction) else x
