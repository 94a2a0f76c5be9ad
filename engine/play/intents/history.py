"""Undo and redo."""

from collections.abc import Iterable
from itertools import islice

from engine.campaign.campaign import Campaign, Command
from engine.campaign.entries import AnyCast
from engine.errors import BonecastError
from engine.play import spending
from engine.play.change import Change, Intent, planned
from engine.play.choices import Spending
from engine.play.situation import Situation

_ENDED = "History ends when the file is changed from elsewhere."


class _InHistory(Intent, frozen=True):
    def is_worth_storing(self, campaign: Campaign, command: Command) -> bool:
        """History must move on, even past a step that now changes nothing."""
        return True


class Undo(_InHistory, frozen=True):
    """Take back the last command. The terms that an undone cast spent come back."""

    def decide(self, situation: Situation) -> Change:
        situation.check_plan_not_hidden()
        campaign = situation.campaign
        command = campaign.next_undo
        if command is None:
            raise BonecastError(f"There is nothing to undo. {_ENDED}")
        remark = f"Undone: {campaign.undo_label}."
        if not isinstance(command.memo, Spending):
            return _keeping_secrets(situation, command)._replace(remark=remark)
        later = _next_spending(campaign.undone(), command.memo.caster_id)
        change = spending.undone(situation, command.memo, later)
        return change._replace(command=command, remark=remark)

    def store(self, campaign: Campaign, command: Command, selection: str) -> None:
        campaign.undo(selection)


class Redo(_InHistory, frozen=True):
    """Run the last undone command again. A cast spends its terms again."""

    def decide(self, situation: Situation) -> Change:
        situation.check_plan_not_hidden()
        campaign = situation.campaign
        command = campaign.next_redo
        if command is None:
            raise BonecastError(f"There is nothing to redo. {_ENDED}")
        remark = f"Redone: {campaign.redo_label}."
        if not isinstance(command.memo, Spending):
            return _keeping_secrets(situation, command)._replace(remark=remark)
        later = _next_spending(islice(campaign.undone(), 1, None), command.memo.caster_id)
        change = spending.redone(situation, command.memo, later)
        return change._replace(command=command, remark=remark)

    def store(self, campaign: Campaign, command: Command, selection: str) -> None:
        campaign.redo(selection)


def _next_spending(undone: Iterable[Command], caster_id: str) -> Spending:
    """What the caster's next undone cast gave back. Their choices hold just that."""
    for command in undone:
        if isinstance(command.memo, Spending) and command.memo.caster_id == caster_id:
            return command.memo
    return Spending(caster_id)


def _keeping_secrets(situation: Situation, command: Command) -> Change:
    """The change for a command. A cast that is secret again makes its spell secret too."""
    for write in command.writes:
        cast = write.record
        if not (isinstance(cast, AnyCast) and cast.secret):
            continue
        if caster := situation.campaign.caster(cast.caster_id):
            plan = situation.selection.plan(caster, situation.landed)
            return planned(plan.as_secret_as(cast), command)
    return Change(command)
