"""What a caster's file would change in them, as differences to take or leave one by one.

Nothing says which side is the newer. So the usual choice takes what adds to a caster, and leaves
what would take something away, or undo what befell them at the table.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, get_args

from msgspec.structs import asdict, replace

from engine.campaign.caster import Caster, MagicSystem
from engine.campaign.conditions import MAX_CONDITIONS, Condition
from engine.campaign.hit_points import HitPoints
from engine.campaign.rule_differences import describe_change, rule_differences
from engine.errors import BonecastError
from engine.matrix.spells import MatrixSpell
from engine.talents.ruleset import Ranks
from engine.talents.spells import Axis, Spell
from engine.wording import folded, listed

Key = tuple[str, str]
"""A field of a caster, and the part of it that differs. An empty part is the whole field."""

RULES: Key = ("rules", "")
_MOST_HIT_POINTS: Key = ("hit_points", "most")
_HIT_POINTS_NOW: Key = ("hit_points", "now")

_FACTS: dict[str, tuple[str, Callable[[Caster], str]]] = {
    "name": ("Name", lambda caster: caster.name),
    "player": ("Player", lambda caster: caster.player),
    "rolls": ("Saved rolls", lambda caster: ", ".join(each.words for each in caster.rolls)),
    "alias": ("Name that players see", lambda caster: caster.alias),
    "reserve_size": ("Size of the reserve", lambda caster: str(caster.reserve_size or "")),
    "dice_colour": ("Dice colour", lambda caster: caster.dice_colour),
    "stance": ("Stance", lambda caster: caster.stance.capitalize()),
    "risk_limit": ("Risk limit", lambda caster: f"{caster.risk_limit}%"),
}
"""Each plain field, with its label and its value in words."""
_LISTS = {"spells": "spell", "matrix_spells": "Matrix spell", "conditions": "condition"}

_Item = Spell | MatrixSpell | Condition


class Difference(NamedTuple):
    key: Key
    words: str
    is_usual: bool
    """Whether to take it, unless the user says otherwise."""


class Comparison:
    """A caster beside their file's version, both under the rules that they will end up with."""

    def __init__(self, present: Caster, version: Caster, takes_rules: bool) -> None:
        theirs = present.updated_to(version)
        self.rule_changes = rule_differences(present, theirs)
        self._ours = _under_rules_of(theirs, present) if takes_rules else present
        self._theirs = theirs if takes_rules else _under_rules_of(present, theirs)

    def differences(self) -> list[Difference]:
        """All but the rules."""
        found = list(self._of_facts())
        found += self._of_hit_points()
        for axis in get_args(Axis):
            found += self._of_ranks(axis)
        for field, noun in _LISTS.items():
            found += _of_list(field, noun, getattr(self._ours, field), getattr(self._theirs, field))
        return found

    def usual(self) -> set[Key]:
        return {each.key for each in self.differences() if each.is_usual}

    def merged(self, taken: Collection[Key]) -> Caster:
        """The caster with these differences taken from the file."""
        ours, theirs = self._ours, self._theirs
        facts = (field for field in (*_FACTS, "level", "notes") if (field, "") in taken)
        changes = {field: getattr(theirs, field) for field in facts}
        for field in _LISTS:
            changes[field] = _merged(field, getattr(ours, field), getattr(theirs, field), taken)
        if len(changes["conditions"]) > MAX_CONDITIONS:
            raise BonecastError(f"A caster has at most {MAX_CONDITIONS} conditions. Tick fewer.")
        if ours.uses_matrix and not changes["matrix_spells"]:
            raise BonecastError("A Matrix caster needs at least one spell. Leave them one.")
        talents, spheres = (self._merged_ranks(axis, taken) for axis in get_args(Axis))
        if (talents, spheres) != (ours.talent_ranks, ours.sphere_ranks):
            changes["has_advanced"] = ours.has_advanced or theirs.has_advanced
        hit_points = self._merged_hit_points(taken)
        return replace(
            ours, talent_ranks=talents, sphere_ranks=spheres, hit_points=hit_points, **changes
        )

    def _of_facts(self) -> Iterator[Difference]:
        ours, theirs = self._ours, self._theirs
        for field, (label, in_words) in _FACTS.items():
            old, new = in_words(ours), in_words(theirs)
            if old != new:
                yield Difference((field, ""), describe_change(label, old, new), bool(new))
        if ours.level != theirs.level:
            words = describe_change("Level", ours.level, theirs.level)
            yield Difference(("level", ""), words, theirs.level > ours.level)
        if ours.notes != theirs.notes:
            keeps_ours = ours.notes.strip() in theirs.notes
            words = "Add to the notes" if keeps_ours else "Replace the notes"
            yield Difference(("notes", ""), words, keeps_ours)

    def _of_hit_points(self) -> Iterator[Difference]:
        old, new = self._ours.hit_points, self._theirs.hit_points
        if new is None:
            return
        if old is None:
            yield Difference(_MOST_HIT_POINTS, describe_change("Hit points", "", new.words), True)
            return
        if old.most != new.most:
            words = describe_change("Most hit points", old.most, new.most)
            yield Difference(_MOST_HIT_POINTS, words, new.most > old.most)
        if old.with_most(new.most).now != new.now:
            words = describe_change("Hit points now", old.now, new.now)
            yield Difference(_HIT_POINTS_NOW, words, is_usual=False)

    def _merged_hit_points(self, taken: Collection[Key]) -> HitPoints | None:
        points, in_file = self._ours.hit_points, self._theirs.hit_points
        if in_file and _MOST_HIT_POINTS in taken:
            points = points.with_most(in_file.most) if points else in_file
        if in_file and points and _HIT_POINTS_NOW in taken:
            points = replace(points, now=min(in_file.now, points.most))
        return points

    def _of_ranks(self, axis: Axis) -> list[Difference]:
        ranks = zip(self._ours.ranks(axis), self._theirs.ranks(axis), strict=True)
        each_rank = [
            Difference((axis, name), describe_change(f"{name} rank", old, new), new > old)
            for name, (old, new) in zip(self._ours.names(axis), ranks, strict=True)
            if old != new
        ]
        if len({each.is_usual for each in each_rank}) < 2:
            return each_rank
        # Some rose and some fell, so they were dealt again. Half of a swap would be a free rank.
        loses_nothing = sum(self._theirs.ranks(axis)) >= sum(self._ours.ranks(axis))
        words = listed([each.words for each in each_rank])
        return [Difference((axis, ""), words, loses_nothing)]

    def _merged_ranks(self, axis: Axis, taken: Collection[Key]) -> Ranks:
        if (axis, "") in taken:
            return self._theirs.ranks(axis)
        # The caster may have been dealt again since the differences were listed.
        offered = {each.key for each in self._of_ranks(axis)}
        ranks = zip(self._ours.ranks(axis), self._theirs.ranks(axis), strict=True)
        return tuple(
            new if (axis, name) in taken and (axis, name) in offered else old
            for name, (old, new) in zip(self._ours.names(axis), ranks, strict=True)
        )


