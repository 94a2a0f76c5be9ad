"""One window's way into its game: intents go in, and a view comes out, with Qt signals."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.campaign.campaign import Campaign
from engine.campaign.faults import FileError
from engine.errors import BonecastError
from engine.play.change import Intent
from engine.play.game import Event, Game
from engine.play.intents import Choose, NextTurn, Roll, Select, StepBack
from engine.play.log import Log
from engine.play.plan import Plan
from engine.play.viewers import GM, GM_HIDING_SECRETS, HiddenError
from engine.play.views import View
from engine.talents.ruleset import Ruleset
from gui.state.animator import ThrowAnimator
from gui.state.preferences import Preferences
from gui.tray.slide import ThrowDirection

_ANYTHING_CHANGED = Event(reloaded=True)


class _Moment(NamedTuple):
    """The caster, round and turn that the GM's half-typed text is meant for."""

    caster_id: str
    round: int
    turn: str


class AppState(QObject):
    """The game and the view of it that the window shows, shared by all of its widgets."""

    plan_changed = Signal()
    records_changed = Signal(object)
    """It carries the Event. If that says `reloaded`, any record may have changed."""
    view_replaced = Signal()
    """Another campaign was opened, or secrets were hidden or shown. `records_changed` follows."""
    changed = Signal()
    """Anything at all has changed. It comes after the signals above."""
    moved_on = Signal()
    """The turn or the round has changed, or a caster was selected. It comes after `changed`."""
    leaving_campaign = Signal()
    about_to_hide = Signal()
    refused = Signal(str)
    remarked = Signal(str)
    undoable_done = Signal(str)
    """A brief line on something that was done without a question, and can be undone."""
    thrown = Signal()
    decided = Signal(object)
    """The Showing of a verdict that has just come, unless its throw was skipped."""
    file_failed = Signal(object)
    rescued = Signal(object)

    def __init__(
        self, campaign: Campaign, dice: Random | None, preferences: Preferences, parent: QObject
    ) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.dice = dice
        self.viewer = GM_HIDING_SECRETS if preferences.values.hides_secrets else GM
        self.edit_savers: list[Callable[[], object]] = []
        """Each stores what is typed in an editor that is open in place, or raises FileError."""
        self.animator = ThrowAnimator(self.land, self)
        self.animator.wave_thrown.connect(self.changed)
        self._start(campaign)
        self._moment = self._present_moment()

    @property
    def campaign(self) -> Campaign:
        """The campaign, for its file and history. Read records from `view`, which keeps secrets."""
        return self.game.campaign

    @property
    def log(self) -> Log:
        return self.game.log_for(self.viewer)

    @property
    def plan(self) -> Plan:
        """The selected caster's plan. While it is hidden this raises, so nothing can show it."""
        if self.view.is_empty:
            raise BonecastError("There is no caster yet. Add one first.")
        if self.view.plan is None:
            raise HiddenError("Secrets are hidden. Show them, or pick another caster.")
        return self.view.plan

    @property
    def rules_at_hand(self) -> Ruleset:
        """The selected caster's rules, or else the campaign's."""
        plan = self.view.plan
        return plan.caster.rules if plan else self.campaign.usual_rules

    @property
    def is_hiding(self) -> bool:
        return not self.viewer.sees_secrets

    def intent(self, intent: Intent) -> None:
        """Send an intent. A refusal is raised, for a dialog to show beside the user's input."""
        if isinstance(intent, NextTurn | StepBack | Select):
            # An edit belongs to the turn in which it was typed, before any rounds count down.
            self._save_edits()
        moment = self._moment
        if remark := self.game.intent(intent, self.viewer):
            self.remarked.emit(remark)
        if isinstance(intent, Select) and self._moment == moment:
            # Whoever picks a caster starts afresh, even if that caster was selected already.
            self.moved_on.emit()

    def try_intent(self, intent: Intent) -> bool:
        """Send an intent, and return whether it was taken. A refusal is shown in the window."""
        return self.attempt(partial(self.intent, intent))

    def attempt(self, work: Callable[[], object]) -> bool:
        """Do some work, and return whether it was done. A refusal is shown in the window."""
        try:
            work()
        except BonecastError as error:
            # A control that was clicked goes back to showing what is so.
            self.plan_changed.emit()
            self.changed.emit()
            if isinstance(error, FileError):
                self.file_failed.emit(error)
            else:
                self.refused.emit(str(error))
            return False
        return True

    def choose(self, **choices: Any) -> None:
        """Change some of the selected caster's choices."""
        self.try_intent(Choose(self.plan.caster.id, **choices))

    def nudge(self, choice: str, by: int) -> None:
        """Add to a number among the selected caster's choices, such as `pool` or `need`."""
        self.choose(**{choice: getattr(self.plan.choices, choice) + by})

    def roll_or_skip(self) -> None:
        if not self.animator.skip():
            self.try_intent(Roll(self.plan.caster.id))

    def roll_towards(self, aim: ThrowDirection) -> None:
        self.animator.throw_direction = aim
        self.try_intent(Roll(self.plan.caster.id))
        self.animator.throw_direction = None

    def land(self) -> None:
        self.game.land()

    def toggle_hiding(self) -> None:
        self.land()
        if not self.is_hiding:
            self.about_to_hide.emit()
        self.viewer = GM if self.is_hiding else GM_HIDING_SECRETS
        self._follow(_ANYTHING_CHANGED, is_new_view=True)
        self.preferences.change(hides_secrets=self.is_hiding)

    def leave_campaign(self) -> None:
        """Store open edits, and announce that the campaign is being left.

        Call it while the file is still open. A file that refuses writes can still be left.
        """
        with suppress(FileError):
            self._save_edits()
        self.leaving_campaign.emit()

    def switch_to(self, campaign: Campaign) -> None:
        self._start(campaign)
        self._follow(_ANYTHING_CHANGED, is_new_view=True)

    def _start(self, campaign: Campaign) -> None:
        self.game = Game(campaign, self.dice)
        self.game.listeners.append(self._follow)
        self.view = self.game.view_for(self.viewer)

    def _save_edits(self) -> None:
        for save in self.edit_savers:
            save()

    def _present_moment(self) -> _Moment:
        # Hiding secrets changes what is seen of the selection and the turn, but moves neither.
        view = self.game.view_for(GM) if self.is_hiding else self.view
        fight = view.settings.fight
        caster_id = view.plan.caster.id if view.plan else ""
        return _Moment(caster_id, view.settings.round, fight.turn if fight else "")

    def _follow(self, event: Event, is_new_view: bool = False) -> None:
        if event.only_for:
            return
        if event.thrown:
            self.thrown.emit()
            if not self.animator.speed:
                # Landing sends an event of its own, which brings the view up to date.
                self.land()
                return
        self._animate(event)
        before = self.view
        self.view = self.game.view_for(self.viewer)
        self._announce(event, before, is_new_view)
        self._announce_moving_on()
        self._announce_end_of_practice(before.plan)

    def _animate(self, event: Event) -> None:
        if event.thrown:
            self.animator.start(event.thrown, self.game.dice_in_air)
        elif not self.game.dice_in_air:
            was_skipped = self.animator.is_mid_throw
            self.animator.stop()
            if event.decided and not was_skipped:
                self.animator.reveal()
                self.decided.emit(event.decided)

    def _announce(self, event: Event, before: View, is_new_view: bool) -> None:
        if event.rescue:
            self.rescued.emit(event.rescue)
        if is_new_view:
            self.view_replaced.emit()
        if is_new_view or (self.view.plan, self.view.is_empty) != (before.plan, before.is_empty):
            self.plan_changed.emit()
        if event.writes or event.reloaded:
            self.records_changed.emit(event)
        self.changed.emit()

    def _announce_moving_on(self) -> None:
        moment = self._present_moment()
        if moment != self._moment:
            self._moment = moment
            self.moved_on.emit()

    def _announce_end_of_practice(self, before: Plan | None) -> None:
        plan = self.view.plan
        if before and plan and before.choices.practice and before.caster.id != plan.caster.id:
            self.remarked.emit("Practice is over: these casts are logged.")
