"""The roster's rows, worked out from a view."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from enum import Enum, StrEnum, auto
from functools import lru_cache
from itertools import takewhile, zip_longest
from typing import NamedTuple

from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.campaign.effects import Effect
from engine.campaign.entries import InPlay
from engine.play.requests import Request
from engine.play.turns import Slot, scene, slots
from engine.play.views import View
from engine.present.sent_casts import describe_request
from engine.wording import counted
from gui.widgets.key_names import key_name


class Kind(Enum):
    HEADING = auto()
    CASTER = auto()
    GROUP = auto()
    ITEM = auto()
    CONDITION = auto()
    REQUEST = auto()
    EDITOR = auto()


class Section(StrEnum):
    ORDER = "Turn order"
    PARTY = "Party"
    GM = "The GM's"
    ELSEWHERE = "Elsewhere"
    LEFT = "Left behind"


class LinePart(NamedTuple):
    """One line of text in a row, with a tag at its end."""

    text: str
    aside: str = ""
    tone: str = "text"
    tag: str = ""
    tag_tone: str = "muted"
    does: str = ""
    """What a click on the tag does: "check", "resume", "wound" or "take"."""


class RosterLine(NamedTuple):
    kind: Kind
    key: str
    section: Section
    parts: tuple[LinePart, ...] = ()
    caster_ids: tuple[str, ...] = ()
    colour: str = ""
    indent: int = 0
    is_selected: bool = False
    is_unfolded: bool | None = None
    """None if it does not fold."""
    hint: str = ""

    @property
    def is_under_a_caster(self) -> bool:
        return self.kind in (Kind.ITEM, Kind.CONDITION, Kind.REQUEST, Kind.EDITOR)

    @property
    def words(self) -> str:
        pieces = (piece for part in self.parts for piece in (part.text + part.aside, part.tag))
        return ", ".join(filter(None, pieces))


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


# An unfinished cast has its caster's id for a key.
_ITEM = " in play"
_REQUEST = " sends"


def item_key(line: RosterLine) -> str:
    return line.key.removesuffix(_ITEM)


def request_of(line: RosterLine, view: View) -> Request:
    return next(each for each in view.requests if each.caster_id + _REQUEST == line.key)


def condition_of(line: RosterLine, casters: Sequence[Caster]) -> tuple[Caster, Condition]:
    return next((c, e) for c in casters for e in c.conditions if f"{c.id} {e.id}" == line.key)


def _conditions(
    caster: Caster, section: Section, indent: int, says_whose: bool = False
) -> Iterator[RosterLine]:
    for each in caster.conditions:
        aside = ", secret" if caster.keeps_secret(each) else ""
        parts = [
            LinePart(
                each.name, aside, tone="clean" if each.change > 0 else "miscast", tag=each.effect
            )
        ]
        if says_whose or each.span:
            parts.append(LinePart(caster.name if says_whose else "", tone="muted", tag=each.span))
        if len(parts) > 1 and not (each.effect or says_whose):
            parts = [parts[0]._replace(tag=each.span)]
        yield RosterLine(
            Kind.CONDITION, f"{caster.id} {each.id}", section, tuple(parts), indent=indent
        )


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


@lru_cache(maxsize=2048)
def _item_line(item: InPlay, section: Section, indent: int, says_whose: bool) -> RosterLine:
    """Kept, since a turn changes few of them."""
    life = (item.detail, *item.life) if isinstance(item, Effect) else (item.headline,)
    parts = tuple(_item_parts(item, says_whose))
    hint = "\n".join(filter(None, life))
    return RosterLine(Kind.ITEM, item.key + _ITEM, section, parts, indent=indent, hint=hint)


def _item_parts(item: InPlay, says_whose: bool) -> Iterator[LinePart]:
    """Only the facts that are set."""
    details = item.details
    effect = item if isinstance(item, Effect) else None
    aside = "" if details.count is None else f" × {details.count}"
    if effect and effect.attitude:
        aside += f", {effect.attitude}"
    owes = effect.checks_due if effect else 0
    status = "" if owes and effect and not effect.rounds_left else item.status
    if details.hit_points is not None:
        yield LinePart(
            item.label, aside, tag=str(details.hit_points), tag_tone="text", does="wound"
        )
    elif item.is_due and not effect:
        yield LinePart(item.label, aside, tag=f"{status} · due", tag_tone="miscast", does="resume")
    else:
        yield LinePart(item.label, aside, tag=status)
    facts = (
        item.caster if says_whose else "",
        "secret" if item.secret else "",
        effect.detail if effect else "",
    )
    target = f"on {details.target}" if details.target else ""
    texts = filter(None, (" · ".join(filter(None, facts)), target, details.note))
    moved = [status] if status and details.hit_points is not None else []
    for text, tag in zip_longest(texts, moved, fillvalue=""):
        yield LinePart(text, tone="muted", tag=tag)
    if effect and owes:
        due = "check" if owes == 1 else counted(owes, "check")
        yield LinePart(
            f"Potency {effect.potency}: {due} due", "", "miscast", "Check", "accent", "check"
        )
