"""How the rules that two casters play by differ, in words."""

from engine.campaign.caster import Caster
from engine.talents.ruleset import Ruleset
from engine.wording import listed


def rule_differences(old: Caster, new: Caster) -> list[str]:
    """A line for each difference. There is none if they play by the same rules."""
    lines = _changed("System", _system(old), _system(new))
    lines += _changed("Length of two 6s", _length_of_two_sixes(old), _length_of_two_sixes(new))
    if old.rules != new.rules:
        lines += _of_rules(old.rules, new.rules)
    return lines


def describe_change(what: str, old: object, new: object) -> str:
    before = "none" if old == "" else old
    after = "none" if new == "" else new
    return f"{what}: {before} → {after}"


def _changed(what: str, old: object, new: object) -> list[str]:
    """Returns one line if the values differ, and no line if they are the same."""
    return [] if old == new else [describe_change(what, old, new)]


def _system(caster: Caster) -> str:
    system = caster.system
    return "Talents × Spheres" if isinstance(system, Ruleset) else system


def _length_of_two_sixes(caster: Caster) -> int:
    return 8 if caster.every_six else 7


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
        ("Talents' meanings", old.talent_meanings != new.talent_meanings),
        ("Spheres' meanings", old.sphere_meanings != new.sphere_meanings),
        ("miscast chart", old.chart != new.chart),
        ("guide to successes", old.guide != new.guide),
        ("Matrix spells", old.matrix_spells != new.matrix_spells),
    ):
        if differs:
            lines.append(f"The game has another version of its {what}.")
    return lines or ["The ruleset's wording differs."]
