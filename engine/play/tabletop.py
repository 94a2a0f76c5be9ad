"""Which cast lies on the GM's table, and which dice are still in the air."""

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Command
from engine.campaign.caster import Caster
from engine.campaign.chapters import PAST_THE_END
from engine.campaign.effects import EffectEvent, Fate
from engine.campaign.entries import AnyCast, InPlay
from engine.play import upkeep
from engine.play.change import Change
from engine.play.plan import Plan
from engine.play.players_table import PlayersTable
from engine.play.showing import Showing
from engine.play.viewers import Viewer


class Tabletop:
    """What is on show. None of it is stored, and it follows each change that `Game` applies."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.players = PlayersTable(campaign)
        self.landed: dict[str, InPlay] = {}
        """What is in play, oldest first, without the step whose dice are still in the air."""
        self.showing: Showing | None = None
        self.in_air = 0
        """How many of the showing's dice have yet to land."""
        self.sent_cast = ""
        """The uid of a cast from a phone, from when it is shown until the GM prepares another."""
        self.ended: tuple[EffectEvent, ...] = ()
        """What ran out as this turn began."""
        self._before_landing: dict[str, InPlay] = {}
        self._spent_when_landed: dict[str, int] = {}
        self.land()

    @property
    def log_end(self) -> int:
        """The id of the first entry that is still in the air, or one past every entry."""
        if self.showing and self.in_air and self.showing.entry.id:
            return self.showing.entry.id
        return PAST_THE_END

    def begin(self, selected: Plan | None) -> None:
        """Lay the table for a campaign that has just been opened."""
        if selected:
            self.showing = upkeep.after_turning(None, selected.open_cast)
        self.players.begin(selected)

    def land(self) -> None:
        """Catch up with what is stored, so that no dice are left in the air."""
        self._before_landing = self.landed
        self.landed = {each.key: each for each in self._campaign.in_play}
        self._spent_when_landed = {each.id: each.dice_spent for each in self._campaign.casters}
        self.in_air = 0
        self.players.land()

    def as_landed(self, caster: Caster) -> Caster:
        """The caster before the dice in the air, since their reserve would give those away."""
        spent = self._spent_when_landed.get(caster.id, caster.dice_spent)
        is_ahead = self.in_air and spent != caster.dice_spent
        return replace(caster, dice_spent=spent) if is_ahead else caster

    def follow(
        self, change: Change, sender: Viewer, selected: Plan | None, has_turned: bool
    ) -> None:
        """Take in a change. `has_turned` is true if it left another caster selected."""
        if change.command and not change.own_edit:
            self.ended = _expiries(change.command) if change.begins_turn else ()
            self.players.follow_writes(change.command, change.begins_turn, self._before_landing)
        self._note_sent_cast(change, sender, has_turned)
        self._lay(change, sender)
        turns = has_turned and not (change.shows or change.begins_turn or self.in_air)
        if turns and selected:
            self.showing = upkeep.after_turning(self.showing, selected.open_cast)
        self.players.follow(change, sender, selected, turns)

    def follow_reload(self, selected: Plan | None) -> None:
        """Take in records that another window or program has changed."""
        self.ended = ()
        self.showing = upkeep.after_reload(self._campaign, self.showing)
        self.players.follow_reload(selected)

    def _lay(self, change: Change, sender: Viewer) -> None:
        if change.begins_turn or change.clears_table:
            self.showing = None
        elif change.shows:
            self.showing = change.shows
            self.in_air = change.thrown
        elif change.command:
            self.showing = upkeep.after_command(self._campaign, self.showing, change, sender)

    def _note_sent_cast(self, change: Change, sender: Viewer, has_turned: bool) -> None:
        cast = change.shows.entry if change.shows else None
        is_preparing = sender.is_gm and change.choices and not change.command
        if change.is_from_phone and isinstance(cast, AnyCast):
            self.sent_cast = cast.uid
        elif has_turned or is_preparing:
            self.sent_cast = ""


def _expiries(command: Command) -> tuple[EffectEvent, ...]:
    events = (write.record for write in command.writes if isinstance(write.record, EffectEvent))
    return tuple(each for each in events if each.fate is Fate.EXPIRED)
