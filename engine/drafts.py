"""The temporary files that a write goes through, and the sweeping of those that a crash left."""

import os
import re
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

# A lock does not reach another computer that shares the folder, so a draft must be old as well.
STALE_SECONDS = 600

_NAME = re.compile(r"\.bonecast-[0-9a-f]{8}\.tmp")

if sys.platform == "win32":

    def hold(draft: BinaryIO) -> None:
        """Does nothing, since Windows itself refuses to delete a file that is open."""

    def _is_held(draft: Path) -> bool:
        return False

else:
    import fcntl

    def hold(draft: BinaryIO) -> None:
        """Keep sweeps off the draft until it is closed, or its process dies."""
        # Some file systems have no locks.
        with suppress(OSError):
            fcntl.flock(draft, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _is_held(draft: Path) -> bool:
        with draft.open("rb") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except OSError as error:
                return isinstance(error, BlockingIOError)
        return False


def new_path(folder: Path) -> Path:
    """A path for a new draft, with a name that tells it apart from other programs' files."""
    return folder / f".bonecast-{os.urandom(4).hex()}.tmp"


def sweep(folder: Path) -> None:
    """Delete the drafts that nobody is writing. It never fails: the next sweep tries again."""
    with suppress(OSError):
        for path in folder.glob(".bonecast-*.tmp"):
            with suppress(OSError):
                if _is_abandoned(path):
                    path.unlink()


def _is_abandoned(path: Path) -> bool:
    facts = path.lstat()
    if not (_NAME.fullmatch(path.name) and stat.S_ISREG(facts.st_mode)):
        return False
    # One that was written while the clock was ahead is dated in the future.
    is_stale = abs(time.time() - facts.st_mtime) > STALE_SECONDS
    return is_stale and not _is_held(path)
