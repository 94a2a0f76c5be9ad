"""What belongs to a campaign as a whole, and the suggestions that it starts with."""

import tomllib
from collections.abc import Mapping
from functools import cache
from random import Random
from typing import TypeVar

import msgspec
from msgspec import Struct

import resources
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Spell
from engine.wording import folded

T = TypeVar("T")

GENERAL = "General"
TIERS = ("minor", "serious", "dire")
GUIDE_STEPS = 5

Chart = dict[str, dict[str, tuple[str, ...]]]
"""Prompts for a miscast, by Sphere and then by tier."""
Guide = dict[str, tuple[str, ...]]
"""What 1 to 5 successes achieve, by Talent."""


class Fight(Struct, frozen=True):
    name: str
    order: tuple[str, ...]
    """Of slots. One who has left keeps their place, and a latecomer comes after them all."""
    turn: str


class GameChoice(Struct, frozen=True):
    rules: Ruleset | None
    """None is the Spell Matrix."""


class Settings(Struct, frozen=True, omit_defaults=True):
    """None stands for Bonecast's own text, until the GM edits it."""

    round: int = 1
    own_examples: tuple[Spell, ...] | None = None
    own_chart: Chart | None = None
    own_guide: Guide | None = None
    game: GameChoice | None = None
    """None until one is chosen: it is then whatever most of the casters use."""
    fight: Fight | None = None
    beat: int = 0
    """Counts rounds too, but never starts again, so that nothing comes due twice in one."""
    buried: tuple[str, ...] = ()
    """The ids of secret casters who were deleted. Players are still not told their names."""

    @property
    def examples(self) -> tuple[Spell, ...]:
        return _default_examples() if self.own_examples is None else self.own_examples

    @property
    def chart(self) -> Chart:
        return _default_chart() if self.own_chart is None else self.own_chart

    @property
    def guide(self) -> Guide:
        return _default_guide() if self.own_guide is None else self.own_guide

    def draw_prompt(self, sphere: str, severity: int, source: Random, other_than: str = "") -> str:
        columns = _own_then_general(self.chart, sphere)
        prompts = next(filter(None, (each.get(TIERS[severity - 1]) for each in columns)), ("",))
        return source.choice([each for each in prompts if each != other_than] or prompts)

    def achievement(self, talent: str, need: int) -> str:
        """What this many successes achieve, or nothing if the guide does not say."""
        lines = _own_then_general(self.guide, talent)
        return next((each[need - 1] for each in lines if len(each) >= need and each[need - 1]), "")


def _own_then_general(table: Mapping[str, T], name: str) -> list[T]:
    by_name = {folded(key): value for key, value in table.items()}
    return [by_name[key] for key in map(folded, (name, GENERAL)) if key in by_name]


@cache
def _default_examples() -> tuple[Spell, ...]:
    grid = tomllib.loads(resources.text("spells/examples.toml"))
    return tuple(
        Spell(name, talent, sphere)
        for talent, row in grid.items()
        for sphere, names in row.items()
        for name in names
    )


@cache
def _default_chart() -> Chart:
    return msgspec.toml.decode(resources.text("suggestions/chart.toml"), type=Chart)


@cache
def _default_guide() -> Guide:
    return msgspec.toml.decode(resources.text("suggestions/guide.toml"), type=Guide)
