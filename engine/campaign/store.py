"""A campaign's records in SQLite."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from engine.campaign.caster import Caster
from engine.campaign.entries import Entry, InPlay
from engine.campaign.migrations import FORMAT_VERSION, MIGRATIONS
from engine.campaign.settings import Settings
from engine.errors import BonecastError
from engine.schema import convert
from engine.wording import searchable

Record = Caster | Settings | Entry | InPlay
Key = str | int


class Table(StrEnum):
    CASTERS = "casters"
    SETTINGS = "settings"
    IN_PLAY = "in_play"
    LOG = "log"


class LogFilter(NamedTuple):
    words: str = ""
    caster_id: str = ""
    outcome: str = ""
    public_only: bool = False


EVERYTHING = LogFilter()

_DOCUMENTS: dict[Table, Any] = {
    Table.CASTERS: Caster,
    Table.SETTINGS: Settings,
    Table.IN_PLAY: InPlay,
}
_ENTRY = "SELECT id, kind, secret, rules_id, payload FROM log"
_PAST_THE_END = 2**63 - 1


class DamagedError(BonecastError):
    """The file cannot be trusted, so nothing more is written to it."""


_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space, or use Save a Copy to another disk",
    sqlite3.SQLITE_READONLY: "the file is read-only. Use Save a Copy to go on in a new file",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder cannot be opened for writing",
    sqlite3.SQLITE_BUSY: "another program is using the file. Try again in a moment",
    sqlite3.SQLITE_IOERR: "the disk is full or was disconnected",
}


class Store:
    def __init__(self, connection: sqlite3.Connection, name: str, path: Path | None = None) -> None:
        self.name, self.path = name, path
        self.is_damaged = False
        self._db = connection
        self._snapshots: dict[int | None, Any] = {}

    @classmethod
    def in_memory(cls) -> "Store":
        store = cls(sqlite3.connect(":memory:", isolation_level=None), "Unsaved campaign")
        store.migrate()
        return store

    @classmethod
    def at(cls, path: Path, name: str = "") -> "Store":
        """The rollback journal, unlike a write-ahead log, leaves one file after each commit."""
        connection = sqlite3.connect(path, isolation_level=None, timeout=2)
        return cls(connection, name or path.name, path)

    def detach(self) -> None:
        """Go on with an upgraded, read-only copy in memory, and leave the file as it is."""
        copy = sqlite3.connect(":memory:", isolation_level=None)
        with self._faults("It could not be read"):
            self._db.backup(copy)
        self._db.close()
        self._db = copy
        self.migrate()
        self._db.execute("PRAGMA query_only = ON")

    def contents(self) -> bytes:
        with self._faults("It could not be read"):
            return self._db.serialize()

    def copy_to(self, path: Path) -> None:
        def give_up_if_locked(status: int, _left: int, _pages: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise BonecastError(f"{self.name} is in use by another program.")

        with self._faults("No copy was made"), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy, progress=give_up_if_locked)

    def check_health(self) -> None:
        if self._rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise self._damage("its pages do not agree")

    def close(self) -> None:
        self._db.close()

    @property
    def version(self) -> int:
        return int(self._rows("PRAGMA user_version")[0][0])

    def migrate(self) -> None:
        with self.transaction():
            for statements in MIGRATIONS[self.version :]:
                for statement in statements:
                    self._db.execute(statement)
            self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.is_damaged:
            raise self._damage("nothing more is written to it")
        with self._faults("Nothing was changed"):
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.execute("COMMIT")
            except BaseException:
                self._snapshots.clear()
                self._db.rollback()
                raise

    def meta(self, key: str) -> str:
        rows = self._rows("SELECT body FROM meta WHERE id = ?", key)
        return str(rows[0][0]) if rows else ""

    def set_meta(self, key: str, body: str) -> None:
        self._db.execute("REPLACE INTO meta VALUES (?, ?)", (key, body))

    def documents(self, table: Table) -> dict[Key, Any]:
        rows = self._rows(f"SELECT id, body FROM {table}")
        with self._decoding():
            return {key: msgspec.json.decode(body, type=_DOCUMENTS[table]) for key, body in rows}

    def put(self, table: Table, key: Key, record: Record | None) -> None:
        if record is None:
            self._db.execute(f"DELETE FROM {table} WHERE id = ?", (key,))
        elif table is Table.LOG and isinstance(record, Entry):
            self._put_entry(record)
        else:
            body = _json(record)
            # What could not be read back would lock the user out of the whole file.
            convert(msgspec.json.decode(body), _DOCUMENTS[table])
            self._db.execute(f"REPLACE INTO {table} VALUES (?, ?)", (key, body))

    def entry(self, entry_id: Key) -> Entry | None:
        rows = self._rows(f"{_ENTRY} WHERE id = ?", entry_id)
        return self._entry(*rows[0]) if rows else None

    def entries(
        self, limit: int, wanted: LogFilter = EVERYTHING, before: int = _PAST_THE_END
    ) -> list[Entry]:
        """The newest entries that match, newest first."""
        where, values = _where(wanted)
        query = f"{_ENTRY} WHERE id < ? {where} ORDER BY id DESC LIMIT ?"
        return [self._entry(*row) for row in self._rows(query, before, *values, limit)]

    def oldest_first(self, wanted: LogFilter = EVERYTHING) -> Iterator[Entry]:
        """Read a page at a time, so that no lock is held between pages."""
        where, values = _where(wanted)
        after = 0
        while rows := self._rows(
            f"{_ENTRY} WHERE id > ? {where} ORDER BY id LIMIT 200", after, *values
        ):
            yield from (self._entry(*row) for row in rows)
            after = rows[-1][0]

    def last_entry_id(self) -> int:
        return int(self._rows("SELECT coalesce(max(id), 0) FROM log")[0][0])

    def _put_entry(self, entry: Entry) -> None:
        payload = msgspec.to_builtins(entry)
        rules_id = None
        if rules := payload.pop("rules", None):
            body = _json(rules)
            self._db.execute("INSERT OR IGNORE INTO snapshots (body) VALUES (?)", (body,))
            rules_id = self._rows("SELECT id FROM snapshots WHERE body = ?", body)[0][0]
        keys = [payload.pop(column) for column in ("id", "kind", "secret")]
        self._db.execute(
            "REPLACE INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *keys,
                entry.caster_id,
                entry.outcome,
                searchable(entry.words),
                rules_id,
                _json(payload),
            ),
        )

    def _entry(self, key: int, kind: str, secret: int, rules_id: int | None, payload: str) -> Entry:
        rules = self._snapshots.get(rules_id)
        if rules is None and rules_id is not None:
            rules = self._rows("SELECT max(body) FROM snapshots WHERE id = ?", rules_id)[0][0]
        with self._decoding():
            data = {**msgspec.json.decode(payload), "id": key, "kind": kind, "secret": bool(secret)}
            if rules_id is not None:
                data["rules"] = msgspec.json.decode(rules) if isinstance(rules, str) else rules
            entry: Entry = msgspec.convert(data, Entry)
        self._snapshots[rules_id] = getattr(entry, "rules", None)
        return entry

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._faults("It could not be read"):
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.DecodeError, BonecastError, TypeError, ValueError) as error:
            raise self._damage("a record cannot be read") from error

    @contextmanager
    def _faults(self, result: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            # The low byte is the primary result code.
            cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if cause:
                raise BonecastError(f"{self.name}: {cause}. {result}.") from error
            raise self._damage(str(error)) from error

    def _damage(self, sign: str) -> DamagedError:
        self.is_damaged = True
        return DamagedError(f"{self.name} is damaged: {sign}.")


def _where(wanted: LogFilter) -> tuple[str, list[str]]:
    tests = [("instr(words, ?)", word) for word in searchable(wanted.words).split()[:50]]
    tests += [("caster_id = ?", wanted.caster_id), ("outcome = ?", wanted.outcome)]
    tests = [(test, value) for test, value in tests if value]
    where = "".join(f" AND {test}" for test, _ in tests) + " AND NOT secret" * wanted.public_only
    return where, [value for _, value in tests]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
