"""The row that names a caster or a group.

Each is cached, since a row goes through the same few marks in every round.
"""

from enum import IntEnum, auto
from typing import NamedTuple

from engine.caching import cached_by_identity
from engine.campaign.caster import Caster
from engine.play.bodies import Body, body_of
from engine.play.turns import Slot
from gui.roster.lines import MOST_CHIPS, LineKind, LinePart, RosterLine, Section


class TurnMark(IntEnum):
    """Where a caster or a group stands in this round of a fight."""

    NONE = auto()
    HAS_ACTED = auto()
    IS_ACTING = auto()


class Status(NamedTuple):
    """What a row tells of its casters that their sheets do not."""

    section: Section
    mark: TurnMark
    initiative: float | None
    selected_id: str
    """It is empty unless the selected caster is one of them."""


@cached_by_identity(most=1024)
def name_line(
    members: tuple[Caster, ...], status: Status, indent: int = 0, is_unfolded: bool = False
) -> RosterLine:
    slot = Slot(members[0].slot, members)
    if len(members) > 1:
        return _group_line(slot, status, is_unfolded)
    [caster] = members
    line = _named(LineKind.CASTER, caster.id, slot, status)
    is_selected = caster.id == status.selected_id
    return line._replace(indent=indent, is_selected=is_selected, gauge=caster.hit_points)


def group_key(slot: Slot) -> str:
    return f"{slot.members[0].place} {slot.key}"


def _group_line(slot: Slot, status: Status, is_unfolded: bool) -> RosterLine:
    # A folded group stands in for its selected member, and shows which that is.
    is_selected = bool(status.selected_id) and not is_unfolded
    chosen = slot.ids.index(status.selected_id) if is_selected else None
    chips = () if is_unfolded else _chips_of(slot)
    about = ""
    if chosen is not None and not chips:
        about = f"no. {slot.members[chosen].name.rpartition(' ')[2]}"
    elif slot.standing and len(slot.standing) < len(slot.members):
        about = f"{len(slot.standing)} up"
    return _named(LineKind.GROUP, group_key(slot), slot, status, about)._replace(
        is_selected=is_selected, is_unfolded=is_unfolded, chips=chips, chosen_chip=chosen
    )


def _named(kind: LineKind, key: str, slot: Slot, status: Status, about: str = "") -> RosterLine:
    first = slot.members[0]
    return RosterLine(
        kind,
        key,
        status.section,
        parts=(_name_part(slot, status.mark, about),),
        caster_ids=slot.ids,
        colour=first.dice_colour,
        hint=_hint_on(first, status.initiative),
        is_foe=first.is_gms,
        is_down=not slot.standing,
    )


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


def _name_part(slot: Slot, mark: TurnMark, about: str) -> LinePart:
    """The name of a caster or a group, tagged with its turn mark and one word about it."""
    is_secret = all(member.secret for member in slot.members)
    tone = "text" if slot.standing and not is_secret else "muted"
    about = about or _one_word_on(slot, is_secret, mark)
    if mark is TurnMark.IS_ACTING:
        return LinePart(slot.name, tone=tone, tag=f"▶ {about}".strip(), tag_tone="accent")
    if mark is TurnMark.HAS_ACTED and slot.standing:
        about += " ✓"
    return LinePart(slot.name, tone=tone, tag=about.strip())


def _one_word_on(slot: Slot, is_secret: bool, mark: TurnMark) -> str:
    first = slot.members[0]
    if is_secret:
        return "hidden"
    if not slot.standing:
        return "down"
    if first.hit_points:
        # Its bar takes the room.
        return ""
    if mark is TurnMark.IS_ACTING:
        return "turn"
    return "" if first.has_magic else "no magic"
