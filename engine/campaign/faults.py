"""What can be wrong with a campaign's file, and waiting for what may pass."""

import time
from collections.abc import Callable
from typing import TypeVar

from engine.errors import BonecastError

T = TypeVar("T")

PATIENCE_SECONDS = 2.5


class FileError(BonecastError):
    """The file stood in the way, not the user's input."""


class UnavailableError(FileError):
    """The file is held, empty or being changed by another program. That may pass."""


class UnwritableError(FileError):
    """The file is read-only, or its disk is full."""


class UnsoundError(FileError):
    """Bonecast cannot trust what the file holds, so it writes nothing to it."""


class DamagedError(UnsoundError):
    """SQLite reports that the file is damaged."""


class NewerError(UnsoundError):
    """The file holds what only a later release knows."""


def patiently(step: Callable[[], T], through: type[FileError] = UnavailableError) -> T:
    """Try the step again and again for a moment, while it fails in this way."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return step()
        except through:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.05)
