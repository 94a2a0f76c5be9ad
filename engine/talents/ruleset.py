"""A ruleset: the schema of its file, and the judging and counting that follow from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.dice import MAX_DICE, checked_dice
from engine.errors import BonecastError, one_of, quoted, whole_number
from engine.matrix.spells import MatrixSpell
from engine.schema import Name
from engine.talents.advice import Advice, choose_pool, pool_chances
from engine.talents.ladder import Ladder
from engine.talents.mishaps import MishapRule
from engine.talents.mishaps.base import Ruling, Terms
from engine.talents.outcomes import Cast, Die, Mishap, Odds, Prefer, verdict_of
from engine.talents.placings import Placing, Worth, best_placings
from engine.talents.point_table import powers
from engine.talents.scoring import Scoring
from engine.talents.spells import MAX_SPELLS, Spell
from engine.talents.stance import STEADY, Aim, Priorities
from engine.talents.suggestions import GENERAL, TIERS, Prompts, Steps, sphere_icons
from engine.wording import either, find, folded, n_dice, n_successes, sentence
from engine.work import Work, finish

MAX_MASTERY = 20
MAX_RANK = 10
MOST_NAMES = 12
SEVERITY_TIERS = 3
MOST_SUGGESTIONS = 10_000

Names = Annotated[
    tuple[Name, ...],
    Meta(min_length=2, max_length=MOST_NAMES, description="a list of 2 to 12 names"),
]
Ranks = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=MAX_RANK)], ...],
    Meta(description="a list of whole numbers from 0 to 10"),
]
Pool = Annotated[int, Meta(ge=1, le=MAX_DICE)]


class Ruleset(
    Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    cache_hash=True,
):
    name: Name
    description: str = ""
    die: Literal[4, 6, 8, 10, 12, 20]
    max_dice: Pool
    ritual_dice: Pool | None = None
    severity_by: Literal["dice", "successes"] = "dice"
    ranks: Ranks = (0, 0, 1, 2)
    talents: Names = ("Commune", "Evoke", "Manipulate", "Assume")
    spheres: Names = ("Darkness", "Essence", "Bone", "Beast")
    sphere_ranks: Ranks | None = None
    scoring: Scoring
    mishap: MishapRule
    ladder: Ladder | None = None
    sphere_icons: Annotated[tuple[str, ...], Meta(description="a list of icons' names")] | None = (
        None
    )
    examples: tuple[Spell, ...] | None = None
    chart: tuple[Prompts, ...] | None = None
    guide: tuple[Steps, ...] | None = None
    """None, here and above, is Bonecast's own."""
    matrix_spells: tuple[MatrixSpell, ...] = ()

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise BonecastError("`name` must not be blank.")
        if self.ritual_dice is not None and self.ritual_dice <= self.max_dice:
            raise BonecastError(
                f"`ritual_dice` must be above `max_dice` ({self.max_dice}) and at most "
                f"{MAX_DICE}, not {self.ritual_dice}."
            )
        _check_axis("talents", self.talents, "ranks", self.ranks)
        _check_axis("spheres", self.spheres, "sphere_ranks", self.ranks_of_spheres)
        self.scoring.check(self.die)
        self.mishap.check(self.die, self.scoring)
        self._check_contents()

    @property
    def ranks_of_spheres(self) -> tuple[int, ...]:
        return self.ranks if self.sphere_ranks is None else self.sphere_ranks

    def cap(self, ritual: bool = False) -> int:
        """The most dice that a caster may roll."""
        return (ritual and self.ritual_dice) or self.max_dice

    def most_successes(self, pool: int) -> int:
        return pool * max(0, *map(self.scoring.points, range(1, self.die + 1))) // self.scoring.step

    def resolve(
        self, dice: Iterable[int], mastery: int, need: int = 1, prefer: str = "miscast"
    ) -> Cast:
        """Judge a roll."""
        faces = checked_dice(dice, self.die)
        terms = self.terms(mastery, need, prefer)
        ruling = self._rule(faces, terms)
        successes = ruling.successes
        mishap = ruling.mishap
        has_choice = False
        if mishap in (Mishap.MISCAST, Mishap.FIZZLE) and self.mishap.offers_choice:
            mishaps = [self._rule(faces, terms._replace(prefer=each)).mishap for each in Prefer]
            has_choice = mishaps == [Mishap.MISCAST, Mishap.FIZZLE]
        worths = list(map(self.scoring.worth, faces))
        why = _why(ruling, terms.need, self.scoring.explain(faces))
        return Cast(
            dice=tuple(map(Die, faces, [each > 0 for each in worths], ruling.marks, worths)),
            successes=successes,
            mishap=mishap,
            verdict=verdict_of(successes, mishap, terms.need),
            why=why if faces else "No dice give no successes and no mishap.",
            has_choice=has_choice,
            total=self.scoring.total(faces),
            severity=self.severity(len(faces), successes) if mishap is Mishap.MISCAST else 0,
        )

    def odds(self, pool: int, mastery: int, need: int = 1, prefer: str = "miscast") -> Odds:
        """The exact distribution of successes and mishaps."""
        return finish(self.count_odds(pool, self.terms(mastery, need, prefer)))

    def best_pool(
        self,
        mastery: int,
        need: int = 1,
        ritual: bool = False,
        *,
        aim: str = "clean",
        max_risk: Fraction | float | None = None,
        prefer: str = "miscast",
    ) -> int:
        """The pool with the highest chance of the aim within the risk; fewest dice on a tie."""
        priorities = Priorities.checked(aim, max_risk, prefer)
        wanted = (self.terms(mastery, need).mastery,)
        [advice] = finish(self.advise(wanted, need, self.cap(ritual), priorities)).values()
        return advice.best.pool if advice.best else 1

    def suggest_ranks(
        self, wanted: Iterable[tuple[str, str, int]], *, count: int = 5
    ) -> list[Placing]:
        """The best placings of the ruleset's ranks for these (Talent, Sphere, need), best first."""
        count = whole_number("`count`", count, 1, MOST_SUGGESTIONS)
        spells = list(map(self._wanted, wanted)) if isinstance(wanted, Iterable) else []
        if not spells:
            raise BonecastError("Ranks are suggested for one or more (Talent, Sphere, need).")
        talents, spheres = self.ranks, self.ranks_of_spheres
        masteries = {talent + sphere for talent in talents for sphere in spheres}
        worth = finish(self.weigh(spells, masteries, self.max_dice))
        return finish(best_placings(worth, talents, spheres, count))

    def advise(
        self, masteries: Iterable[int], need: int, cap: int, priorities: Priorities = STEADY
    ) -> Work[dict[int, Advice]]:
        """Every pool up to the cap, at each Mastery. They share most of the work."""
        wanted = sorted(set(masteries))
        totals = powers(self.die, cap)
        advice = {}
        terms = self.terms(wanted[-1], need, priorities.prefer)
        sweeps = yield from self.mishap.sweep(cap, terms, wanted)
        for mastery, sweep in zip(wanted, sweeps, strict=True):
            found = choose_pool(pool_chances(sweep, totals, self.ladder, mastery), priorities)
            if not found.best:
                why = self._why_never(terms._replace(mastery=mastery), cap, priorities.aim)
                found = replace(found, why_none=why)
            advice[mastery] = found
            yield
        return advice

    def weigh(
        self, wanted: Sequence[tuple[int, int, int]], masteries: set[int], cap: int
    ) -> Work[Worth]:
        """What each of these Masteries is worth to some (Talent, Sphere, need)."""
        perfect = self.die**cap
        by_need = {}
        for need in {need for *_, need in wanted}:
            advice = yield from self.advise(masteries, need, cap)
            by_need[need] = {
                mastery: each.best.cleans * (perfect // each.best.total) if each.best else 0
                for mastery, each in advice.items()
            }
        cells = {spell[:2]: dict.fromkeys(masteries, 0) for spell in wanted}
        for (talent, sphere, need), spells in Counter(wanted).items():
            for mastery, points in by_need[need].items():
                cells[talent, sphere][mastery] += points * spells
        return Worth(cells, perfect * len(wanted))

    def terms(self, mastery: int, need: int = 1, prefer: str = "miscast") -> Terms:
        return Terms(
            self.die,
            self.scoring,
            whole_number("Mastery", mastery, 0, MAX_MASTERY),
            whole_number("The need", need, 1),
            one_of("`prefer`", prefer, Prefer),
        )

    def count_odds(self, pool: int, terms: Terms) -> Work[Odds]:
        pool = whole_number("The pool", pool, 0, MAX_DICE)
        counts = yield from self.mishap.count(pool, terms)
        if self.ladder:
            counts = self.ladder.regrade(counts, pool - terms.mastery)
        return Odds(counts, self.die**pool, terms.need)

    def summary(self) -> str:
        return f"d{self.die}, {self.scoring.summary()}"

    def describe(self) -> list[str]:
        """The rules in plain sentences."""
        ritual = f", or {self.ritual_dice} with a ritual or sacrifice" if self.ritual_dice else ""
        lines = [
            f"Roll up to {n_dice(self.max_dice)} (d{self.die}){ritual}.",
            self.scoring.describe(),
            *self.mishap.describe(self.die),
        ]
        if self.mishap.offers_choice:
            lines.append(
                "Mastery pays for fizzles first, unless the caster prefers a fizzle to a miscast."
            )
        if self.ladder:
            lines.append(self.ladder.describe())
        measure = "dice were rolled" if self.severity_by == "dice" else "successes it had"
        return [*lines, f"A miscast is worse the more {measure}."]

    def _check_contents(self) -> None:
        icons = self.sphere_icons
        if icons is not None and len(icons) != len(self.spheres):
            raise BonecastError(
                f"`sphere_icons` must have one icon for each of the {len(self.spheres)} `spheres`, "
                f"not {len(icons)}."
            )
        for icon in filter(None, icons or ()):
            _place("each of `sphere_icons`", icon, sphere_icons())
        if len(self.examples or ()) > MAX_SPELLS:
            raise BonecastError(f"`examples` holds at most {MAX_SPELLS:,} spells.")
        for at, spell in enumerate(self.examples or (), 1):
            _place(f"`examples[{at}].talent`", spell.talent, self.talents)
            _place(f"`examples[{at}].sphere`", spell.sphere, self.spheres)
        for key, names, allowed in (
            ("`chart.sphere`", [each.sphere for each in self.chart or ()], self.spheres),
            ("`guide.talent`", [each.talent for each in self.guide or ()], self.talents),
            ("`matrix_spells.name`", [each.name for each in self.matrix_spells], None),
        ):
            for name, times in Counter(map(folded, names)).items():
                if times > 1:
                    raise BonecastError(f"{key} is {quoted(name)} more than once.")
            for name in names if allowed else ():
                _place(key, name, (*(allowed or ()), GENERAL))

    def _wanted(self, spell: Any) -> tuple[int, int, int]:
        if isinstance(spell, str) or not isinstance(spell, Sequence) or len(spell) != 3:
            raise BonecastError(f"A wanted spell is (Talent, Sphere, need), not {quoted(spell)}.")
        return (
            _place("The Talent", spell[0], self.talents),
            _place("The Sphere", spell[1], self.spheres),
            whole_number("The need", spell[2], 1),
        )

    def _why_never(self, terms: Terms, cap: int, aim: Aim) -> str:
        if (most := self.most_successes(cap)) < terms.need:
            reach = f"the most from {n_dice(cap)} is {n_successes(most)}"
            return f"Need {terms.need} is out of reach: {reach}."
        if aim is Aim.WORKS:
            return f"At Mastery {terms.mastery}, every roll that meets need {terms.need} fizzles."
        return self.mishap.why_never_clean(terms)

    def _rule(self, faces: tuple[int, ...], terms: Terms) -> Ruling:
        successes = max(sum(map(self.scoring.points, faces)), 0) // self.scoring.step
        ruling = self.mishap.resolve(faces, successes, terms)
        if not self.ladder or ruling.mishap is not Mishap.MISCAST:
            return ruling
        extra = len(faces) - terms.mastery
        why = f"{ruling.why}, and {self.ladder.explain(extra)}"
        return ruling._replace(mishap=self.ladder.grade(extra), why=why)

    def describe_severity(self, pool: int) -> str:
        """Of a miscast with this pool. Where it follows the successes, the worst that can come."""
        tier = self.severity(pool, self.most_successes(pool))
        return (
            f"≤ {TIERS[tier - 1]}" if self.severity_by != "dice" and tier > 1 else TIERS[tier - 1]
        )

    def severity(self, pool: int, successes: int) -> int:
        """1 or 2 is minor, 3 or 4 serious, 5 or more dire."""
        power = pool if self.severity_by == "dice" else successes
        return min(max((power + 1) // 2, 1), SEVERITY_TIERS)


def _why(ruling: Ruling, need: int, scored: list[str]) -> str:
    if ruling.mishap is Mishap.FIZZLE:
        return sentence([ruling.why])
    if ruling.successes < need:
        return sentence(
            [*scored, f"it needed {n_successes(need)} and got {ruling.successes}", ruling.why]
        )
    return sentence(
        [*scored, ruling.why or f"it needed {n_successes(need)}, and nothing went wrong"]
    )


def _place(what: str, name: object, names: tuple[str, ...]) -> int:
    at = find(name, names) if isinstance(name, str) else None
    if at is None:
        raise BonecastError(f"{what} must be {either(names)}, not {quoted(name)}.")
    return at


def _check_axis(key: str, names: tuple[str, ...], ranks_key: str, ranks: tuple[int, ...]) -> None:
    seen = {""}
    for name in names:
        if name.strip().casefold() in seen:
            raise BonecastError(
                f"`{key}` needs names that differ and are not blank: {quoted(name)}."
            )
        seen.add(name.strip().casefold())
    if len(ranks) != len(names):
        default = " (it defaults to `ranks`)" if ranks_key != "ranks" else ""
        raise BonecastError(
            f"`{ranks_key}`{default} must have one rank for each of the {len(names)} `{key}`, "
            f"not {len(ranks)}."
        )
