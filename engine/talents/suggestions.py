"""A game's miscast chart and its guide to successes, and Bonecast's own for games with none."""

from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

import resources
from engine.schema import Name
from engine.talents.outcomes import TIERS
from engine.talents.spells import Spell

GENERAL = "General"
GUIDE_STEPS = 5

Chart = dict[str, dict[str, tuple[str, ...]]]
"""Prompts for a miscast, by Sphere and then by tier."""
Guide = dict[str, tuple[str, ...]]
"""What 1 to 5 successes achieve, by Talent."""

_Lines = Annotated[tuple[str, ...], Meta(description="a list of texts in quotes")]


class Prompts(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One column of a chart, as a game's file has it."""

    sphere: Name
    minor: _Lines = ()
    serious: _Lines = ()
    dire: _Lines = ()


class Steps(Struct, frozen=True, forbid_unknown_fields=True):
    """One line of a guide, as a game's file has it."""

    talent: Name
    steps: Annotated[
        tuple[str, ...],
        Meta(max_length=GUIDE_STEPS, description=f"a list of up to {GUIDE_STEPS} texts in quotes"),
    ]


def chart_of(columns: tuple[Prompts, ...]) -> Chart:
    return {each.sphere: {tier: getattr(each, tier) for tier in TIERS} for each in columns}


def columns_of(chart: Chart) -> tuple[Prompts, ...]:
    """A chart as a game's file has it, without its empty columns."""
    return tuple(Prompts(name, **tiers) for name, tiers in chart.items() if any(tiers.values()))


def guide_of(lines: tuple[Steps, ...]) -> Guide:
    return {each.talent: each.steps for each in lines}


def lines_of(guide: Guide) -> tuple[Steps, ...]:
    """A guide as a game's file has it, without its empty lines."""
    return tuple(Steps(name, steps) for name, steps in guide.items() if any(steps))


@cache
def usual_examples() -> tuple[Spell, ...]:
    text = resources.text("spells/examples.toml")
    return msgspec.toml.decode(text, type=dict[str, tuple[Spell, ...]])["examples"]


@cache
def usual_chart() -> Chart:
    return msgspec.toml.decode(resources.text("suggestions/chart.toml"), type=Chart)


@cache
def usual_guide() -> Guide:
    return msgspec.toml.decode(resources.text("suggestions/guide.toml"), type=Guide)


@cache
def sphere_icons() -> tuple[str, ...]:
    """The names of the icons that a Sphere may have."""
    stems = resources.stems("icons")
    return tuple(each.removeprefix("sphere-") for each in stems if each.startswith("sphere-"))
