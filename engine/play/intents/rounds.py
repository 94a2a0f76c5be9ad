"""Intents on rounds, turns and fights."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Command
from engine.campaign.caster import Caster
from engine.campaign.casts.base import Owed
from engine.campaign.chapters import FightSpan
from engine.campaign.commands import change_settings, changed_casters, chapter
from engine.campaign.effects import Effect, EffectEvent, Fate
from engine.campaign.entries import AnyCast, Entry, InPlay
from engine.campaign.settings import Fight
from engine.campaign.store import StoreTable
from engine.errors import BonecastError
from engine.play.change import Change, Intent, SelectionIntent
from engine.play.in_play import come_due, due_casts, due_checks, logged, numbered, remove
from engine.play.intents.casters import deletions
from engine.play.intents.effects import Check
from engine.play.showing import show
from engine.play.situation import Situation
from engine.play.turns import Slot, last_up, next_up, scene, slots, with_latecomers
from engine.play.viewers import Viewer
from engine.schema import MAX_NAME
from engine.wording import one_line


class _TurnPassed:
    """The memo on the command of a Next Turn, so that Step Back can tell that it is the last."""


_LACKS = {
    Owed.DICE: "{caster}’s {spell} still needs its dice.",
    Owed.HEIGHT: "{caster}’s {spell} still needs a Height.",
    Owed.REACTION: "{caster}’s {spell} still needs its reaction roll.",
}


class NextTurn(Intent, frozen=True):
    """Go on to the next turn or, with no fight, to the next round."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        settings = campaign.settings
        if settings.fight is None:
            return _next_round(campaign)
        present = _present(campaign)
        slot, is_new_round = next_up(settings.fight, present)
        number = settings.round
        beat = settings.beat
        up = set(slot.ids)
        if is_new_round:
            number += 1
            beat += 1
            up |= _outside_the_order(campaign, present)
        fight = replace(with_latecomers(settings.fight, present), turn=slot.key)
        write = change_settings(campaign, fight=fight, round=number, beat=beat)
        due = come_due(campaign, campaign.casters, up, beat, number)
        change = _turn_of(campaign, slot, Command("Next Turn", (write, *due), _TurnPassed()))
        return change._replace(remark=_half_cast(situation, settings.fight.turn))


class StepBack(Intent, frozen=True):
    """Go back one turn. Straight after Next Turn it undoes that; later, what was done stays."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        settings = campaign.settings
        fight = _fight(campaign)
        present = _present(campaign)
        slot, is_last_round = last_up(fight, present)
        if is_last_round and settings.round == 1:
            raise BonecastError("This is the first turn of the fight.")
        if campaign.next_undo and isinstance(campaign.next_undo.memo, _TurnPassed):
            return _turn_of(campaign, slot, campaign.next_undo)
        rounds_back = 1 if is_last_round else 0
        write = change_settings(
            campaign,
            fight=replace(with_latecomers(fight, present), turn=slot.key),
            round=settings.round - rounds_back,
            beat=settings.beat - rounds_back,
        )
        return _turn_of(campaign, slot, Command("Step Back", (write,)))

    def store(self, campaign: Campaign, command: Command, selection: str) -> None:
        if command is campaign.next_undo:
            campaign.undo(selection)
        else:
            campaign.run(command, selection)


class StartFight(Intent, frozen=True):
    name: str
    order: tuple[str, ...]
    """Casters' ids. They come into the scene, and all others that the sender sees go elsewhere."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        name = one_line(self.name)
        if campaign.settings.fight:
            raise BonecastError("A fight is on already. End it first.")
        if len(name) > MAX_NAME:
            raise BonecastError(f"A fight's name has at most {MAX_NAME} characters.")
        fighters = slots(map(situation.caster, dict.fromkeys(self.order)))
        if not fighters:
            raise BonecastError("A fight needs at least one to take a turn.")
        first = fighters[0]
        fight = Fight(name or "Fight", tuple(slot.key for slot in fighters), first.key)
        casters = [self._placed(each, situation.sender) for each in campaign.casters]
        beat = _fresh_beat(campaign)
        up = set(first.ids) | _outside_the_order(campaign, scene(casters, fight))
        writes = (
            change_settings(campaign, fight=fight, round=1, beat=beat),
            chapter(FightSpan(campaign.store.last_entry_id() + 1, fight.name)),
            *changed_casters(campaign, casters),
            *come_due(campaign, casters, up, beat, 1),
        )
        return _turn_of(campaign, first, Command("Start Fight", writes))

    def _placed(self, caster: Caster, sender: Viewer) -> Caster:
        if not sender.may_see(caster):
            return caster
        return replace(caster, is_elsewhere=caster.id not in self.order)


