"""The fields of a ruleset's file, and the checks that they agree with each other."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.dice import MAX_DICE
from engine.errors import (
    ClashError,
    SchemaError,
    SchemaKey,
    SchemaOption,
    one_of,
    quoted,
    whole_number,
)
from engine.matrix.spells import MatrixSpell
from engine.schema import Name
from engine.talents.again import MOST_WAVES
from engine.talents.face_lists import check_faces
from engine.talents.ladder import Ladder
from engine.talents.meanings import Meaning
from engine.talents.mishaps import MishapRule
from engine.talents.mishaps.base import Terms
from engine.talents.mishaps.triggers import MOST_GENERAL_DICE, Triggers
from engine.talents.outcomes import Prefer
from engine.talents.reserve import Reserve
from engine.talents.scoring import Scoring
from engine.talents.spells import MAX_SPELLS, Spell
from engine.talents.suggestions import GENERAL, Prompts, Steps, sphere_icons
from engine.wording import either, find, folded

MAX_MASTERY = 20
MAX_RANK = 10
MOST_NAMES = 12
MOST_TANGLED_DICE = 12
"""In a pool, if a game watches so many lists of faces that more would take seconds to count."""

Names = Annotated[
    tuple[Name, ...],
    Meta(min_length=1, max_length=MOST_NAMES, description="a list of 1 to 12 names"),
]
Ranks = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=MAX_RANK)], ...],
    Meta(description="a list of whole numbers from 0 to 10"),
]
Pool = Annotated[int, Meta(ge=1, le=MAX_DICE)]
Icons = Annotated[tuple[str, ...], Meta(description="a list of icons' names")]


class RulesetSchema(
    Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    cache_hash=True,
):
    """A ruleset's fields, and the facts that follow directly from them.

    Only `Ruleset`, which extends this, is ever made. The modules that it calls take this class, so
    that they need not import it in a circle.
    """

    name: Name
    description: str = ""
    die: Literal[4, 6, 8, 10, 12, 20]
    max_dice: Pool
    ritual_dice: Pool | None = None
    severity_by: Literal["dice", "successes"] = "dice"
    mastery: Literal["cancels", "adds", "caps"] = "cancels"
    ranks: Ranks = (0, 0, 1, 2)
    talents: Names = ("Commune", "Evoke", "Manipulate", "Assume")
    spheres: Names = ("Darkness", "Essence", "Bone", "Beast")
    sphere_ranks: Ranks | None = None
    scoring: Scoring
    mishap: MishapRule
    ladder: Ladder | None = None
    reserve: Reserve | None = None
    # For each of the next four, None stands for Bonecast's own.
    sphere_icons: Icons | None = None
    examples: tuple[Spell, ...] | None = None
    chart: tuple[Prompts, ...] | None = None
    guide: tuple[Steps, ...] | None = None
    matrix_spells: tuple[MatrixSpell, ...] = ()
    # A name that has no meaning here gets Bonecast's own, if there is one.
    talent_meanings: tuple[Meaning, ...] = ()
    sphere_meanings: tuple[Meaning, ...] = ()

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise SchemaError("{key} must not be blank.", key=SchemaKey("name"))
        _check_ritual_dice(self)
        _check_axis("talents", self.talents, "ranks", self.ranks)
        _check_axis("spheres", self.spheres, "sphere_ranks", self.ranks_of_spheres)
        self.scoring.check(self.die)
        self.mishap.check(self.die, self.scoring)
        check_faces("scoring.again", self.scoring.again, self.die)
        check_faces("reserve.spent", (self.reserve and self.reserve.spent) or (), self.die)
        _check_general_rules(self)
        _check_icons(self)
        _check_examples(self)
        _check_suggestions(self)
        _check_meanings("talent_meanings.name", self.talent_meanings, self.talents)
        _check_meanings("sphere_meanings.name", self.sphere_meanings, self.spheres)
        _check_no_repeats("matrix_spells.name", [spell.name for spell in self.matrix_spells])

    @property
    def ranks_of_spheres(self) -> tuple[int, ...]:
        return self.ranks if self.sphere_ranks is None else self.sphere_ranks

    @property
    def general_key(self) -> str:
        """The key of a rule that only the general counter knows, or no text if it has none."""
        if isinstance(self.mishap, Triggers):
            return "mishap.when"
        if self.scoring.again:
            return "scoring.again"
        return "" if self.mastery == "cancels" else "mastery"

    @property
    def largest_pool(self) -> int:
        """The most dice that a pool of this game can be counted for."""
        if not self.general_key:
            return MAX_DICE
        watch = self.mishap.watch(mastery=0)
        lists = sum(bool(each.faces) for each in watch.lists) + bool(self.scoring.again)
        is_tangled = (self.die == 20 and lists > 1) or (self.has_triggers and lists > 2)
        return MOST_TANGLED_DICE if is_tangled else MOST_GENERAL_DICE

    @property
    def offers_choice(self) -> bool:
        """Whether a caster can ever pick between a miscast and a fizzle."""
        return self.mastery == "cancels" and self.mishap.offers_choice

    @property
    def has_triggers(self) -> bool:
        """If so, the pattern of the dice sets a miscast's severity."""
        return isinstance(self.mishap, Triggers)

    def cap(self, ritual: bool = False) -> int:
        """The most dice that any caster may roll, without conditions."""
        if ritual and self.ritual_dice:
            return self.ritual_dice
        return self.max_dice

    def rolls_of(self, pool: int) -> int:
        """What a pool's odds are out of. Each die stands for all the dice that it could add."""
        waves = MOST_WAVES if self.scoring.again else 0
        return int(self.die ** (pool * (1 + waves)))

    def most_successes(self, pool: int, mastery: int = 0) -> int:
        points = self.scoring.points
        best_face = max(map(points, range(1, self.die + 1)))
        best_die = best_face
        for _ in range(MOST_WAVES if self.scoring.again else 0):
            best_die = max(best_face, max(map(points, self.scoring.again)) + best_die)
        bonus = mastery if pool and self.mastery == "adds" else 0
        return max(pool * best_die + bonus, 0) // self.scoring.step

    def terms(self, mastery: int, need: int = 1, prefer: str = "miscast") -> Terms:
        """All but the dice that decides a cast. An argument that is out of range is refused."""
        mastery = whole_number("Mastery", mastery, 0, MAX_MASTERY)
        return Terms(
            self.die,
            self.scoring,
            mastery if self.mastery == "cancels" else 0,
            whole_number("The need", need, 1),
            one_of("`prefer`", prefer, Prefer),
            bonus=mastery if self.mastery == "adds" else 0,
            mastery_cancels=self.mastery == "cancels",
        )


