"""A line such as 'cultist 3 -4': whom it may mean, and what it would do to them."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from engine.campaign.caster import Caster
from engine.campaign.hit_points import Blow, HitPointChange
from engine.errors import BonecastError
from engine.play.bodies import Body, body_of, creatures_of
from engine.play.turns import slots
from engine.play.views import View
from engine.wording import plural

_LINE = re.compile(r"(.*?)\s*([-−–+=]\s*(?:\d*[dD]\d+(?:\s*[+-]\s*\d+)?|\d+))\s*")
_VERBS = {Blow.WOUND: "Wound", Blow.HEAL: "Heal", Blow.SET: "Set the hit points of"}


class WoundLine(NamedTuple):
    who: str
    change: str


class Victims(NamedTuple):
    """One body, or several that a line can name together."""

    name: str
    bodies: tuple[Body, ...]
    found_by: tuple[str, ...] = ()
    """The names that find them, such as a group's plural."""
    is_elsewhere: bool = False


def read_line(text: str) -> WoundLine | None:
    found = _LINE.fullmatch(text)
    return WoundLine(found[1], found[2]) if found else None


def everyone_in(view: View) -> Iterator[Victims]:
    """All that a name may mean: those in the scene, the party, creatures, and those elsewhere."""
    yield from _of_casters([each for each in view.casters if not each.is_elsewhere])
    if party := [each for each in view.casters if each.is_in_party and not each.is_elsewhere]:
        yield Victims("the party", tuple(map(body_of, party)), ("party",))
    for item in view.in_play:
        creatures = tuple(creatures_of(item))
        if len(creatures) > 1:
            yield Victims(f"{item.label} × {len(creatures)}", creatures, (item.label,))
        yield from (Victims(each.name, (each,), (each.name,)) for each in creatures)
    away = (each for each in view.casters if each.is_elsewhere)
    for each in away:
        yield Victims(f"{each.name}, elsewhere", (body_of(each),), (each.name,), is_elsewhere=True)


def at_hand(view: View, marked_ids: Sequence[str]) -> list[Victims]:
    """Whom a line with no name may mean: the marked rows, and the selected caster."""
    selected = [view.plan.caster] if view.plan else []
    marked = [each for each in view.casters if each.id in marked_ids]
    found = [Victims(each.name, (body_of(each),)) for each in selected]
    if not marked or marked == selected:
        return found
    rows = slots(marked)
    name = rows[0].name if len(rows) == 1 else f"the {len(marked)} who are marked"
    all_marked = Victims(name, tuple(map(body_of, marked)))
    is_own_group = len(rows) == 1 and any(each in marked for each in selected)
    return [*found, all_marked] if is_own_group else [all_marked, *found]


def describe(victims: Victims, typed: str) -> tuple[str, str]:
    """What the line would do, such as 'Wound Cultist 3', and what it would leave."""
    try:
        change = HitPointChange.read(typed)
        return f"{_VERBS[change.blow]} {victims.name}", _outcome(victims.bodies, change, typed)
    except BonecastError as error:
        return victims.name, str(error)


def _outcome(bodies: Sequence[Body], change: HitPointChange, typed: str) -> str:
    able = [each for each in bodies if each.hit_points or change.blow is Blow.SET]
    if not able:
        return "no hit points yet"
    if len(able) > 1:
        return f"{typed} for each of {len(able)}"
    if change.is_rolled:
        return typed
    before = able[0].hit_points
    after = change.applied(before, change.number(Random()))
    left = "down" if after.is_down else after.words
    return f"{before.now} → {left}" if before else left


def _of_casters(casters: Sequence[Caster]) -> Iterator[Victims]:
    for slot in slots(casters):
        if len(slot.members) > 1:
            stem, _, _ = slot.name.rpartition(" × ")
            yield Victims(slot.name, tuple(map(body_of, slot.members)), (stem, plural(stem)))
        for each in slot.members:
            yield Victims(each.name, (body_of(each),), (each.name, each.told_name))
