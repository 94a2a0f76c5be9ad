"""A Talents × Spheres cast, as the log keeps it."""

from random import Random
from typing import Any, Self

from msgspec.structs import replace

from engine.campaign.base_entry import BaseEntry
from engine.campaign.caster import Caster, with_modifier
from engine.campaign.settings import Settings
from engine.errors import BonecastError
from engine.talents.outcomes import WORKING, Cast, Prefer, Verdict, headline
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Cell, Spell
from engine.wording import n_dice


class TalentCast(BaseEntry, frozen=True, kw_only=True, tag="talents"):
    rules: Ruleset
    talent: str
    sphere: str
    rank_sum: int
    condition_sum: int = 0
    modifier: int = 0
    need: int = 1
    ritual: bool = False
    prefer: Prefer = Prefer.MISCAST
    verdict: Verdict = Verdict.WEAK
    successes: int = 0
    consequence: str = ""
    """The prompt, once the GM has kept it."""
    is_consequence_open: bool = False
    """Whether the table may see it. One that was kept under an earlier format is the GM's."""
    improvised: bool = False
    prompt: str = ""
    prompt_tier: int = 0
    """The severity that the prompt was drawn for."""

    @classmethod
    def make(cls, caster: Caster, cell: Cell, spell: str = "", **details: Any) -> Self:
        talent, sphere = caster.cell_names(cell)
        draft = cls(
            caster_id=caster.id,
            caster=caster.name,
            spell=spell or f"{talent} {sphere}",
            rules=caster.rules,
            talent=talent,
            sphere=sphere,
            rank_sum=caster.rank_sum(cell),
            condition_sum=caster.condition_sum(cell),
        )
        return draft.amended(**details)

    @property
    def mastery(self) -> int:
        return with_modifier(self.rank_sum + self.condition_sum, self.modifier)

    @property
    def sides(self) -> int:
        return self.rules.die

    @property
    def outcome(self) -> str:
        return self.verdict

    @property
    def headline(self) -> str:
        return headline(self.verdict, self.successes)

    @property
    def title(self) -> str:
        return f"{self.caster} · {self.spell} · Mastery {self.mastery} · need {self.need}"

    @property
    def brief(self) -> str:
        return f"{self.verdict.label}, {self.successes}"

    @property
    def why(self) -> str:
        return self.judged().why

    @property
    def has_worked(self) -> bool:
        return self.verdict in WORKING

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
        return self.rules.resolve(self.dice, self.mastery, self.need, self.prefer)

    def amended(self, **changes: Any) -> Self:
        """This cast with some facts changed, judged again under its own rules."""
        draft = replace(self, **changes)
        check_cap(len(draft.dice), draft.rules, draft.ritual)
        cast = draft.judged()
        return replace(
            draft,
            verdict=cast.verdict,
            successes=cast.successes,
            consequence=draft.consequence if cast.severity else "",
        )

    def with_prompt(self, settings: Settings) -> Self:
        """With a prompt that fits its severity. Asked twice, it gives the same one."""
        tier = self.judged().severity
        if not tier or tier == self.prompt_tier:
            return self
        if self.consequence and self.prompt in ("", self.consequence):
            return replace(self, prompt=self.consequence, prompt_tier=tier)
        prompt = settings.draw_prompt(self.rules, self.sphere, tier, Random(self.time))
        return replace(self, prompt=prompt, prompt_tier=tier)

    def without_asides(self) -> Self:
        told = self.consequence if self.is_consequence_open else ""
        return replace(super().without_asides(), consequence=told, prompt="", prompt_tier=0)

    def switched(self) -> Self:
        """With the other choice between a miscast and a fizzle."""
        other = Prefer.FIZZLE if self.prefer is Prefer.MISCAST else Prefer.MISCAST
        return self.amended(prefer=other)

    def corrected_to(self, **facts: Any) -> Self:
        """As `amended`, and marked as corrected if any of these facts differs."""
        differs = any(getattr(self, name) != value for name, value in facts.items())
        return self.amended(**facts, corrected=self.corrected or differs)


def check_cap(count: int, rules: Ruleset, ritual: bool) -> None:
    if count > rules.cap(ritual):
        more = f" ({rules.ritual_dice} with a ritual)" if rules.ritual_dice and not ritual else ""
        raise BonecastError(f"That is {n_dice(count)}, and the cap is {rules.cap(ritual)}{more}.")
