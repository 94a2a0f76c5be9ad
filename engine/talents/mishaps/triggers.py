"""Patterns in a roll give mishaps. The first of the game's triggers that fits decides."""

from collections import Counter
from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from engine.errors import SchemaError, SchemaKey
from engine.talents.dice_names import name_dice
from engine.talents.face_lists import FaceList, any_of, check_faces
from engine.talents.mishaps.base import Harm, MishapKind, Ruling, Terms
from engine.talents.outcomes import TIERS, Mark, Mishap
from engine.talents.scoring import Scoring
from engine.talents.tally import Tally, Watch, WatchedFaces
from engine.wording import n_dice, spelled

MOST_GENERAL_DICE = 20
"""In a pool, under any of the rules that only the general counter knows."""
MOST_TRIGGERS = 6
MOST_ALIKE = 5
_MOST_LISTS = 2

Gives = Literal["glitch", "fizzle", "minor", "serious", "dire"]
HowMany = Annotated[
    Annotated[int, Meta(ge=1, le=MOST_GENERAL_DICE)] | Literal["most", "all"] | None,
    Meta(description=f'a whole number from 1 to {MOST_GENERAL_DICE}, "most" or "all"'),
]

_NO_HARM = Harm(Mishap.NONE)
_HARMS = {
    "glitch": Harm(Mishap.GLITCH),
    "fizzle": Harm(Mishap.FIZZLE),
    **{name: Harm(Mishap.MISCAST, tier) for tier, name in enumerate(TIERS, 1)},
}
_MARKS = {Mishap.GLITCH: Mark.GLITCH, Mishap.FIZZLE: Mark.FIZZLE, Mishap.MISCAST: Mark.WILD}


