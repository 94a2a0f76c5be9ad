"""The one door to a campaign in play."""

from collections.abc import Callable
from random import Random, SystemRandom
from typing import NamedTuple

from engine.campaign.campaign import Campaign, Write
from engine.campaign.entries import AnyCast
from engine.campaign.faults import patiently
from engine.campaign.keeper import Rescue, close_safely, keep_up
from engine.play.change import NOTHING, Change, Intent
from engine.play.plan import Plan
from engine.play.selection import Selection
from engine.play.showing import Showing
from engine.play.situation import Situation
from engine.play.tabletop import Tabletop
from engine.play.viewers import GM, HiddenError, Viewer
from engine.play.views import View, project


class Event(NamedTuple):
    """Any view may have changed. It may hold secrets, so it is for the GM's own window."""

    writes: tuple[Write, ...] = ()
    """Of a thrown cast, they come when its dice land."""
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
    """A cast is stored, then revealed: thrown dice stay in the air until `land`."""

    def __init__(self, campaign: Campaign, dice: Random | None = None) -> None:
        self.campaign = campaign
        self.listeners: list[Callable[[Event], object]] = []
        self._dice = dice or SystemRandom()
        self._selection = Selection.saved_in(campaign)
        self._table = Tabletop(campaign)
        self._in_air = NOTHING
        campaign.current_selection = lambda: self._selection.encoded()
        self._table.follow(NOTHING, GM, self._selected_plan(), has_turned=True)

    @property
    def dice_in_air(self) -> int:
        return self._in_air.thrown

    def intent(self, intent: Intent, sender: Viewer = GM) -> str:
        """Do all of it, or refuse it with a BonecastError. Returns a remark, if there is one."""
        if not (sender.is_gm or intent.for_players):
            raise HiddenError("Only the GM can do that.")
        if intent.needs_file(self._situation(sender)):
            self.land()
            change = patiently(lambda: self._store(intent, sender))
        else:
            change = intent.decide(self._situation(sender))
            if self._in_air.thrown and self._takes_the_table(change):
                self.land()
                change = intent.decide(self._situation(sender))
        self._apply(change, sender)
        return change.remark

    def writes(self, intent: Intent, sender: Viewer) -> bool:
        """Whether it goes to the file, and so would end a throw early."""
        return intent.needs_file(self._situation(sender))

    def view_for(self, viewer: Viewer) -> View:
        return project(self.campaign, self._selection, self._table, viewer)

    def land(self) -> None:
        """Reveal the dice that are in the air, if any are."""
        change, self._in_air = self._in_air, NOTHING
        if change.thrown:
            self._reveal(change)
            self._announce(_outcome(change))

    def check_file(self, patient: bool = False) -> None:
        """Take in what has happened to the file. Each change does this first."""
        reloaded, rescue = keep_up(self.campaign, patient)
        if reloaded:
            self._reveal(self._in_air)
            self._in_air = NOTHING
            self._selection = self._selection.within(self.campaign)
            self._table.follow_reload(self._selected_plan())
        if reloaded or rescue:
            self._announce(Event(reloaded=reloaded, rescue=rescue))

    def close(self) -> Rescue | None:
        return close_safely(self.campaign)

    def _store(self, intent: Intent, sender: Viewer) -> Change:
        self.check_file(patient=True)
        change = intent.decide(self._situation(sender))
        if change.command and not intent.is_worth_storing(self.campaign, change.command):
            return change._replace(command=None)
        if change.command:
            # Saved with the cast, so that a crash cannot bring back a modifier that it spent.
            intent.store(
                self.campaign, change.command, self._selection_after(change, sender).encoded()
            )
        return change

    def _apply(self, change: Change, sender: Viewer) -> None:
        before = self._selection.caster_id
        self._selection = self._selection_after(change, sender).within(self.campaign)
        if change.thrown:
            self._in_air = change
        elif change.command or change.shows:
            self._reveal(change)
        has_turned = self._selection.caster_id != before
        self._table.follow(change, sender, self._selected_plan(), has_turned)
        if change.thrown:
            self._announce(Event(thrown=change.shows))
        elif not sender.is_gm and change == Change(choices=change.choices):
            self._announce(Event(only_for=sender.caster_id))
        else:
            self._announce(_outcome(change))

    def _reveal(self, change: Change) -> None:
        self._table.reveal()
        entry = change.shows.entry if change.shows else None
        if isinstance(entry, AnyCast) and entry.practice:
            self._selection = self._selection.with_rehearsal(entry)

    def _selection_after(self, change: Change, sender: Viewer) -> Selection:
        selection = self._selection
        if change.turns_to:
            selection = selection.turned_to(change.turns_to)
        if change.choices and sender.is_gm:
            selection = selection.with_choices(*change.choices)
        if players := change.players_choices if sender.is_gm else change.choices:
            selection = selection.with_players_choices(*players)
        return selection.with_request(*change.request) if change.request else selection

    def _takes_the_table(self, change: Change) -> bool:
        caster = change.turns_to
        if change.shows or caster is None or caster.id == self._selection.caster_id:
            return change.shows is not None or change.clears_table
        return self._situation(GM).plan_on_turning_to(caster.id).open_cast is not None

    def _selected_plan(self) -> Plan | None:
        return self._situation(GM).plan_if_seen(self._selection.caster_id)

    def _situation(self, sender: Viewer) -> Situation:
        table = self._table
        selection = self._selection if sender.is_gm else self._selection.of_players()
        return Situation(
            self.campaign, selection, table.revealed, table.showing, sender, self._dice
        )

    def _announce(self, event: Event) -> None:
        for listener in tuple(self.listeners):
            listener(event)
