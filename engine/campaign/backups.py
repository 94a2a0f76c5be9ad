"""Rolling backups, kept in the user's data folder apart from the campaign."""

import os
import shutil
import time
import zlib
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from engine.campaign.entries import Entry
from engine.campaign.store import Store, Table
from engine.errors import BonecastError
from engine.home import home
from engine.textfile import cause, file_stem, make_folder, unused_path

KEPT = 10
DAYS_KEPT = 10
INTERVAL_SECONDS = 600


class Backup(NamedTuple):
    path: Path
    time: float
    revision: str
    before_upgrade: bool


class Contents(NamedTuple):
    casters: int
    casts: int
    last_cast: Entry | None


def contents_of(backup: Backup, public_only: bool = False) -> Contents:
    with closing(Store.at(backup.path)) as store:
        casters = store.documents(Table.CASTERS).values()
        shown = sum(not (public_only and caster.secret) for caster in casters)
        return Contents(shown, *store.count_casts(public_only))


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in _folder(campaign).glob("*-*-*.bonecast"):
        stamp, revision, kind = path.stem.split("-", 2)
        if stamp.isdecimal():
            found.append(Backup(path, int(stamp) / 1e9, revision, kind == "upgrade"))
    return sorted(found, key=lambda backup: backup.path.name, reverse=True)


def back_up(campaign: Path, before_upgrade: bool = False) -> None:
    """Keep a copy if the file has changed. Raises UnsoundError, and keeps none, if it is unsound.

    It uses connections of its own, so another thread may run it.
    """
    folder = _folder(campaign)
    make_folder(folder)
    draft, earlier = folder / f"{os.urandom(4).hex()}.tmp", backups_of(campaign)
    try:
        with closing(Store.at(campaign)) as source:
            source.copy_to(draft)
        # Checking the copy holds no lock on the campaign.
        with closing(Store(campaign.name, draft)) as copy:
            copy.check_health()
            revision = copy.revision
        if (
            earlier
            and earlier[0].revision == revision
            and earlier[0].before_upgrade >= before_upgrade
        ):
            return
        kind = "upgrade" if before_upgrade else "rolling"
        stamp = max(time.time_ns(), int(earlier[0].time * 1e9) + 1_000_000 if earlier else 0)
        draft.replace(folder / f"{stamp}-{file_stem(revision)}-{kind}.bonecast")
        for old in _outdated([each for each in backups_of(campaign) if not each.before_upgrade]):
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
        target = unused_path(folder, f"{campaign.stem} (restored)", ".bonecast")
        try:
            return Path(shutil.copyfile(backup.path, target))
        except OSError as error:
            fault = cause(error)
            with suppress(OSError):
                target.unlink()
    raise BonecastError(f"The backup could not be restored ({fault}).")


def _outdated(newest_first: list[Backup]) -> list[Backup]:
    """All but the newest few, and the last of each of the latest days that have one."""
    last_of_day = {date.fromtimestamp(each.time): each for each in reversed(newest_first)}
    daily = list(last_of_day.values())[-DAYS_KEPT:]
    return [each for each in newest_first[KEPT:] if each not in daily]


def _sweep_drafts(folder: Path) -> None:
    """Drafts that a crash left. A recent one may be another window's."""
    for draft in folder.glob("*.tmp*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > 3600:
                draft.unlink()


def _folder(campaign: Path) -> Path:
    place = zlib.crc32(bytes(campaign.resolve()))
    return home() / "backups" / f"{file_stem(campaign.stem)} {place:08x}"
