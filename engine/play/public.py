"""What is left of a cast or an effect when players are shown it.

Of the GM's side that is names, dice and verdicts: no hit points, ranks, Mastery, odds or notes.
"""

from msgspec.structs import replace

from engine.campaign.campaign import Campaign
from engine.campaign.details import Details
from engine.campaign.effects import Effect
from engine.campaign.entries import InPlay
from engine.campaign.plain_roll import PlainRoll
from engine.play.showing import Showing
from engine.talents.outcomes import Mark

_SOMEONE = "Someone"
_SPENT_MASTERY = (Mark.CANCELLED, Mark.REMOVED)


def is_partys(campaign: Campaign, caster_id: str) -> bool:
    caster = campaign.caster(caster_id)
    return caster is not None and not (caster.is_gms or caster.secret)


def showing(campaign: Campaign, shown: Showing) -> Showing:
    entry = shown.entry.without_asides()
    if is_partys(campaign, entry.caster_id):
        return shown._replace(entry=entry)
    caster = campaign.caster(entry.caster_id)
    name = _SOMEONE if caster and caster.secret else entry.caster
    bare = PlainRoll(
        id=entry.id,
        time=entry.time,
        caster_id=entry.caster_id,
        caster=name,
        spell=entry.spell,
        dice=entry.dice,
        die=entry.sides,
    )
    pieces = (
        piece._replace(words=tuple(word for word in piece.words if word not in _SPENT_MASTERY))
        for piece in shown.pieces
    )
    title = bare.title if shown.is_one_cast else shown.title
    return shown._replace(entry=bare, title=title, why="", pieces=tuple(pieces), has_choice=False)


def in_play(campaign: Campaign, item: InPlay) -> InPlay | None:
    caster, details = campaign.caster(item.caster_id), item.details
    if is_partys(campaign, item.caster_id):
        return replace(item, details=replace(details, note=""))
    if caster and (caster.secret or caster.is_elsewhere):
        return None
    item = replace(item, details=Details(details.name, details.target, details.count))
    if isinstance(item, Effect):
        return replace(
            item, detail="", attitude="", potency=0, rounds_left=0, checks_due=0, checks_waived=0
        )
    return replace(
        item, rules=replace(item.rules, level=0, spell=replace(item.rules.spell, notes=""))
    )