def _check_general_rules(rules: RulesetSchema) -> None:
    """Refuse what does not combine with triggers, dice that roll again, or another Mastery."""
    if not rules.general_key:
        return
    rule = SchemaKey(rules.general_key)
    if not rules.mishap.is_tallied:
        kind = SchemaKey("mishap.kind")
        raise ClashError(
            "{rule} needs {kind} to be {faces} or {triggers}.",
            rule=rule,
            kind=kind,
            faces=SchemaOption("faces"),
            triggers=SchemaOption("triggers"),
        )
    if rules.ladder:
        raise ClashError("{rule} does not go with {ladder}.", rule=rule, ladder=SchemaKey("ladder"))
    if rules.scoring.again and rules.severity_by == "successes":
        raise ClashError(
            "{again} does not go with {key} {option}, since added dice only score.",
            option=SchemaOption("successes"),
            again=SchemaKey("scoring.again"),
            key=SchemaKey("severity_by"),
        )
    for key, dice in (("max_dice", rules.max_dice), ("ritual_dice", rules.ritual_dice or 0)):
        if dice > rules.largest_pool:
            is_tangled = rules.largest_pool == MOST_TANGLED_DICE
            cause = "this many lists of faces in {mishap} and {again}" if is_tangled else "{rule}"
            raise ClashError(
                f"with {cause}, {{key}} must be at most {{most}}, not {{dice}}.",
                again=SchemaKey("scoring.again"),
                mishap=SchemaKey("mishap"),
                rule=rule,
                key=SchemaKey(key),
                most=rules.largest_pool,
                dice=dice,
            )


