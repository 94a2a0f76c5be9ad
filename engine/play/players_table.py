"""What the players have been left looking at.

Nothing secret moves it, but for two things: a secret roll, and the cast on it being made secret.
"""

from enum import Enum, auto
from typing import NamedTuple

from engine.campaign.campaign import Campaign, Command
from engine.campaign.caster import Caster
from engine.campaign.entries import InPlay
from engine.campaign.plain_roll import PlainRoll
from engine.play import upkeep
from engine.play.change import Change
from engine.play.choices import Choices
from engine.play.plan import Plan
from engine.play.showing import Showing, show
from engine.play.turns import is_secret_turn
from engine.play.viewers import TABLE, Viewer


class SecretCast(Enum):
    """Stands for any secret cast, so that the players' table holds nothing of one."""

    ANY = auto()


ToldCast = Showing | SecretCast | None


class Preparation(NamedTuple):
    """A caster whom the GM has turned to, with their choices at that moment."""

    caster_id: str
    choices: Choices


class PlayersTable:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.cast: ToldCast = None
        self.in_air = 0
        """How many of the cast's dice the players see in the air."""
        self.preparation: Preparation | None = None
        """That of the last caster whom the players could see the GM turn to."""
        self.last_told: dict[str, InPlay] = {}
        """Things in play as they were before a secret caster's turn began and changed them."""
        self._preparation_when_cast: Preparation | None = None
        self._has_gm_acted = False

    @property
    def is_cast_current(self) -> bool:
        """Whether players still see the cast. They do until the GM starts to prepare another."""
        return self.in_air > 0 or self.preparation == self._preparation_when_cast

    def begin(self, selected: Plan | None) -> None:
        """A foe who was selected when the campaign was closed waits for the GM's first action."""
        if selected and selected.caster.is_partys:
            self.cast = _open_cast(selected)
            self._follow_selection(selected, is_cast_new=False)

    def land(self) -> None:
        if self.in_air:
            self._preparation_when_cast = self.preparation
        self.in_air = 0

    def land_with(self, selected: Plan | None) -> None:
        """Take in choices that a landing has changed. The GM has not begun another cast by that."""
        was_current = self.is_cast_current
        if self.preparation and selected and selected.caster.id == self.preparation.caster_id:
            self.preparation = Preparation(selected.caster.id, selected.choices)
        if was_current:
            self._preparation_when_cast = self.preparation

    def follow(self, change: Change, sender: Viewer, selected: Plan | None, turns: bool) -> None:
        """`turns` is true if all that the change does to a table is to turn to `selected`."""
        if sender.is_gm:
            self._has_gm_acted = True
        before = self.cast
        is_seen_roll = change.is_roll and not self._goes_unnoticed(change.shows)
        self.cast = self._cast_after(change, selected, is_seen_roll)
        if change.shows:
            self.in_air = change.thrown if is_seen_roll else 0
        if turns and selected and _is_in_sight(selected.caster):
            open_cast = None if selected.is_secret else selected.open_cast
            self.cast = upkeep.after_turning(self._told_showing(), open_cast)
        self._follow_selection(selected, is_cast_new=is_seen_roll or self.cast is not before)

    def follow_writes(self, command: Command, begins_turn: bool, before: dict[str, InPlay]) -> None:
        """`before` is what was in play before the command."""
        if not self._is_secret_turn():
            self.last_told = {}
        elif begins_turn:
            self.last_told = before | self.last_told
        else:
            for write in command.writes:
                self.last_told.pop(str(write.key), None)

    def follow_reload(self, selected: Plan | None) -> None:
        self.last_told = {}
        if isinstance(self.cast, Showing):
            self.cast = _as_told(upkeep.after_reload(self._campaign, self.cast))
        self._follow_selection(selected, is_cast_new=False)

    def _cast_after(self, change: Change, selected: Plan | None, is_seen_roll: bool) -> ToldCast:
        if change.begins_turn:
            return self._cast_as_turn_begins(selected)
        if change.shows:
            return self._cast_on_showing(change.shows, is_seen_roll)
        if change.command is None:
            return self.cast
        after = upkeep.after_command(self._campaign, self._told_showing(), change, TABLE)
        if after is None and self.cast is SecretCast.ANY:
            return self.cast
        return _as_told(after)

    def _cast_as_turn_begins(self, selected: Plan | None) -> ToldCast:
        if self._is_secret_turn():
            return self.cast
        if selected is None or selected.caster.secret:
            return None
        return _open_cast(selected)

    def _cast_on_showing(self, shown: Showing, is_seen_roll: bool) -> ToldCast:
        if shown.entry.is_play and not shown.secret:
            return shown
        was_on_table = isinstance(self.cast, Showing) and self.cast.entry.ref == shown.entry.ref
        return SecretCast.ANY if is_seen_roll or was_on_table else self.cast

    def _follow_selection(self, selected: Plan | None, is_cast_new: bool) -> None:
        if selected and self._may_show(selected.caster):
            self.preparation = Preparation(selected.caster.id, selected.choices)
        elif is_cast_new and self.cast:
            self.preparation = None
        elif self._has_preparer_left():
            self.preparation = None
            if not self.in_air:
                self.cast = None
        if is_cast_new:
            self._preparation_when_cast = self.preparation

    def _may_show(self, caster: Caster) -> bool:
        return _is_in_sight(caster) and (self._has_gm_acted or caster.is_partys)

    def _has_preparer_left(self) -> bool:
        if self.preparation is None:
            return False
        caster = self._campaign.caster(self.preparation.caster_id)
        return caster is None or not _is_in_sight(caster)

    def _told_showing(self) -> Showing | None:
        """The cast on the table, unless it is a secret one."""
        return self.cast if isinstance(self.cast, Showing) else None

    def _goes_unnoticed(self, roll: Showing | None) -> bool:
        """Whether it is a secret roll that is no spell, or would betray a secret caster's turn."""
        if roll is None or not roll.secret:
            return False
        return isinstance(roll.entry, PlainRoll) or self._is_secret_turn()

    def _is_secret_turn(self) -> bool:
        return is_secret_turn(self._campaign.casters, self._campaign.settings.fight, TABLE)


def _is_in_sight(caster: Caster) -> bool:
    return not (caster.secret or (caster.is_gms and caster.is_elsewhere))


def _open_cast(plan: Plan) -> Showing | None:
    return show(plan.open_cast) if plan.open_cast and not plan.is_secret else None


def _as_told(shown: Showing | None) -> ToldCast:
    return SecretCast.ANY if shown and shown.secret else shown
