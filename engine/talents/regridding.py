"""Changing a game's Talents or Spheres. Whatever belongs to a name goes with it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.talents.ruleset import Ruleset
from engine.talents.spells import Axis
from engine.talents.suggestions import GENERAL
from engine.wording import counted, folded

_Headed = TypeVar("_Headed", bound=Struct)

_GENERAL_STAYS = {folded(GENERAL): GENERAL}


class GridHeading(NamedTuple):
    """One Talent or Sphere."""

    name: str
    rank: int = 0
    icon: str = ""
    was: str = ""
    """Its name before the change. A new heading has none."""


def headings(rules: Ruleset, axis: Axis) -> list[GridHeading]:
    """The game's Talents or its Spheres, as they are before a change."""
    if axis == "talent":
        talents = zip(rules.talents, rules.ranks, strict=True)
        return [GridHeading(name, rank, was=name) for name, rank in talents]
    icons = rules.sphere_icons or ("",) * len(rules.spheres)
    spheres = zip(rules.spheres, rules.ranks_of_spheres, icons, strict=True)
    return [GridHeading(name, rank, icon, was=name) for name, rank, icon in spheres]


def with_headings(rules: Ruleset, axis: Axis, new: Sequence[GridHeading]) -> Ruleset:
    """The game with these Talents or Spheres. What belonged to a removed one is dropped."""
    return _with_talents(rules, new) if axis == "talent" else _with_spheres(rules, new)


def _with_talents(rules: Ruleset, new: Sequence[GridHeading]) -> Ruleset:
    new_names = _new_names(new)
    ranks = tuple(each.rank for each in new)
    return replace(
        rules,
        talents=tuple(each.name for each in new),
        ranks=ranks,
        sphere_ranks=None if ranks == rules.ranks_of_spheres else rules.ranks_of_spheres,
        examples=_renamed(rules.examples, "talent", new_names),
        guide=_renamed(rules.guide, "talent", _GENERAL_STAYS | new_names),
        talent_meanings=_renamed(rules.talent_meanings, "name", new_names) or (),
    )


def _with_spheres(rules: Ruleset, new: Sequence[GridHeading]) -> Ruleset:
    new_names = _new_names(new)
    ranks = tuple(each.rank for each in new)
    icons = tuple(each.icon for each in new)
    return replace(
        rules,
        spheres=tuple(each.name for each in new),
        sphere_ranks=None if ranks == rules.ranks else ranks,
        sphere_icons=icons if any(icons) else None,
        examples=_renamed(rules.examples, "sphere", new_names),
        chart=_renamed(rules.chart, "sphere", _GENERAL_STAYS | new_names),
        sphere_meanings=_renamed(rules.sphere_meanings, "name", new_names) or (),
    )


def _new_names(new: Sequence[GridHeading]) -> dict[str, str]:
    """Each heading's name, by its old name folded."""
    return {folded(each.was): each.name for each in new}


def _renamed(
    records: tuple[_Headed, ...] | None, field: str, new_names: dict[str, str]
) -> tuple[_Headed, ...] | None:
    """The records whose heading remains, under its new name. `field` holds that name."""
    if records is None:
        return None
    kept = []
    for record in records:
        old_name = folded(getattr(record, field))
        if old_name in new_names:
            kept.append(replace(record, **{field: new_names[old_name]}))
    return tuple(kept)


def lost_between(before: Ruleset, after: Ruleset) -> list[str]:
    """The game's own text that a change of headings drops, in words."""
    lost = []
    if spells := len(before.examples or ()) - len(after.examples or ()):
        lost.append(counted(spells, "example spell"))
    if len(before.chart or ()) > len(after.chart or ()):
        lost.append("its miscast prompts")
    if len(before.guide or ()) > len(after.guide or ()):
        lost.append("its guide to successes")
    had_meanings = len(before.talent_meanings + before.sphere_meanings)
    if had_meanings > len(after.talent_meanings + after.sphere_meanings):
        lost.append("its list of words")
    return lost
