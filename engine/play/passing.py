"""Handing the turn on: who has it next, and all that then comes due."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Command, Write
from engine.campaign.caster import Caster
from engine.campaign.commands import change_settings
from engine.campaign.entries import AnyCast
from engine.campaign.fight import Fight
from engine.campaign.store import StoreTable
from engine.errors import BonecastError
from engine.play.change import Change
from engine.play.in_play import come_due
from engine.play.latest import this_turn
from engine.play.turns import (
    Slot,
    advanced,
    is_secret_turn,
    public_scene,
    scene,
    seen_turn,
    waiting,
)
from engine.play.viewers import TABLE


def fight_on(campaign: Campaign) -> Fight:
    """The fight that is on. With none, the intent is refused."""
    if campaign.settings.fight is None:
        raise BonecastError("There is no fight on just now.")
    return campaign.settings.fight


def present_in(campaign: Campaign) -> list[Slot]:
    """The slots of the fight. With none, the intent is refused."""
    if present := scene(campaign.casters, campaign.settings.fight):
        return present
    raise BonecastError("Nobody is left in the scene. Bring someone in, or end the fight.")


def has_cast_this_turn(campaign: Campaign) -> bool:
    """Whether those who have the turn have taken a step of a cast in it."""
    settings = campaign.settings
    acting = {each.id for each in campaign.casters if each.slot == fight_on(campaign).turn}
    finished = (each for each in this_turn(campaign) if each.cause is None)
    moved = (each for each in campaign.in_play if each.beat == settings.beat and not each.is_due)
    return any(
        isinstance(each, AnyCast) and each.caster_id in acting for each in (*finished, *moved)
    )


def has_delayed(campaign: Campaign) -> bool:
    """Whether those who have the turn were moved, before casting, below one who is yet to act."""
    fight = fight_on(campaign)
    if not fight.is_turn_moved or has_cast_this_turn(campaign):
        return False
    above = fight.order[: fight.order.index(fight.turn)]
    return any(slot.key in above for slot in waiting(fight, present_in(campaign)))


def turn_passed(
    campaign: Campaign, casters: Sequence[Caster], fight: Fight, label: str, delays: bool = False
) -> Change:
    """The change that ends the present turn. `casters` and `fight` are as they will then be."""
    present = scene(casters, fight)
    following, is_new_round = advanced(fight, present, delays)
    number = campaign.settings.round
    beat = campaign.settings.beat
    up: dict[int, set[str]] = {beat: set()}
    if is_new_round:
        # Whoever was down, or was healed too late for a turn, has had nothing come due.
        up[beat] = {each.id for slot in present for each in slot.members}
        number += 1
        beat += 1
        up[beat] = outside_the_order(campaign, present)
    up[beat] |= acting_ids(following, present)
    following = keeping_secret(campaign, following, casters)
    writes = (
        turn_begun(campaign, fight=following, round=number, beat=beat),
        *come_due(campaign, casters, up, number),
    )
    return turn_of(campaign, following, present, Command(label, writes))


def without_stranded_turn(campaign: Campaign, after: Sequence[Caster], command: Command) -> Change:
    """The change for a command that leaves the casters in `after`.

    If it takes away all who have the turn, the turn passes.
    """
    fight = campaign.settings.fight
    keys = [slot.key for slot in scene(after, fight)]
    if fight is None or not fight.turn or fight.turn in keys or not keys:
        return Change(command)
    change = turn_passed(campaign, after, fight, command.label)
    assert change.command
    # A deletion goes last, so that nothing that has just come due brings its record back.
    kept = [each for each in command.writes if each.record is not None]
    deleted = [each for each in command.writes if each.record is None]
    writes = (*kept, *change.command.writes, *deleted)
    return change._replace(command=command._replace(writes=writes))


def keeping_secret(campaign: Campaign, following: Fight, casters: Sequence[Caster]) -> Fight:
    """The fight with a note of the turn that players see now, if the coming one is secret."""
    if not is_secret_turn(casters, following, TABLE):
        return following
    fight = fight_on(campaign)
    seen = public_scene(casters, fight)
    return replace(following, told=seen_turn(fight, campaign.settings.round, seen))


def turn_begun(campaign: Campaign, **changes: object) -> Write:
    """The write for the settings as a turn or a round begins."""
    return change_settings(campaign, turn_from=campaign.store.last_entry_id() + 1, **changes)


def acting_ids(fight: Fight, present: Sequence[Slot]) -> set[str]:
    return {each.id for slot in present if slot.key == fight.turn for each in slot.standing}


def outside_the_order(campaign: Campaign, order: Sequence[Slot]) -> set[str]:
    """The ids of casters who get no turn, deleted ones too. They are up as each round begins."""
    everyone = {each.id for each in campaign.casters}
    everyone |= {each.caster_id for each in campaign.in_play}
    return everyone - {caster_id for slot in order for caster_id in slot.ids}


def turn_of(campaign: Campaign, fight: Fight, present: Sequence[Slot], command: Command) -> Change:
    """The change that turns to whoever has the turn in `fight`.

    Of a group, one who has a cast under way is selected first, and a secret one last.
    """

    def urgency(caster: Caster) -> tuple[bool, bool]:
        return caster.secret, campaign.record(StoreTable.IN_PLAY, caster.id) is None

    acting = (each for slot in present if slot.key == fight.turn for each in slot.standing)
    return Change(command, turns_to=min(acting, key=urgency, default=None), begins_turn=True)
