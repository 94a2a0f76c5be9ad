"""Rolling backups, kept in the user's data folder apart from the campaign."""

import os
import re
import shutil
import time
import zlib
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from engine.campaign.entries import Entry
from engine.campaign.store import Store, StoreTable
from engine.errors import BonecastError
from engine.home import campaign_name, home
from engine.textfile import cause, file_stem, make_folder, unused_path

KEPT = 10
DAYS_KEPT = 10
INTERVAL_SECONDS = 600

_NAME = re.compile(r"(?P<stamp>\d+)-(?P<revision>[^-]*)-(?P<kind>.*?)(-(?P<number>\d+))?")


class Backup(NamedTuple):
    path: Path
    time: float
    revision: str
    before_upgrade: bool
    number: int
    """Its place in the order of making, which a wrong clock cannot upset. Early files have 0."""


class Contents(NamedTuple):
    casters: int
    casts: int
    last_cast: Entry | None


def contents_of(backup: Backup, public_only: bool = False) -> Contents:
    with closing(Store.at(backup.path)) as store:
        casters = list(store.documents(StoreTable.CASTERS).values())
        if public_only:
            casters = [each for each in casters if not each.secret]
        return Contents(len(casters), *store.count_casts(public_only))


def backups_of(campaign: Path) -> list[Backup]:
    """A campaign's backups, the last made first, whatever the clock said at the time."""
    found = []
    for path in _folder(campaign).glob("*-*-*.bonecast"):
        if name := _NAME.fullmatch(path.stem):
            made_at = int(name["stamp"]) / 1e9
            number = int(name["number"] or 0)
            found.append(Backup(path, made_at, name["revision"], name["kind"] == "upgrade", number))
    return sorted(found, key=lambda backup: (backup.number, backup.time), reverse=True)


def back_up(campaign: Path, before_upgrade: bool = False) -> None:
    """Keep a copy if the file has changed. Raises UnsoundError, and keeps none, if it is unsound.

    It uses connections of its own, so another thread may run it.
    """
    folder = _folder(campaign)
    make_folder(folder)
    draft = folder / f"{os.urandom(4).hex()}.tmp"
    earlier = backups_of(campaign)
    try:
        with closing(Store.at(campaign)) as source:
            source.copy_to(draft)
        # Checking the copy holds no lock on the campaign.
        with closing(Store(campaign.name, draft)) as copy:
            copy.check_health()
            revision = copy.revision
        stamp = time.time_ns()
        now = stamp / 1e9
        if earlier and _will_do(earlier[0], revision, before_upgrade, now):
            return
        kind = "upgrade" if before_upgrade else "rolling"
        number = earlier[0].number + 1 if earlier else 1
        draft.replace(folder / f"{stamp}-{file_stem(revision)}-{kind}-{number}.bonecast")
        rolling = [each for each in backups_of(campaign) if not each.before_upgrade]
        for old in _outdated(rolling, date.fromtimestamp(now)):
            old.path.unlink(missing_ok=True)
        _sweep_drafts(folder)
    except OSError as error:
        raise BonecastError(f"No backup could be made in {folder} ({cause(error)}).") from error
    finally:
        draft.unlink(missing_ok=True)


def try_back_up(campaign: Path) -> None:
    with suppress(BonecastError):
        back_up(campaign)


def restore(backup: Backup, campaign: Path) -> Path:
    """Copy a backup to a new file, beside the campaign if it can. The campaign stays as it is."""
    for folder in (campaign.parent, home()):
        target = unused_path(folder, f"{campaign_name(campaign)} (restored)", ".bonecast")
        try:
            return Path(shutil.copyfile(backup.path, target))
        except OSError as error:
            fault = cause(error)
            with suppress(OSError):
                target.unlink()
    raise BonecastError(f"The backup could not be restored ({fault}).")


def _will_do(latest: Backup, revision: str, before_upgrade: bool, now: float) -> bool:
    """Whether the latest backup makes another one needless."""
    if before_upgrade and not latest.before_upgrade:
        return False
    return latest.revision == revision and latest.time <= now


def _outdated(newest_first: list[Backup], today: date) -> list[Backup]:
    """The backups to delete: all but the newest few, and the last of each of the latest days."""
    last_of_day: dict[date, Backup] = {}
    for backup in newest_first:
        # A day yet to come is a wrong clock's. Its backup stays, but takes no real day's place.
        real_days = [day for day in last_of_day if day <= today]
        if len(real_days) == DAYS_KEPT:
            break
        last_of_day.setdefault(date.fromtimestamp(backup.time), backup)
    return [each for each in newest_first[KEPT:] if each not in last_of_day.values()]


def _sweep_drafts(folder: Path) -> None:
    """Delete the drafts that a crash left. A recent one may be another window's."""
    for draft in folder.glob("*.tmp*"):
        with suppress(OSError):
            if abs(time.time() - draft.stat().st_mtime) > 3600:
                draft.unlink()


def _folder(campaign: Path) -> Path:
    place = zlib.crc32(bytes(campaign.resolve()))
    return home() / "backups" / f"{file_stem(campaign.stem)} {place:08x}"
