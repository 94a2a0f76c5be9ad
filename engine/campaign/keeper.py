"""Keeps an open campaign safe while other programs replace, move or delete its file."""

import os
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.campaign.backups import backups_of
from engine.campaign.campaign import Campaign
from engine.campaign.faults import FileError, UnwritableError, patiently
from engine.campaign.files import SUFFIX, open_at_once, open_campaign, save_copy
from engine.errors import BonecastError
from engine.home import campaign_name, home
from engine.textfile import file_stem, make_folder, unused_path

# Some programs replace a file by removing it first.
_GAP_SECONDS = 0.4


class Rescue(Struct, frozen=True):
    """Tells of a copy of the campaign that was saved to the data folder, and why."""

    original: str
    copy: str
    was_replaced: bool
    """True if the original was replaced, and false if it is gone."""
    is_whole: bool = True

    @property
    def title(self) -> str:
        if self.was_replaced:
            return "The campaign's file was replaced"
        return "The campaign's file went missing"

    @property
    def message(self) -> str:
        if self.was_replaced:
            text = (
                f"{self.original} was replaced, perhaps by a sync program, with a version that "
                f"lacks what was last played here. That version is now in use, and has any change "
                f"that you made this moment. Yours, up to then, is kept as {self.copy}"
            )
        else:
            text = (
                f"{self.original} was deleted, renamed or put out of reach while it was open. "
                f"The campaign was saved, and from now on is in {self.copy}"
            )
        if self.is_whole:
            return text
        backups = backups_of(Path(self.original))
        latest = f"The latest backup is {backups[0].path}" if backups else "There is no backup."
        return f"{text}\n\nCasts from before it was opened could not be read. {latest}"


class Upkeep(NamedTuple):
    """What `keep_up` had to do."""

    reloaded: bool = False
    """The records are no longer those that were shown."""
    rescue: Rescue | None = None


def keep_up(campaign: Campaign, patient: bool) -> Upkeep:
    """Bring the campaign into line with its file. After a FileError, it is as it was."""
    path = campaign.store.path
    if path is None or _is_in_step(campaign):
        return Upkeep()
    if _is_gone(path):
        rescue = _rescue(campaign, path, was_replaced=False)
        return Upkeep(campaign.move_to(open_campaign(Path(rescue.copy)).store), rescue)

    def reopen() -> Campaign:
        return open_at_once(path, check_in_full=campaign.store.fault is not None)

    # A file that is half written looks damaged, so here every fault is worth the wait.
    reopened = patiently(reopen, through=FileError) if patient else reopen()
    theirs = reopened.store
    try:
        lost = (
            None if theirs.holds(campaign.revision) else _rescue(campaign, path, was_replaced=True)
        )
        return Upkeep(campaign.move_to(theirs), lost)
    except FileError:
        theirs.close()
        raise


def close_safely(campaign: Campaign) -> Rescue | None:
    """Close the campaign, after saving a copy if its file may lack what was played."""
    rescue = None
    path = campaign.store.path
    with closing(campaign), suppress(FileError):
        try:
            rescue = keep_up(campaign, patient=False).rescue
        except FileError:
            if path and campaign.has_changed:
                return _rescue(campaign, path, was_replaced=True)
            return None
        if not (rescue and rescue.was_replaced):
            campaign.save_selection()
    return rescue


def open_after(rescue: Rescue) -> tuple[Campaign, Rescue | None]:
    """Open a campaign that was rescued on closing. Returns the rescue, unless it was needless."""
    try:
        theirs = open_campaign(Path(rescue.original))
    except FileError:
        return open_campaign(Path(rescue.copy)), replace(rescue, was_replaced=False)
    with suppress(FileError, OSError):
        with closing(open_campaign(Path(rescue.copy), read_only=True)) as ours:
            is_spare = theirs.store.holds(ours.revision)
        if is_spare:
            Path(rescue.copy).unlink()
            return theirs, None
    return theirs, replace(rescue, was_replaced=True)


def _is_in_step(campaign: Campaign) -> bool:
    try:
        return not campaign.store.is_disturbed and campaign.store.revision == campaign.revision
    except FileError:
        return False


def _is_gone(path: Path) -> bool:
    deadline = time.monotonic() + _GAP_SECONDS
    while not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        if time.monotonic() > deadline:
            return True
        time.sleep(0.05)
    return False


def _rescue(campaign: Campaign, original: Path, was_replaced: bool) -> Rescue:
    try:
        make_folder(home())
        copy = unused_path(home(), f"{file_stem(campaign_name(original))} (rescued)", SUFFIX)
        return Rescue(str(original), str(copy), was_replaced, save_copy(campaign, copy))
    except BonecastError as error:
        raise UnwritableError(
            f"{original} was {'replaced' if was_replaced else 'removed'}, and no copy of what was "
            f"played here could be kept. {error} Use Save a Copy to keep it elsewhere."
        ) from error
