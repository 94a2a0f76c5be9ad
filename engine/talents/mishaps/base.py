"""What every kind of mishap provides."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from msgspec import Struct

from engine.errors import ClashError, SchemaKey, SchemaOption
from engine.talents.outcomes import Counts, Mark, Mishap, Prefer
from engine.talents.point_table import Split
from engine.talents.scoring import Count, Scoring
from engine.talents.tally import Tally, Watch
from engine.work import Work


class Terms(NamedTuple):
    """Everything but the dice that decides a cast."""

    sides: int
    scoring: Scoring
    mastery: int
    """What the mishap rule may spend. It is 0 in a game whose Mastery adds or caps."""
    need: int
    prefer: Prefer
    bonus: int = 0
    """The points that Mastery adds to the dice."""
    mastery_cancels: bool = True

    def points(self, faces: Iterable[int] | None = None) -> list[int]:
        """What each of these faces is worth: by default, each of the die's."""
        if faces is None:
            faces = range(1, self.sides + 1)
        return list(map(self.scoring.points, faces))


class Sweep(NamedTuple):
    """Every pool at one Mastery. The rolls that are in neither part fizzle."""

    safe: Split
    miscast: Split


class Ruling(NamedTuple):
    """What a mishap rule makes of one roll. It has one mark for each die."""

    successes: int
    mishap: Mishap
    marks: Sequence[Mark]
    why: str
    """Clauses with no capital or full stop; empty when nothing threatened the cast."""
    severity: int = 0
    """A miscast's tier, if the rule itself sets it."""


class Harm(NamedTuple):
    """A mishap, and a miscast's tier if the rule itself sets it."""

    mishap: Mishap
    severity: int = 0


class MishapKind(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    needs_count: ClassVar[bool] = False
    """Whether it works with count scoring alone."""

    is_tallied: ClassVar[bool] = False
    """Whether it has `watch` and `judge`, and so suits the general counter."""

    @property
    def groups_matches(self) -> bool:
        """Whether dice that show the same face belong together on the table."""
        return False

    @property
    def offers_choice(self) -> bool:
        """Whether `prefer` can ever change a result."""
        return False

    def check(self, sides: int, scoring: Scoring) -> None:
        """Refuse settings that do not suit the rest of the ruleset."""
        if self.needs_count and not isinstance(scoring, Count):
            raise ClashError(
                "{key} must be {count} when {mishap_key} is {kind}.",
                count=SchemaOption("count"),
                key=SchemaKey("scoring.kind"),
                mishap_key=SchemaKey("mishap.kind"),
                kind=SchemaOption(str(self.__struct_config__.tag)),
            )

    def resolve(self, dice: tuple[int, ...], successes: int, terms: Terms) -> Ruling:
        """Judges one roll, which scored these successes."""
        raise NotImplementedError

    def count(self, pool: int, terms: Terms) -> Work[Counts]:
        """How many rolls give each (successes, mishap), with no zero counts."""
        raise NotImplementedError

    def sweep(self, cap: int, terms: Terms, masteries: Sequence[int]) -> Work[list[Sweep]]:
        """Counts every pool up to the cap at each Mastery. `terms` holds the highest of them."""
        raise NotImplementedError

    def watch(self, mastery: int) -> Watch:
        """What must be known of a roll to judge it, at this Mastery or any lower one."""
        raise NotImplementedError

    def judge(self, tally: Tally, pool: int, terms: Terms) -> Harm:
        """The mishap of every roll of this pool that has this tally."""
        raise NotImplementedError

    def unreported(self, terms: Terms) -> range:
        """The successes, counted from 1, that Mastery takes off a roll which has them."""
        return range(0)

    def describe(self, sides: int) -> list[str]:
        """The rule in plain sentences."""
        raise NotImplementedError

    def describe_cancelling(self) -> list[str]:
        """How Mastery cancels, if `describe` leaves that out for games in which it does not."""
        return []

    def describe_mastery(self, mastery: int) -> str:
        """What this much Mastery does, to follow 'Mastery 2'."""
        raise NotImplementedError

    def why_never_clean(self, terms: Terms) -> str:
        """Why no pool that reaches the need can be clean."""
        return f"Mastery {terms.mastery} cannot cover the dice that reach need {terms.need}."


def counts_of(*rows: tuple[Mishap, Sequence[int]]) -> Counts:
    """Counts from each mishap's number of rolls by successes."""
    return {
        (successes, mishap): rolls
        for mishap, row in rows
        for successes, rolls in enumerate(row)
        if rolls
    }
