"""Works out the roster's rows from a view: its sections, and the casters in each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from engine.campaign.caster import Caster
from engine.campaign.entries import InPlay
from engine.campaign.fight import Fight
from engine.play.encounters import Prepared
from engine.play.turns import Slot, scene, slots
from engine.play.views import View
from engine.wording import counted
from gui.roster.detail_lines import condition_lines, item_line, request_line, reserve_line
from gui.roster.lines import LineKind, LinePart, RosterLine, Section, TagAction
from gui.roster.name_lines import Status, TurnMark, group_key, name_line


class _Built(NamedTuple):
    sources: tuple[object, ...]
    lines: list[RosterLine]


BuiltDetails = dict[tuple[str, ...], _Built]
"""The rows under each caster or folded group, by their ids. A turn changes those of only one."""


def build_lines(
    view: View, unfolded: Set[str], edited_key: str, built: BuiltDetails
) -> list[RosterLine]:
    """Every row of the roster, from the top.

    `unfolded` holds the keys of the rows that are unfolded. `edited_key` is the key of the item
    whose editor is open, or "". It brings `built` up to date.
    """
    builder = _LineBuilder(view, frozenset(unfolded), edited_key, built)
    lines = builder.lines()
    built.clear()
    built.update(builder.built)
    return lines


class _LineBuilder:
    def __init__(
        self, view: View, unfolded: Set[str], edited_key: str, earlier: BuiltDetails
    ) -> None:
        self.built: BuiltDetails = {}
        self._earlier = earlier
        self._view = view
        self._unfolded = unfolded
        self._edited_key = edited_key
        self._selected_id = view.plan.caster.id if view.plan else ""
        self._request_of = {request.caster_id: request for request in view.requests}
        fight = view.settings.fight
        self._initiatives = dict(fight.initiatives) if fight else {}
        self._items_of: dict[str, list[InPlay]] = defaultdict(list)
        for item in view.in_play:
            self._items_of[item.caster_id].append(item)

    def lines(self) -> list[RosterLine]:
        fight = self._view.settings.fight
        return [
            *(self._turn_order(fight) if fight else self._sides()),
            *self._prepared(),
            *self._away(Section.ELSEWHERE, is_retired=False),
            *self._away(Section.RETIRED, is_retired=True),
            *self._left_behind(),
        ]

    def _turn_order(self, fight: Fight) -> list[RosterLine]:
        marks = _turn_marks(fight)
        lines = []
        for slot in scene(self._view.casters, fight):
            lines += self._slot(slot, Section.ORDER, marks.get(slot.key, TurnMark.NONE))
        return lines

    def _sides(self) -> Iterator[RosterLine]:
        """The party, then the GM's casters. With none of the GM's, there are no headings."""
        present = scene(self._view.casters, None)
        party = [slot for slot in present if not slot.members[0].is_gms]
        gm_side = [slot for slot in present if slot.members[0].is_gms]
        for section, side in ((Section.PARTY, party), (Section.GM, gm_side)):
            if gm_side:
                yield _heading(section)
            for slot in side:
                yield from self._slot(slot, section)

    def _prepared(self) -> Iterator[RosterLine]:
        if self._view.prepared:
            yield _heading(Section.PREPARED)
        for prepared in self._view.prepared:
            encounter_id = prepared.encounter.id
            key = f"encounter {encounter_id}"
            is_unfolded = key in self._unfolded
            yield self._encounter(prepared, key, is_unfolded)
            for line in self._folded_away(prepared.waiting, Section.PREPARED, is_unfolded):
                yield line._replace(encounter_id=encounter_id)

    def _encounter(self, prepared: Prepared, key: str, is_unfolded: bool) -> RosterLine:
        encounter = prepared.encounter
        fight = self._view.settings.fight
        part = LinePart(encounter.name, f" · {counted(len(prepared.waiting), 'foe')}")
        if due := self._due_tag(prepared.waiting, is_unfolded):
            part = part._replace(tag=due, tag_tone="miscast")
        elif prepared.waiting:
            start = "Bring in" if fight else "Start"
            part = part._replace(tag=start, tag_tone="accent", does=TagAction.START)
        elif prepared.foes:
            part = part._replace(aside=" · in play")
        return RosterLine(
            LineKind.ENCOUNTER,
            key,
            Section.PREPARED,
            (part,),
            is_unfolded=is_unfolded if prepared.waiting else None,
            hint=encounter.notes,
            encounter_id=encounter.id,
        )

    def _away(self, section: Section, is_retired: bool) -> Iterator[RosterLine]:
        """Those of the party who are elsewhere, or those who have retired."""
        away = [each for each in self._view.casters if each.is_elsewhere and not each.is_gms]
        away = [each for each in away if each.is_retired == is_retired]
        if not away:
            return
        is_unfolded = section in self._unfolded
        due = self._due_tag(away, is_unfolded)
        part = LinePart(section.upper(), f" · {len(away)}", "muted", due, "miscast")
        yield _heading(section)._replace(parts=(part,), is_unfolded=is_unfolded)
        yield from self._folded_away(away, section, is_unfolded)

    def _folded_away(
        self, casters: Sequence[Caster], section: Section, is_unfolded: bool
    ) -> Iterator[RosterLine]:
        # Whoever is selected, or has sent a cast, stays in sight.
        always_shown = {self._selected_id, *self._request_of}
        for slot in slots(casters):
            if is_unfolded or always_shown.intersection(slot.ids):
                yield from self._slot(slot, section)

    def _due_tag(self, casters: Sequence[Caster], is_unfolded: bool) -> str:
        due = sum(item.is_due for caster in casters for item in self._items_of[caster.id])
        return f"{due} due" if due and not is_unfolded else ""

    def _left_behind(self) -> Iterator[RosterLine]:
        """What is still in play though its caster is not in the view."""
        known_ids = {caster.id for caster in self._view.casters}
        if known_ids.issuperset(self._items_of):
            return
        items = [item for item in self._view.in_play if item.caster_id not in known_ids]
        yield _heading(Section.LEFT)
        for item in items:
            yield from self._item(item, Section.LEFT, indent=0, says_whose=True)

    def _slot(
        self, slot: Slot, section: Section, mark: TurnMark = TurnMark.NONE
    ) -> list[RosterLine]:
        selected_id = self._selected_id if self._selected_id in slot.ids else ""
        status = Status(section, mark, self._initiatives.get(slot.key), selected_id)
        if len(slot.members) == 1 or group_key(slot) not in self._unfolded:
            return [name_line(slot.members, status), *self._under(slot, section)]
        lines = [name_line(slot.members, status, is_unfolded=True)]
        for member in slot.members:
            lines.append(name_line((member,), status._replace(mark=TurnMark.NONE), indent=1))
            lines += self._under(Slot(slot.key, (member,)), section, indent=1)
        return lines

    def _under(self, slot: Slot, section: Section, indent: int = 0) -> list[RosterLine]:
        """The rows under a caster or a folded group, which are built again only if they differ."""
        ids = slot.ids
        sources = (
            slot.members,
            section,
            indent,
            self._selected_id if self._selected_id in ids else "",
            [self._items_of[each] for each in ids],
            self._view.requests,
            self._edited_key,
        )
        earlier = self._earlier.get(ids)
        if earlier and earlier.sources == sources:
            lines = earlier.lines
        else:
            lines = list(self._details(slot.members, section, indent))
        self.built[ids] = _Built(sources, lines)
        return lines

    def _details(
        self, members: Sequence[Caster], section: Section, indent: int
    ) -> Iterator[RosterLine]:
        says_whose = len(members) > 1
        for caster in members:
            # A folded group has room for one reserve: that of the member who is about to cast.
            if caster.full_reserve and (not says_whose or caster.id == self._selected_id):
                yield reserve_line(caster, section, indent)
        for caster in members:
            if request := self._request_of.get(caster.id):
                is_first = request is self._view.requests[0]
                yield request_line(caster, request, section, indent, says_whose, is_first)
        yield from condition_lines(members, section, indent)
        for caster in members:
            for item in self._items_of[caster.id]:
                yield from self._item(item, section, indent, says_whose)

    def _item(
        self, item: InPlay, section: Section, indent: int, says_whose: bool
    ) -> Iterator[RosterLine]:
        yield item_line(item, section, indent, says_whose)
        if item.key == self._edited_key:
            yield RosterLine(LineKind.EDITOR, "editor", section)


def _turn_marks(fight: Fight) -> dict[str, TurnMark]:
    """The marks of those who have acted or are acting, by the key of their slot."""
    return dict.fromkeys(fight.acted, TurnMark.HAS_ACTED) | {fight.turn: TurnMark.IS_ACTING}


def _heading(section: Section) -> RosterLine:
    part = LinePart(section.upper(), tone="muted")
    return RosterLine(LineKind.HEADING, key=section, section=section, parts=(part,))
