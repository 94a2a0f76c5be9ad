"""What belongs to a campaign as a whole, and the suggestions that it starts with."""

import tomllib
from functools import cache

from msgspec import Struct

import resources
from engine.campaign.caster import Spell


class Settings(Struct, frozen=True, omit_defaults=True):
    """None stands for Bonecast's own text, until the GM edits it."""

    round: int = 1
    own_examples: tuple[Spell, ...] | None = None

    @property
    def examples(self) -> tuple[Spell, ...]:
        return _default_examples() if self.own_examples is None else self.own_examples


@cache
def _default_examples() -> tuple[Spell, ...]:
    grid = tomllib.loads(resources.text("spells/examples.toml"))
    return tuple(
        Spell(name, talent, sphere)
        for talent, row in grid.items()
        for sphere, names in row.items()
        for name in names
    )
