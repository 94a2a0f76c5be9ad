"""Intents on rounds, turns and fights."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Command, Write
from engine.campaign.caster import Caster
from engine.campaign.casts.base import Owed
from engine.campaign.chapters import FightSpan
from engine.campaign.commands import change_settings, chapter
from engine.campaign.effects import Effect, EffectEvent, Fate
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.settings import Fight
from engine.campaign.store import StoreTable
from engine.errors import BonecastError
from engine.play.change import Change, Intent, SelectionIntent
from engine.play.in_play import come_due, due_casts, due_checks, logged, numbered, remove
from engine.play.intents.casters import deletions
from engine.play.intents.effects import Check
from engine.play.showing import show
from engine.play.situation import Situation
from engine.play.turns import Slot, neighbour, scene, slots, with_latecomers
from engine.schema import MAX_NAME
from engine.wording import one_line

_NEXT_TURN = "Next Turn"


class NextTurn(Intent, frozen=True):
    """With no fight, the next round."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        settings = campaign.settings
        if settings.fight is None:
            write = change_settings(campaign, round=settings.round + 1, beat=settings.beat + 1)
            due = come_due(
                campaign, campaign.casters, lambda _: True, settings.beat + 1, settings.round
            )
            return Change(Command("Next Round", (write, *due)), begins_round=True)
        present = _present(campaign)
        slot, is_new_round = neighbour(settings.fight, present, 1)
        number = settings.round + is_new_round
        beat = settings.beat + is_new_round
        fight = replace(with_latecomers(settings.fight, present), turn=slot.key)
        write = change_settings(campaign, fight=fight, round=number, beat=beat)
        due = come_due(
            campaign,
            campaign.casters,
            _is_up(slot, present if is_new_round else None),
            beat,
            number,
        )
        change = _turn_of(campaign, slot, Command(_NEXT_TURN, (write, *due)))
        return change._replace(remark=_half_cast(situation, settings.fight.turn))


class StepBack(Intent, frozen=True):
    """Straight after Next Turn, it undoes that. Later, what has been done since stays done."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        settings = campaign.settings
        fight = _fight(campaign)
        slot, is_last_round = neighbour(fight, _present(campaign), -1)
        if is_last_round and settings.round == 1:
            raise BonecastError("This is the first turn of the fight.")
        if campaign.next_undo and campaign.undo_label == _NEXT_TURN:
            return _turn_of(campaign, slot, campaign.next_undo)
        write = change_settings(
            campaign,
            fight=replace(with_latecomers(fight, _present(campaign)), turn=slot.key),
            round=settings.round - is_last_round,
            beat=settings.beat - is_last_round,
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
        casters = [
            replace(each, is_elsewhere=each.id not in self.order)
            if situation.sender.may_see(each)
            else each
            for each in campaign.casters
        ]
        moves = [Write(StoreTable.CASTERS, c.id, c) for c in casters if c != campaign.caster(c.id)]
        fight = Fight(name or "Fight", tuple(slot.key for slot in fighters), fighters[0].key)
        beat = _fresh_beat(campaign)
        span = FightSpan(campaign.store.last_entry_id() + 1, fight.name)
        write = change_settings(campaign, fight=fight, round=1, beat=beat)
        due = come_due(campaign, casters, _is_up(fighters[0], scene(casters, fight)), beat, 1)
        return _turn_of(
            campaign, fighters[0], Command("Start Fight", (write, chapter(span), *moves, *due))
        )


class EndFight(Intent, frozen=True):
    gone_casters: tuple[str, ...] = ()
    gone_effects: tuple[str, ...] = ()
    """Keys of effects and of unfinished casts."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        _fight(campaign)
        items = [each for each in situation.in_play if each.key in self.gone_effects]
        ends = [EffectEvent.of(each, Fate.DISMISSED) for each in items if isinstance(each, Effect)]
        lost: list[Entry] = [each.interrupted() for each in items if isinstance(each, AnyCast)]
        still_here = [each for each in self.gone_casters if campaign.caster(each)]
        end = campaign.store.last_entry_id() + 1 + len(lost) + len(ends)
        rested = [
            replace(caster, conditions=tuple(c for c in caster.conditions if not c.for_fight))
            for caster in campaign.casters
            if caster.id not in still_here and any(each.for_fight for each in caster.conditions)
        ]
        writes = (
            *(chapter(replace(span, end=end)) for span in campaign.chapters.fights[-1:]),
            *(Write(StoreTable.CASTERS, each.id, each) for each in rested),
            *map(remove, items),
            *map(logged, numbered(campaign, [*lost, *ends])),
            *deletions(situation, still_here, fight=None, round=1, beat=_fresh_beat(campaign) - 1),
        )
        return Change(Command("End Fight", writes), begins_turn=True)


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
        selected = situation.selection.caster_id
        if not casts or (situation.campaign.settings.fight and due_checks(situation.in_play)):
            return Check().decide(situation)
        if situation.campaign.settings.fight:
            casts.sort(key=lambda cast: cast.caster_id != selected)
        return Resume(casts[0].caster_id).decide(situation)


def _half_cast(situation: Situation, turn: str) -> str:
    """A word on a cast that this turn leaves with its dice thrown and no result."""
    lacks = {Owed.DICE: "its dice", Owed.HEIGHT: "a Height", Owed.REACTION: "its reaction roll"}
    acting = {each.id for each in situation.campaign.casters if each.slot == turn}
    for cast in filter(situation.sender.may_see, situation.in_play):
        if isinstance(cast, AnyCast) and cast.caster_id in acting and cast.owed in lacks:
            return f"{cast.caster}’s {cast.spell} still needs {lacks[cast.owed]}."
    return ""


def _fight(campaign: Campaign) -> Fight:
    if campaign.settings.fight is None:
        raise BonecastError("There is no fight on just now.")
    return campaign.settings.fight


def _present(campaign: Campaign) -> list[Slot]:
    if present := scene(campaign.casters, campaign.settings.fight):
        return present
    raise BonecastError("Nobody is left in the scene. Bring someone in, or end the fight.")


def _fresh_beat(campaign: Campaign) -> int:
    """One at which everything may come due, even after turns were stepped back."""
    conditions = (each.beat for caster in campaign.casters for each in caster.conditions)
    return max((campaign.settings.beat, *conditions, *(each.beat for each in campaign.in_play))) + 1


def _is_up(slot: Slot, order: Collection[Slot] | None) -> Callable[[str], bool]:
    """With the order of a new round, everyone who is not in it is up as well."""
    if order is None:
        return set(slot.ids).__contains__
    waiting = {key for each in order if each.key != slot.key for key in each.ids}
    return lambda caster_id: caster_id not in waiting


def _turn_of(campaign: Campaign, slot: Slot, command: Command) -> Change:
    """Of a group, one who has a cast under way is selected first, and a hidden one last."""

    def urgency(caster: Caster) -> tuple[bool, bool]:
        return caster.secret, campaign.record(StoreTable.IN_PLAY, caster.id) is None

    return Change(command, turns_to=min(slot.members, key=urgency), begins_turn=True)
