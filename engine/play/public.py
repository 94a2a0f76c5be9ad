"""What is left of a cast or an effect when players are shown it.

Of the GM's side that is names, dice and verdicts: no hit points, ranks, Mastery, odds or notes.
"""

from msgspec.structs import replace

from engine.campaign.campaign import Campaign
from engine.campaign.casts.talents import TalentCast
from engine.campaign.details import Details
from engine.campaign.effects import Effect
from engine.campaign.entries import Entry, InPlay
from engine.campaign.journal_entries import Glimpse
from engine.play.showing import Showing
from engine.talents.outcomes import MADE_SAFE, Mark

_SOMEONE = "Someone"
_SPENT_MASTERY = (MADE_SAFE, Mark.REMOVED)


def is_partys(campaign: Campaign, caster_id: str) -> bool:
    caster = campaign.caster(caster_id)
    return caster is not None and caster.is_partys


def _is_hidden(campaign: Campaign, caster_id: str) -> bool:
    caster = campaign.caster(caster_id)
    return caster.secret if caster else caster_id in campaign.settings.buried


def entry(campaign: Campaign, whole: Entry) -> Entry | None:
    """None if players are told nothing of it."""
    plain = whole.without_asides()
    if is_partys(campaign, plain.caster_id):
        return plain
    return _glimpse(campaign, plain) if plain.is_play else None


def showing(campaign: Campaign, shown: Showing) -> Showing:
    plain = shown.entry.without_asides()
    if is_partys(campaign, plain.caster_id):
        return shown._replace(entry=plain)
    bare = _glimpse(campaign, plain)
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
    if _is_hidden(campaign, item.caster_id) or (caster and caster.is_elsewhere):
        return None
    item = replace(item, details=Details(details.name, details.target, details.count))
    if isinstance(item, Effect):
        return replace(
            item, detail="", attitude="", potency=0, rounds_left=0, checks_due=0, checks_waived=0
        )
    if isinstance(item, TalentCast):
        return replace(item, rank_sum=0, condition_sum=0, modifier=0)
    return replace(
        item, rules=replace(item.rules, level=0, spell=replace(item.rules.spell, notes=""))
    )


def _glimpse(campaign: Campaign, plain: Entry) -> Glimpse:
    return Glimpse(
        id=plain.id,
        time=plain.time,
        round=plain.round,
        caster_id=plain.caster_id,
        caster=_SOMEONE if _is_hidden(campaign, plain.caster_id) else plain.caster,
        spell=plain.spell,
        dice=plain.dice,
        typed=plain.typed,
        of_kind=plain.kind,
        die=plain.sides,
        result=plain.headline,
        of_outcome=plain.outcome,
        of_mood=plain.mood,
        consequence=plain.consequence if isinstance(plain, TalentCast) else "",
    )
