"""What a drag, or a move by key, asks of the roster's order."""

from collections.abc import Sequence

from engine.play.intents import Place
from gui.roster.lines import Kind, RosterLine, Section


def drop_row(lines: Sequence[RosterLine], nearest: int) -> int:
    """Never between a caster and what they have in play, nor above the first heading."""
    at = max(nearest, lines[0].kind is Kind.HEADING)
    while at < len(lines) and lines[at].is_under_a_caster:
        at += 1
    return at


def dropped(lines: Sequence[RosterLine], caster_ids: tuple[str, ...], before: int) -> Place:
    """They join the section that the drop is in."""
    above = (line.section for line in reversed(lines[: max(before, 1)]))
    section = next((each for each in above if each is not Section.LEFT), Section.PARTY)
    below = (line for line in lines[before:] if line.section is section and line.caster_ids)
    anchor = next((line.caster_ids[0] for line in below), "")
    side = {Section.PARTY: False, Section.GM: True}.get(section)
    return Place(caster_ids, section is Section.ELSEWHERE, side, anchor)


def shifted(lines: Sequence[RosterLine], caster_ids: tuple[str, ...], way: int) -> Place | None:
    """One place up (-1) or down (1), within their section. A group moves as one."""
    first = next((each for each in lines if set(each.caster_ids) & set(caster_ids)), None)
    if first is None:
        return None
    rows = [
        line.caster_ids
        for line in lines
        if line.section is first.section and line.caster_ids and not line.indent
    ]
    moving = [at for at, ids in enumerate(rows) if set(ids) & set(caster_ids)]
    target = moving[0] - 1 if way < 0 else moving[-1] + 2
    if not 0 <= target <= len(rows):
        return None
    everyone = tuple(key for at in moving for key in rows[at])
    return Place(everyone, before=rows[target][0] if target < len(rows) else "")
