"""The open campaign, as the window sees it."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from engine.campaign.campaign import Campaign, Command
from engine.campaign.keeper import keep_up
from engine.errors import BonecastError

RELOADED = Command("", ())
"""Announced when anything at all may have changed."""


class Session(QObject):
    settling = Signal()
    """Something is about to read or change the campaign: a throw in flight must end now."""
    changed = Signal(object)
    """The command that was committed."""
    opened = Signal()
    """Another campaign has taken this one's place. `changed` follows."""
    failed = Signal(object)
    """The BonecastError that stopped a command."""

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.in_play = campaign.in_play
        """As last announced. The campaign's own may hold dice that are still in the air."""

    def settle(self) -> None:
        self.settling.emit()

    def switch_to(self, campaign: Campaign) -> None:
        self.campaign, self.in_play = campaign, campaign.in_play
        self.opened.emit()
        self.announce(RELOADED)

    def catch_up(self) -> None:
        """Show what another window has written."""
        with suppress(BonecastError):  # The next command will say what is wrong.
            if keep_up(self.campaign, patient=False).reloaded:
                self.settle()
                self.announce(RELOADED)

    def commit(self, command: Command) -> None:
        """As `run`, but a failure is raised, for a dialog to show beside the user's input."""
        self.settle()
        try:
            self.campaign.run(command)
        except BonecastError:
            self.announce(RELOADED)
            raise
        self.announce(command)

    def run(self, command: Command) -> bool:
        stored = self.store_unseen(command)
        if stored:
            self.announce(command)
        return stored

    def store_unseen(self, command: Command) -> bool:
        """Commit the command, and tell no view until `announce`."""
        return self._attempt(lambda: self.campaign.run(command)) is not None

    def announce(self, command: Command) -> None:
        self.in_play = self.campaign.in_play
        self.changed.emit(command)

    def undo(self) -> None:
        if command := self._attempt(self.campaign.undo):
            self.announce(command)

    def redo(self) -> None:
        if command := self._attempt(self.campaign.redo):
            self.announce(command)

    def _attempt(self, step: Callable[[], Command | None]) -> Command | None:
        self.settle()
        try:
            return step()
        except BonecastError as error:
            self.announce(RELOADED)
            self.failed.emit(error)
            return None
