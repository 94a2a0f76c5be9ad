"""Campaign files. One that is damaged, foreign or newer is refused and left untouched."""

import sqlite3
from contextlib import ExitStack
from pathlib import Path

from engine.campaign import backups
from engine.campaign.campaign import Campaign
from engine.campaign.migrations import APPLICATION_ID, FORMAT_VERSION
from engine.campaign.samples import add_samples
from engine.campaign.store import DamagedError, Store
from engine.errors import BonecastError
from engine.textfile import MEGABYTE, cause, write_atomically

SUFFIX = ".bonecast"
CAMPAIGN_MEGABYTES = 2000

_SQLITE = b"SQLite format 3\0"
# A larger file is checked with its backup, after the window is up.
_CHECKED_AT_ONCE = 2 * MEGABYTE


def unsaved_campaign() -> Campaign:
    campaign = Campaign(Store.in_memory())
    add_samples(campaign)
    return campaign


def create_campaign(path: Path) -> Campaign:
    """Written whole and then moved into place, so that a crash leaves no half-made file."""
    fresh = unsaved_campaign()
    try:
        save_copy(fresh, path)
    finally:
        fresh.close()
    return open_campaign(path)


def save_copy(campaign: Campaign, path: Path) -> None:
    if campaign.store.path and path.exists() and path.resolve() == campaign.store.path:
        raise BonecastError(f"{path} is the open campaign. Choose another name for the copy.")
    contents = campaign.store.contents()
    if path.exists():
        backups.try_back_up(path)
    write_atomically(path, contents)
    # SQLite would replay a journal left by the old file into the new one.
    Path(f"{path}-journal").unlink(missing_ok=True)


def open_campaign(path: Path, read_only: bool = False) -> Campaign:
    size = _check_header(path)
    with ExitStack() as on_failure:
        try:
            store = Store.at(path.resolve())
        except sqlite3.Error as error:
            raise BonecastError(f"{path}: cannot be opened ({error}).") from error
        on_failure.callback(store.close)
        version = store.version
        if version > FORMAT_VERSION:
            raise BonecastError(
                f"{path} was saved by a newer Bonecast. Update Bonecast to open it."
            )
        if size <= _CHECKED_AT_ONCE or version < FORMAT_VERSION:
            store.check_health()
        if version < FORMAT_VERSION and (read_only or not _upgrade(store, path)):
            store.detach()
        campaign = Campaign(store)
        if not campaign.casters:
            raise DamagedError(f"{path} is damaged: it has no casters.")
        store.entries(50)
        on_failure.pop_all()
    return campaign


def _upgrade(store: Store, path: Path) -> bool:
    """False if there is no way to write the backup or the file."""
    try:
        backups.back_up(path, before_upgrade=True)
        store.migrate()
    except DamagedError:
        raise
    except BonecastError:
        return False
    return True


def _check_header(path: Path) -> int:
    """Returns the file's size. SQLite never sees a file that is not ours."""
    try:
        with path.open("rb") as file:
            header, size = file.read(100), path.stat().st_size
    except (OSError, ValueError) as error:
        raise BonecastError(f"{path}: cannot be read ({cause(error)}).") from error
    if size > CAMPAIGN_MEGABYTES * MEGABYTE:
        raise BonecastError(f"{path}: the file is over the limit of {CAMPAIGN_MEGABYTES} MB.")
    if not header.startswith(_SQLITE) or int.from_bytes(header[68:72], "big") != APPLICATION_ID:
        raise DamagedError(f"{path} is not a Bonecast campaign, or it is damaged.")
    return size
