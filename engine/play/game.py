"""The one door to a campaign in play."""

from collections.abc import Callable, Mapping
from random import Random, SystemRandom
from typing import NamedTuple

from engine.campaign.campaign import Campaign, Write
from engine.campaign.entries import AnyCast
from engine.campaign.faults import patiently
from engine.campaign.keeper import Rescue, close_safely, keep_up
from engine.errors import BonecastError
from engine.play.change import NOTHING, Change, Intent
from engine.play.choices import Spending
from engine.play.log import Log
from engine.play.plan import Plan
from engine.play.requests import Receipt, Request
from engine.play.selection import Selection
from engine.play.showing import Showing
from engine.play.situation import Situation
from engine.play.spending import with_name_for_a_retry
from engine.play.tabletop import Tabletop
from engine.play.turns import fellows
from engine.play.viewers import GM, HiddenError, Viewer
from engine.play.views import View, project


class Event(NamedTuple):
    """Says that any view may have changed. It may hold secrets, so it is for the GM's window."""

    writes: tuple[Write, ...] = ()
    """What was stored. Those of a thrown cast are announced when its dice land."""
    thrown: Showing | None = None
    """The cast whose last dice have just gone into the air."""
    decided: Showing | None = None
    """The roll whose verdict has just come: its dice have landed, or were typed."""
    reloaded: bool = False
    """The file was changed from elsewhere."""
    rescue: Rescue | None = None
    only_for: str = ""
    """A caster whose player has chosen something. No other view has changed."""


def _outcome(change: Change) -> Event:
    writes = change.command.writes if change.command else ()
    return Event(writes, decided=change.shows if change.is_roll else None)