def usually_takes_rules(version: Caster, game: MagicSystem) -> bool:
    """A file's rules change the odds of every cast, so only the campaign's own come unasked."""
    return version.system == game


def _under_rules_of(model: Caster, caster: Caster) -> Caster:
    if caster.rules != model.rules:
        caster = caster.with_rules(model.rules)
    needs_spells = model.uses_matrix and not caster.matrix_spells
    return replace(
        caster,
        has_magic=model.has_magic,
        uses_matrix=model.uses_matrix,
        every_six=model.every_six,
        matrix_spells=model.matrix_spells if needs_spells else caster.matrix_spells,
    )


def _key(field: str, item: _Item) -> Key:
    if isinstance(item, Spell):
        return field, "\n".join(item.identity)
    return field, folded(item.identity)


def _of_list(
    field: str, noun: str, old: Sequence[_Item], new: Sequence[_Item]
) -> Iterator[Difference]:
    before = {_key(field, item): item for item in old}
    after = {_key(field, item): item for item in new}
    for key, item in after.items():
        is_spell = not isinstance(item, Condition)
        if key not in before:
            yield Difference(key, f"Add {noun}: {_name(item)}", is_spell)
        elif what := _what_differs(before[key], item):
            yield Difference(key, f"Change {noun}: {_name(before[key])} ({what})", is_spell)
    for key, item in before.items():
        if key not in after:
            yield Difference(key, f"Remove {noun}: {_name(item)}", is_usual=False)


def _merged(
    field: str, old: Sequence[_Item], new: Sequence[_Item], taken: Collection[Key]
) -> tuple[_Item, ...]:
    incoming = {key: item for item in new if (key := _key(field, item)) in taken}
    items = []
    for item in old:
        key = _key(field, item)
        if key not in taken:
            items.append(item)
        elif key in incoming:
            items.append(incoming.pop(key))
    return (*items, *incoming.values())


def _what_differs(old: _Item, new: _Item) -> str:
    """It is empty if nothing does."""
    if isinstance(old, Condition):
        return "" if _name(old) == _name(new) else f"to {_name(new)}"
    before, after = asdict(old), asdict(new)
    return ", ".join(
        f"need {before[fact]} → {after[fact]}" if fact == "need" else fact
        for fact in before
        if before[fact] != after[fact]
    )


def _name(item: _Item) -> str:
    return item.words if isinstance(item, Condition) else item.name
