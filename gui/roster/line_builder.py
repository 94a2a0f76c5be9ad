"""Works out the roster's rows from a view: its sections, and the casters in each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from enum import Enum, auto
from typing import NamedTuple

from engine.campaign.caster import Caster
from engine.campaign.entries import InPlay
from engine.campaign.fight import Fight
from engine.play.bodies import Body, body_of
from engine.play.encounters import Prepared
from engine.play.turns import Slot, scene, slots
from engine.play.views import View
from engine.wording import counted
from gui.roster.detail_lines import condition_lines, item_line, request_line, reserve_line
from gui.roster.lines import MOST_CHIPS, LineKind, LinePart, RosterLine, Section, TagAction


class _TurnMark(Enum):
    """Where a caster or a group stands in this round of a fight."""

    NONE = auto()
    HAS_ACTED = auto()
    IS_ACTING = auto()


class _Built(NamedTuple):
    sources: tuple[object, ...]
    lines: list[RosterLine]


BuiltSlots = dict[tuple[Section, str | None, str], _Built]
"""The rows of each slot as they were last built. A turn changes only a few slots."""


def build_lines(
    view: View, unfolded: Set[str], edited_key: str, built: BuiltSlots
) -> list[RosterLine]:
    """Every row of the roster, from the top.

    `unfolded` holds the keys of the rows that are unfolded. `edited_key` is the key of the item
    whose editor is open, or "". It brings `built` up to date.
    """
    builder = _LineBuilder(view, frozenset(unfolded), edited_key, built)
    lines = list(builder.lines())
    built.clear()
    built.update(builder.built)
    return lines


class _LineBuilder:
    def __init__(
        self, view: View, unfolded: Set[str], edited_key: str, earlier: BuiltSlots
    ) -> None:
        self.built: BuiltSlots = {}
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

    def lines(self) -> Iterator[RosterLine]:
        if fight := self._view.settings.fight:
            yield from self._turn_order(fight)
        else:
            yield from self._sides()
        yield from self._prepared()
        yield from self._away(Section.ELSEWHERE, is_retired=False)
        yield from self._away(Section.RETIRED, is_retired=True)
        yield from self._left_behind()

    def _turn_order(self, fight: Fight) -> Iterator[RosterLine]:
        marks = _turn_marks(fight)
        for slot in scene(self._view.casters, fight):
            yield from self._slot(slot, Section.ORDER, marks.get(slot.key, _TurnMark.NONE))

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
        items = [item for item in self._view.in_play if item.caster_id not in known_ids]
        if items:
            yield _heading(Section.LEFT)
        for item in items:
            yield from self._item(item, Section.LEFT, indent=0, says_whose=True)

    def _slot(
        self, slot: Slot, section: Section, mark: _TurnMark = _TurnMark.NONE
    ) -> list[RosterLine]:
        key = (section, slot.members[0].place, slot.key)
        sources = self._sources_of(slot, mark)
        built = self._earlier.get(key)
        if built is None or built.sources != sources:
            built = _Built(sources, list(self._build_slot(slot, section, mark)))
        self.built[key] = built
        return built.lines

    def _sources_of(self, slot: Slot, mark: _TurnMark) -> tuple[object, ...]:
        """All that a slot's rows are made from."""
        ids = slot.ids
        return (
            slot.members,
            mark,
            self._selected_id if self._selected_id in ids else "",
            [self._items_of[each] for each in ids],
            self._initiatives.get(slot.key),
            self._view.requests,
            self._unfolded,
            self._edited_key,
        )

    def _build_slot(self, slot: Slot, section: Section, mark: _TurnMark) -> Iterator[RosterLine]:
        if len(slot.members) == 1:
            return self._caster(slot.members[0], section, indent=0, mark=mark)
        return self._group(slot, section, mark)

    def _group(self, slot: Slot, section: Section, mark: _TurnMark) -> Iterator[RosterLine]:
        first = slot.members[0]
        key = f"{first.place} {slot.key}"
        is_unfolded = key in self._unfolded
        # A folded group stands in for its selected member, and shows which that is.
        is_selected = self._selected_id in slot.ids and not is_unfolded
        chosen = slot.ids.index(self._selected_id) if is_selected else None
        chips = () if is_unfolded else _chips_of(slot)
        about = ""
        if chosen is not None and not chips:
            about = f"no. {slot.members[chosen].name.rpartition(' ')[2]}"
        elif slot.standing and len(slot.standing) < len(slot.members):
            about = f"{len(slot.standing)} up"
        yield self._named(LineKind.GROUP, key, section, slot, mark, about)._replace(
            is_selected=is_selected, is_unfolded=is_unfolded, chips=chips, chosen_chip=chosen
        )
        if is_unfolded:
            for member in slot.members:
                yield from self._caster(member, section, indent=1, mark=_TurnMark.NONE)
        else:
            yield from self._under(slot.members, section, indent=0)

    def _caster(
        self, caster: Caster, section: Section, indent: int, mark: _TurnMark
    ) -> Iterator[RosterLine]:
        line = self._named(LineKind.CASTER, caster.id, section, Slot(caster.slot, (caster,)), mark)
        is_selected = caster.id == self._selected_id
        yield line._replace(indent=indent, is_selected=is_selected, gauge=caster.hit_points)
        yield from self._under((caster,), section, indent)

    def _named(
        self,
        kind: LineKind,
        key: str,
        section: Section,
        slot: Slot,
        mark: _TurnMark,
        about: str = "",
    ) -> RosterLine:
        first = slot.members[0]
        return RosterLine(
            kind,
            key,
            section,
            parts=(_name_part(slot, mark, about),),
            caster_ids=slot.ids,
            colour=first.dice_colour,
            hint=_hint_on(first, self._initiatives.get(slot.key)),
            is_foe=first.is_gms,
            is_down=not slot.standing,
        )

    def _under(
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


def _turn_marks(fight: Fight) -> dict[str, _TurnMark]:
    """The marks of those who have acted or are acting, by the key of their slot."""
    return dict.fromkeys(fight.acted, _TurnMark.HAS_ACTED) | {fight.turn: _TurnMark.IS_ACTING}


def _heading(section: Section) -> RosterLine:
    part = LinePart(section.upper(), tone="muted")
    return RosterLine(LineKind.HEADING, key=section, section=section, parts=(part,))


def _chips_of(slot: Slot) -> tuple[Body, ...]:
    has_any = any(each.hit_points for each in slot.members)
    return tuple(map(body_of, slot.members)) if has_any and len(slot.members) <= MOST_CHIPS else ()


def _hint_on(caster: Caster, initiative: float | None) -> str:
    facts = ["On your side" if caster.is_gms else "In the party"]
    if caster.player:
        facts.append(f"Played by {caster.player}")
    if caster.alias:
        facts.append(f"Players see “{caster.alias}”")
    if caster.hit_points:
        facts.append(f"To wound them, type “{caster.group or caster.name} -4” and press Enter")
    if initiative is not None:
        facts.append(f"Initiative {initiative:g}")
    return "\n".join(facts)


def _name_part(slot: Slot, mark: _TurnMark, about: str) -> LinePart:
    """The name of a caster or a group, tagged with its turn mark and one word about it."""
    is_secret = all(member.secret for member in slot.members)
    tone = "text" if slot.standing and not is_secret else "muted"
    about = about or _one_word_on(slot, is_secret, mark)
    if mark is _TurnMark.IS_ACTING:
        return LinePart(slot.name, tone=tone, tag=f"▶ {about}".strip(), tag_tone="accent")
    if mark is _TurnMark.HAS_ACTED and slot.standing:
        about += " ✓"
    return LinePart(slot.name, tone=tone, tag=about.strip())


def _one_word_on(slot: Slot, is_secret: bool, mark: _TurnMark) -> str:
    first = slot.members[0]
    if is_secret:
        return "hidden"
    if not slot.standing:
        return "down"
    if first.hit_points:
        # Its bar takes the room.
        return ""
    if mark is _TurnMark.IS_ACTING:
        return "turn"
    return "" if first.has_magic else "no magic"
