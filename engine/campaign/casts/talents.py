"""A Talents × Spheres cast."""

from random import Random
from typing import Self

import msgspec
from msgspec.structs import asdict, replace

from engine.campaign.caster import Caster
from engine.campaign.casts.base import BaseCast, Owed, first_telling
from engine.campaign.casts.terms import TalentTerms
from engine.campaign.settings import Settings
from engine.errors import BonecastError
from engine.talents import again
from engine.talents.face_lists import any_of
from engine.talents.outcomes import WORKING, Cast, Prefer, Verdict, headline
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Spell
from engine.wording import counted, n_dice


class TalentCast(BaseCast, frozen=True, kw_only=True, tag="talents"):
    """A Talents × Spheres cast. It stores each field of its `TalentTerms` under the same name.

    Its `dice` are those of its pool, and then any that they added, wave after wave.
    """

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

    typed_dice: int = 0
    """How many of its dice, from the first, were typed, if the rest were thrown."""
    is_switched: bool = False
    """After the roll, the caster took the mishap that they had not preferred."""
    is_interrupted: bool = False
    verdict: Verdict = Verdict.WEAK
    successes: int = 0
    consequence: str = ""
    """The prompt, once the GM has kept it."""
    is_consequence_open: bool = False
    """Whether the table may see it. One that was kept under an earlier format is the GM's."""
    prompt: str = ""
    prompt_tier: int = 0
    """The severity that the prompt was drawn for."""

    @classmethod
    def begin(cls, caster: Caster, terms: TalentTerms) -> Self:
        """A cast that is owed its whole pool."""
        told = first_telling(caster)
        return cls(caster_id=caster.id, caster=caster.name, told=told, **asdict(terms))

    @property
    def terms(self) -> TalentTerms:
        return msgspec.convert(self, TalentTerms, from_attributes=True)

    @property
    def owed(self) -> Owed | None:
        return Owed.DICE if self.dice_owed else None

    @property
    def is_let_loose(self) -> bool:
        return self.is_judged

    @property
    def dice_owed(self) -> int:
        if self.is_interrupted:
            return 0
        if len(self.dice) < self.pool:
            return self.pool - len(self.dice)
        return again.dice_owed(self.rules.scoring, self.pool_dice, self.added)

    @property
    def pool_dice(self) -> tuple[int, ...]:
        return self.dice[: self.pool]

    @property
    def added(self) -> tuple[int, ...]:
        return self.dice[self.pool :]

    @property
    def dice_spent(self) -> int:
        reserve = self.rules.reserve
        return reserve.spent_by(self.pool_dice) if reserve and not self.practice else 0

    @property
    def is_judged(self) -> bool:
        """Whether it has all its dice, and so a verdict."""
        return not (self.is_open or self.is_interrupted)

    @property
    def mishap_taken(self) -> Prefer:
        """The mishap that it takes, where Mastery leaves a choice."""
        if not self.is_switched:
            return self.prefer
        return Prefer.FIZZLE if self.prefer is Prefer.MISCAST else Prefer.MISCAST

    @property
    def mastery(self) -> int:
        return self.terms.mastery

    @property
    def sides(self) -> int:
        return self.rules.die

    @property
    def outcome(self) -> str:
        if self.is_judged:
            return self.verdict
        return "interrupted" if self.is_interrupted else "unfinished"

    @property
    def headline(self) -> str:
        if self.is_judged:
            return self._as_countered(headline(self.verdict, self.successes, self.rules.scoring))
        if self.is_interrupted:
            return "Interrupted"
        return f"Roll {counted(self.dice_owed, 'more die', 'more dice')}"

    @property
    def title(self) -> str:
        return f"{self.caster} · {self.deed} · Mastery {self.mastery} · need {self.need}"

    @property
    def brief(self) -> str:
        if not self.is_judged:
            return self.headline
        return self._as_countered(f"{self.verdict.label}, {self.successes}")

    @property
    def mood(self) -> str:
        """A countered miscast keeps its own, since its consequence stands."""
        return "countered" if self.counter and not self.severity else self.outcome

    @property
    def why(self) -> str:
        if self.is_judged:
            return f"{self.link_words} {self.judged().why}".lstrip()
        if self.is_interrupted:
            return self._why_lost()
        if len(self.dice) < self.pool:
            return "Its pool is not yet whole."
        return f"Each {any_of(self.rules.scoring.again)} adds a die."

    @property
    def has_worked(self) -> bool:
        return self.verdict in WORKING

    @property
    def counter_need(self) -> int:
        return self.successes

    @property
    def severity(self) -> int:
        """The tier of its miscast, or 0 if it has none."""
        if self.verdict not in (Verdict.MISCAST, Verdict.BACKFIRE):
            return 0
        if self.rules.has_triggers:
            return self.judged().severity
        return self.rules.severity(self.pool, self.successes)

    @property
    def has_choice(self) -> bool:
        """Whether the caster may pick between a miscast and a fizzle."""
        return self.is_judged and self.judged().has_choice

    @property
    def as_spell(self) -> Spell:
        return Spell(self.spell, self.talent, self.sphere, self.need)

    @property
    def rules_name(self) -> str:
        return self.rules.name

    @property
    def words(self) -> str:
        about = (self.caster, self.spell, self.talent, self.sphere, self.verdict.label)
        return " ".join((*about, self.note, self.consequence))

    def judged(self) -> Cast:
        terms = (self.mastery, self.need, self.mishap_taken)
        return self.rules.resolve(self.pool_dice, *terms, added=self.added)

    def every_die(self) -> list[tuple[int, bool]]:
        return [(face, self.typed or at < self.typed_dice) for at, face in enumerate(self.dice)]

    def check_dice(self, dice: tuple[int, ...]) -> None:
        if len(dice) > self.dice_owed:
            raise BonecastError(f"It is owed {n_dice(self.dice_owed)}, not {len(dice)}.")

    def with_dice(self, dice: tuple[int, ...], typed: bool) -> Self:
        self.check_dice(dice)
        is_all_typed = typed and (self.typed or not self.dice)
        typed_dice = len(self.dice) if self.typed and not typed else self.typed_dice
        cast = replace(
            self, dice=self.dice + dice, typed=is_all_typed, typed_dice=typed_dice, is_due=False
        )
        return cast._with_verdict()

    def interrupted(self) -> Self:
        return replace(self, is_interrupted=True, is_due=False)

    def switched(self) -> Self:
        """The cast with the other choice between a miscast and a fizzle."""
        return replace(self, is_switched=not self.is_switched)._with_verdict()

    def corrected_to(self, terms: TalentTerms, dice: tuple[int, ...]) -> Self:
        """The cast judged again, and marked as corrected, if these differ from what it has."""
        if (terms, dice) == (self.terms, self.dice):
            return self
        check_cap(terms.pool, terms)
        return replace(self, **asdict(terms), dice=dice, corrected=True)._with_verdict()

    def with_prompt(self, settings: Settings) -> Self:
        """The cast with a suggested consequence for its severity. It always gets the same one."""
        tier = self.severity
        if not tier or tier == self.prompt_tier:
            return self
        if self.consequence and self.prompt in ("", self.consequence):
            return replace(self, prompt=self.consequence, prompt_tier=tier)
        prompt = settings.draw_prompt(self.rules, self.sphere, tier, Random(self.time))
        return replace(self, prompt=prompt, prompt_tier=tier)

    def without_asides(self) -> Self:
        told = self.consequence if self.is_consequence_open else ""
        return replace(super().without_asides(), consequence=told, prompt="", prompt_tier=0)

    def _with_verdict(self) -> Self:
        if not self.is_judged:
            return self
        judged = self.judged()
        return replace(
            self,
            verdict=judged.verdict,
            successes=judged.successes,
            consequence=self.consequence if judged.severity else "",
        )


def check_cap(count: int, terms: TalentTerms) -> None:
    """Refuse a pool that is over the cap, or larger than what is left of the reserve."""
    rules = terms.rules
    limit = terms.limit
    cap = limit.cap(rules, terms.mastery)
    if count > cap:
        whose = f" at Mastery {terms.mastery}" if rules.mastery == "caps" else ""
        more = ""
        if rules.ritual_dice and not terms.ritual:
            more = f" ({limit._replace(ritual=True).cap(rules, terms.mastery)} with a ritual)"
        raise BonecastError(f"That is {n_dice(count)}, and the cap{whose} is {cap}{more}.")
    if rules.reserve and terms.dice_left is not None and count > terms.dice_left:
        raise BonecastError(rules.reserve.describe_shortage(terms.dice_left))
