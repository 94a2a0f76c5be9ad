"""The rows under a caster."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest

from engine.campaign.caster import Caster
from engine.campaign.effects import Effect
from engine.campaign.entries import InPlay
from engine.wording import counted
from gui.roster.lines import _ITEM, Kind, LinePart, RosterLine, Section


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
