"""What would change if a caster were updated from their file."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.matrix.spells import MatrixSpell
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Axis, Spell
from engine.wording import listed

_MOST_NAMED = 6


class Differences(NamedTuple):
    rules: list[str]
    """These change the odds of every cast, so they come first."""
    others: list[str]


def differences(old: Caster, new: Caster) -> Differences:
    rules = _changed("System", _system(old), _system(new))
    rules += _changed("Length of two 6s", *(7 + each.every_six for each in (old, new)))
    if old.rules != new.rules:
        rules += _of_rules(old.rules, new.rules)
    others = _changed("Name", old.name, new.name) + _changed("Player", old.player, new.player)
    others += _changed("Level", old.level, new.level)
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


def _changed(what: str, old: object, new: object) -> list[str]:
    before, after = ("none" if each == "" else each for each in (old, new))
    return [f"{what}: {before} → {after}"] if old != new else []


def _of_rules(old: Ruleset, new: Ruleset) -> list[str]:
    lines = _changed("Ruleset", old.name, new.name)
    before, after = old.describe(), new.describe()
    lines += (f"Was: {each}" for each in before if each not in after)
    lines += (f"Now: {each}" for each in after if each not in before)
    for what, key in (
        ("Talents", "talents"),
        ("Spheres", "spheres"),
        ("Ranks to deal", "ranks"),
        ("Sphere ranks to deal", "ranks_of_spheres"),
    ):
        lines += _changed(what, listed(getattr(old, key)), listed(getattr(new, key)))
    for what, key in (
        ("icons", "sphere_icons"),
        ("example spells", "examples"),
        ("miscast chart", "chart"),
        ("guide to successes", "guide"),
        ("Matrix spells", "matrix_spells"),
    ):
        lines += (
            [f"The game has another version of its {what}."]
            if getattr(old, key) != getattr(new, key)
            else []
        )
    return lines or ["The ruleset's wording differs."]


def _of_list(
    what: str,
    old: Sequence[Spell | MatrixSpell | Condition],
    new: Sequence[Spell | MatrixSpell | Condition],
) -> list[str]:
    def facts(thing: Spell | MatrixSpell | Condition) -> object:
        return thing.words if isinstance(thing, Condition) else thing

    before, after = ({each.identity: each for each in side} for side in (old, new))
    groups = {
        "added": [each for key, each in after.items() if key not in before],
        "removed": [each for key, each in before.items() if key not in after],
        "changed": [
            e for key, e in after.items() if key in before and facts(before[key]) != facts(e)
        ],
    }
    lines = []
    for verb, things in groups.items():
        names = [each.words if isinstance(each, Condition) else each.name for each in things]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED:,} more"]
        if names:
            lines.append(f"{what} {verb}: {listed(names)}")
    return lines