class EndFight(Intent, frozen=True):
    """End the fight, and delete the casters and the things in play that it names."""

    gone_casters: tuple[str, ...] = ()
    gone_effects: tuple[str, ...] = ()
    """Keys of effects and of unfinished casts."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        _fight(campaign)
        items = [each for each in situation.in_play if each.key in self.gone_effects]
        entries = numbered(campaign, _endings(items))
        leaving = [each for each in self.gone_casters if campaign.caster(each)]
        staying = [each for each in campaign.casters if each.id not in leaving]
        writes = []
        if campaign.chapters.fights:
            end = campaign.store.last_entry_id() + 1 + len(entries)
            writes.append(chapter(replace(campaign.chapters.fights[-1], end=end)))
        writes += changed_casters(campaign, map(_rested, staying))
        writes += map(remove, items)
        writes += map(logged, entries)
        writes.append(
            change_settings(campaign, fight=None, round=1, beat=_fresh_beat(campaign) - 1)
        )
        writes += deletions(situation, leaving)
        return Change(Command("End Fight", tuple(writes)), begins_turn=True)


class RestartRounds(Intent, frozen=True):
    def decide(self, situation: Situation) -> Change:
        if situation.campaign.settings.fight:
            raise BonecastError("A fight counts its own rounds. End it first.")
        return Change(Command("Back to Round 1", (change_settings(situation.campaign, round=1),)))


class Resume(SelectionIntent, frozen=True):
    """Turn to a caster's unfinished cast."""

    caster_id: str

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_on_turning_to(self.caster_id)
        cast = next((each for each in situation.in_play if each.key == self.caster_id), None)
        if not isinstance(cast, AnyCast):
            raise BonecastError(f"{plan.caster.name} has no spell under way.")
        choices = (self.caster_id, replace(plan.choices, practice=False))
        return Change(turns_to=plan.caster, choices=choices, shows=show(cast))


class DoWhatIsDue(Intent, frozen=True):
    """Turn to the first cast that is due, or throw the checks.

    On a turn the checks come first, since its caster is already selected.
    """

    def decide(self, situation: Situation) -> Change:
        casts = due_casts(situation.in_play)
        is_fighting = situation.campaign.settings.fight is not None
        if not casts or (is_fighting and due_checks(situation.in_play)):
            return Check().decide(situation)
        caster_ids = [each.caster_id for each in casts]
        selected = situation.selection.caster_id
        first = selected if is_fighting and selected in caster_ids else caster_ids[0]
        return Resume(first).decide(situation)


def _next_round(campaign: Campaign) -> Change:
    settings = campaign.settings
    write = change_settings(campaign, round=settings.round + 1, beat=settings.beat + 1)
    everyone = _outside_the_order(campaign, [])
    due = come_due(campaign, campaign.casters, everyone, settings.beat + 1, settings.round)
    return Change(Command("Next Round", (write, *due)), begins_round=True)


def _half_cast(situation: Situation, turn: str) -> str:
    """A remark on a cast that the ending turn leaves with its dice thrown and no result."""
    acting = {each.id for each in situation.campaign.casters if each.slot == turn}
    for cast in situation.in_play:
        if isinstance(cast, AnyCast) and cast.caster_id in acting and cast.owed in _LACKS:
            return _LACKS[cast.owed].format(caster=cast.caster, spell=cast.spell)
    return ""


def _endings(items: Sequence[InPlay]) -> list[Entry]:
    """The entries for things that end with a fight: casts are interrupted, effects dismissed."""
    lost = [each.interrupted() for each in items if isinstance(each, AnyCast)]
    dismissed = [EffectEvent.of(each, Fate.DISMISSED) for each in items if isinstance(each, Effect)]
    return [*lost, *dismissed]


def _rested(caster: Caster) -> Caster:
    """The caster without the conditions that last for the fight."""
    lasting = tuple(each for each in caster.conditions if not each.for_fight)
    return replace(caster, conditions=lasting)


def _fight(campaign: Campaign) -> Fight:
    """The fight that is on. With none, the intent is refused."""
    if campaign.settings.fight is None:
        raise BonecastError("There is no fight on just now.")
    return campaign.settings.fight


def _present(campaign: Campaign) -> list[Slot]:
    if present := scene(campaign.casters, campaign.settings.fight):
        return present
    raise BonecastError("Nobody is left in the scene. Bring someone in, or end the fight.")


def _fresh_beat(campaign: Campaign) -> int:
    """A beat at which everything may come due, even after turns were stepped back."""
    conditions = (each.beat for caster in campaign.casters for each in caster.conditions)
    return max((campaign.settings.beat, *conditions, *(each.beat for each in campaign.in_play))) + 1


def _outside_the_order(campaign: Campaign, order: Sequence[Slot]) -> set[str]:
    """The ids of casters who get no turn, deleted ones too. They are up as each round begins."""
    everyone = {each.id for each in campaign.casters}
    everyone |= {each.caster_id for each in campaign.in_play}
    return everyone - {caster_id for slot in order for caster_id in slot.ids}


def _turn_of(campaign: Campaign, slot: Slot, command: Command) -> Change:
    """The change that gives a slot the turn.

    Of a group, one who has a cast under way is selected first, and a secret one last.
    """

    def urgency(caster: Caster) -> tuple[bool, bool]:
        return caster.secret, campaign.record(StoreTable.IN_PLAY, caster.id) is None

    return Change(command, turns_to=min(slot.members, key=urgency), begins_turn=True)
