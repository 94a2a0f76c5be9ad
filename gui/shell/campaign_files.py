"""New, Open, Recent and Save a Copy, and what to say when a file goes wrong."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from engine.campaign import backups
from engine.campaign.campaign import Campaign
from engine.campaign.caster import MagicSystem
from engine.campaign.faults import FileError, UnsoundError
from engine.campaign.files import SUFFIX, create_campaign, open_campaign, save_copy
from engine.campaign.keeper import Rescue
from engine.errors import BonecastError
from engine.home import campaign_name
from engine.textfile import is_same_file
from gui.shell.backup_runner import BackupRunner
from gui.state.app_state import AppState
from gui.widgets.dialogs import Message
from gui.widgets.files import choose_to_save
from gui.widgets.text import no_mnemonic


class CampaignFiles(QObject):
    """Opens, switches and closes the campaign of one window."""

    def __init__(self, window: QWidget, state: AppState) -> None:
        super().__init__(window)
        self._window = window
        self._state = state
        self._is_closed = False
        self.backups = BackupRunner(state, self)
        self.backups.failed.connect(self._report_backup)
        state.file_failed.connect(partial(self.report, "That was not saved"))
        state.rescued.connect(self._go_on_after)
        self._name_window()

    def new(self) -> None:
        from gui.shell.new_campaign_dialog import NewCampaignDialog

        NewCampaignDialog(self._window, self._create).open()

    def open(self, path: Path) -> None:
        self._state.land()
        try:
            if self._is_open(path):
                self._state.game.check_file(patient=True)
            else:
                self._switch(open_campaign(path))
        except BonecastError as error:
            self.report("The campaign was not opened", error, path)

    def save_a_copy(self, and_switch: bool = False) -> None:
        def write(path: Path) -> None:
            is_whole = save_copy(self._state.campaign, path)
            if and_switch:
                self._switch_to_copy(open_campaign(path))
            if not is_whole:
                text = "Casts from before the campaign was opened could not be read. Try a backup."
                Message(self._window, "The copy lacks the older casts", text).open()

        self._state.land()
        name = f"{self._state.campaign.name} copy"
        choose_to_save(self._window, "Save a Copy", name, SUFFIX.removeprefix("."), write)

    def offer_backups(self, path: Path | None = None) -> None:
        """Offer to restore a backup of this file, or else of the open campaign."""
        path = path or self._state.campaign.store.path
        if path:
            from gui.shell.restore_dialog import RestoreDialog

            RestoreDialog(self._window, path, self._state.is_hiding, self.open).open()

    def fill_recent(self, menu: QMenu) -> None:
        for path in map(Path, self._state.preferences.values.recent):
            action = menu.addAction(
                no_mnemonic(f"{campaign_name(path)}  ({path.parent})"), partial(self.open, path)
            )
            action.setEnabled(not self._is_open(path))

    def report(self, title: str, error: BonecastError, path: Path | None = None) -> None:
        """Show an error, with what the user can do about it.

        With a path, opening that file failed. Without one, a write to the open campaign did.
        """
        text = str(error)
        choices: dict[str, Callable[[], object]] = {}
        if isinstance(error, FileError) and not path:
            choices["Save a Copy and Use It…"] = partial(self.save_a_copy, and_switch=True)
        if path or isinstance(error, UnsoundError):
            path = path or self._state.campaign.store.path
            text += "\n\n"
            if path and path.exists():
                text += "Bonecast has left the file as it is. "
            if path and backups.backups_of(path):
                text += "You can restore a backup of it."
                choices["Restore a Backup…"] = partial(self.offer_backups, path)
            else:
                text += "It has no backup of it."
        Message(self._window, title, text, choices).open()

    def tell_of(self, rescue: Rescue) -> None:
        if rescue.was_replaced:
            choices = {"Open Mine": partial(self.open, Path(rescue.copy))}
            message = Message(self._window, rescue.title, rescue.message, choices)
            message.dismiss.setText("Stay With Theirs")
        else:
            message = Message(self._window, rescue.title, rescue.message)
        message.open()

    def begin(self) -> None:
        """List a newly opened campaign as recent, and back it up. This can wait for the window."""
        if path := self._state.campaign.store.path:
            self._state.preferences.note_opened(path)
            self.backups.start()

    def close(self) -> None:
        """Close the campaign. With no window left, a rescue is told of at the next start."""
        if not self._is_closed:
            self._is_closed = True
            if rescue := self._close_campaign():
                self._state.preferences.note_rescue(rescue)

    def _close_campaign(self) -> Rescue | None:
        """Close it and back up its changes, so that damage between two evenings loses nothing."""
        self._state.leave_campaign()
        self._state.animator.stop()
        self.backups.wait()
        campaign = self._state.campaign
        rescue = self._state.game.close()
        if campaign.store.path and campaign.has_changed:
            backups.try_back_up(campaign.store.path)
        return rescue

    def _is_open(self, path: Path) -> bool:
        return is_same_file(path, self._state.campaign.store.path)

    def _create(self, path: Path, game: MagicSystem) -> None:
        self._switch(create_campaign(path, game))

    def _switch(self, campaign: Campaign) -> None:
        rescue = self._close_campaign()
        self._use(campaign)
        if rescue:
            self.tell_of(rescue)

    def _switch_to_copy(self, copy: Campaign) -> None:
        # The copy has all that was played, and the old file is giving trouble, so it is only shut.
        self.backups.wait()
        self._state.campaign.close()
        self._use(copy)

    def _use(self, campaign: Campaign) -> None:
        self._state.switch_to(campaign)
        self._name_window()
        self.begin()

    def _go_on_after(self, rescue: Rescue) -> None:
        self._name_window()
        self.begin()
        self.tell_of(rescue)

    def _name_window(self) -> None:
        # Qt reads [*] in a title as a placeholder, unless it is doubled.
        name = self._state.campaign.name.replace("[*]", "[*][*]")
        self._window.setWindowTitle(f"{name} – Bonecast")

    def _report_backup(self, error: BonecastError) -> None:
        if self._is_closed:
            return
        if isinstance(error, UnsoundError):
            self.report("Nothing more can be saved in this file", error)
        else:
            Message(self._window, "No backup was made", str(error)).open()
