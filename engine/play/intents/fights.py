"""Intents that start a fight, set its order and end it."""

import math
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Command
from engine.campaign.caster import MAX_NOTES, Caster
from engine.campaign.chapters import FightSpan
from engine.campaign.commands import change_settings, changed_casters, chapter
from engine.campaign.effects import Effect, EffectEvent, Fate
from engine.campaign.entries import AnyCast, Entry, InPlay
from engine.campaign.fight import Fight
from engine.campaign.journal_entries import FightEnd
from engine.campaign.telling import FOR_EVERYONE
from engine.errors import BonecastError
from engine.play import passing
from engine.play.change import Change, Intent
from engine.play.encounters import encounter_dropped
from engine.play.in_play import come_due, logged, numbered, remove
from engine.play.intents.casters import deletions
from engine.play.naming import renamed_on_entry
from engine.play.situation import Situation
from engine.play.turns import from_the_top, moved, reordered, scene, slots, with_latecomers
from engine.play.viewers import Viewer
from engine.schema import MAX_NAME
from engine.wording import one_line

Initiatives = tuple[tuple[str, float], ...]
"""Casters' ids, each with the number for their slot."""


class StartFight(Intent, frozen=True):
    name: str
    order: tuple[str, ...]
    """Casters' ids. They come into the scene, and all others that the sender sees go elsewhere."""
    initiatives: Initiatives = ()

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        name = one_line(self.name)
        if campaign.settings.fight:
            raise BonecastError("A fight is on already. End it first.")
        if len(name) > MAX_NAME:
            raise BonecastError(f"A fight's name has at most {MAX_NAME} characters.")
        order = _keys_of(situation, self.order)
        if not order:
            raise BonecastError("A fight needs at least one to take a turn.")
        numbers = _by_slot(situation, self.initiatives)
        fight = Fight(name or "Fight", order, "", initiatives=tuple(numbers.items()))
        casters = [self._placed(each, situation.sender) for each in campaign.casters]
        return fight_begun(campaign, renamed_on_entry(campaign, casters), fight)

    def _placed(self, caster: Caster, sender: Viewer) -> Caster:
        if not sender.may_see(caster):
            return caster
        if caster.id in self.order:
            return replace(caster, is_elsewhere=False, is_retired=False)
        return replace(caster, is_elsewhere=True)


