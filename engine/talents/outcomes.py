"""What a roll can come to. Every value here is immutable."""

from collections import Counter
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Role, Tag
from engine.errors import BonecastError, one_of, quoted
from engine.talents.scoring import Scoring
from engine.wording import either, percent, signed

TIERS = ("minor", "serious", "dire")
"""How severe a miscast is. They are numbered from 1."""


class Mishap(StrEnum):
    NONE = "none"
    GLITCH = "glitch"
    FIZZLE = "fizzle"
    MISCAST = "miscast"


class Verdict(StrEnum):
    """What a cast came to, in the order that charts stack them. The first three work."""

    CLEAN = "clean"
    GLITCH = "glitch"
    MISCAST = "miscast"
    BACKFIRE = "backfire"
    WEAK = "weak"
    FIZZLE = "fizzle"

    @property
    def label(self) -> str:
        return "Too weak" if self is Verdict.WEAK else self.capitalize()


WORKING = (Verdict.CLEAN, Verdict.GLITCH, Verdict.MISCAST)


class Prefer(StrEnum):
    """Which mishap the caster would rather take, when Mastery cannot cover both."""

    MISCAST = "miscast"
    FIZZLE = "fizzle"


class Mark(StrEnum):
    """What a die did, apart from scoring."""

    NONE = ""
    FIZZLE = "fizzle"
    WILD = "wild"
    CANCELLED = "cancelled"
    EXCESS = "excess"
    REMOVED = "removed"
    GLITCH = "glitch"


_VERDICT_WHEN_MET = {
    Mishap.NONE: Verdict.CLEAN,
    Mishap.GLITCH: Verdict.GLITCH,
    Mishap.MISCAST: Verdict.MISCAST,
    Mishap.FIZZLE: Verdict.FIZZLE,
}
_VERDICT_WHEN_SHORT = {
    Mishap.NONE: Verdict.WEAK,
    Mishap.GLITCH: Verdict.WEAK,
    Mishap.MISCAST: Verdict.BACKFIRE,
    Mishap.FIZZLE: Verdict.FIZZLE,
}
_RARE = Fraction(1, 200)
_NO_ROLLS = dict.fromkeys(Verdict, 0)


def verdict_of(successes: int, mishap: Mishap, need: int) -> Verdict:
    return _VERDICT_WHEN_MET[mishap] if successes >= need else _VERDICT_WHEN_SHORT[mishap]


def headline(verdict: Verdict, successes: int, scoring: Scoring) -> str:
    lost = " lost" if verdict is Verdict.FIZZLE and successes > 0 else ""
    return f"{verdict.label} · {scoring.name(successes)}{lost}"


class Die(Struct, frozen=True):
    face: int
    success: bool = False
    mark: Mark = Mark.NONE
    worth: int = 0
    """The successes that this die gave. Where dice are added up, it is 0."""
    adds_a_die: bool = False

    @property
    def words(self) -> tuple[str, ...]:
        """What the die did, such as ('success', 'wild'). It is empty for a plain miss."""
        words = []
        if self.worth not in (0, 1):
            words.append(signed(self.worth))
        elif self.success:
            words.append("success")
        if self.mark is not Mark.NONE:
            words.append(self.mark.value)
        return tuple(words)


class Cast(Struct, frozen=True):
    """A judged roll."""

    dice: tuple[Die, ...]
    successes: int
    mishap: Mishap
    verdict: Verdict
    why: str
    has_choice: bool
    """Whether the caster may pick between a miscast and a fizzle."""
    total: int | None
    """The sum of the dice, under rules that add them."""
    severity: int
    """The tier of a miscast's consequences, 1 to 3; 0 when there is no miscast."""
    added: tuple[Die, ...] = ()
    """The dice that others added, wave after wave. `dice` has only the pool."""


