"""Changing a game's Talents or Spheres. Whatever belongs to a name goes with it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.talents.ruleset import Ruleset
from engine.talents.spells import Axis
from engine.talents.suggestions import GENERAL
from engine.wording import counted, folded


class GridHeading(NamedTuple):
    name: str
    rank: int = 0
    icon: str = ""
    was: str = ""
    """Its name before the change. A new heading has none."""


def headings(rules: Ruleset, axis: Axis) -> list[GridHeading]:
    if axis == "talent":
        return [GridHeading(n, r, "", n) for n, r in zip(rules.talents, rules.ranks, strict=True)]
    icons = rules.sphere_icons or ("",) * len(rules.spheres)
    return list(map(GridHeading, rules.spheres, rules.ranks_of_spheres, icons, rules.spheres))


def with_headings(rules: Ruleset, axis: Axis, new: Sequence[GridHeading]) -> Ruleset:
    names = tuple(each.name for each in new)
    ranks = tuple(each.rank for each in new)
    to = {folded(each.was): each.name for each in new}
    examples = rules.examples and tuple(
        replace(spell, **{axis: to[key]})
        for spell in rules.examples
        if (key := folded(getattr(spell, axis))) in to
    )
    to.setdefault(folded(GENERAL), GENERAL)
    if axis == "talent":
        guide = rules.guide and tuple(
            replace(each, talent=to[key])
            for each in rules.guide
            if (key := folded(each.talent)) in to
        )
        of_spheres = None if ranks == rules.ranks_of_spheres else rules.ranks_of_spheres
        return replace(
            rules,
            talents=names,
            ranks=ranks,
            sphere_ranks=of_spheres,
            examples=examples,
            guide=guide,
        )
    chart = rules.chart and tuple(
        replace(each, sphere=to[key]) for each in rules.chart if (key := folded(each.sphere)) in to
    )
    icons = tuple(each.icon for each in new)
    return replace(
        rules,
        spheres=names,
        sphere_ranks=None if ranks == rules.ranks else ranks,
        sphere_icons=icons if any(icons) else None,
        examples=examples,
        chart=chart,
    )


def lost_between(before: Ruleset, after: Ruleset) -> list[str]:
    """The game's own text that a change of headings drops, in words."""
    lost = []
    if spells := len(before.examples or ()) - len(after.examples or ()):
        lost.append(counted(spells, "example spell"))
    if len(before.chart or ()) > len(after.chart or ()):
        lost.append("its miscast prompts")
    if len(before.guide or ()) > len(after.guide or ()):
        lost.append("its guide to successes")
    return lost