def _check_ritual_dice(rules: RulesetSchema) -> None:
    if rules.ritual_dice is not None and rules.ritual_dice <= rules.max_dice:
        raise SchemaError(
            "{key} must be above {cap_key} ({cap}) and at most {most}, not {found}.",
            key=SchemaKey("ritual_dice"),
            cap_key=SchemaKey("max_dice"),
            cap=rules.max_dice,
            most=MAX_DICE,
            found=rules.ritual_dice,
        )


def _check_axis(key: str, names: tuple[str, ...], ranks_key: str, ranks: tuple[int, ...]) -> None:
    seen = set()
    for name in names:
        plain = name.strip().casefold()
        if not plain or plain in seen:
            raise SchemaError(
                "{key} needs names that differ and are not blank: {name}.",
                key=SchemaKey(key),
                name=quoted(name),
            )
        seen.add(plain)
    if len(ranks) != len(names):
        subject = (
            "{ranks_key}" if ranks_key == "ranks" else "{ranks_key} (it defaults to {default})"
        )
        raise SchemaError(
            subject + " must have one rank for each of the {names} {key}, not {ranks}.",
            ranks_key=SchemaKey(ranks_key),
            default=SchemaKey("ranks"),
            key=SchemaKey(key),
            names=len(names),
            ranks=len(ranks),
        )


def _check_icons(rules: RulesetSchema) -> None:
    if rules.sphere_icons is None:
        return
    if len(rules.sphere_icons) != len(rules.spheres):
        raise SchemaError(
            "{key} must have one icon for each of the {spheres} {spheres_key}, not {icons}.",
            key=SchemaKey("sphere_icons"),
            spheres_key=SchemaKey("spheres"),
            spheres=len(rules.spheres),
            icons=len(rules.sphere_icons),
        )
    for icon in rules.sphere_icons:
        if icon and find(icon, sphere_icons()) is None:
            raise SchemaError(
                "each of {key} must be {allowed}, not {icon}.",
                key=SchemaKey("sphere_icons"),
                allowed=either(sphere_icons()),
                icon=quoted(icon),
            )


def _check_examples(rules: RulesetSchema) -> None:
    examples = rules.examples or ()
    if len(examples) > MAX_SPELLS:
        raise SchemaError(
            "{key} holds at most {most:,} spells.", key=SchemaKey("examples"), most=MAX_SPELLS
        )
    for number, spell in enumerate(examples, 1):
        _check_is_among(f"examples[{number}].talent", spell.talent, rules.talents)
        _check_is_among(f"examples[{number}].sphere", spell.sphere, rules.spheres)


def _check_suggestions(rules: RulesetSchema) -> None:
    """The chart has at most one column for each Sphere, and the guide one line for each Talent."""
    for key, names, headings in (
        ("chart.sphere", [column.sphere for column in rules.chart or ()], rules.spheres),
        ("guide.talent", [line.talent for line in rules.guide or ()], rules.talents),
    ):
        _check_no_repeats(key, names)
        for name in names:
            _check_is_among(key, name, (*headings, GENERAL))


def _check_meanings(key: str, meanings: tuple[Meaning, ...], headings: tuple[str, ...]) -> None:
    _check_no_repeats(key, [each.name for each in meanings])
    for each in meanings:
        _check_is_among(key, each.name, headings)


def _check_no_repeats(key: str, names: Sequence[str]) -> None:
    for name, times in Counter(map(folded, names)).items():
        if times > 1:
            raise SchemaError(
                "{key} is {name} more than once.", key=SchemaKey(key), name=quoted(name)
            )


def _check_is_among(key: str, name: str, allowed: tuple[str, ...]) -> None:
    if find(name, allowed) is None:
        raise SchemaError(
            "{key} must be {allowed}, not {name}.",
            key=SchemaKey(key),
            allowed=either(allowed),
            name=quoted(name),
        )
