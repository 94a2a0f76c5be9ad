"""What the GM notes about something in play. Each fact is optional."""

import re
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import BonecastError, quoted
from engine.wording import one_line

LONGEST = {"name": 200, "target": 200, "note": 2000}
LARGEST_NUMBER = 9999

Fact = Literal["name", "target", "count", "hit_points", "note", "rounds_left"]


class Details(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    target: str = ""
    count: int | None = None
    hit_points: int | None = None
    note: str = ""

    def typed(self, fact: Fact, text: str) -> Self:
        """The details with one fact set from what the GM typed."""
        if fact not in LONGEST:
            return replace(self, **{fact: typed_number(text, getattr(self, fact))})
        if len(text) > LONGEST[fact]:
            raise BonecastError(f"A {fact} has at most {LONGEST[fact]:,} characters.")
        return replace(self, **{fact: one_line(text)})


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
