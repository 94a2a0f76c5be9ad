"""The rows under a caster: a cast from their phone, their conditions, and what they have in play.

A row that `says_whose` names its caster, since it is not right under that caster's own row.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.campaign.effects import Effect
from engine.campaign.entries import InPlay
from engine.play.bodies import creatures_of
from engine.play.requests import Request
from engine.present.sent_casts import describe_request
from engine.wording import counted, signed
from gui.roster.lines import LineKind, LinePart, RosterLine, Section, Stock, TagAction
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
        owner_ids=(caster.id,),
    )


def reserve_line(caster: Caster, section: Section, indent: int) -> RosterLine:
    """The row of a caster's reserve, which is drawn as dice."""
    assert caster.rules.reserve
    stock = Stock(caster.dice_left or 0, caster.full_reserve)
    part = LinePart(caster.rules.reserve.name, tone="muted")
    if stock.left < stock.size:
        part = part._replace(tag="Rest", tag_tone="accent", does=TagAction.REST)
    return RosterLine(
        LineKind.RESERVE,
        f"{caster.id} reserve",
        section,
        (part,),
        indent=indent,
        owner_ids=(caster.id,),
        stock=stock,
        spoken=f"{stock.left} of {stock.size} left",
    )


def condition_lines(members: Sequence[Caster], section: Section, indent: int) -> list[RosterLine]:
    """A row for each condition of a caster or a folded group, however many of them have it."""
    bearers: dict[Condition, list[Caster]] = {}
    for member in members:
        for condition in member.conditions:
            bearers.setdefault(condition, []).append(member)
    return [
        _condition_line(condition, owners, section, indent, says_whose=len(owners) < len(members))
        for condition, owners in bearers.items()
    ]


def _condition_line(
    condition: Condition, owners: Sequence[Caster], section: Section, indent: int, says_whose: bool
) -> RosterLine:
    """It takes one line, so what has no room there is left to the tooltip."""
    first = owners[0]
    facts = []
    if says_whose:
        numbers = (each.name.rpartition(" ")[2] for each in owners)
        facts.append(f"no. {' '.join(numbers)}")
    if first.keeps_secret(condition):
        facts.append("secret")
    tone = "clean" if condition.change + condition.cap > 0 else "miscast"
    aside = "".join(f", {each}" for each in facts)
    return RosterLine(
        LineKind.CONDITION,
        f"{first.id} {condition.id}",
        section,
        (LinePart(condition.name, aside, tone, tag=_condition_tag(condition)),),
        indent=indent,
        owner_ids=tuple(each.id for each in owners),
        record_id=condition.id,
        spoken=condition.effect if condition.span else "",
    )


def _condition_tag(condition: Condition) -> str:
    if condition.change and condition.span and not condition.for_next_cast:
        return f"{signed(condition.change)} · {condition.span}"
    return condition.span or condition.effect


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
    creatures = creatures_of(item)
    # One number stands beside the name. Several have a line of their own.
    only = creatures[0].hit_points if len(creatures) == 1 else None
    return RosterLine(
        LineKind.ITEM,
        # Not the item's key alone, since an unfinished cast has its caster's id for a key.
        f"{item.key} in play",
        section,
        tuple(parts),
        indent=indent,
        hint="\n".join(filter(None, hints)),
        record_id=item.key,
        chips=tuple(creatures) if len(creatures) > 1 else (),
        spoken=only.words if only and only.most else "",
    )


def _item_name(item: InPlay) -> LinePart:
    """The item's first line. Its tag is the hit points, if there are any, or else the status."""
    details = item.details
    aside = "" if details.count is None else f" × {details.count}"
    if isinstance(item, Effect) and item.attitude:
        aside += f", {item.attitude}"
    if len(details.all_hit_points) == 1:
        hit_points = str(details.all_hit_points[0].now)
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
    tags = [status] if status and len(details.all_hit_points) == 1 else []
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
