"""New, Open, Recent, Save a Copy and backups, and what to do when a file goes wrong."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from engine.campaign import backups
from engine.campaign.campaign import Campaign
from engine.campaign.faults import UnsoundError, UnwritableError
from engine.campaign.files import SUFFIX, create_campaign, open_campaign, save_copy
from engine.campaign.keeper import close_safely
from engine.errors import BonecastError
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, Message
from gui.widgets.files import choose_to_open, choose_to_save
from gui.widgets.layout import column
from gui.widgets.rows import Row, RowList
from gui.widgets.text import Text, no_mnemonic


class CampaignFiles(QObject):
    _backup_failed = Signal(object, object)

    def __init__(self, window: QWidget, state: AppState) -> None:
        super().__init__(window)
        self._window, self._state = window, state
        self._backing_up: Thread | None = None
        self._backup_failed.connect(self._report_backup)
        state.session.failed.connect(lambda error: self.report("That was not saved", error))
        self._name_window()

    def new(self) -> None:
        choose_to_save(self._window, "New Campaign", "Campaign", SUFFIX[1:], self._create)

    def choose(self) -> None:
        choose_to_open(self._window, "Open Campaign", f"Campaigns (*{SUFFIX})", self.open)

    def open(self, path: Path) -> None:
        self._state.session.settle()
        if self._is_open(path):
            return
        try:
            self._switch(open_campaign(path))
        except BonecastError as error:
            self.report("The campaign was not opened", error, path)

    def save_a_copy(self, and_switch: bool = False) -> None:
        def write(path: Path) -> None:
            save_copy(self._state.campaign, path)
            if and_switch:
                self.open(path)

        self._state.session.settle()
        choose_to_save(
            self._window, "Save a Copy", f"{self._state.campaign.name} copy", SUFFIX[1:], write
        )

    def offer_backups(self, path: Path | None = None) -> None:
        if path := path or self._state.campaign.store.path:
            RestoreDialog(self._window, path, self.open).open()

    def fill_recent(self, menu: QMenu) -> None:
        for path in map(Path, self._state.preferences.values.recent):
            action = menu.addAction(
                no_mnemonic(f"{path.stem}  ({path.parent})"), partial(self.open, path)
            )
            action.setEnabled(not self._is_open(path))

    def report(self, title: str, error: BonecastError, path: Path | None = None) -> None:
        """With a path, opening that file failed. Without, a write to the open campaign did."""
        text, choices = str(error), dict[str, Callable[[], object]]()
        if path or isinstance(error, UnsoundError):
            path = path or self._state.campaign.store.path
            has_backups = bool(path and backups.backups_of(path))
            text += (
                "\n\nBonecast has left the file as it is. " if path and path.exists() else "\n\n"
            )
            text += "You can restore a backup of it." if has_backups else "It has no backup of it."
            choices |= (
                {"Restore a Backup…": partial(self.offer_backups, path)} if has_backups else {}
            )
        elif isinstance(error, UnwritableError):
            choices["Save a Copy and Use It…"] = partial(self.save_a_copy, and_switch=True)
        Message(self._window, title, text, choices).open()

    def begin(self) -> None:
        """The work on a newly opened campaign that can wait until the window is up."""
        campaign = self._state.campaign
        if path := campaign.store.path:
            self._state.preferences.note_opened(path)
            self._backing_up = Thread(target=self._back_up, args=(campaign, path))
            self._backing_up.start()

    def close(self) -> None:
        """Backs up the evening's changes too, so that damage between two evenings loses nothing."""
        self._state.session.settle()
        if self._backing_up:
            self._backing_up.join()
        campaign = self._state.campaign
        close_safely(campaign)
        if campaign.store.path and (campaign.undo_label or campaign.redo_label):
            backups.try_back_up(campaign.store.path)

    def _create(self, path: Path) -> None:
        if self._is_open(path):
            raise BonecastError(f"{path} is the open campaign. Choose another name.")
        self._switch(create_campaign(path))

    def _is_open(self, path: Path) -> bool:
        return path.resolve() == self._state.campaign.store.path

    def _switch(self, campaign: Campaign) -> None:
        self.close()
        self._state.session.switch_to(campaign)
        self._name_window()
        self.begin()

    def _name_window(self) -> None:
        # Qt reads [*] in a title as a placeholder, unless it is doubled.
        self._window.setWindowTitle(
            f"{self._state.campaign.name} – Bonecast".replace("[*]", "[*][*]")
        )

    def _back_up(self, campaign: Campaign, path: Path) -> None:
        try:
            backups.back_up(path)
        except BonecastError as error:
            self._backup_failed.emit(campaign, error)

    def _report_backup(self, campaign: Campaign, error: BonecastError) -> None:
        if campaign is not self._state.campaign or not self._window.isVisible():
            return
        if isinstance(error, UnsoundError):
            campaign.store.fault = error
            self.report("This campaign is damaged", error)
        else:
            Message(self._window, "No backup was made", str(error)).open()


class RestoreDialog(Dialog):
    def __init__(self, parent: QWidget, campaign: Path, open_file: Callable[[Path], None]) -> None:
        super().__init__(parent, "Restore a Backup", (500, 420))
        self._campaign, self._open_file = campaign, open_file
        self.list = RowList("Backups")
        self.list.when_empty = "This campaign has no backups yet."
        rows = [
            Row(
                each,
                f"{datetime.fromtimestamp(each.time):%A %Y-%m-%d, %H:%M:%S}",
                tag="before an upgrade" * each.before_upgrade,
            )
            for each in backups.backups_of(campaign)
        ]
        self.list.source.show_rows(rows)
        self.list.select_row(0)
        note = Text("The backup opens as a new file. The present one is kept.", "small", "muted")
        self.fill(
            column(Text(campaign.stem, "large", bold=True), note, (self.list, 1)),
            "Restore" if rows else "",
        )

    def commit(self) -> bool:
        self._open_file(backups.restore(self.list.current_value(), self._campaign))
        return True
