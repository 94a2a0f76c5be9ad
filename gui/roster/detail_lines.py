"""The rows under a caster: a cast from their phone, their conditions, and what they have in play.

A row that `says_whose` names its caster, since it is not right under that caster's own row.
"""

from functools import lru_cache
from itertools import zip_longest

from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.campaign.effects import Effect
from engine.campaign.entries import InPlay
from engine.play.requests import Request
from engine.present.sent_casts import describe_request
from engine.wording import counted
from gui.roster.lines import LineKind, LinePart, RosterLine, Section, TagAction
from gui.widgets.key_names import key_name


def request_line(
    caster: Caster,
    request: Request,
    section: Section,
    indent: int,
    says_whose: bool,
    is_first: bool,
) -> RosterLine:
    """The row of a cast that was sent from a phone. F8 takes only the first that is waiting."""
    take = "Take · F8" if is_first else "Take"
    terms = describe_request(request)
    if says_whose:
        terms = f"{caster.name} · {terms}"
    parts = (
        LinePart(
            request.terms.spell, tone="accent", tag=take, tag_tone="accent", does=TagAction.TAKE
        ),
        LinePart(terms, tone="muted"),
        LinePart("Change or decline…", tone="muted"),
    )
    return RosterLine(
        LineKind.REQUEST,
        f"{caster.id} sends",
        section,
        parts,
        indent=indent,
        hint=f"From their phone. Click to change or decline it ({key_name('Shift+F8')}).",
        owner_id=caster.id,
    )


def condition_line(
    caster: Caster, condition: Condition, section: Section, indent: int, says_whose: bool
) -> RosterLine:
    return RosterLine(
        LineKind.CONDITION,
        f"{caster.id} {condition.id}",
        section,
        _condition_parts(caster, condition, says_whose),
        indent=indent,
        owner_id=caster.id,
        record_id=condition.id,
    )


def _condition_parts(
    caster: Caster, condition: Condition, says_whose: bool
) -> tuple[LinePart, ...]:
    aside = ", secret" if caster.keeps_secret(condition) else ""
    tone = "clean" if condition.change > 0 else "miscast"
    name = LinePart(condition.name, aside, tone, tag=condition.effect)
    if says_whose:
        return name, LinePart(caster.name, tone="muted", tag=condition.span)
    if condition.effect and condition.span:
        return name, LinePart("", tone="muted", tag=condition.span)
    return (name._replace(tag=condition.effect or condition.span),)


# Cached, since a turn changes few of the things in play.
@lru_cache(maxsize=2048)
def item_line(item: InPlay, section: Section, indent: int, says_whose: bool) -> RosterLine:
    """The row of something in play. It shows only the facts that are set."""
    parts = [_item_name(item), *_item_facts(item, says_whose)]
    if isinstance(item, Effect):
        hints = [item.detail, *item.life]
        if item.checks_due:
            parts.append(_checks_due(item))
    else:
        hints = [item.headline]
    return RosterLine(
        LineKind.ITEM,
        # Not the item's key alone, since an unfinished cast has its caster's id for a key.
        f"{item.key} in play",
        section,
        tuple(parts),
        indent=indent,
        hint="\n".join(filter(None, hints)),
        record_id=item.key,
    )


def _item_name(item: InPlay) -> LinePart:
    """The item's first line. Its tag is the hit points, if there are any, or else the status."""
    details = item.details
    aside = "" if details.count is None else f" × {details.count}"
    if isinstance(item, Effect) and item.attitude:
        aside += f", {item.attitude}"
    if details.hit_points is not None:
        hit_points = str(details.hit_points)
        return LinePart(item.label, aside, tag=hit_points, tag_tone="text", does=TagAction.WOUND)
    if item.is_due and not isinstance(item, Effect):
        due = f"{_status(item)} · due"
        return LinePart(item.label, aside, tag=due, tag_tone="miscast", does=TagAction.RESUME)
    return LinePart(item.label, aside, tag=_status(item))


def _item_facts(item: InPlay, says_whose: bool) -> list[LinePart]:
    """The muted lines under the item's name."""
    details = item.details
    facts = (
        item.caster if says_whose else "",
        "secret" if item.secret else "",
        item.detail if isinstance(item, Effect) else "",
    )
    summary = " · ".join(filter(None, facts))
    target = f"on {details.target}" if details.target else ""
    texts = filter(None, (summary, target, details.note))
    # Hit points take the status's place beside the name, so the status moves down a line.
    status = _status(item)
    tags = [status] if status and details.hit_points is not None else []
    return [
        LinePart(text, tone="muted", tag=tag)
        for text, tag in zip_longest(texts, tags, fillvalue="")
    ]


def _status(item: InPlay) -> str:
    """The item's status, or "" where the line about checks that are due stands in for it."""
    if isinstance(item, Effect) and item.checks_due and not item.rounds_left:
        return ""
    return item.status


def _checks_due(effect: Effect) -> LinePart:
    checks = "check" if effect.checks_due == 1 else counted(effect.checks_due, "check")
    return LinePart(
        f"Potency {effect.potency}: {checks} due",
        tone="miscast",
        tag="Check",
        tag_tone="accent",
        does=TagAction.CHECK,
    )
