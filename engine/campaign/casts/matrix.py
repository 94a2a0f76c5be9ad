"""A Matrix cast, from its declaration or first die to its result."""

from enum import StrEnum
from typing import Self

import msgspec
from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.campaign.casts.base import BaseCast, Owed, first_telling
from engine.campaign.casts.terms import MatrixRules, MatrixTerms
from engine.dice import MAX_DICE
from engine.errors import BonecastError
from engine.matrix.factors import REACTION_DICE, Factor, Reaction
from engine.matrix.reading import SYSTEM_NAME, Dimension, Reading, read
from engine.matrix.spells import Timing
from engine.wording import either, n_dice, sentence


class Stage(StrEnum):
    DECLARED = "declared"
    CHANTING = "chanting"
    HEIGHT = "height"
    REACTION = "reaction"
    DONE = "done"
    INTERRUPTED = "interrupted"


_OWED_AT = {
    Stage.DECLARED: Owed.DECLARED_ROLL,
    Stage.CHANTING: Owed.CHANT,
    Stage.HEIGHT: Owed.HEIGHT,
    Stage.REACTION: Owed.REACTION,
}


class MatrixCast(BaseCast, frozen=True, kw_only=True, tag="matrix"):
    rules: MatrixRules
    stage: Stage = Stage.DECLARED
    height: int = 0
    reaction_dice: tuple[int, ...] = ()
    typed_dice: tuple[bool, ...] = ()
    """Whether each die was typed, and then each reaction die."""

    @classmethod
    def begin(cls, caster: Caster, terms: MatrixTerms) -> Self:
        """A cast that is declared, and has no dice yet."""
        return cls(
            caster_id=caster.id,
            caster=caster.name,
            spell=terms.spell,
            pool=terms.pool,
            secret=terms.secret,
            told=first_telling(caster),
            practice=terms.practice,
            rules=terms.rules,
        )

    @property
    def terms(self) -> MatrixTerms:
        return msgspec.convert(self, MatrixTerms, from_attributes=True)

    @property
    def owed(self) -> Owed | None:
        return _OWED_AT.get(self.stage)

    @property
    def is_let_loose(self) -> bool:
        return self.stage in (Stage.HEIGHT, Stage.REACTION, Stage.DONE)

    @property
    def reading(self) -> Reading:
        return read(self.dice, self.rules.every_six)

    @property
    def values(self) -> dict[Dimension, int]:
        """Its Length, Height and Width. The Height must have been picked."""
        numbers = (self.reading.length, self.height, self.dice.count(self.height))
        return dict(zip(Dimension, numbers, strict=True))

    @property
    def results(self) -> list[tuple[Factor, int]]:
        """Each factor with its X."""
        spell = self.rules.spell
        values = self.values
        return [
            (factor, values[on]) for factor, on in zip(spell.factors, spell.assignment, strict=True)
        ]

    @property
    def reactions(self) -> list[tuple[Reaction, int]]:
        return [(factor, x) for factor, x in self.results if isinstance(factor, Reaction)]

    @property
    def reaction_totals(self) -> list[int]:
        """Each reaction's 2d6 + X. The cast must be done."""
        totals = []
        for at, (_, x) in enumerate(self.reactions):
            roll = self.reaction_dice[at * REACTION_DICE : (at + 1) * REACTION_DICE]
            totals.append(sum(roll) + x)
        return totals

    def check_dice(self, dice: tuple[int, ...]) -> None:
        """Refuse dice that cannot be the next ones of this cast."""
        if self.stage is Stage.HEIGHT:
            raise BonecastError(f"Pick a Height first: {either(sorted(set(self.dice)))}.")
        if self.stage is Stage.REACTION and len(dice) != REACTION_DICE:
            raise BonecastError(f"A reaction roll is {n_dice(REACTION_DICE)}, not {len(dice)}.")
        if self.stage is not Stage.REACTION and len(self.dice + dice) > MAX_DICE:
            raise BonecastError(
                f"A pool holds {MAX_DICE} dice, so only {MAX_DICE - len(self.dice)} more fit."
            )

    def with_dice(self, dice: tuple[int, ...], typed: bool) -> Self:
        self.check_dice(dice)
        flags = self.typed_dice + (typed,) * len(dice)
        cast = replace(self, typed_dice=flags, typed=all(flags), is_due=False)
        if self.stage is Stage.REACTION:
            return replace(cast, reaction_dice=self.reaction_dice + dice)._after_height()
        stage = Stage.CHANTING if self.rules.spell.timing is Timing.CHANTED else Stage.HEIGHT
        pool = self.dice + dice
        return replace(cast, dice=pool, pool=len(pool), stage=stage)

    def released(self) -> Self:
        return replace(self, stage=Stage.HEIGHT, is_due=False)

    def interrupted(self) -> Self:
        return replace(self, stage=Stage.INTERRUPTED, is_due=False)

    def with_height(self, height: int) -> Self:
        if height not in self.dice:
            raise BonecastError(
                f"No die shows {height}. The Height can be {either(sorted(set(self.dice)))}."
            )
        return replace(self, height=height)._after_height()

    def corrected_to(
        self,
        dice: tuple[int, ...],
        height: int,
        reaction_dice: tuple[int, ...],
        rules: MatrixRules | None = None,
    ) -> Self:
        """The finished cast with other facts, and marked as corrected if any of them differ."""
        rules = rules or self.rules
        facts = (self.dice, self.height, self.reaction_dice, self.rules)
        if (dice, height, reaction_dice, rules) == facts:
            return self
        wanted = REACTION_DICE * sum(isinstance(each, Reaction) for each in rules.spell.factors)
        if len(reaction_dice) != wanted:
            raise BonecastError(f"The reaction takes {n_dice(wanted)}.")
        of_pool = _padded(self.typed_dice[: self.pool], len(dice))
        of_reaction = _padded(self.typed_dice[self.pool :], wanted)
        return replace(
            self,
            rules=rules,
            spell=rules.spell.name,
            dice=dice,
            reaction_dice=reaction_dice,
            pool=len(dice),
            typed_dice=of_pool + of_reaction,
            corrected=True,
        ).with_height(height)

    def every_die(self) -> list[tuple[int, bool]]:
        return list(zip(self.dice + self.reaction_dice, self.typed_dice, strict=False))

    @property
    def attitude(self) -> str:
        """What its first reaction came to, such as 'neutral'. It is empty until it is done."""
        if self.stage is not Stage.DONE or not self.reactions:
            return ""
        reaction, _ = self.reactions[0]
        return reaction.band(self.reaction_totals[0])

    @property
    def has_worked(self) -> bool:
        return self.stage is Stage.DONE

    @property
    def counter_need(self) -> int:
        return self.values[Dimension.WIDTH]

    @property
    def mood(self) -> str:
        if self.stage is Stage.INTERRUPTED:
            return "interrupted"
        if self.counter:
            return "countered"
        return "unfinished" if self.is_open else self.kind

    @property
    def rules_name(self) -> str:
        return SYSTEM_NAME

    @property
    def title(self) -> str:
        return f"{self.caster} · {self.spell} · {self.rules.spell.timing}"

    @property
    def headline(self) -> str:
        match self.stage:
            case Stage.DECLARED:
                return "Declared · ready to roll" if self.is_due else "Declared · rolls next round"
            case Stage.CHANTING:
                return f"Chanting · {n_dice(len(self.dice))}"
            case Stage.HEIGHT:
                return f"Length {self.reading.length} · pick a Height"
            case Stage.INTERRUPTED:
                return "Interrupted"
        values = (f"{name.capitalize()} {x}" for name, x in self.values.items())
        return self._as_countered(" · ".join(values))

    @property
    def brief(self) -> str:
        if not self.height or self.stage is Stage.INTERRUPTED:
            return self.headline
        values = (f"{name.capitalize()} {x}" for name, x in self.values.items())
        return self._as_countered(", ".join(values))

    @property
    def why(self) -> str:
        spell = self.rules.spell
        level = self.rules.level
        match self.stage:
            case Stage.DECLARED:
                return sentence(
                    f"{spell.on(each).name} on {each.capitalize()}" for each in Dimension
                )
            case Stage.INTERRUPTED:
                return self._why_lost()
            case Stage.CHANTING:
                return f"The Length so far is {self.reading.length}. The Height is picked later."
            case Stage.HEIGHT:
                length = self.reading.length
                return f"The Length gives {spell.on(Dimension.LENGTH).meaning(length, level)}."
        return f"{self.link_words} {self._what_it_gives()}".lstrip()

    def _what_it_gives(self) -> str:
        clauses = []
        rolls = self.reaction_dice
        for factor, x in self.results:
            roll = rolls[:REACTION_DICE] if isinstance(factor, Reaction) else ()
            if isinstance(factor, Reaction) and roll:
                total = sum(roll) + x
                clauses.append(f"{factor.name} {sum(roll)} + {x} = {total}, {factor.band(total)}")
            elif isinstance(factor, Reaction):
                clauses.append(f"now roll 2d6 + {x} for {factor.name}")
            else:
                clauses.append(factor.meaning(x, self.rules.level))
            rolls = rolls[len(roll) :]
        return sentence(clauses)

    def _after_height(self) -> Self:
        is_waiting = len(self.reaction_dice) < REACTION_DICE * len(self.reactions)
        return replace(self, stage=Stage.REACTION if is_waiting else Stage.DONE)


def _padded(typed: tuple[bool, ...], count: int) -> tuple[bool, ...]:
    """Whether each of this many dice was typed. Those that a correction adds were."""
    return (typed + (True,) * count)[:count]