class Game:
    """A campaign in play. Each change comes in through `intent`, and screens read `view_for`.

    A cast is stored before it is shown: thrown dice stay in the air until `land`.
    """

    def __init__(self, campaign: Campaign, dice: Random | None = None) -> None:
        self.campaign = campaign
        self.listeners: list[Callable[[Event], object]] = []
        self.dice = dice or SystemRandom()
        self._selection = Selection.saved_in(campaign)
        self._table = Tabletop(campaign)
        self._in_air = NOTHING
        self._saved_requests: dict[str, Request] = {}
        campaign.current_selection = self._encoded_selection
        self._table.begin(self._selected_plan())

    @property
    def dice_in_air(self) -> int:
        return self._in_air.thrown

    def intent(self, intent: Intent, sender: Viewer = GM) -> str:
        """Do all of it, or refuse it with a BonecastError. Returns a remark, if there is one."""
        if not sender.is_gm:
            self._check_player_may(intent, sender)
        if intent.needs_file(self._situation(sender)):
            self.land()
            change = patiently(lambda: self._store(intent, sender))
        else:
            change = intent.decide(self._situation(sender))
            if self._in_air.thrown and self._takes_the_table(change):
                self.land()
                change = intent.decide(self._situation(sender))
        self._apply(change, sender)
        self._save_requests()
        return change.remark

    def writes(self, intent: Intent, sender: Viewer) -> bool:
        """Whether the intent goes to the file, and so would end a throw early."""
        return intent.needs_file(self._situation(sender))

    def view_for(self, viewer: Viewer) -> View:
        return project(self.campaign, self._selection, self._table, viewer)

    def log_for(self, viewer: Viewer) -> Log:
        """The log as this viewer may read it. Reading it may wait for a locked file."""
        return Log(self.campaign, viewer, self._table.log_end)

    @property
    def receipts(self) -> Mapping[str, Receipt]:
        """What became of each caster's last sent cast. When one changes, a phone has news."""
        return self._selection.receipts

    def land(self) -> None:
        """Show the result of the dice that are in the air, if any are."""
        change = self._in_air
        self._in_air = NOTHING
        if change.thrown:
            self._put_down(change)
            self._end_misfits()
            self._table.players.land_with(self._selected_plan())
            self._announce(_outcome(change))

    def check_file(self, patient: bool = False) -> None:
        """Take in what has happened to the file. Each change does this first."""
        reloaded, rescue = keep_up(self.campaign, patient)
        if reloaded:
            self._put_down(self._in_air)
            self._in_air = NOTHING
            self._selection = self._selection.within(self.campaign)
            self._end_misfits()
            self._table.follow_reload(self._selected_plan())
        if reloaded or rescue:
            self._announce(Event(reloaded=reloaded, rescue=rescue))

    def close(self) -> Rescue | None:
        """Close the campaign. Returns the rescued copy, if one had to be made."""
        return close_safely(self.campaign)

    def _encoded_selection(self) -> str:
        return self._selection.encoded()

    def _check_player_may(self, intent: Intent, player: Viewer) -> None:
        if not intent.for_players:
            raise HiddenError("Only the GM can do that.")
        if intent.would_change_sent_cast and player.caster_id in self._selection.requests:
            raise BonecastError("One cast is already waiting for the GM. Take it back first.")

    def _store(self, intent: Intent, sender: Viewer) -> Change:
        self.check_file(patient=True)
        change = intent.decide(self._situation(sender))
        if change.command is None:
            return change
        if not intent.is_worth_storing(self.campaign, change.command):
            return change._replace(command=None, own_edit=None)
        # Saved with the cast, so that a crash cannot bring back a modifier that it spent.
        selection = self._selection_after(change, sender).encoded()
        if change.own_edit:
            caster = self._situation(sender).caster(sender.caster_id)
            self.campaign.run_outside_history(caster, change.own_edit, selection)
        else:
            intent.store(self.campaign, change.command, selection)
        return change

    def _apply(self, change: Change, sender: Viewer) -> None:
        before = self._selection.caster_id
        self._selection = self._selection_after(change, sender).within(self.campaign)
        if change.thrown:
            self._in_air = change
        elif change.command or change.shows:
            self._put_down(change)
        self._end_misfits(is_new_turn=change.begins_turn or change.begins_round)
        has_turned = self._selection.caster_id != before
        self._table.follow(change, sender, self._selected_plan(), has_turned)
        if change.thrown:
            self._announce(Event(thrown=change.shows))
        elif not sender.is_gm and change == Change(choices=change.choices):
            self._announce(Event(only_for=sender.caster_id))
        else:
            self._announce(_outcome(change))

    def _end_misfits(self, is_new_turn: bool = False) -> None:
        # A counter that is in the air may end another's, which must not be told of it yet.
        if not self._in_air.thrown:
            self._selection = self._selection.with_counters_true(self.campaign, is_new_turn)
        self._selection = self._selection.with_misfits_lost(self.campaign, self._table.landed)

    def _save_requests(self) -> None:
        """Save them at once, so that even after a crash a phone learns what became of its cast."""
        if self._selection.requests != self._saved_requests:
            self._saved_requests = self._selection.requests
            self.campaign.try_save_selection()

    def _put_down(self, change: Change) -> None:
        self._table.land()
        entry = change.shows.entry if change.shows else None
        if isinstance(entry, AnyCast) and entry.practice:
            self._selection = self._selection.with_rehearsal(entry)
        spent = change.command.memo if change.command else None
        if isinstance(entry, AnyCast) and isinstance(spent, Spending):
            self._selection = with_name_for_a_retry(self._selection, spent, entry)

    def _selection_after(self, change: Change, sender: Viewer) -> Selection:
        selection = self._selection
        if change.turns_to:
            selection = selection.turned_to(change.turns_to)
        if change.choices and sender.is_gm:
            selection = self._shared_with_group(selection, change)
            selection = selection.with_choices(*change.choices)
        elif change.choices:
            selection = selection.with_players_choices(*change.choices)
            # A player who starts on another cast has read the answer to the last, if it has come.
            if not self.dice_in_air:
                selection = selection.with_receipt_read(sender.caster_id)
        if change.players_choices:
            selection = selection.with_players_choices(*change.players_choices)
        if change.receipt:
            selection = selection.with_receipt(change.receipt)
        if change.request:
            selection = selection.with_request(change.request)
        return selection

    def _shared_with_group(self, selection: Selection, change: Change) -> Selection:
        """What one member spends on a cast, such as an improvised name, the others still have."""
        assert change.choices
        caster_id, choices = change.choices
        caster = self.campaign.caster(caster_id)
        if caster is None or not caster.group or change.command:
            return selection
        return selection.with_group_following(caster, fellows(self.campaign, caster), choices)

    def _takes_the_table(self, change: Change) -> bool:
        """Whether it would put something else where dice are still in the air."""
        if change.shows or change.clears_table:
            return True
        caster = change.turns_to
        if caster is None or caster.id == self._selection.caster_id:
            return False
        return self._situation(GM).plan_on_turning_to(caster.id).open_cast is not None

    def _selected_plan(self) -> Plan | None:
        return self._situation(GM).plan_if_seen(self._selection.caster_id)

    def _situation(self, sender: Viewer) -> Situation:
        table = self._table
        selection = self._selection if sender.is_gm else self._selection.of_players()
        return Situation(self.campaign, selection, table.landed, table.showing, sender, self.dice)

    def _announce(self, event: Event) -> None:
        for listener in tuple(self.listeners):
            listener(event)
