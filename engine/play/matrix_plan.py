"""The plan of a Spell Matrix caster, or of anyone who has a Matrix cast under way."""

from fractions import Fraction
from functools import cached_property, lru_cache
from typing import ClassVar, Self

from msgspec.structs import replace

from engine.campaign.casts.base import Owed
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.casts.terms import MatrixRules, MatrixTerms
from engine.campaign.entries import Entry
from engine.dice import MAX_DICE
from engine.errors import BonecastError, quoted
from engine.matrix.factors import REACTION_DICE
from engine.matrix.reading import SIDES, SYSTEM_NAME
from engine.matrix.spells import MatrixSpell, Timing, shipped_spells
from engine.matrix.wishes import Chanting, Wish
from engine.play.plan import Move, Plan, Step

# Every view of a plan asks for its wish, and fitting one tries every amount that it offers.
_fitted_wish = lru_cache(maxsize=256)(Wish.fitted)


class MatrixPlan(Plan, frozen=True):
    open_cast: MatrixCast | None = None

    has_need: ClassVar[bool] = False
    fewest: ClassVar[int] = 1

    @cached_property
    def terms(self) -> MatrixTerms:
        cast = self.open_cast
        if cast is None:
            return MatrixTerms(
                spell=self.chosen_name,
                pool=self.added,
                secret=self._rolls_in_secret,
                practice=self.choices.practice,
                rules=MatrixRules(self.spell, self.every_six, self.level),
            )
        if cast.owed in (Owed.DECLARED_ROLL, Owed.CHANT):
            return replace(cast.terms, pool=len(self.held) + self.added, held=self.held)
        return cast.terms

    @property
    def system_name(self) -> str:
        return SYSTEM_NAME

    @property
    def chosen_name(self) -> str:
        return self._known_as(self.choices.matrix_spell).name

    @property
    def sides(self) -> int:
        return SIDES

    @property
    def cap(self) -> int:
        return max(MAX_DICE - len(self.held), 1)

    @property
    def step(self) -> Step:
        cast = self.open_cast
        if cast is None:
            return self._first_step()
        if cast.owed is Owed.DECLARED_ROLL:
            return Step.ROLL_DECLARED if cast.is_due else Step.WAIT_A_ROUND
        if cast.owed is Owed.CHANT:
            return Step.CHANT if cast.is_due or cast.practice else Step.CHANT_AGAIN
        return Step.PICK_HEIGHT if cast.owed is Owed.HEIGHT else Step.ROLL_REACTION

    @property
    def known_spells(self) -> tuple[MatrixSpell, ...]:
        """The caster's spells, or the shipped ones if an import or an undo left them none."""
        return self.caster.matrix_spells or shipped_spells()

    @cached_property
    def known_spell(self) -> MatrixSpell:
        """The chosen spell, as the caster has it."""
        return self._known_as(self.spell_name)

    @property
    def saves_assignment(self) -> bool:
        """Whether an assignment is saved with the spell, as a prepared spell's is."""
        timing = self.choices.timing or self.known_spell.timing
        return timing is Timing.PREPARED and not self.choices.practice

    @cached_property
    def spell(self) -> MatrixSpell:
        """The spell with the assignment and timing that it is being cast with, or would be."""
        if self.open_cast:
            return self.open_cast.rules.spell
        known = self.known_spell
        chosen = None if self.saves_assignment else self.choices.assignment
        return replace(
            known, assignment=chosen or known.assignment, timing=self.choices.timing or known.timing
        )

    @property
    def held(self) -> tuple[int, ...]:
        """The dice of a chant that may still grow."""
        cast = self.open_cast
        return cast.dice if cast and cast.owed is Owed.CHANT else ()

    @property
    def added(self) -> int:
        """How many dice the next roll adds. A full chant has room for none."""
        return min(self.choices.pool, MAX_DICE - len(self.held))

    @property
    def level(self) -> int:
        return self.open_cast.rules.level if self.open_cast else self.caster.level

    @property
    def every_six(self) -> bool:
        return self.open_cast.rules.every_six if self.open_cast else self.caster.every_six

    @cached_property
    def wish(self) -> Wish:
        return self.wish_for(self.spell)

    @property
    def is_round_open(self) -> bool:
        """Whether this round's dice are still to come."""
        return self.step is not Step.CHANT_AGAIN

    @property
    def chanting(self) -> Chanting:
        interruption = Fraction(self.choices.interruption, 100)
        return Chanting(self.choices.pool, self.held, interruption, self.is_round_open)

    def looking_at(self, name: str) -> "MatrixPlan":
        """The plan that the caster would have for one of their spells.

        The dice of a cast under way belong to that spell alone.
        """
        if name == self.spell_name:
            return self
        return MatrixPlan(self.caster, self.choices).with_spell(name)

    def wish_for(self, spell: MatrixSpell) -> Wish:
        leasts = dict(self.choices.wishes).get(spell.name)
        return _fitted_wish(spell, self.level, self.every_six, leasts)

    def wishing(self, name: str, factor: int, least: int | None) -> Self:
        """The plan with the least that is wanted of a spell's factor changed. None is anything."""
        wish = self.looking_at(name).wish
        known = {each.name for each in self.known_spells}
        wishes = {spell: leasts for spell, leasts in self.choices.wishes if spell in known}
        wishes[wish.spell.name] = wish.wanting(factor, least).leasts
        return self.choosing(wishes=tuple(wishes.items()))

    def with_spell(self, name: str) -> Self:
        self.check_unlocked()
        if name not in (each.name for each in self.known_spells):
            raise BonecastError(f"{self.caster.name} has no spell called {quoted(name)}.")
        return self.choosing_spell(matrix_spell=name, assignment=None, timing=None)

    def check_unlocked(self) -> None:
        """Refuse a change of spell while a cast is open."""
        if self.open_cast:
            raise BonecastError(
                f"{self.open_cast.spell} is locked until it is cast or interrupted."
            )

    def move_without_dice(self) -> Move | None:
        if self.step is Step.DECLARE:
            return Move(self._begin(), "Declare")
        faces = set(self.open_cast.dice) if self.open_cast else set()
        if self.step is Step.PICK_HEIGHT and len(faces) == 1:
            return self.pick_height(faces.pop())
        return None

    def dice_to_throw(self) -> int:
        count = REACTION_DICE if self.step is Step.ROLL_REACTION else self.pool
        self.check((1,) * count)
        return count

    def check(self, dice: tuple[int, ...]) -> None:
        if self.step is Step.DECLARE:
            raise BonecastError("Declare the spell first. Its roll comes in the next round.")
        if self.step is Step.WAIT_A_ROUND:
            raise BonecastError("It was declared this round, so its roll comes in the next.")
        if self.open_cast:
            self.open_cast.check_dice(dice)

    def cast(self, dice: tuple[int, ...], typed: bool) -> Move:
        self.check(dice)
        cast = self.open_cast or self._begin()
        pool = None if self.step is Step.ROLL_REACTION else len(dice)
        return Move(cast.with_dice(dice, typed), "Roll", pool)

    def pick_height(self, height: int) -> Move:
        cast = self._cast_owed(Owed.HEIGHT, "Height to pick")
        return Move(cast.with_height(height), "Pick Height")

    def release(self) -> Move:
        return Move(self._cast_owed(Owed.CHANT, "chant to release").released(), "Release")

    def repeating(self, entry: Entry) -> Self | None:
        known = (spell.name for spell in self.caster.matrix_spells)
        if not isinstance(entry, MatrixCast) or self.open_cast or entry.spell not in known:
            return None
        spell = entry.rules.spell
        # A chant's pool grew over rounds, so it says nothing of how many dice to roll at once.
        is_sized = entry.dice and spell.timing is not Timing.CHANTED
        return self.choosing_spell(
            matrix_spell=spell.name,
            assignment=spell.assignment,
            timing=spell.timing,
            pool=entry.pool if is_sized else self.choices.pool,
        )

    def _largest_pool(self, ritual: bool) -> int:
        return MAX_DICE

    def _without_other_systems_spell(self) -> Self:
        return self.choosing(spell="", improvised=False)

    def _known_as(self, name: str) -> MatrixSpell:
        """The caster's spell of this name, or else their first."""
        return next((each for each in self.known_spells if each.name == name), self.known_spells[0])

    def _first_step(self) -> Step:
        timing = self.spell.timing
        if timing is Timing.DECLARED:
            # Practice has no rounds to wait for.
            return Step.ROLL_DECLARED if self.choices.practice else Step.DECLARE
        return Step.BEGIN_CHANT if timing is Timing.CHANTED else Step.ROLL_PREPARED

    def _cast_owed(self, owed: Owed, what: str) -> MatrixCast:
        if self.open_cast is None or self.open_cast.owed is not owed:
            raise BonecastError(f"{self.caster.name} has no {what}.")
        return self.open_cast

    def _begin(self) -> MatrixCast:
        return MatrixCast.begin(self.caster, self.terms)
