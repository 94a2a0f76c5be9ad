"""Undo and redo."""

from engine.campaign.campaign import Campaign, Command
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.entries import Entry
from engine.campaign.plain_roll import PlainRoll
from engine.errors import BonecastError
from engine.play.change import Change, Intent, planned
from engine.play.plan import Choices
from engine.play.situation import Situation

_ENDED = "History ends when the file is changed from elsewhere."


class Undo(Intent, frozen=True):
    """A cast that is undone is likely to be made again, so Secret and its name come back."""

    def decide(self, situation: Situation) -> Change:
        situation.check_uncovered()
        campaign = situation.campaign
        if (command := campaign.next_undo) is None:
            raise BonecastError(f"There is nothing to undo. {_ENDED}")
        table, key, _ = command.writes[0]
        cast = campaign.record(table, key)
        takes_it_back = all(write.record is None for write in command.writes)
        change = Change(command, remark=f"Undone: {campaign.undo_label}.")
        if takes_it_back and isinstance(cast, TalentCast | MatrixCast | PlainRoll):
            return change._replace(choices=_to_make_again(situation, cast))
        return change

    def store(self, campaign: Campaign, command: Command, selection: str) -> None:
        campaign.undo()


class Redo(Intent, frozen=True):
    def decide(self, situation: Situation) -> Change:
        situation.check_uncovered()
        if (command := situation.campaign.next_redo) is None:
            raise BonecastError(f"There is nothing to redo. {_ENDED}")
        return Change(command, remark=f"Redone: {situation.campaign.redo_label}.")

    def store(self, campaign: Campaign, command: Command, selection: str) -> None:
        campaign.redo()


def _to_make_again(situation: Situation, cast: Entry) -> tuple[str, Choices] | None:
    caster = situation.campaign.caster(cast.caster_id)
    if caster is None:
        return None
    plan = situation.selection.plan(caster, situation.revealed)
    if isinstance(cast, TalentCast) and cast.improvised:
        plan = plan.repeating(cast) or plan
    return planned(
        plan.choosing(secret=True) if cast.secret and not caster.secret else plan
    ).choices
