"""Campaign files. One that is damaged, foreign or newer is refused and left untouched."""

from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from engine.campaign import backups
from engine.campaign.campaign import Campaign, Command
from engine.campaign.caster import Caster, MagicSystem
from engine.campaign.commands import change_settings, changed_casters
from engine.campaign.faults import (
    FileError,
    NewerError,
    UnavailableError,
    UnsoundError,
    UnwritableError,
    patiently,
)
from engine.campaign.migrations import APPLICATION_ID, FORMAT_VERSION
from engine.campaign.salvage import salvage
from engine.campaign.samples import add_samples
from engine.campaign.store import Store
from engine.errors import BonecastError
from engine.textfile import MEGABYTE, cause, is_same_file, write_atomically

SUFFIX = ".bonecast"
CAMPAIGN_MEGABYTES = 2000

SQLITE_HEADER = b"SQLite format 3\0"
# A larger file is checked with its backup, after the window is up.
_CHECKED_AT_ONCE = 2 * MEGABYTE


def unsaved_campaign() -> Campaign:
    campaign = Campaign(Store.in_memory())
    add_samples(campaign)
    return campaign


def scratch_campaign(game: MagicSystem, casters: Iterable[Caster] = ()) -> Campaign:
    """A campaign of this game that has only these casters, and no file."""
    campaign = Campaign(Store.in_memory())
    writes = (change_settings(campaign, game=game), *changed_casters(campaign, casters))
    campaign.run(Command("", writes))
    return campaign


def create_campaign(path: Path, game: MagicSystem | None = None) -> Campaign:
    """Make and open an empty campaign of this game or, with none, one that has the samples.

    It is written whole and then moved into place, so that a crash leaves no half-made file.
    """
    with closing(scratch_campaign(game) if game else unsaved_campaign()) as fresh:
        save_copy(fresh, path)
    return open_campaign(path)


def save_copy(campaign: Campaign, path: Path) -> bool:
    """Save the campaign as it is shown, whatever has become of its file.

    Returns False if older casts could not be read, and so are missing from the copy.
    """
    if path.exists() and is_same_file(path, campaign.store.path):
        raise BonecastError(f"{path} is the open campaign. Choose another name for the copy.")
    contents, is_whole = salvage(campaign)
    if path.exists():
        backups.try_back_up(path)
    write_atomically(path, contents)
    # SQLite would replay a journal left by the old file into the new one.
    Path(f"{path}-journal").unlink(missing_ok=True)
    return is_whole


def open_campaign(path: Path, read_only: bool = False) -> Campaign:
    """Open a campaign, waiting a moment for a file that is held or empty."""
    return patiently(lambda: open_at_once(path, read_only))


def open_at_once(path: Path, read_only: bool = False, check_in_full: bool = False) -> Campaign:
    """Open a campaign without waiting. An older one is upgraded, in memory if it must be."""
    size = _check_header(path)
    with ExitStack() as on_failure:
        store = Store.at(path.resolve())
        on_failure.callback(store.close)
        version = store.version
        if version > FORMAT_VERSION:
            raise NewerError(f"{path} was saved by a newer Bonecast. Update Bonecast to open it.")
        if check_in_full or size <= _CHECKED_AT_ONCE or version < FORMAT_VERSION:
            store.check_health()
        if version < FORMAT_VERSION and (read_only or not _upgrade(store, path)):
            store.detach()
        campaign = Campaign(store)
        on_failure.pop_all()
    return campaign


def _upgrade(store: Store, path: Path) -> bool:
    """Back the file up and upgrade it. Returns False if either cannot be written."""
    # Tried on a copy first, so that a file which would be refused is left as it is.
    with closing(store.copy_in_memory()) as trial:
        Campaign(trial)
    try:
        backups.back_up(path, before_upgrade=True)
        store.migrate()
    except UnsoundError:
        raise
    except BonecastError:
        return False
    # The upgrade is done, so a disk too full for this costs only the room.
    with suppress(UnavailableError, UnwritableError):
        store.compact()
    return True


def _check_header(path: Path) -> int:
    """Refuse a file that is not ours, before SQLite sees it. Returns the file's size."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
            size = path.stat().st_size
    except (OSError, ValueError) as error:
        # Windows denies access to a file that another program holds.
        kind = UnavailableError if isinstance(error, PermissionError) else FileError
        raise kind(f"{path}: cannot be read ({cause(error)}).") from error
    if size > CAMPAIGN_MEGABYTES * MEGABYTE:
        raise FileError(f"{path}: the file is over the limit of {CAMPAIGN_MEGABYTES} MB.")
    if not header:
        raise UnavailableError(
            f"{path} is empty, and so not a Bonecast campaign. If a sync program is still "
            "writing it, try again in a moment."
        )
    if (
        not header.startswith(SQLITE_HEADER)
        or int.from_bytes(header[68:72], "big") != APPLICATION_ID
    ):
        raise UnsoundError(f"{path} is not a Bonecast campaign.")
    return size
