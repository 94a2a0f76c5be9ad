"""What is in play, as rows for the players' screens, and as sentences for the GM."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from engine.campaign.casts.base import Owed
from engine.campaign.effects import EffectEvent
from engine.campaign.entries import InPlay
from engine.play.in_play import due_casts, due_checks
from engine.play.public import ToldItem
from engine.play.views import View
from engine.wording import counted, listed

_MOST_NAMED = 3
_DUE = {
    Owed.DICE: "{caster}'s dice",
    Owed.DECLARED_ROLL: "{caster}'s declared roll",
    Owed.CHANT: "{caster}'s chant",
    Owed.HEIGHT: "{caster}'s Height",
    Owed.REACTION: "{caster}'s reaction roll",
}


class InPlayRow(NamedTuple):
    name: str
    """'Skeleton × 3'."""
    about: str
    """'Morwen, on the gate'."""
    hit_points: str
    status: str
    gives: str
    """'6 Hit Dice, helpful', for the viewer's own effects."""


def in_play_rows(view: View, most: int | None = None) -> list[InPlayRow]:
    """What players see in play. Casts under way come first, since they call for action."""
    in_order = sorted(view.told_in_play, key=attrgetter("is_cast"), reverse=True)
    return [_row(each) for each in in_order[:most]]


def describe_due(in_play: Sequence[InPlay]) -> str:
    """A sentence on what the round is waiting for. It is empty if nothing is due."""
    due = [_DUE[each.owed].format(caster=each.caster) for each in due_casts(in_play) if each.owed]
    due = _first_few(due, "other cast")
    if checks := due_checks(in_play):
        due.append(counted(len(checks), "Potency check"))
    return f"Due now: {listed(due)}." if due else ""


def describe_ended(events: Sequence[EffectEvent]) -> str:
    names = _first_few([each.spell for each in events], "other")
    return f"Just ended: {listed(names)}." if names else ""


def _first_few(names: list[str], other: str) -> list[str]:
    if len(names) <= _MOST_NAMED:
        return names
    named = names[: _MOST_NAMED - 1]
    return [*named, counted(len(names) - len(named), other)]


def _hit_points(seen: ToldItem) -> str:
    if seen.hit_points:
        return f"{', '.join(str(each.now) for each in seen.hit_points)} hp"
    if seen.down:
        return f"{seen.down} down" if seen.count else "down"
    return ""


# Cached, since a turn changes few of the things in play.
@lru_cache(maxsize=2048)
def _row(seen: ToldItem) -> InPlayRow:
    return InPlayRow(
        name=seen.label if seen.count is None else f"{seen.label} × {seen.count}",
        about=f"{seen.caster}, on {seen.target}" if seen.target else seen.caster,
        hit_points=_hit_points(seen),
        status=seen.status,
        gives=seen.gives,
    )
