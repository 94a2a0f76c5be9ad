"""What a drag, or a move by key, asks of the roster's order."""

from collections.abc import Sequence

from engine.play.intents import Place
from gui.roster.lines import LineKind, RosterLine, Section

_IS_GMS = {Section.PARTY: False, Section.GM: True, Section.PREPARED: True}
"""A drop in any other section leaves a caster's side as it is."""
_AWAY = (Section.PREPARED, Section.ELSEWHERE, Section.RETIRED)


def drop_row(lines: Sequence[RosterLine], nearest: int) -> int:
    """The row that a drop in front of `nearest` really lands in front of.

    A drop is never between a caster and what they have in play, nor above the first heading.
    """
    highest = 1 if lines[0].kind is LineKind.HEADING else 0
    at = max(nearest, highest)
    while at < len(lines) and lines[at].is_detail_row:
        at += 1
    return at


def dropped(lines: Sequence[RosterLine], caster_ids: tuple[str, ...], before: int) -> Place:
    """The intent for casters dropped in front of a row. They join the section of the drop."""
    above = _line_above(lines, before)
    below = (line for line in lines[before:] if _is_beside(line, above) and line.caster_ids)
    next_caster_id = next((line.caster_ids[0] for line in below), "")
    return Place(
        caster_ids,
        is_elsewhere=above.section in _AWAY,
        is_gms=_IS_GMS.get(above.section),
        before=next_caster_id,
        encounter_id=above.encounter_id,
    )


def _line_above(lines: Sequence[RosterLine], before: int) -> RosterLine:
    """The nearest row above a drop, of a section that casters can be in. The first counts too."""
    for line in reversed(lines[: max(before, 1)]):
        if line.section is not Section.LEFT:
            return line
    return RosterLine(LineKind.HEADING, "", Section.PARTY)


def _is_beside(line: RosterLine, other: RosterLine) -> bool:
    return (line.section, line.encounter_id) == (other.section, other.encounter_id)


def shifted(lines: Sequence[RosterLine], caster_ids: tuple[str, ...], way: int) -> Place | None:
    """The intent that moves casters one place up (-1) or down (1), or None if they cannot go.

    They stay within their section, and a group moves as one.
    """
    wanted = set(caster_ids)
    first = next((line for line in lines if wanted.intersection(line.caster_ids)), None)
    if first is None:
        return None
    # The ids of each caster or whole group in the section. An indented row is a group's member.
    places = [
        line.caster_ids
        for line in lines
        if _is_beside(line, first) and line.caster_ids and not line.indent
    ]
    moving = [at for at, ids in enumerate(places) if wanted.intersection(ids)]
    # To move down one place is to go in front of the next but one.
    target = moving[0] - 1 if way < 0 else moving[-1] + 2
    if not 0 <= target <= len(places):
        return None
    moving_ids = tuple(caster_id for at in moving for caster_id in places[at])
    next_caster_id = places[target][0] if target < len(places) else ""
    return Place(moving_ids, before=next_caster_id)
