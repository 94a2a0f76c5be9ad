"""Intents on rounds and turns."""

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Command
from engine.campaign.casts.base import Owed
from engine.campaign.commands import change_settings
from engine.campaign.entries import AnyCast
from engine.campaign.fight import Fight
from engine.campaign.settings import Settings
from engine.errors import BonecastError
from engine.play import passing
from engine.play.change import Change, Intent, SelectionIntent
from engine.play.in_play import come_due, due_casts, due_checks
from engine.play.intents.effects import Check
from engine.play.showing import show
from engine.play.situation import Situation
from engine.play.turns import is_secret_turn, stepped_back, waiting, with_latecomers
from engine.play.viewers import HiddenError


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
        fight = campaign.settings.fight
        if fight is None:
            return _next_round(campaign)
        # It refuses a fight with nobody in it.
        passing.present_in(campaign)
        delays = passing.has_delayed(campaign)
        change = passing.turn_passed(campaign, campaign.casters, fight, "Next Turn", delays)
        assert change.command
        command = change.command._replace(memo=_TurnPassed())
        return change._replace(command=command, remark=_half_cast(situation, fight.turn))


class Delay(Intent, frozen=True):
    """Put off the present turn until after another's, and go on to the next."""

    after_id: str
    """A caster who is yet to act."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        present = passing.present_in(campaign)
        fight = with_latecomers(passing.fight_on(campaign), present)
        after = situation.caster(self.after_id)
        if is_secret_turn(campaign.casters, fight, situation.sender):
            raise HiddenError
        if not fight.turn or passing.has_cast_this_turn(campaign):
            raise BonecastError("It is too late to delay, since this turn has been used.")
        if after.slot not in (slot.key for slot in waiting(fight, present)):
            raise BonecastError(f"{after.name} has no turn left in this round to wait for.")
        order = [key for key in fight.order if key != fight.turn]
        order.insert(order.index(after.slot) + 1, fight.turn)
        fight = replace(fight, order=tuple(order))
        return passing.turn_passed(campaign, campaign.casters, fight, "Delay", delays=True)


class StepBack(Intent, frozen=True):
    """Go back one turn. Straight after Next Turn it undoes that; later, what was done stays."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        settings = campaign.settings
        present = passing.present_in(campaign)
        last = campaign.next_undo
        if last and isinstance(last.memo, _TurnPassed):
            return passing.turn_of(campaign, _fight_in(last), present, last)
        fight, is_last_round = stepped_back(passing.fight_on(campaign), present)
        if is_last_round and settings.round == 1:
            raise BonecastError("This is the first turn of the fight.")
        rounds_back = 1 if is_last_round else 0
        write = passing.turn_begun(
            campaign,
            fight=passing.keeping_secret(campaign, fight, campaign.casters),
            round=settings.round - rounds_back,
            beat=settings.beat - rounds_back,
        )
        return passing.turn_of(campaign, fight, present, Command("Step Back", (write,)))

    def store(self, campaign: Campaign, command: Command, selection: str) -> None:
        if command is campaign.next_undo:
            campaign.undo(selection)
        else:
            campaign.run(command, selection)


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
    write = passing.turn_begun(campaign, round=settings.round + 1, beat=settings.beat + 1)
    everyone = passing.outside_the_order(campaign, [])
    due = come_due(campaign, campaign.casters, {settings.beat + 1: everyone}, settings.round)
    return Change(Command("Next Round", (write, *due)), begins_round=True)


def _half_cast(situation: Situation, turn: str) -> str:
    """A remark on a cast that the ending turn leaves with its dice thrown and no result."""
    acting = {each.id for each in situation.campaign.casters if each.slot == turn}
    for cast in situation.in_play:
        if isinstance(cast, AnyCast) and cast.caster_id in acting and cast.owed in _LACKS:
            return _LACKS[cast.owed].format(caster=cast.caster, spell=cast.spell)
    return ""


def _fight_in(command: Command) -> Fight:
    """The fight as a command that passes the turn, or takes that back, would leave it."""
    settings = command.writes[0].record
    assert isinstance(settings, Settings)
    assert settings.fight
    return settings.fight
