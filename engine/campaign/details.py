"""What the GM notes about something in play. Each fact is optional."""

import re
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.campaign.hit_points import HitPoints
from engine.errors import BonecastError, quoted
from engine.wording import one_line

LONGEST = {"name": 200, "target": 200, "note": 2000}
LARGEST_NUMBER = 9999
_MOST_CREATURES = 100

Fact = Literal["name", "target", "count", "hit_points", "note", "rounds_left"]


class Details(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    target: str = ""
    count: int | None = None
    hit_points: int | None = None
    """One number for all its creatures. Only a campaign from before format 4 has one."""
    creatures: tuple[HitPoints, ...] = ()
    """The hit points of each."""
    note: str = ""

    @property
    def all_hit_points(self) -> tuple[HitPoints, ...]:
        """Those of each creature, or the one number that they share."""
        return self.creatures if self.hit_points is None else (HitPoints(self.hit_points, 0),)

    def with_hit_points(self, at: int, hit_points: HitPoints) -> Self:
        """The details with one of `all_hit_points` changed."""
        if self.hit_points is not None:
            return replace(self, hit_points=hit_points.now)
        creatures = (*self.creatures[:at], hit_points, *self.creatures[at + 1 :])
        return replace(self, creatures=creatures)

    def typed(self, fact: Fact, text: str) -> Self:
        """The details with one fact set from what the GM typed."""
        if fact == "count":
            return self._with_count(typed_number(text, self.count))
        if len(text) > LONGEST[fact]:
            raise BonecastError(f"A {fact} has at most {LONGEST[fact]:,} characters.")
        return replace(self, **{fact: one_line(text)})

    def _with_count(self, count: int | None) -> Self:
        """New creatures are unhurt. When there are fewer, those that are down go first."""
        creatures = list(self.creatures)
        if creatures:
            wanted = creatures_for(count)
            creatures += [HitPoints.full(creatures[-1].most)] * (wanted - len(creatures))
            while len(creatures) > wanted:
                down = [at for at, each in enumerate(creatures) if each.is_down]
                del creatures[down[-1] if down else -1]
        return replace(self, count=count, creatures=tuple(creatures))


def creatures_for(count: int | None) -> int:
    """How many lots of hit points a thing in play with this count has."""
    if count and count > _MOST_CREATURES:
        raise BonecastError(f"Hit points can be kept for at most {_MOST_CREATURES} creatures.")
    return count or 1


def typed_number(text: str, now: int | None) -> int | None:
    """The number after typing: '27' sets it, and '-7', '+3' or '27-7' do sums. Blank is None."""
    plain = re.sub("[−–]", "-", "".join(text.split()))
    if not plain:
        return None
    if not re.fullmatch(r"[+-]?\d{1,9}([+-]\d{1,9}){0,20}", plain):
        raise BonecastError(f"{quoted(text)} is no number. Type one, or a change such as -7.")
    if plain[0] == "-" and now is None:
        raise BonecastError(f"There is no number yet to take {plain[1:]} from.")
    number = sum(map(int, re.findall(r"[+-]?\d+", plain)))
    if plain[0] in "+-" and now is not None:
        number += now
    if number > LARGEST_NUMBER:
        raise BonecastError(f"That is over the limit of {LARGEST_NUMBER:,}.")
    return max(number, 0)
