"""One SQLite connection to a campaign: its transactions, its health, and its faults by type."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import quote

from engine.campaign.faults import (
    DamagedError,
    FileError,
    UnavailableError,
    UnsoundError,
    UnwritableError,
)
from engine.campaign.migrations import FORMAT_VERSION, MIGRATIONS

_LOCK_SECONDS = 1
_BUSY = (UnavailableError, "another program is using the file. Try again in a moment")
_CAUSES: dict[int, tuple[type[FileError], str]] = {
    sqlite3.SQLITE_FULL: (
        UnwritableError,
        "the disk is full. Free some space, or use Save a Copy to another disk",
    ),
    sqlite3.SQLITE_READONLY: (
        UnwritableError,
        "the file is read-only. Use Save a Copy to go on in a new file",
    ),
    sqlite3.SQLITE_READONLY_DBMOVED: (UnavailableError, "the file was moved just now"),
    sqlite3.SQLITE_CANTOPEN: (UnavailableError, "the file or its folder cannot be opened"),
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_IOERR: (UnavailableError, "the disk is full or was disconnected"),
}


class _Stamp(NamedTuple):
    """What the disk says of a file. If it changes, another program has been at the file."""

    identity: tuple[int, int]
    contents: tuple[int, int, int]

    @classmethod
    def of(cls, path: Path | None) -> "_Stamp | None":
        """None if there is no file to look at."""
        if path is None:
            return None
        try:
            stat = path.stat()
        except OSError:
            return None
        return cls((stat.st_dev, stat.st_ino), (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))


class Database:
    def __init__(self, name: str = "Unsaved campaign", path: Path | None = None) -> None:
        """With no path, it is blank and in memory. A file that is not there is never created."""
        self.name = name
        self.path = path
        self.fault: UnsoundError | None = None
        """Once this is set, nothing more is written."""
        self._stamp = _Stamp.of(path)
        self._is_durable = False
        address = f"file:{quote(bytes(path), safe='')}?mode=rw" if path else ":memory:"
        with self._faults("It was not opened"):
            self._db = sqlite3.connect(
                address, isolation_level=None, timeout=_LOCK_SECONDS, uri=True
            )

    @classmethod
    def at(cls, path: Path) -> Self:
        """Connect to a file. Its rollback journal, unlike a WAL, leaves one file after a commit."""
        return cls(path.name, path)

    @classmethod
    def in_memory(cls) -> Self:
        database = cls()
        database.migrate()
        return database

    @property
    def is_disturbed(self) -> bool:
        """Whether the file may no longer be the one that this connection knows."""
        return self.path is not None and (not self._stamp or self._stamp != _Stamp.of(self.path))

    @property
    def version(self) -> int:
        return int(self._rows("PRAGMA user_version")[0][0])

    def detach(self) -> None:
        """Go on with an upgraded copy in memory, and leave the file as it is."""
        copy = sqlite3.connect(":memory:", isolation_level=None)
        with closing(self._db) as original:
            self._db = copy
            self._stamp = None
            self._copy(original, copy)
        self.migrate()
        self._db.execute("PRAGMA query_only = ON")

    def copy_in_memory(self) -> Self:
        """An upgraded copy in memory of the file as the disk has it now."""
        copy = type(self)(self.name)
        try:
            self._rows("PRAGMA shrink_memory")
            self._copy(self._db, copy._db)
            copy.check_health()
            copy.migrate()
        except FileError:
            copy.close()
            raise
        return copy

    def copy_to(self, path: Path) -> None:
        with self._faults("No copy was made"), closing(sqlite3.connect(path)) as copy:
            self._copy(self._db, copy)

    def contents(self) -> bytes:
        """The bytes of a file that would hold this database."""
        with self._faults("It could not be read"):
            return self._db.serialize()

    def check_health(self) -> None:
        if self._rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise self._unsound(DamagedError, "is damaged: its pages do not agree")

    def compact(self) -> None:
        """Give the file's unused pages back to the disk."""
        self._rows("VACUUM")
        self._stamp = _Stamp.of(self.path)

    def close(self) -> None:
        self._db.close()

    def migrate(self) -> None:
        with self.transaction():
            old_version = self.version
            for statements in MIGRATIONS[old_version:]:
                for statement in statements:
                    self._db.execute(statement)
            self._migrate_records(old_version)
            self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        """A context in which a locked file is an error at once."""
        self._rows("PRAGMA busy_timeout = 0")
        try:
            yield
        finally:
            self._rows(f"PRAGMA busy_timeout = {_LOCK_SECONDS * 1000}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """A context whose writes are stored all together, or not at all."""
        if self.fault:
            raise type(self.fault)(f"{self.fault} Nothing more is written to it.")
        try:
            with self._faults("Nothing was changed"):
                self._make_durable()
                self._db.execute("BEGIN IMMEDIATE")
                try:
                    yield
                    self._db.execute("COMMIT")
                except BaseException:
                    self._db.rollback()
                    raise
        except (UnavailableError, UnwritableError):
            # A connection that opened read-only stays so. The next change starts with a new one.
            self._stamp = None
            raise
        after = _Stamp.of(self.path)
        if after and self._stamp and after.identity == self._stamp.identity:
            self._stamp = after

    def _make_durable(self) -> None:
        """Have commits outlast a power cut. Saying so again would have each query parsed anew."""
        if self._is_durable:
            return
        # EXTRA syncs the journal's removal too, which is the commit itself.
        self._db.execute("PRAGMA synchronous = EXTRA")
        # On macOS, a plain fsync stops at the drive's own cache.
        self._db.execute("PRAGMA fullfsync = ON")
        self._is_durable = True

    def _migrate_records(self, old_version: int) -> None:
        """The part of an upgrade that takes the rules of the game, and so is not SQL."""

    def _copy(self, source: sqlite3.Connection, target: sqlite3.Connection) -> None:
        def give_up_if_locked(status: int, _left: int, _pages: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise UnavailableError(f"{self.name} is in use by another program.")

        with self._faults("No copy was made"):
            source.backup(target, progress=give_up_if_locked)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._faults("It could not be read"):
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def _faults(self, result: str) -> Iterator[None]:
        """A context that turns SQLite's errors into ours. `result` ends the message."""
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", 0)
            primary = code & 0xFF
            if primary in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._unsound(DamagedError, f"is damaged: {error}") from error
            other = (FileError, f"SQLite reports “{error}”")
            kind, cause = _CAUSES.get(code, _CAUSES.get(primary, other))
            raise kind(f"{self.name}: {cause}. {result}.") from error

    def _unsound(self, kind: type[UnsoundError], finding: str) -> UnsoundError:
        self.fault = kind(f"{self.name} {finding}.")
        return self.fault
