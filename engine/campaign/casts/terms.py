"""A cast's terms: all that decides it, but its dice.

`Plan.terms` works them out before a cast, and the cast keeps them. Everything else reads them.
"""

from enum import StrEnum
from typing import Any, Self

from msgspec import Struct

from engine.campaign.caster import Caster, within_mastery
from engine.campaign.casts.forecast import Forecast, MatrixForecast, TalentForecast
from engine.campaign.links import Link
from engine.matrix.spells import MatrixSpell
from engine.talents.outcomes import Prefer
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Cell


class Term(StrEnum):
    """A term that may change between the sending of a cast and its making."""

    NEED = "need"
    DICE = "dice"
    MODIFIER = "modifier"
    MASTERY = "mastery"
    PREFERENCE = "preference"
    LEVEL = "level"
    SPELL = "spell"


class CastTerms(Struct, frozen=True, kw_only=True):
    spell: str
    pool: int
    secret: bool = False
    practice: bool = False

    @property
    def forecast(self) -> Forecast | None:
        """The part of the terms that the odds depend on, or None if there are no odds."""
        return None

    def differences_from(self, other: "CastTerms") -> tuple[Term, ...]:
        theirs = other._by_term()
        return tuple(term for term, value in self._by_term().items() if value != theirs.get(term))

    def _by_term(self) -> dict[Term, object]:
        return {Term.DICE: self.pool}


class TalentTerms(CastTerms, frozen=True, kw_only=True):
    rules: Ruleset
    talent: str
    sphere: str
    rank_sum: int
    condition_sum: int = 0
    modifier: int = 0
    need: int = 1
    ritual: bool = False
    prefer: Prefer = Prefer.MISCAST
    improvised: bool = False
    cap_change: int = 0
    dice_left: int | None = None
    """In the caster's reserve, before this cast."""
    cause: Link | None = None
    """The cast that it is a counter to."""

    @classmethod
    def in_cell(cls, caster: Caster, cell: Cell, spell: str = "", **others: Any) -> Self:
        """The terms that the caster's sheet gives for a cell. With no spell, its name serves."""
        talent, sphere = caster.cell_names(cell)
        return cls(
            spell=spell or f"{talent} {sphere}",
            rules=caster.rules,
            talent=talent,
            sphere=sphere,
            rank_sum=caster.rank_sum(cell),
            condition_sum=caster.condition_sum(cell),
            cap_change=caster.cap_change,
            dice_left=caster.dice_left,
            **others,
        )

    @property
    def cell_name(self) -> str:
        return f"{self.talent} {self.sphere}"

    @property
    def mastery_sum(self) -> int:
        """All that adds to Mastery, before it is kept within its limits."""
        return self.rank_sum + self.condition_sum + self.modifier

    @property
    def mastery(self) -> int:
        return within_mastery(self.mastery_sum)

    @property
    def limit(self) -> PoolLimit:
        return PoolLimit(self.ritual, self.cap_change, self.dice_left)

    @property
    def forecast(self) -> TalentForecast:
        return TalentForecast(self.rules, self.pool, self.mastery, self.need, self.prefer)

    def _by_term(self) -> dict[Term, object]:
        return {
            Term.NEED: self.need,
            Term.DICE: self.pool,
            Term.MODIFIER: self.modifier,
            Term.MASTERY: self.mastery,
            Term.PREFERENCE: self.forecast.takes_fizzles,
        }


class MatrixRules(Struct, frozen=True):
    spell: MatrixSpell
    """With the assignment and timing that were locked for this cast."""
    every_six: bool
    level: int


class MatrixTerms(CastTerms, frozen=True, kw_only=True):
    rules: MatrixRules
    held: tuple[int, ...] = ()
    """The dice that a chant has from earlier rounds. They count in its pool."""

    @property
    def added(self) -> int:
        """How many dice the next roll adds."""
        return self.pool - len(self.held)

    @property
    def forecast(self) -> MatrixForecast:
        return MatrixForecast(self.added, self.held, self.rules.every_six)

    def _by_term(self) -> dict[Term, object]:
        return {
            Term.DICE: self.pool,
            Term.LEVEL: self.rules.level,
            Term.SPELL: (self.rules.spell, self.rules.every_six),
        }
