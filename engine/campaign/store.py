"""A campaign's records in SQLite."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec.structs import asdict, replace

from engine.campaign.caster import Caster
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.casts.terms import MatrixRules
from engine.campaign.chapters import PAST_THE_END, Chapter
from engine.campaign.database import Database
from engine.campaign.effects import Effect
from engine.campaign.encounters import Encounter
from engine.campaign.entries import Entry, InPlay
from engine.campaign.faults import FileError, NewerError, UnsoundError
from engine.campaign.journal_entries import Milestone
from engine.campaign.settings import Settings
from engine.errors import BonecastError
from engine.schema import convert
from engine.talents.ruleset import Ruleset
from engine.wording import searchable

Record = Caster | Settings | Entry | InPlay | Chapter | Encounter
Key = str | int
Rules = Ruleset | MatrixRules


class StoreTable(StrEnum):
    CASTERS = "casters"
    SETTINGS = "settings"
    IN_PLAY = "in_play"
    CHAPTERS = "chapters"
    ENCOUNTERS = "encounters"
    LOG = "log"


class LogFilter(NamedTuple):
    """Which entries to read. A blank field lets all through."""

    words: str = ""
    caster_id: str = ""
    outcome: str = ""
    public_only: bool = False
    ids: range = range(PAST_THE_END)


EVERYTHING = LogFilter()

_DOCUMENTS: dict[StoreTable, Any] = {
    StoreTable.SETTINGS: Settings,
    StoreTable.IN_PLAY: InPlay,
    StoreTable.CHAPTERS: Chapter,
    StoreTable.ENCOUNTERS: Encounter,
}
_MOST_WORDS = 50
_ENTRY = "SELECT id, kind, secret, rules_id, payload FROM log"
_KINDS = [each.__struct_config__.tag for each in get_args(Entry)]
_FROM_LATER = "holds a kind of record that only a newer Bonecast knows. Update Bonecast to open it"


class Store(Database):
    """Reads and writes records. Only `Campaign` should write, since it keeps the history."""

    def __init__(self, name: str = "Unsaved campaign", path: Path | None = None) -> None:
        super().__init__(name, path)
        self._snapshots: dict[int, Rules] = {}
        self._snapshot_ids: dict[Rules, int] = {}

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            with super().transaction():
                yield
        except BaseException:
            self._snapshots.clear()
            self._snapshot_ids.clear()
            raise

    def check_health(self) -> None:
        super().check_health()
        marks = ", ".join("?" * len(_KINDS))
        if self._rows(f"SELECT 1 FROM log WHERE kind NOT IN ({marks}) LIMIT 1", *_KINDS):
            raise self._unsound(NewerError, _FROM_LATER)

    @property
    def revision(self) -> str:
        """The id of the last commit. Every commit has a new one."""
        return self.meta("revision")

    def set_revision(self, revision: str) -> None:
        self.set_meta("revision", revision)
        self._db.execute("INSERT INTO revisions VALUES (?)", (revision,))

    def holds(self, revision: str) -> bool:
        """Whether this file is that revision, or was built on it."""
        query = "SELECT 1 FROM revisions WHERE id = ? ORDER BY rowid DESC LIMIT 1"
        return self.revision == revision or bool(self._rows(query, revision))

    def meta(self, key: str) -> str:
        rows = self._rows("SELECT body FROM meta WHERE id = ?", key)
        return str(rows[0][0]) if rows else ""

    def set_meta(self, key: str, body: str) -> None:
        self._put_body("meta", key, body)

    def documents(self, table: StoreTable) -> dict[Key, Any]:
        """Every record of a table other than the log, by key."""
        rows = self._rows(f"SELECT id, body FROM {table}")
        with self._decoding():
            if table is StoreTable.CASTERS:
                return {key: self._caster(body) for key, body in rows}
            records = {key: msgspec.json.decode(body, type=_DOCUMENTS[table]) for key, body in rows}
            for record in records.values():
                _check_dice(record)
        return records

    def put(self, table: StoreTable, key: Key, record: Record | None) -> None:
        """Store a record or, with None, delete it."""
        if record is None:
            self._db.execute(f"DELETE FROM {table} WHERE id = ?", (key,))
        elif table is StoreTable.LOG and isinstance(record, Entry):
            self._put_entry(record)
        elif isinstance(record, Caster):
            self._put_caster(record)
        else:
            body = _json(record)
            # What could not be read back would lock the user out of the whole file.
            convert(msgspec.json.decode(body), _DOCUMENTS[table])
            self._put_body(table, key, body)

    def entry(self, entry_id: Key) -> Entry | None:
        rows = self._rows(f"{_ENTRY} WHERE id = ?", entry_id)
        return self._entry(*rows[0]) if rows else None

    def entries(
        self, limit: int, wanted: LogFilter = EVERYTHING, before: int = PAST_THE_END
    ) -> list[Entry]:
        """The newest entries that match, newest first."""
        where, values = _where(wanted)
        query = f"{_ENTRY} WHERE id >= ? AND id < ? {where} ORDER BY id DESC LIMIT ?"
        span = (wanted.ids.start, min(before, wanted.ids.stop))
        return [self._entry(*row) for row in self._rows(query, *span, *values, limit)]

    def oldest_first(
        self, wanted: LogFilter = EVERYTHING, before: int = PAST_THE_END
    ) -> Iterator[Entry]:
        """The entries that match. It reads a page at a time, so that it holds no lock for long."""
        where, values = _where(wanted)
        after, before = wanted.ids.start - 1, min(before, wanted.ids.stop)
        while rows := self._rows(
            f"{_ENTRY} WHERE id > ? AND id < ? {where} ORDER BY id LIMIT 200",
            after,
            before,
            *values,
        ):
            yield from (self._entry(*row) for row in rows)
            after = rows[-1][0]

    def public_casts(self, limit: int) -> list[Entry]:
        """The newest casts that are not secret, newest first."""
        test = "kind IN ('talents', 'matrix') AND NOT secret"
        rows = self._rows(f"{_ENTRY} WHERE {test} ORDER BY id DESC LIMIT ?", limit)
        return [self._entry(*row) for row in rows]

    def events_of(self, cast: Entry) -> list[Entry]:
        """The entries for the checks and the ending of what this cast left in play."""
        test = "id > ?1 AND kind = 'event' AND json_extract(payload, '$.cast_id') = ?1"
        return [self._entry(*row) for row in self._rows(f"{_ENTRY} WHERE {test}", cast.id)]

    def caused_by(self, cast: Entry) -> list[Entry]:
        """The wounds that this cast did, and the counters that were made to it, oldest first."""
        # Looking for the text is far quicker than reading the JSON of each later entry.
        test = f"""id > ? AND instr(payload, '"cause":{{"id":{cast.id},')"""
        return [self._entry(*row) for row in self._rows(f"{_ENTRY} WHERE {test}", cast.id)]

    def entries_of_condition(self, caster_id: str, condition_id: str) -> list[Entry]:
        """The entries that tell of a condition's start and its end."""
        test = """kind IN ('milestone', 'event') AND caster_id = ?
            AND json_extract(payload, '$.condition_id') = ?"""
        rows = self._rows(f"{_ENTRY} WHERE {test}", caster_id, condition_id)
        return [self._entry(*row) for row in rows]

    def improvised(self, caster_id: str, public_only: bool, before: int) -> list[Entry]:
        """A caster's latest improvised casts, newest first."""
        where, _ = _where(LogFilter(public_only=public_only))
        test = f"""caster_id = ? AND id < ? AND instr(payload, '"improvised":true') {where}"""
        rows = self._rows(f"{_ENTRY} WHERE {test} ORDER BY id DESC LIMIT 200", caster_id, before)
        return [self._entry(*row) for row in rows]

    def improvised_by_anyone(self, public_only: bool, before: int) -> list[Entry]:
        """The latest improvised casts, newest first. It searches only the end of a long log."""
        where, _ = _where(LogFilter(public_only=public_only))
        since = "(SELECT max(id) FROM log) - 5000"
        test = f"""id > {since} AND id < ? AND instr(payload, '"improvised":true') {where}"""
        rows = self._rows(f"{_ENTRY} WHERE {test} ORDER BY id DESC LIMIT 200", before)
        return [self._entry(*row) for row in rows]

    def count(self, wanted: LogFilter, limit: int = -1) -> int:
        where, values = _where(wanted)
        query = f"SELECT count(*) FROM (SELECT 1 FROM log WHERE id >= ? AND id < ? {where} LIMIT ?)"
        return int(self._rows(query, wanted.ids.start, wanted.ids.stop, *values, limit)[0][0])

    def count_casts(self, public_only: bool) -> tuple[int, Entry | None]:
        """How many casts there are, and the last. Checks, endings and plain rolls are no casts."""
        where, _ = _where(LogFilter(public_only=public_only))
        [(count, last)] = self._rows(
            f"SELECT count(*), max(id) FROM log WHERE kind IN ('talents', 'matrix') {where}"
        )
        return count, self.entry(last) if last else None

    def last_entry_id(self) -> int:
        """The highest id ever given out. Neither undo nor deletion frees one."""
        ever = "SELECT CAST(body AS INTEGER) FROM meta WHERE id = 'last_entry_id'"
        query = f"SELECT max(coalesce((SELECT max(id) FROM log), 0), coalesce(({ever}), 0))"
        return int(self._rows(query)[0][0])

    def _migrate_records(self, old_version: int) -> None:
        if old_version < 3:
            self._migrate_to_3()
        if old_version < 4:
            self._migrate_to_4()

    def _migrate_to_3(self) -> None:
        self._db.create_function("searchable", 1, searchable)
        self._db.execute("UPDATE log SET words = searchable(words) WHERE words GLOB '*[^ -_a-~·]*'")
        for key, settings in self.documents(StoreTable.SETTINGS).items():
            self.put(StoreTable.SETTINGS, key, settings.with_only_edits())
        for key, effect in self.documents(StoreTable.IN_PLAY).items():
            cast = self.entry(effect.cast_id) if isinstance(effect, Effect) else None
            if isinstance(cast, MatrixCast):
                self.put(StoreTable.IN_PLAY, key, replace(effect, attitude=cast.attitude))

    def _migrate_to_4(self) -> None:
        self._migrate_conditions()
        for key, settings in self.documents(StoreTable.SETTINGS).items():
            fight = settings.fight
            if fight and fight.turn in fight.order:
                # Format 3 took all who stood before the turn to have acted.
                acted = fight.order[: fight.order.index(fight.turn)]
                fight = replace(fight, acted=acted, settled=fight.order)
            settings = replace(settings, fight=fight, turn_from=self.last_entry_id() + 1)
            self.put(StoreTable.SETTINGS, key, settings)

    def _migrate_conditions(self) -> None:
        """A condition gets the audience of its caster's side, and the secrecy of its entry."""
        rows = self._rows(f"{_ENTRY} WHERE kind = 'milestone' ORDER BY id")
        starts = {
            (entry.caster_id, entry.spell): entry
            for entry in (self._entry(*row) for row in rows)
            if isinstance(entry, Milestone) and not (entry.ranks or entry.is_over)
        }
        for caster in self.documents(StoreTable.CASTERS).values():
            conditions = []
            for condition in caster.conditions:
                start = starts.get((caster.id, condition.name))
                if start:
                    self._put_entry(replace(start, condition_id=condition.id))
                secret = bool(start and start.secret and caster.is_partys)
                conditions.append(replace(condition, secret=secret, is_told=caster.is_partys))
            if conditions:
                self._put_caster(replace(caster, conditions=tuple(conditions)))

    def _put_caster(self, caster: Caster) -> None:
        fields = asdict(caster)
        fields["rules_id"] = self._snapshot_id(fields.pop("rules"))
        body = _json(fields)
        # What could not be read back would lock the user out of the whole file.
        convert(self._with_rules(body), Caster)
        self._put_body(StoreTable.CASTERS, caster.id, body)

    def _put_body(self, table: str, key: Key, body: str) -> None:
        # REPLACE would move the row, and so write its index and more of the table to the disk.
        in_place = "ON CONFLICT (id) DO UPDATE SET body = excluded.body"
        self._db.execute(f"INSERT INTO {table} VALUES (?, ?) {in_place}", (key, body))

    def _caster(self, body: str) -> Caster:
        return msgspec.convert(self._with_rules(body), Caster)

    def _with_rules(self, caster_body: str) -> dict[str, Any]:
        """A stored caster's fields. In a backup from before format 4, they include the rules."""
        fields: dict[str, Any] = msgspec.json.decode(caster_body)
        if "rules_id" in fields:
            fields["rules"] = self._snapshot(fields.pop("rules_id"), Ruleset)
        return fields

    def _snapshot_id(self, rules: Rules) -> int:
        """The id of the one stored copy of these rules, which casters and entries share."""
        if rules not in self._snapshot_ids:
            body = _json(rules)
            convert(msgspec.json.decode(body), type(rules))
            self._db.execute("INSERT OR IGNORE INTO snapshots (body) VALUES (?)", (body,))
            [(rules_id,)] = self._rows("SELECT id FROM snapshots WHERE body = ?", body)
            self._snapshot_ids[rules] = rules_id
        return self._snapshot_ids[rules]

    def _snapshot(self, rules_id: int, kind: type[Rules]) -> Rules:
        if rules_id not in self._snapshots:
            [(body,)] = self._rows("SELECT max(body) FROM snapshots WHERE id = ?", rules_id)
            self._snapshots[rules_id] = msgspec.json.decode(body, type=kind)
        return self._snapshots[rules_id]

    def _put_entry(self, entry: Entry) -> None:
        payload = asdict(entry)
        payload["kind"] = entry.kind
        rules_id = self._snapshot_id(payload.pop("rules")) if "rules" in payload else None
        self.set_meta("last_entry_id", str(max(self.last_entry_id(), entry.id)))
        keys = [payload.pop(column) for column in ("id", "kind", "secret")]
        self._db.execute(
            "REPLACE INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *keys,
                entry.caster_id,
                entry.outcome,
                # A search must not find an entry by a link that is secret.
                searchable(entry.without_links().words),
                rules_id,
                _json(payload),
            ),
        )

    def _entry(self, key: int, kind: str, secret: int, rules_id: int | None, payload: str) -> Entry:
        with self._decoding():
            data = {**msgspec.json.decode(payload), "id": key, "kind": kind, "secret": bool(secret)}
            if rules_id is not None:
                data["rules"] = self._snapshot(
                    rules_id, MatrixRules if kind == "matrix" else Ruleset
                )
            entry: Entry = msgspec.convert(data, Entry)
            _check_dice(entry)
        return entry

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except FileError:
            raise
        except msgspec.ValidationError as error:
            # Sound JSON that fits no record of ours.
            raise self._unsound(NewerError, _FROM_LATER) from error
        except (msgspec.DecodeError, BonecastError, TypeError, ValueError) as error:
            raise self._unsound(UnsoundError, "holds a record that cannot be read") from error


def _check_dice(record: Record) -> None:
    """Damage can leave a cast with dice that neither its pool nor any added wave accounts for."""
    if isinstance(record, TalentCast) and record.dice_owed < 0:
        raise ValueError("The cast has more dice than it was owed.")


def _where(wanted: LogFilter) -> tuple[str, list[str]]:
    """The SQL that narrows a query to a filter, each test after an AND, and the values for it."""
    values = searchable(wanted.words).split()[:_MOST_WORDS]
    where = " AND instr(words, ?)" * len(values)
    if wanted.caster_id:
        where += " AND caster_id = ?"
        values.append(wanted.caster_id)
    if wanted.outcome:
        where += " AND outcome = ?"
        values.append(wanted.outcome)
    if wanted.public_only:
        where += " AND NOT secret"
    return where, values


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