_ROLE_OF_MARK = {
    Mark.FIZZLE: Role.FIZZLE,
    Mark.WILD: Role.WILD,
    Mark.CANCELLED: Role.MADE_SAFE,
    Mark.EXCESS: Role.EXCESS,
    Mark.REMOVED: Role.REMOVED,
    Mark.GLITCH: Role.GLITCH,
}


def tags_of(die: Die, verdict: Verdict) -> tuple[Tag, ...]:
    """What a die scored, and what else it did. A fizzle's successes are lost."""
    tags = []
    if verdict is Verdict.FIZZLE and (die.success or die.worth > 0):
        tags.append(Tag(Role.LOST))
    elif die.worth > 1:
        tags.append(Tag(Role.SUCCESS, die.worth))
    elif die.worth < 0:
        tags.append(Tag(Role.SUBTRACTS, die.worth))
    elif die.success:
        tags.append(Tag(Role.SUCCESS))
    if die.adds_a_die:
        tags.append(Tag(Role.AGAIN))
    if die.mark is not Mark.NONE:
        tags.append(Tag(_ROLE_OF_MARK[die.mark]))
    return tuple(tags)


Counts = dict[tuple[int, Mishap], int]


class Odds(Struct, frozen=True):
    """How many of the `total` possible rolls give each (successes, mishap)."""

    counts: Counts
    total: int
    need: int
    severities: tuple[int, ...] = ()
    """How many rolls give a miscast of each tier, whether or not the need is met."""
    is_open_ended: bool = False
    """Whether dice roll again, so that its highest successes are too rare to list."""

    def chance(self, verdict: str) -> Fraction:
        return Fraction(self.by_verdict()[one_of("The verdict", verdict, Verdict)], self.total)

    def works(self) -> Fraction:
        """The chance that the spell takes effect at all: clean, glitch or miscast."""
        rolls = self.by_verdict()
        return Fraction(sum(rolls[verdict] for verdict in WORKING), self.total)

    def risk(self, severity: str = "minor") -> Fraction:
        """The chance of consequences that are this bad or worse: a miscast or a backfire."""
        if severity not in TIERS:
            raise BonecastError(f"`severity` must be {either(TIERS)}, not {quoted(severity)}.")
        return Fraction(sum(self.severities[TIERS.index(severity) :]), self.total)

    def gathered(self) -> "Odds":
        """The odds with an open end's rarest successes gathered into one last number."""
        if not self.is_open_ended:
            return self
        rows = self.by_successes()
        last = max(rows)
        beyond = 0
        while last > max(self.need, min(rows)) and beyond < self.total * _RARE:
            beyond += sum(rows[last].values())
            last -= 1
        counts: Counter[tuple[int, Mishap]] = Counter()
        for (successes, mishap), rolls in self.counts.items():
            counts[min(successes, last + 1), mishap] += rolls
        return replace(self, counts=dict(counts))

    def by_verdict(self) -> dict[Verdict, int]:
        rolls = _NO_ROLLS.copy()
        need = self.need
        for (successes, mishap), count in self.counts.items():
            # This is `verdict_of`, without the cost of a call for each outcome.
            verdicts = _VERDICT_WHEN_MET if successes >= need else _VERDICT_WHEN_SHORT
            rolls[verdicts[mishap]] += count
        return rolls

    def by_successes(self) -> dict[int, dict[Verdict, int]]:
        """The rolls of each verdict for every number of successes, from the fewest possible."""
        possible = [successes for successes, _ in self.counts]
        span = range(min(possible), max(possible) + 1)
        rows: dict[int, dict[Verdict, int]] = {successes: {} for successes in span}
        for (successes, mishap), count in self.counts.items():
            row = rows[successes]
            verdict = verdict_of(successes, mishap, self.need)
            row[verdict] = row.get(verdict, 0) + count
        return rows


def clean_and_works(odds: Odds) -> str:
    return f"Clean {percent(odds.chance(Verdict.CLEAN))} · works {percent(odds.works())}"
