"""What a game holds beside its dice, with Bonecast's own text where it has none."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import median_low
from typing import TypeVar

from msgspec.structs import replace

from engine.talents.meanings import Meaning, usual_meanings
from engine.talents.ruleset import Ruleset
from engine.talents.spells import MAX_NEED, Axis, Spell
from engine.talents.suggestions import (
    GENERAL,
    Chart,
    Guide,
    chart_of,
    columns_of,
    guide_of,
    lines_of,
    usual_chart,
    usual_examples,
    usual_guide,
)
from engine.wording import folded

T = TypeVar("T")

# Past this for one die, five successes are no longer a wonder, and our guide would mislead.
_MOST_GUIDED = 2


def examples_of(rules: Ruleset) -> tuple[Spell, ...]:
    """The game's example spells, or those of Bonecast's own that fit its grid."""
    if rules.examples is not None:
        return rules.examples
    fitting = tuple(each for each in usual_examples() if each.cell(rules))
    if has_usual_scale(rules):
        return fitting
    # Where one die gives many successes, our needs would be met by any roll.
    scale = best_face(rules)
    return tuple(replace(each, need=min(each.need * scale, MAX_NEED)) for each in fitting)


@lru_cache(maxsize=16)
def usual_need(rules: Ruleset) -> int:
    """The need to start from. Where it is a total, any roll would reach 1."""
    if not rules.scoring.is_a_total:
        return 1
    return median_low([each.need for each in examples_of(rules)] or [rules.die])


def chart_in(rules: Ruleset) -> Chart:
    chart = usual_chart() if rules.chart is None else chart_of(rules.chart)
    return under_names(chart, rules.spheres)


def guide_in(rules: Ruleset) -> Guide:
    if rules.guide is not None:
        return under_names(guide_of(rules.guide), rules.talents)
    return under_names(usual_guide(), rules.talents) if has_usual_scale(rules) else {}


def meanings_in(rules: Ruleset, axis: Axis) -> list[Meaning]:
    """One for each Talent, or for each Sphere. It is blank where nobody has written one."""
    names = rules.talents if axis == "talent" else rules.spheres
    own = rules.talent_meanings if axis == "talent" else rules.sphere_meanings
    known = {folded(each.name): each for each in (*usual_meanings()[axis], *own)}
    return [replace(known.get(folded(name), Meaning(name)), name=name) for name in names]


def with_meaning(rules: Ruleset, axis: Axis, meaning: Meaning) -> Ruleset:
    """The game with this meaning. One that it would have anyway is not written in."""
    key = f"{axis}_meanings"
    others = tuple(
        each for each in getattr(rules, key) if folded(each.name) != folded(meaning.name)
    )
    without = replace(rules, **{key: others})
    if meaning in meanings_in(without, axis):
        return without
    return replace(rules, **{key: (*others, meaning)})


def has_usual_scale(rules: Ruleset) -> bool:
    """Whether successes are scarce enough for Bonecast's own guide to fit."""
    return best_face(rules) <= _MOST_GUIDED


def best_face(rules: Ruleset) -> int:
    """The successes of the best face, without any die that it adds."""
    return max(0, *map(rules.scoring.points, range(1, rules.die + 1))) // rules.scoring.step


def under_names(table: Mapping[str, T], names: Sequence[str]) -> dict[str, T]:
    """The entries for these names and for General, spelled as they are here."""
    by_name = {folded(key): value for key, value in table.items()}
    spelled = {folded(name): name for name in (GENERAL, *names)}
    order = dict.fromkeys(map(folded, (*names, GENERAL)))
    return {spelled[key]: by_name[key] for key in order if key in by_name}


def with_contents(rules: Ruleset, examples: Sequence[Spell], chart: Chart, guide: Guide) -> Ruleset:
    """The game with these contents. An unchanged part is left, so our text is not copied in."""
    are_examples_same = tuple(examples) == examples_of(rules)
    is_chart_same = columns_of(chart) == columns_of(chart_in(rules))
    is_guide_same = lines_of(guide) == lines_of(guide_in(rules))
    return replace(
        rules,
        examples=rules.examples if are_examples_same else tuple(examples),
        chart=rules.chart if is_chart_same else columns_of(chart),
        guide=rules.guide if is_guide_same else lines_of(guide),
    )
