"""Advice on a caster's ranks, in plain words."""

from fractions import Fraction
from typing import get_args

from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.talents.placings import Placing
from engine.talents.rank_advice import RankAdvice
from engine.talents.spells import Axis
from engine.wording import capitalised, percent, shortened, spelled

_LONGEST_NAME = 24


def with_placing(caster: Caster, placing: Placing) -> Caster:
    return replace(caster, talent_ranks=placing.talent_ranks, sphere_ranks=placing.sphere_ranks)


def name_spells(count: int) -> str:
    return "their one spell" if count == 1 else f"their {spelled(count)} spells"


def describe_worth(placing: Placing, count: int) -> str:
    chance = percent(placing.score)
    if count == 1:
        return f"With these ranks, it works cleanly {chance} of the time."
    return f"With these ranks, they work cleanly {chance} of the time."


def describe_next_rank(caster: Caster, advice: RankAdvice) -> tuple[str, str]:
    """A heading, and what would come of it."""
    step = advice.step
    if step is None:
        return "No rank to raise", "No one rank more would help."
    name = shortened(caster.names(step.axis)[step.at], _LONGEST_NAME)
    return f"Raise {name} next", _describe_gain(advice, step.score)


def describe_best_placing(caster: Caster, advice: RankAdvice) -> tuple[str, str]:
    """A heading, and what would come of it."""
    if not has_better_placing(advice):
        found = "No other way" if advice.best.is_exact else "No other way that was found"
        return "These ranks are well placed", f"{found} to deal them does better."
    ranks = _describe_ranks(with_placing(caster, advice.best))
    return "Or deal the ranks again", f"{ranks}. {_describe_gain(advice, advice.best.score)}"


def describe_best_for(caster: Caster, advice: RankAdvice, count: int) -> str:
    """The best ranks, and what they are worth, for a caster who is being made."""
    ranks = _describe_ranks(with_placing(caster, advice.best))
    return f"{ranks}. {describe_worth(advice.best, count)}"


def has_better_placing(advice: RankAdvice) -> bool:
    return advice.best.score > advice.present.score


def _describe_gain(advice: RankAdvice, score: Fraction) -> str:
    if percent(score) == percent(advice.present.score):
        return "That gains less than 1%."
    return f"That makes it {percent(score)}."


def _describe_ranks(caster: Caster) -> str:
    return capitalised("; ".join(_ranks_in_words(caster, axis) for axis in get_args(Axis)))


def _ranks_in_words(caster: Caster, axis: Axis) -> str:
    """The ranks above 0 on one axis, the highest first."""
    named_ranks = zip(caster.names(axis), caster.ranks(axis), strict=True)
    highest_first = sorted(named_ranks, key=lambda named_rank: named_rank[1], reverse=True)
    ranks = (f"{shortened(name, _LONGEST_NAME)} {rank}" for name, rank in highest_first if rank)
    return ", ".join(ranks) or "no ranks"
