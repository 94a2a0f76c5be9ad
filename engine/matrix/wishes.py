"""A wish is the least that a caster wants of each factor, in the spell's own terms."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import BonecastError, whole_number
from engine.matrix.chants import Chant
from engine.matrix.factors import EVERY_X, Amount, Factor, Reaction, chance_to_reach
from engine.matrix.goals import Goal, Reach, chances
from engine.matrix.reading import Dimension
from engine.matrix.releasing import EFFORT_OF_A_SECOND, advise_on_chant
from engine.matrix.spells import Assignment, MatrixSpell
from engine.work import Work

Leasts = tuple[int | None, ...]
"""For each factor: an amount, a Potency, a reaction's total, or None for anything."""

_FIRST_X = (5, 4, 2)
_FIRST_REACTION_ROLL = 8


class AssignmentChance(NamedTuple):
    assignment: Assignment
    chance: Fraction
    is_least: bool = False
    """True if the chance may be higher."""


class Chanting(NamedTuple):
    """How a chant stands, whatever is wished of it."""

    per_round: int
    held: tuple[int, ...]
    interruption: Fraction
    is_round_open: bool


class Wish(Struct, frozen=True):
    spell: MatrixSpell
    level: int
    every_six: bool
    leasts: Leasts

    @classmethod
    def fitted(cls, spell: MatrixSpell, level: int, every_six: bool, leasts: Leasts | None) -> Self:
        """The wish for these leasts, less any that an edit of the spell has made illegal.

        Without leasts, it is a modest wish.
        """
        if leasts is None or len(leasts) != len(spell.factors):
            firsts = zip(spell.factors, _FIRST_X, strict=True)
            leasts = tuple(_modest(factor, x, level) for factor, x in firsts)
        wish = cls(spell, level, every_six, (None,) * len(leasts))
        # Backwards, so that the first of several reactions is the one that stays.
        for at in reversed(range(len(leasts))):
            wish = wish.wanting(at, _nearest_legal(spell.factors[at], leasts[at], level))
        return wish

    @property
    def words(self) -> str:
        named = zip(self.spell.factors, self.leasts, strict=True)
        wanted = [factor.wish_words(least) for factor, least in named if least is not None]
        return ", ".join(wanted) or "anything"

    def options(self, at: int) -> list[int]:
        """What may be wanted of this factor."""
        options = set(self.spell.factors[at].wishes(self.level))
        wanted = self.leasts[at]
        if wanted is not None:
            options.add(wanted)
        return sorted(options)

    def wanting(self, at: int, least: int | None) -> Self:
        """This wish with one factor's least changed. Naming a reaction drops any other one."""
        factors = self.spell.factors
        leasts = list(self.leasts)
        factor = factors[whole_number("The factor", at, 0, len(factors) - 1)]
        if least is not None and not factor.wishes(self.level):
            why = "has only one band" if isinstance(factor, Reaction) else "falls as X rises"
            raise BonecastError(f"{factor.name} {why}, so a wish cannot name it.")
        if least is not None and isinstance(factor, Reaction):
            pairs = zip(factors, leasts, strict=True)
            leasts = [None if isinstance(each, Reaction) else kept for each, kept in pairs]
        leasts[at] = least
        return replace(self, leasts=tuple(leasts))

    def chance_with(self, length: int, height: int, width: int) -> Fraction:
        """The wish's chance once the Height is picked, and only a reaction is left to roll."""
        goal, reach = self.terms(self.spell.assignment)
        values = dict(zip(Dimension, (length, height, width), strict=True))
        if any(x < least for x, least in zip(values.values(), goal, strict=True)):
            return Fraction(0)
        if reach is None:
            return Fraction(1)
        dimension, total = reach
        return chance_to_reach(total, values[dimension])

    def missed_with(self, length: int, height: int, width: int) -> list[str]:
        """What was wished for that these dice fall short of, in words. A reaction is left out."""
        goal, _ = self.terms(self.spell.assignment)
        compared = zip(Dimension, (length, height, width), goal, strict=True)
        short = {dimension for dimension, x, least in compared if x < least}
        placed = zip(self.spell.factors, self.spell.assignment, self.leasts, strict=True)
        return [
            factor.wish_words(least)
            for factor, on, least in placed
            if on in short and least is not None
        ]

    def is_met(self, length: int, height: int, width: int, totals: Sequence[int]) -> bool:
        """Whether a finished cast met it. `totals` has each reaction's 2d6 + X, in order."""
        if not self.chance_with(length, height, width):
            return False
        named = zip(self.spell.factors, self.leasts, strict=True)
        wanted = [least for factor, least in named if isinstance(factor, Reaction)]
        pairs = zip(wanted, totals, strict=True)
        return all(least is None or total >= least for least, total in pairs)

    @property
    def reaction(self) -> tuple[Reaction, Dimension, int | None] | None:
        """The reaction that the wish names or else the first, its dimension, and its least."""
        placed = zip(self.spell.factors, self.spell.assignment, self.leasts, strict=True)
        reactions = [(each, on, least) for each, on, least in placed if isinstance(each, Reaction)]
        named = [(each, on, least) for each, on, least in reactions if least is not None]
        return next(iter(named or reactions), None)

    def by_assignment(self, added: int, held: tuple[int, ...]) -> Work[list[AssignmentChance]]:
        """The wish's chance under each of the six assignments, the likeliest first."""
        found = []
        for assignment in permutations(Dimension):
            goal, reach = self.terms(assignment)
            by_pool = yield from chances((added,), goal, held, self.every_six, reach)
            found.append(AssignmentChance(assignment, by_pool[added]))
        return sorted(found, key=attrgetter("chance"), reverse=True)

    def by_chanted_assignment(self, chanting: Chanting) -> Work[list[AssignmentChance]]:
        """As `by_assignment`, for a chant that is released at the best moment."""
        assignments = list(permutations(Dimension))
        found = []
        for assignment in assignments:
            is_in_use = assignment == self.spell.assignment
            # The one in use must agree with the advice that stands beside the list.
            effort = EFFORT_OF_A_SECOND // (1 if is_in_use else len(assignments))
            advice = yield from advise_on_chant(self.chant(chanting, assignment), effort)
            found.append(AssignmentChance(assignment, advice.chance, advice.is_least))
        return sorted(found, key=attrgetter("chance"), reverse=True)

    def chant(self, chanting: Chanting, assignment: Assignment) -> Chant:
        goal, reach = self.terms(assignment)
        return Chant(goal=goal, reach=reach, every_six=self.every_six, **chanting._asdict())

    def terms(self, assignment: Assignment) -> tuple[Goal, Reach | None]:
        """What the dice must give under this assignment."""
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


def _nearest_legal(factor: Factor, least: int | None, level: int) -> int | None:
    """The most, up to `least`, that can be wished of this factor, or None if nothing can."""
    if least is None:
        return None
    offered = factor.wishes(level)
    if offered and isinstance(factor, Amount):
        return least
    return max((each for each in offered if each <= least), default=None)


def _modest(factor: Factor, x: int, level: int) -> int:
    if isinstance(factor, Amount):
        return factor.amount(x, level)
    return _FIRST_REACTION_ROLL + x if isinstance(factor, Reaction) else x
