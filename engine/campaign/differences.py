"""What would change if a caster were updated from their file."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.matrix.spells import MatrixSpell
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Axis, Spell
from engine.wording import first_few, listed

_MOST_NAMED = 6

_ListItem = Spell | MatrixSpell | Condition


class Differences(NamedTuple):
    """A line for each thing that would change."""

    rules: list[str]
    """These change the odds of every cast, so they come first."""
    others: list[str]


def differences(old: Caster, new: Caster) -> Differences:
    rules = _changed("System", _system(old), _system(new))
    rules += _changed("Length of two 6s", _length_of_two_sixes(old), _length_of_two_sixes(new))
    if old.rules != new.rules:
        rules += _of_rules(old.rules, new.rules)
    others = _changed("Name", old.name, new.name)
    others += _changed("Player", old.player, new.player)
    others += _changed("Level", old.level, new.level)
    others += _changed("Hit points", _hit_points(old), _hit_points(new))
    others += _changed("Saved rolls", _rolls(old), _rolls(new))
    others += _changed("Name that players see", old.alias or "none", new.alias or "none")
    others += _changed("Dice colour", old.dice_colour, new.dice_colour)
    others += _changed("Stance", old.stance.capitalize(), new.stance.capitalize())
    others += _changed("Risk limit", f"{old.risk_limit}%", f"{new.risk_limit}%")
    for axis in get_args(Axis):
        before = dict(zip(old.names(axis), old.ranks(axis), strict=True))
        for name, rank in zip(new.names(axis), new.ranks(axis), strict=True):
            others += _changed(f"{name} rank", before.get(name, "none"), rank)
    others += _of_list("Conditions", old.conditions, new.conditions)
    others += _of_list("Spells", old.spells, new.spells)
    others += _of_list("Matrix spells", old.matrix_spells, new.matrix_spells)
    if old.notes != new.notes:
        others.append("The notes differ.")
    return Differences(rules, others)


def _system(caster: Caster) -> str:
    system = caster.system
    return "Talents × Spheres" if isinstance(system, Ruleset) else system


def _hit_points(caster: Caster) -> str:
    return caster.hit_points.words if caster.hit_points else "none"


def _rolls(caster: Caster) -> str:
    return ", ".join(each.words for each in caster.rolls) or "none"


def _length_of_two_sixes(caster: Caster) -> int:
    return 8 if caster.every_six else 7


def _changed(what: str, old: object, new: object) -> list[str]:
    """Returns one line if the values differ, and no line if they are the same."""
    if old == new:
        return []
    before = "none" if old == "" else old
    after = "none" if new == "" else new
    return [f"{what}: {before} → {after}"]


def _of_rules(old: Ruleset, new: Ruleset) -> list[str]:
    lines = _changed("Ruleset", old.name, new.name)
    before = old.describe()
    after = new.describe()
    lines += [f"Was: {sentence}" for sentence in before if sentence not in after]
    lines += [f"Now: {sentence}" for sentence in after if sentence not in before]
    lines += _changed("Talents", listed(old.talents), listed(new.talents))
    lines += _changed("Spheres", listed(old.spheres), listed(new.spheres))
    lines += _changed("Ranks to deal", listed(old.ranks), listed(new.ranks))
    lines += _changed(
        "Sphere ranks to deal", listed(old.ranks_of_spheres), listed(new.ranks_of_spheres)
    )
    for what, differs in (
        ("icons", old.sphere_icons != new.sphere_icons),
        ("example spells", old.examples != new.examples),
        ("miscast chart", old.chart != new.chart),
        ("guide to successes", old.guide != new.guide),
        ("Matrix spells", old.matrix_spells != new.matrix_spells),
    ):
        if differs:
            lines.append(f"The game has another version of its {what}.")
    return lines or ["The ruleset's wording differs."]


def _of_list(what: str, old: Sequence[_ListItem], new: Sequence[_ListItem]) -> list[str]:
    before = {item.identity: item for item in old}
    after = {item.identity: item for item in new}
    added = [item for key, item in after.items() if key not in before]
    removed = [item for key, item in before.items() if key not in after]
    changed = [item for key, item in after.items() if key in before and _differ(before[key], item)]
    return [
        f"{what} {verb}: {_named(items)}"
        for verb, items in (("added", added), ("removed", removed), ("changed", changed))
        if items
    ]


def _differ(old: _ListItem, new: _ListItem) -> bool:
    if isinstance(old, Condition) and isinstance(new, Condition):
        return old.words != new.words
    return old != new


def _named(items: list[_ListItem]) -> str:
    names = [item.words if isinstance(item, Condition) else item.name for item in items]
    return first_few(names, _MOST_NAMED)
