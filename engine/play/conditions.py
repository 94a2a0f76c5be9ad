"""A condition's life, and the entries that tell of it. Those are as secret as it is."""

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Write
from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.campaign.effects import EffectEvent, Fate
from engine.campaign.entries import Entry
from engine.campaign.journal_entries import Milestone
from engine.campaign.store import StoreTable
from engine.campaign.telling import Telling


def counted_down(caster: Caster, beat: int) -> tuple[tuple[Condition, ...], list[Condition]]:
    """Their conditions after one more round, and those that it has ended."""
    kept = []
    over = []
    for condition in caster.conditions:
        if not condition.rounds_left or condition.beat >= beat:
            kept.append(condition)
        elif condition.rounds_left > 1:
            kept.append(replace(condition, beat=beat, rounds_left=condition.rounds_left - 1))
        else:
            over.append(condition)
    return tuple(kept), over


def spent_on_a_cast(caster: Caster) -> Caster:
    """The caster without their conditions for the next cast."""
    kept = tuple(each for each in caster.conditions if not each.for_next_cast)
    return replace(caster, conditions=kept)


def start(caster: Caster, condition: Condition) -> Milestone:
    """The entry for a condition that befalls a caster."""
    told = Telling.of(caster)
    return Milestone(
        caster_id=caster.id,
        caster=caster.name,
        spell=condition.name,
        terms=condition.terms,
        condition_id=condition.id,
        secret=condition.secret or caster.secret,
        told=told if condition.is_told else told.in_outline(),
    )


def removal(caster: Caster, condition: Condition) -> Milestone:
    """The entry for a condition that the GM removes."""
    return replace(start(caster, condition), terms="", is_over=True)


def expiry(caster: Caster, condition: Condition) -> EffectEvent:
    """The entry for a condition whose rounds run out."""
    return EffectEvent(
        caster_id=caster.id,
        caster=caster.name,
        spell=condition.name,
        fate=Fate.EXPIRED,
        condition_id=condition.id,
        # The table is not shown the conditions of the GM's side.
        secret=not (condition.is_shown and caster.is_partys),
        told=Telling.of(caster),
    )


def entries_made_secret(campaign: Campaign, caster_id: str, condition_id: str) -> list[Write]:
    entries = campaign.store.entries_of_condition(caster_id, condition_id)
    return [Write(StoreTable.LOG, each.id, replace(each, secret=True)) for each in entries]


def following_entry(campaign: Campaign, entry: Entry) -> list[Write]:
    """The other writes for an entry about a condition that is revealed, or made secret."""
    if not (isinstance(entry, Milestone | EffectEvent) and entry.condition_id):
        return []
    writes = []
    if entry.secret:
        others = entries_made_secret(campaign, entry.caster_id, entry.condition_id)
        writes = [each for each in others if each.key != entry.id]
    if caster := campaign.caster(entry.caster_id):
        conditions = tuple(_following(each, entry) for each in caster.conditions)
        writes.append(Write(StoreTable.CASTERS, caster.id, replace(caster, conditions=conditions)))
    return writes


def _following(condition: Condition, entry: Milestone | EffectEvent) -> Condition:
    if condition.id != entry.condition_id:
        return condition
    if entry.secret:
        return replace(condition, secret=True)
    # One that has been renamed since holds words that the entry does not reveal.
    return replace(condition, secret=False) if condition.name == entry.spell else condition