class Trigger(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """It has either `alike`, or `faces` and `dice`."""

    alike: Annotated[int, Meta(ge=2, le=MOST_ALIKE)] | None = None
    faces: FaceList = ()
    dice: HowMany = None
    gives: Gives

    @property
    def harm(self) -> Harm:
        return _HARMS[self.gives]

    def least(self, pool: int) -> int:
        """The count of dice at which it fits."""
        if self.dice == "most":
            return pool // 2 + 1
        if self.dice == "all":
            return pool
        return self.alike or self.dice or 0

    def groups(self, dice: tuple[int, ...]) -> list[list[int]]:
        """The places of each lot of dice that is counted together."""
        lists = [(face,) for face in Counter(dice)] if self.alike else [self.faces]
        return [[at for at, face in enumerate(dice) if face in faces] for faces in lists]

    def describe(self) -> str:
        """When it fits, such as 'two dice match' or 'most dice show 1'."""
        if self.alike:
            return f"{spelled(self.alike)} dice match"
        if self.dice == 1:
            return f"a die shows {any_of(self.faces)}"
        how_many = spelled(self.dice) if isinstance(self.dice, int) else self.dice
        return f"{how_many} dice show {any_of(self.faces)}"

    def describe_harm(self) -> str:
        return f"a {self.gives} miscast" if self.gives in TIERS else f"a {self.gives}"

    def check(self, key: str, sides: int) -> None:
        keys = {name: SchemaKey(f"{key}.{name}") for name in ("alike", "faces", "dice")}
        if bool(self.alike) == bool(self.faces):
            raise SchemaError("a trigger needs either {alike} or {faces}, and not both.", **keys)
        if self.alike and self.dice:
            raise SchemaError("{dice} goes with {faces}, and not with {alike}.", **keys)
        if self.faces and not self.dice:
            raise SchemaError('{faces} needs {dice}: a number, "most" or "all".', **keys)
        check_faces(f"{key}.faces", self.faces, sides)


class Triggers(MishapKind, frozen=True, tag="triggers", cache_hash=True):
    is_tallied: ClassVar[bool] = True

    when: Annotated[
        tuple[Trigger, ...],
        Meta(
            min_length=1,
            max_length=MOST_TRIGGERS,
            description=f"a list of 1 to {MOST_TRIGGERS} triggers",
        ),
    ]

    @property
    def groups_matches(self) -> bool:
        return any(each.alike for each in self.when)

    @property
    def face_lists(self) -> list[frozenset[int]]:
        """The different lists of faces that the triggers use."""
        return list(dict.fromkeys(frozenset(each.faces) for each in self.when if each.faces))

    def shadowed(self, cap: int) -> list[Trigger]:
        """Those that never decide, since an earlier one fits whenever they do."""

        def covers(earlier: Trigger, later: Trigger) -> bool:
            is_same_count = set(earlier.faces) == set(later.faces)
            pools = range(1, cap + 1)
            return is_same_count and all(earlier.least(n) <= later.least(n) for n in pools)

        return [
            later
            for at, later in enumerate(self.when)
            if any(covers(earlier, later) for earlier in self.when[:at])
        ]

    def check(self, sides: int, scoring: Scoring) -> None:
        for number, trigger in enumerate(self.when, 1):
            trigger.check(f"mishap.when[{number}]", sides)
        if len(self.face_lists) > _MOST_LISTS:
            raise SchemaError(
                "{key} may use at most {most} different lists of faces, not {found}.",
                key=SchemaKey("mishap.when"),
                most=_MOST_LISTS,
                found=len(self.face_lists),
            )

    def watch(self, mastery: int) -> Watch:
        def enough(triggers: list[Trigger]) -> int:
            return max((each.least(MOST_GENERAL_DICE) + mastery for each in triggers), default=0)

        lists = []
        for faces in self.face_lists:
            users = [each for each in self.when if frozenset(each.faces) == faces]
            lists.append(WatchedFaces(faces, enough(users)))
        return Watch(enough([each for each in self.when if each.alike]), tuple(lists))

    def judge(self, tally: Tally, pool: int, terms: Terms) -> Harm:
        trigger = self._first_fit(tally, pool, terms.mastery)
        return trigger.harm if trigger else _NO_HARM

    def resolve(self, dice: tuple[int, ...], successes: int, terms: Terms) -> Ruling:
        mastery = terms.mastery
        tally = self.watch(mastery).tally(dice)
        fitting = self._first_fit(tally, len(dice), mastery)
        threat = self._first_fit(tally, len(dice), mastery=0)
        marks = [Mark.NONE] * len(dice)
        if fitting:
            _mark_tripped(marks, fitting, dice, mastery)
        elif threat:
            _mark_spared(marks, threat, dice)
        why = _why(dice, marks, fitting, mastery)
        mishap, severity = self.judge(tally, len(dice), terms)
        return Ruling(successes, mishap, marks, why, severity)

    def describe(self, sides: int) -> list[str]:
        lines = [f"If {each.describe()}, that is {each.describe_harm()}." for each in self.when]
        return [*lines, "The first of those that fits decides."] if len(lines) > 1 else lines

    def describe_cancelling(self) -> list[str]:
        return ["Each point of Mastery takes one die off those counts. It still scores."]

    def describe_mastery(self, mastery: int) -> str:
        counted = "each set" if self.groups_matches else "the count"
        return f"takes {n_dice(mastery)} off {counted}" if mastery else "cancels nothing"

    def why_never_clean(self, terms: Terms) -> str:
        return f"Every roll that reaches need {terms.need} has a mishap."

    def _first_fit(self, tally: Tally, pool: int, mastery: int) -> Trigger | None:
        if not pool:
            return None
        for trigger, place, least in _thresholds(self, pool):
            if tally[place] - mastery >= least:
                return trigger
        return None


# The counter judges tens of thousands of tallies.
@lru_cache(maxsize=128)
def _thresholds(triggers: Triggers, pool: int) -> list[tuple[Trigger, int, int]]:
    """Each trigger, the place of its count in a tally, and the count at which it fits."""
    places = {faces: at for at, faces in enumerate(triggers.face_lists, 1)}
    return [
        (each, 0 if each.alike else places[frozenset(each.faces)], each.least(pool))
        for each in triggers.when
    ]


def _mark_tripped(marks: list[Mark], trigger: Trigger, dice: tuple[int, ...], mastery: int) -> None:
    for group in trigger.groups(dice):
        if len(group) - mastery >= trigger.least(len(dice)):
            for number, at in enumerate(group):
                marks[at] = Mark.CANCELLED if number < mastery else _MARKS[trigger.harm.mishap]


def _mark_spared(marks: list[Mark], threat: Trigger, dice: tuple[int, ...]) -> None:
    """Mark the dice without which this trigger does not fit."""
    allowed = threat.least(len(dice)) - 1
    for group in threat.groups(dice):
        for at in group[allowed:]:
            marks[at] = Mark.CANCELLED


def _why(dice: tuple[int, ...], marks: list[Mark], fitting: Trigger | None, mastery: int) -> str:
    marked = list(zip(dice, marks, strict=True))
    cancelled = sorted(face for face, mark in marked if mark is Mark.CANCELLED)
    clauses = []
    if cancelled:
        clauses.append(f"Mastery {mastery} cancelled {name_dice(cancelled, dice, False)}")
    if fitting:
        tripped = sorted(face for face, mark in marked if mark in _MARKS.values())
        named = name_dice(tripped, dice, are_the_rest=bool(cancelled))
        clauses.append(f"{fitting.describe()} ({named}), which is {fitting.describe_harm()}")
    return "; ".join(clauses)
