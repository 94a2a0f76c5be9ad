"""An intent, and the change that it comes to."""

from typing import ClassVar, NamedTuple

from msgspec import Struct

from engine.campaign.campaign import Campaign, CasterEdit, Command
from engine.campaign.caster import Caster
from engine.campaign.commands import put_caster
from engine.play.choices import Choices
from engine.play.plan import Plan
from engine.play.requests import Receipt, Request
from engine.play.showing import Showing
from engine.play.situation import Situation


class Change(NamedTuple):
    """What an intent has decided on. `Game` applies all of it, or none."""

    command: Command | None = None
    turns_to: Caster | None = None
    """The caster to select."""
    choices: tuple[str, Choices] | None = None
    """A caster's id, and the sender's new choices for them."""
    players_choices: tuple[str, Choices] | None = None
    """A caster's id, and their player's new choices, when it is the GM who changes them."""
    request: Request | None = None
    """A cast that now waits for the GM."""
    receipt: Receipt | None = None
    """It ends the request that waited, or tells more of one that has ended."""
    own_edit: CasterEdit | None = None
    """What the command does to the sender's caster, if it is a choice of that player's own."""
    shows: Showing | None = None
    """What it puts on the table. Without one, the table follows the command."""
    is_from_phone: bool = False
    """What it shows was not planned at the laptop."""
    takes_table: bool = True
    """Whether a cast that the command only touches comes to the table."""
    clears_table: bool = False
    is_roll: bool = False
    thrown: int = 0
    """How many of the showing's dice, from its end, go into the air."""
    begins_round: bool = False
    """A new round, with no fight on."""
    begins_turn: bool = False
    remark: str = ""
    """A word for the sender, on what to do next."""


NOTHING = Change()


def planned(plan: Plan, command: Command | None = None) -> Change:
    """The change that keeps a plan's choices, and runs the command if there is one."""
    return Change(command, choices=(plan.caster.id, plan.choices))


def editing_own(situation: Situation, caster_id: str, edit: CasterEdit, label: str) -> Change:
    """The change for a lasting choice, such as a stance. A player's is not in the undo history."""
    command = put_caster(edit(situation.caster(caster_id)), label)
    return Change(command, own_edit=None if situation.sender.is_gm else edit)


class Intent(Struct, frozen=True):
    """Something that a user wants done. It names records by id, and carries no copy of one."""

    for_players: ClassVar[bool] = False

    @property
    def would_change_sent_cast(self) -> bool:
        """Whether to refuse it from a player whose cast is waiting for the GM."""
        return True

    def needs_file(self, situation: Situation) -> bool:
        """Whether it may write. If so, dice land and the file is checked before `decide`."""
        return True

    def decide(self, situation: Situation) -> Change:
        """Work out the change, without making it. A refusal is a BonecastError."""
        raise NotImplementedError

    def is_worth_storing(self, campaign: Campaign, command: Command) -> bool:
        return campaign.would_change(command)

    def store(self, campaign: Campaign, command: Command, selection: str) -> None:
        campaign.run(command, selection)


class SelectionIntent(Intent, frozen=True):
    """An intent that changes only choices or what is on show, and so stores no command."""

    def needs_file(self, situation: Situation) -> bool:
        return False
