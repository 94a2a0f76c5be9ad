"""Works out the roster's rows from a view: its sections, and the casters in each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from enum import Enum, auto

from engine.campaign.caster import Caster
from engine.campaign.entries import InPlay
from engine.campaign.fight import Fight
from engine.play.turns import Slot, scene, slots
from engine.play.views import View
from gui.roster.detail_lines import condition_line, item_line, request_line
from gui.roster.lines import LineKind, LinePart, RosterLine, Section


class _TurnMark(Enum):
    """Where a caster or a group stands in this round of a fight."""

    NONE = auto()
    HAS_ACTED = auto()
    IS_ACTING = auto()


def build_lines(view: View, unfolded: Set[str], edited_key: str) -> list[RosterLine]:
    """Every row of the roster, from the top.

    `unfolded` holds the keys of the rows that are unfolded. `edited_key` is the key of the item
    whose editor is open, or "".
    """
    return list(_LineBuilder(view, unfolded, edited_key).lines())


class _LineBuilder:
    def __init__(self, view: View, unfolded: Set[str], edited_key: str) -> None:
        self._view = view
        self._unfolded = unfolded
        self._edited_key = edited_key
        self._selected_id = view.plan.caster.id if view.plan else ""
        self._request_of = {request.caster_id: request for request in view.requests}
        self._items_of: dict[str, list[InPlay]] = defaultdict(list)
        for item in view.in_play:
            self._items_of[item.caster_id].append(item)

    def lines(self) -> Iterator[RosterLine]:
        if fight := self._view.settings.fight:
            yield from self._turn_order(fight)
        else:
            yield from self._sides()
        yield from self._elsewhere()
        yield from self._left_behind()

    def _turn_order(self, fight: Fight) -> Iterator[RosterLine]:
        yield _heading(Section.ORDER)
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

    def _elsewhere(self) -> Iterator[RosterLine]:
        away = [caster for caster in self._view.casters if caster.is_elsewhere]
        if not away:
            return
        is_unfolded = Section.ELSEWHERE in self._unfolded
        yield self._elsewhere_heading(away, is_unfolded)
        # Whoever is selected, or has sent a cast, stays in sight.
        always_shown = {self._selected_id, *self._request_of}
        shown = [caster for caster in away if is_unfolded or caster.id in always_shown]
        for slot in slots(shown):
            yield from self._slot(slot, Section.ELSEWHERE)

    def _elsewhere_heading(self, away: Sequence[Caster], is_unfolded: bool) -> RosterLine:
        due = sum(item.is_due for caster in away for item in self._items_of[caster.id])
        part = LinePart(
            Section.ELSEWHERE.upper(),
            aside=f" · {len(away)}",
            tone="muted",
            tag=f"{due} due" if due and not is_unfolded else "",
            tag_tone="miscast",
        )
        return _heading(Section.ELSEWHERE)._replace(parts=(part,), is_unfolded=is_unfolded)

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
    ) -> Iterator[RosterLine]:
        if len(slot.members) == 1:
            return self._caster(slot.members[0], section, indent=0, mark=mark)
        return self._group(slot, section, mark)

    def _group(self, slot: Slot, section: Section, mark: _TurnMark) -> Iterator[RosterLine]:
        key = f"{section} {slot.key}"
        first = slot.members[0]
        is_unfolded = key in self._unfolded
        # A folded group stands in for its selected member, and shows that member's number.
        is_selected = False
        number = ""
        for member in slot.members:
            if member.id == self._selected_id and not is_unfolded:
                is_selected = True
                number = f"no. {member.name.removeprefix(first.group).strip()}"
        yield RosterLine(
            LineKind.GROUP,
            key,
            section,
            parts=(_name_part(slot.name, slot.members, mark, number),),
            caster_ids=slot.ids,
            colour=first.dice_colour,
            is_selected=is_selected,
            is_unfolded=is_unfolded,
        )
        for member in slot.members:
            if is_unfolded:
                yield from self._caster(member, section, indent=1, mark=_TurnMark.NONE)
            else:
                yield from self._under(member, section, indent=0, says_whose=True)

    def _caster(
        self, caster: Caster, section: Section, indent: int, mark: _TurnMark
    ) -> Iterator[RosterLine]:
        yield RosterLine(
            LineKind.CASTER,
            caster.id,
            section,
            parts=(_name_part(caster.name, [caster], mark),),
            caster_ids=(caster.id,),
            colour=caster.dice_colour,
            indent=indent,
            is_selected=caster.id == self._selected_id,
            hint=f"Played by {caster.player}" if caster.player else "",
        )
        yield from self._under(caster, section, indent, says_whose=False)

    def _under(
        self, caster: Caster, section: Section, indent: int, says_whose: bool
    ) -> Iterator[RosterLine]:
        if request := self._request_of.get(caster.id):
            is_first = request is self._view.requests[0]
            yield request_line(caster, request, section, indent, says_whose, is_first)
        for condition in caster.conditions:
            yield condition_line(caster, condition, section, indent, says_whose)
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


def _name_part(name: str, members: Sequence[Caster], mark: _TurnMark, number: str = "") -> LinePart:
    """The name of a caster or a group, tagged with its turn mark and one word about it."""
    is_secret = all(member.secret for member in members)
    tone = "muted" if is_secret else "text"
    if number:
        about = number
    elif is_secret:
        about = "hidden"
    elif mark is _TurnMark.IS_ACTING:
        about = "turn"
    elif not members[0].has_magic:
        about = "no magic"
    else:
        about = ""
    if mark is _TurnMark.IS_ACTING:
        return LinePart(name, tone=tone, tag=f"▶ {about}", tag_tone="accent")
    if mark is _TurnMark.HAS_ACTED:
        about += " ✓"
    return LinePart(name, tone=tone, tag=about.strip())
