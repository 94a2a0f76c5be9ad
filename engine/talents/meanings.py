"""What a Talent or a Sphere is for, and the words that point to it."""

from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

import resources
from engine.schema import Name
from engine.talents.spells import Axis

MOST_WORDS = 2000
LONGEST_MEANING = 400


class Meaning(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    about: Annotated[str, Meta(max_length=LONGEST_MEANING)] = ""
    words: Annotated[
        tuple[Name, ...],
        Meta(max_length=MOST_WORDS, description=f"a list of up to {MOST_WORDS:,} words in quotes"),
    ] = ()


@cache
def usual_meanings() -> dict[Axis, tuple[Meaning, ...]]:
    """Bonecast's own, for the Talents and Spheres of its usual grid."""
    text = resources.text("suggestions/meanings.toml")
    by_key = msgspec.toml.decode(text, type=dict[str, tuple[Meaning, ...]])
    return {"talent": by_key["talents"], "sphere": by_key["spheres"]}
