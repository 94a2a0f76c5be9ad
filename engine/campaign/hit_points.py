"""Hit points, and what is typed to change them."""

import re
from enum import Enum, auto
from random import Random
from typing import Annotated, NamedTuple, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.dice import draw, parse_formula
from engine.errors import BonecastError, quoted
from engine.wording import searchable

MOST_HIT_POINTS = 9999

_Number = Annotated[int, Meta(ge=0, le=MOST_HIT_POINTS)]


class HitPoints(Struct, frozen=True, forbid_unknown_fields=True):
    now: _Number
    most: _Number
    """0 for no maximum, as in the number that an older campaign's summons shared."""

    def __post_init__(self) -> None:
        if 0 < self.most < self.now:
            raise BonecastError(f"Hit points cannot be {self.now} when the most is {self.most}.")

    @classmethod
    def full(cls, most: int) -> Self:
        return cls(most, most)

    @property
    def is_down(self) -> bool:
        return self.now == 0

    @property
    def is_low(self) -> bool:
        """Whether half or more is lost."""
        return 2 * self.now <= self.most

    @property
    def words(self) -> str:
        return f"{self.now} of {self.most}" if self.most else str(self.now)

    def with_most(self, most: int) -> Self:
        """The hit points under a new maximum. One who was unhurt still is."""
        now = most if self.now == self.most else min(self.now, most)
        return replace(self, now=now, most=most)


class Blow(Enum):
    WOUND = auto()
    HEAL = auto()
    SET = auto()


_BLOW_OF_SIGN = {"-": Blow.WOUND, "+": Blow.HEAL, "=": Blow.SET}


class HitPointChange(NamedTuple):
    """What was typed, such as -4, +2, =12 or -2d6. A bare amount sets them."""

    blow: Blow
    amount: str
    """A number, a sum such as 27-7, or a roll."""

    @classmethod
    def read(cls, text: str) -> Self:
        plain = re.sub("[−–]", "-", "".join(searchable(text).split()))
        sign = plain[:1]
        if sign in _BLOW_OF_SIGN:
            change = cls(_BLOW_OF_SIGN[sign], plain[1:])
        else:
            change = cls(Blow.SET, plain)
        is_sum = re.fullmatch(r"[0-9]{1,9}([+-][0-9]{1,9}){0,20}", change.amount)
        if not (is_sum or parse_formula(change.amount)):
            raise BonecastError(f"{quoted(text)} is no number. Type one, a roll, -4 or +2.")
        return change

    @property
    def is_rolled(self) -> bool:
        return parse_formula(self.amount) is not None

    def number(self, dice: Random) -> int:
        """What the amount comes to. A roll is made afresh each time, and gives at least 1."""
        if formula := parse_formula(self.amount):
            number = max(sum(draw(formula.dice, formula.sides, dice)) + formula.bonus, 1)
        else:
            number = self._sum()
        if number > MOST_HIT_POINTS:
            raise BonecastError(f"That is over the limit of {MOST_HIT_POINTS:,}.")
        return number

    def applied(self, before: HitPoints | None, number: int) -> HitPoints:
        """The hit points afterwards. Only setting them works on one who has none."""
        if self.blow is Blow.SET:
            if before and not before.most:
                return HitPoints(number, 0)
            return HitPoints(number, max(before.most if before else 1, number))
        assert before is not None
        if self.blow is Blow.WOUND:
            return replace(before, now=max(before.now - number, 0))
        return replace(before, now=min(before.now + number, before.most or MOST_HIT_POINTS))

    def _sum(self) -> int:
        first, *others = map(int, re.findall(r"[+-]?[0-9]+", self.amount))
        # Two wounds, typed as -4-3, take away 7.
        rest = -sum(others) if self.blow is Blow.WOUND else sum(others)
        return max(first + rest, 0)


def new_maximum(text: str, before: HitPoints | None, dice: Random) -> HitPoints | None:
    """The hit points under a maximum typed as a number or a roll. Blank text is none."""
    if not text.strip():
        return None
    change = HitPointChange.read(text)
    most = change.number(dice)
    if change.blow is not Blow.SET or most == 0:
        raise BonecastError("Give the most hit points that they can have, such as 12 or 2d8.")
    return before.with_most(most) if before and before.most else HitPoints.full(most)