class SetOrder(Intent, frozen=True):
    """Give a fight a whole new order. Any slot that it does not name keeps its place."""

    order: tuple[str, ...]
    """Casters' ids."""
    initiatives: Initiatives = ()
    is_from_the_top: bool = False
    """Whether this round starts again, with the first in the new order."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        fight = with_latecomers(passing.fight_on(campaign), passing.present_in(campaign))
        named = [key for key in _keys_of(situation, self.order) if key in fight.order]
        in_new_order = iter(named)
        order = [next(in_new_order) if key in named else key for key in fight.order]
        others = {key: number for key, number in fight.initiatives if key not in named}
        numbers = others | _by_slot(situation, self.initiatives)
        fight = reordered(fight, order, named)
        fight = replace(fight, initiatives=tuple(numbers.items()), is_turn_moved=False)
        if not self.is_from_the_top:
            return Change(Command("New Order", (change_settings(campaign, fight=fight),)))
        present = scene(campaign.casters, fight)
        fight = from_the_top(fight, present)
        settings = campaign.settings
        up = {settings.beat: passing.acting_ids(fight, present)}
        due = come_due(campaign, campaign.casters, up, settings.round)
        command = Command("New Order", (passing.turn_begun(campaign, fight=fight), *due))
        return passing.turn_of(campaign, fight, present, command)


class PlaceByInitiative(Intent, frozen=True):
    """Put latecomers in the order by their numbers. Each goes after any who tie with them."""

    initiatives: Initiatives

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        fight = with_latecomers(passing.fight_on(campaign), passing.present_in(campaign))
        given = _by_slot(situation, self.initiatives)
        numbers = dict(fight.initiatives) | given
        order = tuple(key for key in fight.order if key not in given)
        for key in (each for each in fight.order if each in given):
            lower = (each for each in order if numbers.get(each, math.inf) < given[key])
            order = moved(order, [key], before=next(lower, ""))
        fight = replace(reordered(fight, order, given), initiatives=tuple(numbers.items()))
        return Change(Command("Initiative", (change_settings(campaign, fight=fight),)))


class EndFight(Intent, frozen=True):
    """End the fight, and delete the foes and the things in play that it names.

    The encounter that it began from goes too, if none of its foes is left.
    """

    gone_casters: tuple[str, ...] = ()
    """Any of the party among them stay."""
    gone_effects: tuple[str, ...] = ()
    """Keys of effects and of unfinished casts."""
    text: str = ""
    """What happened, for the players' recap."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        fight = passing.fight_on(campaign)
        items = [each for each in situation.in_play if each.key in self.gone_effects]
        entries = numbered(campaign, [*_endings(items), self._ending(campaign)])
        leaving = [
            each.id for each in campaign.casters if each.is_gms and each.id in self.gone_casters
        ]
        staying = [_rested(each) for each in campaign.casters if each.id not in leaving]
        writes = []
        if campaign.chapters.fights:
            writes.append(chapter(replace(campaign.chapters.fights[-1], end=entries[-1].id + 1)))
        writes += changed_casters(campaign, staying)
        if not any(each.encounter_id == fight.encounter_id for each in staying):
            writes += encounter_dropped(campaign, fight.encounter_id, staying)
        writes += map(remove, items)
        writes += map(logged, entries)
        beat = _fresh_beat(campaign) - 1
        writes.append(passing.turn_begun(campaign, fight=None, round=1, beat=beat))
        writes += deletions(situation, leaving)
        return Change(Command("End Fight", tuple(writes)), begins_turn=True)

    def _ending(self, campaign: Campaign) -> FightEnd:
        """It speaks only of those whom the players can see."""
        if len(self.text) > MAX_NOTES:
            raise BonecastError(f"What happened can have at most {MAX_NOTES:,} characters.")
        seen = [each for each in campaign.casters if not (each.secret or each.is_elsewhere)]
        return FightEnd(
            caster_id="",
            caster="",
            spell="",
            told=FOR_EVERYONE,
            text=self.text.strip(),
            are_foes_down=_are_all_down([each for each in seen if each.is_gms]),
            is_party_down=_are_all_down([each for each in seen if not each.is_gms]),
        )


def _are_all_down(side: Sequence[Caster]) -> bool:
    return bool(side) and all(each.is_down for each in side)


def fight_begun(campaign: Campaign, casters: Sequence[Caster], fight: Fight) -> Change:
    """The change that begins round 1. `casters` are all of them, as they are then to be."""
    present = scene(casters, fight)
    fight = from_the_top(with_latecomers(fight, present), present)
    beat = _fresh_beat(campaign)
    up = passing.acting_ids(fight, present) | passing.outside_the_order(campaign, present)
    writes = (
        passing.turn_begun(campaign, fight=fight, round=1, beat=beat),
        chapter(FightSpan(campaign.store.last_entry_id() + 1, fight.name)),
        *changed_casters(campaign, casters),
        *come_due(campaign, casters, {beat: up}, 1),
    )
    return passing.turn_of(campaign, fight, present, Command("Start Fight", writes))


def _keys_of(situation: Situation, caster_ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(slot.key for slot in slots(map(situation.caster, caster_ids)))


def _by_slot(situation: Situation, initiatives: Initiatives) -> dict[str, float]:
    if not all(math.isfinite(number) for _, number in initiatives):
        raise BonecastError("An initiative must be a number, such as 14.")
    return {situation.caster(caster_id).slot: float(number) for caster_id, number in initiatives}


def _endings(items: Sequence[InPlay]) -> list[Entry]:
    """The entries for things that end with a fight: casts are interrupted, effects dismissed."""
    lost = [each.interrupted() for each in items if isinstance(each, AnyCast)]
    dismissed = [EffectEvent.of(each, Fate.DISMISSED) for each in items if isinstance(each, Effect)]
    return [*lost, *dismissed]


def _rested(caster: Caster) -> Caster:
    """The caster without the conditions that last for the fight."""
    lasting = tuple(each for each in caster.conditions if not each.for_fight)
    return replace(caster, conditions=lasting)


def _fresh_beat(campaign: Campaign) -> int:
    """A beat at which everything may come due, even after turns were stepped back."""
    conditions = (each.beat for caster in campaign.casters for each in caster.conditions)
    return max((campaign.settings.beat, *conditions, *(each.beat for each in campaign.in_play))) + 1
