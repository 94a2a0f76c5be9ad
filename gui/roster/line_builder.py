"""Works out the roster's rows from a view."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import takewhile

from engine.campaign.caster import Caster
from engine.campaign.entries import InPlay
from engine.play.turns import Slot, scene, slots
from engine.play.views import View
from engine.present.sent_casts import describe_request
from gui.roster.detail_lines import _conditions, _item_line
from gui.roster.lines import _REQUEST, Kind, LinePart, RosterLine, Section
from gui.widgets.key_names import key_name


class Lines:
    def __init__(self, view: View, unfolded: Set[str], editing: str) -> None:
        self._view = view
        self._unfolded = unfolded
        self._editing = editing
        self._selected = view.plan.caster.id if view.plan else ""
        self._requests = {each.caster_id: each for each in view.requests}
        self._items: dict[str, list[InPlay]] = defaultdict(list)
        for item in view.in_play:
            self._items[item.caster_id].append(item)

    def __iter__(self) -> Iterator[RosterLine]:
        casters = self._view.casters
        fight = self._view.settings.fight
        present = scene(casters, fight)
        if fight:
            yield _heading(Section.ORDER)
            # From the whole order, since whoever has the turn may have left.
            before = takewhile(fight.turn.__ne__, fight.order if fight.turn else ())
            marks = dict.fromkeys(before, "✓") | {fight.turn: "turn"}
            for slot in present:
                yield from self._slot(slot, Section.ORDER, marks.get(slot.key, ""))
        else:
            has_sides = any(slot.members[0].is_gms for slot in present)
            for section in (Section.PARTY, Section.GM):
                if has_sides:
                    yield _heading(section)
                for slot in present:
                    if slot.members[0].is_gms == (section is Section.GM):
                        yield from self._slot(slot, section)
        yield from self._elsewhere([each for each in casters if each.is_elsewhere])
        known = {each.id for each in casters}
        if left := [each for each in self._view.in_play if each.caster_id not in known]:
            yield _heading(Section.LEFT)
            for item in left:
                yield from self._item(item, Section.LEFT, 0, says_whose=True)

    def _elsewhere(self, away: Sequence[Caster]) -> Iterator[RosterLine]:
        if not away:
            return
        is_unfolded = Section.ELSEWHERE in self._unfolded
        due = sum(item.is_due for each in away for item in self._items[each.id])
        tag = f"{due} due" if due and not is_unfolded else ""
        part = LinePart(Section.ELSEWHERE.upper(), f" · {len(away)}", "muted", tag, "miscast")
        yield _heading(Section.ELSEWHERE)._replace(parts=(part,), is_unfolded=is_unfolded)
        # Whoever is selected, or has sent a cast, stays in sight.
        shown = [
            each for each in away if is_unfolded or each.id in (self._selected, *self._requests)
        ]
        for slot in slots(shown):
            yield from self._slot(slot, Section.ELSEWHERE)

    def _slot(self, slot: Slot, section: Section, mark: str = "") -> Iterator[RosterLine]:
        if len(slot.members) == 1:
            yield from self._caster(slot.members[0], section, 0, mark)
            return
        key = f"{section} {slot.key}"
        first = slot.members[0]
        is_unfolded = key in self._unfolded
        chosen = next((c for c in slot.members if c.id == self._selected and not is_unfolded), None)
        number = f"no. {chosen.name.removeprefix(first.group).strip()}" if chosen else ""
        yield RosterLine(
            Kind.GROUP,
            key,
            section,
            (_name(slot.name, slot.members, mark, number),),
            slot.ids,
            first.dice_colour,
            is_selected=chosen is not None,
            is_unfolded=is_unfolded,
        )
        for member in slot.members:
            if is_unfolded:
                yield from self._caster(member, section, 1)
            else:
                yield from self._request(member, section, 0, says_whose=True)
                yield from _conditions(member, section, 0, says_whose=True)
                for item in self._items[member.id]:
                    yield from self._item(item, section, 0, says_whose=True)

    def _caster(
        self, caster: Caster, section: Section, indent: int, mark: str = ""
    ) -> Iterator[RosterLine]:
        yield RosterLine(
            Kind.CASTER,
            caster.id,
            section,
            (_name(caster.name, [caster], mark),),
            (caster.id,),
            caster.dice_colour,
            indent,
            caster.id == self._selected,
            hint=f"Played by {caster.player}" if caster.player else "",
        )
        yield from self._request(caster, section, indent)
        yield from _conditions(caster, section, indent)
        for item in self._items[caster.id]:
            yield from self._item(item, section, indent)

    def _request(
        self, caster: Caster, section: Section, indent: int, says_whose: bool = False
    ) -> Iterator[RosterLine]:
        if request := self._requests.get(caster.id):
            take = "Take · F8" if request is self._view.requests[0] else "Take"
            terms = describe_request(request)
            if says_whose:
                terms = f"{caster.name} · {terms}"
            parts = (
                LinePart(request.terms.spell, "", "accent", take, "accent", "take"),
                LinePart(terms, tone="muted"),
                LinePart("Change or decline…", tone="muted"),
            )
            hint = f"From their phone. Click to change or decline it ({key_name('Shift+F8')})."
            yield RosterLine(
                Kind.REQUEST, caster.id + _REQUEST, section, parts, indent=indent, hint=hint
            )

    def _item(
        self, item: InPlay, section: Section, indent: int, says_whose: bool = False
    ) -> Iterator[RosterLine]:
        yield _item_line(item, section, indent, says_whose)
        if item.key == self._editing:
            yield RosterLine(Kind.EDITOR, "editor", section)


def _heading(section: Section) -> RosterLine:
    return RosterLine(Kind.HEADING, section, section, (LinePart(section.upper(), tone="muted"),))


def _name(name: str, members: Sequence[Caster], mark: str, number: str = "") -> LinePart:
    is_hidden = all(each.secret for each in members)
    about = number or ("hidden" if is_hidden else "" if members[0].has_magic else "no magic")
    tone = "muted" if is_hidden else "text"
    if mark == "turn":
        return LinePart(
            name, "", tone, f"▶ {number or ('hidden' if is_hidden else 'turn')}", "accent"
        )
    return LinePart(name, "", tone, f"{about} {mark}".strip())
