"""Whoever can be wounded: a caster, or one creature of something in play."""

from typing import NamedTuple

from engine.campaign.caster import Caster
from engine.campaign.entries import InPlay
from engine.campaign.hit_points import HitPoints


class Target(NamedTuple):
    """Names one body."""

    key: str
    """A caster's id, or the key of something in play."""
    creature: int | None = None
    """Which of its creatures, from 0. None for a caster."""


class Body(NamedTuple):
    target: Target
    name: str
    hit_points: HitPoints | None


def body_of(caster: Caster) -> Body:
    return Body(Target(caster.id), caster.name, caster.hit_points)


def creatures_of(item: InPlay) -> list[Body]:
    """Its creatures that have hit points. Several are numbered, as in 'Bone wolves 2'."""
    every = item.details.all_hit_points
    return [
        Body(Target(item.key, at), f"{item.label} {at + 1}" if len(every) > 1 else item.label, each)
        for at, each in enumerate(every)
    ]
