"""An open campaign: its state, and the history of the commands that changed it."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from operator import attrgetter
from typing import Any, NamedTuple

from engine.campaign.caster import NO_MAGIC, Caster, MagicSystem, new_id
from engine.campaign.chapters import QUIET_SECONDS, Chapters, Evening
from engine.campaign.effects import Effect
from engine.campaign.encounters import UNSORTED, Encounter
from engine.campaign.entries import Entry, InPlay
from engine.campaign.faults import FileError, UnavailableError
from engine.campaign.settings import Settings
from engine.campaign.store import Key, Record, Store, StoreTable
from engine.campaign.tail import LogTail
from engine.home import campaign_name
from engine.talents.files import DEFAULT_PRESET, load_ruleset
from engine.talents.ruleset import Ruleset

SETTINGS_KEY = "campaign"
CasterEdit = Callable[[Caster], Caster]


class Write(NamedTuple):
    """One record to store under a key."""

    table: StoreTable
    key: Key
    record: Record | None
    """None deletes."""


class Command(NamedTuple):
    """One change, made whole or not at all."""

    label: str
    writes: tuple[Write, ...]
    memo: object = None
    """What its maker needs to know on undoing or redoing it. It is not stored."""


class Campaign:
    """The records of an open campaign, and its undo history.

    Both change only after a commit, so what is shown is what is stored.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._undo: list[Command] = []
        self._redo: list[Command] = []
        self.revisions_seen: set[str] = set()
        self.log_writes: dict[Key, Record | None] = {}
        """All that was written to the log from here, so that a lost file can be built again."""
        self.has_changed = False
        self._load()
        self.saved_selection = store.meta("selection")
        self.current_selection: Callable[[], str] = lambda: self.saved_selection
        """A note of what is selected, which is asked for only when something is saved."""

    @property
    def name(self) -> str:
        return campaign_name(self.store.path) if self.store.path else self.store.name

    @property
    def casters(self) -> list[Caster]:
        return list(self._casters)

    def caster(self, caster_id: str) -> Caster | None:
        caster: Caster | None = self._state[StoreTable.CASTERS].get(caster_id)
        return caster

    @property
    def in_play(self) -> list[InPlay]:
        """Every open cast and effect, oldest first."""
        return list(self._in_play)

    @property
    def encounters(self) -> list[Encounter]:
        """The prepared encounters, oldest first."""
        stored = sorted(self._state[StoreTable.ENCOUNTERS].values(), key=lambda each: each.time)
        casters = self._state[StoreTable.CASTERS].values()
        has_unsorted = any(each.is_prepared and not each.encounter_id for each in casters)
        return [*stored, UNSORTED] if has_unsorted else stored

    def effects_left_by(self, cast: Entry) -> list[Effect]:
        """What a cast has put in play, with any that a counter has taken out again."""
        items = self._state[StoreTable.IN_PLAY].values()
        return [each for each in items if isinstance(each, Effect) and each.cast_id == cast.id]

    def logged(self, entry_id: int) -> Entry | None:
        """An entry of the log. One of the latest is found without reading the file."""
        if entry_id >= self.tail.first_id:
            return self.tail.entry(entry_id)
        return self.store.entry(entry_id)

    def record(self, table: StoreTable, key: Key) -> Record | None:
        return self.store.entry(key) if table is StoreTable.LOG else self._state[table].get(key)

    @property
    def settings(self) -> Settings:
        settings: Settings = self._state[StoreTable.SETTINGS][SETTINGS_KEY]
        return settings

    @property
    def game(self) -> MagicSystem:
        """The system that a new caster takes: the chosen one, or else the most used."""
        if self.settings.game:
            return self.settings.game
        systems = (each.system for each in self.casters)
        used = Counter(each for each in systems if each != NO_MAGIC)
        return used.most_common(1)[0][0] if used else load_ruleset(DEFAULT_PRESET)

    @property
    def usual_rules(self) -> Ruleset:
        """The rules of its game or, where that is the Spell Matrix, the default preset."""
        game = self.game
        return game if isinstance(game, Ruleset) else load_ruleset(DEFAULT_PRESET)

    @property
    def undo_label(self) -> str:
        return self._undo[-1].label if self._undo else ""

    @property
    def redo_label(self) -> str:
        return self._redo[-1].label if self._redo else ""

    @property
    def next_undo(self) -> Command | None:
        return self._undo[-1] if self._undo else None

    @property
    def next_redo(self) -> Command | None:
        return self._redo[-1] if self._redo else None

    def undone(self) -> Iterator[Command]:
        """The commands that Redo would run, the next one first."""
        return reversed(self._redo)

    def would_change(self, command: Command) -> bool:
        return any(self.record(table, key) != new for table, key, new in command.writes)

    def documents(self) -> list[Write]:
        """Every record outside the log."""
        return [
            Write(table, *each)
            for table, records in self._state.items()
            for each in records.items()
        ]

    def run(self, command: Command, selection: str = "") -> Command:
        """Store a command as one step of the history, with the selection to save beside it."""
        self._undo.append(self._commit(command, selection))
        self._redo.clear()
        return command

    def run_outside_history(self, caster: Caster, edit: CasterEdit, selection: str = "") -> None:
        """Store an edit that no undo or redo takes back, and that leaves both possible."""
        edited = edit(caster)
        self._commit(Command("", (Write(StoreTable.CASTERS, caster.id, edited),)), selection)
        self._undo = _with_edit(self._undo, edited, edit)
        self._redo = _with_edit(self._redo, edited, edit)

    def undo(self, selection: str = "") -> Command | None:
        return self._step(self._undo, self._redo, selection)

    def redo(self, selection: str = "") -> Command | None:
        return self._step(self._redo, self._undo, selection)

    def save_selection(self) -> None:
        if (selection := self.current_selection()) != self.saved_selection:
            with self.store.transaction():
                self.store.set_meta("selection", selection)
            self.saved_selection = selection

    def try_save_selection(self) -> None:
        """Save the selection, unless the file is locked or may have been changed from elsewhere."""
        if self.store.is_disturbed:
            return
        with suppress(FileError), self.store.without_waiting():
            self.save_selection()

    def close(self) -> None:
        self.store.close()

    def forget_history(self) -> None:
        self._undo.clear()
        self._redo.clear()

    def move_to(self, store: Store) -> bool:
        """Go on with this store. True if it holds other records, which ends the undo history."""
        differs = store.revision != self.revision
        holds_ours = store.holds(self.revision)
        self.store.close()
        self.store = store
        if not holds_ours:
            self.revisions_seen.clear()
            self.log_writes.clear()
        if differs:
            self._load()
            self.forget_history()
        return differs

    def _load(self) -> None:
        # Read first: a write that lands during the load then counts as unseen.
        revision = self.store.revision
        self._state: dict[StoreTable, dict[Key, Any]] = {
            table: self.store.documents(table)
            for table in StoreTable
            if table is not StoreTable.LOG
        }
        self._state[StoreTable.SETTINGS].setdefault(SETTINGS_KEY, Settings())
        self._put_in_order(set(StoreTable))
        self.tail = LogTail(self.store)
        self.changed_at = 0.0
        with suppress(ValueError):
            self.changed_at = float(self.store.meta("changed_at"))
        self.revision: str = revision
        self.revisions_seen.add(revision)

    def _step(self, source: list[Command], target: list[Command], selection: str) -> Command | None:
        if not source:
            return None
        target.append(self._commit(source[-1], selection))
        return source.pop()

    def _commit(self, command: Command, selection: str = "") -> Command:
        """Store the command, and return the one that reverses it."""
        revision = new_id()
        selection = selection or self.current_selection()
        with self.store.transaction():
            if self.store.revision != self.revision:
                raise UnavailableError(
                    f"{self.store.name} was changed in another window just now, so nothing was "
                    "changed here. Try again."
                )
            reverse = tuple(
                Write(table, key, self.record(table, key)) for table, key, _ in command.writes
            )
            now = time.time()
            writes = (*self._new_evening(now), *command.writes)
            for write in writes:
                self.store.put(*write)
            self.store.set_meta("changed_at", str(now))
            self.store.set_revision(revision)
            self.store.set_meta("selection", selection)
        self.revision = revision
        self.saved_selection = selection
        self.has_changed = True
        self.revisions_seen.add(revision)
        self.changed_at = now
        for table, key, record in writes:
            if table is StoreTable.LOG:
                self.log_writes[key] = record
                self.tail.put(int(key), record if isinstance(record, Entry) else None)
            elif record is None:
                self._state[table].pop(key, None)
            else:
                self._state[table][key] = record
        self._put_in_order({write.table for write in writes})
        return command._replace(writes=reverse)

    def _put_in_order(self, changed: set[StoreTable]) -> None:
        """Sort the records of these tables once, since every view reads them in order."""
        if StoreTable.CHAPTERS in changed:
            self.chapters = Chapters(self._state[StoreTable.CHAPTERS].values())
        if StoreTable.CASTERS in changed:
            casters = self._state[StoreTable.CASTERS].values()
            self._casters: list[Caster] = sorted(casters, key=attrgetter("position", "id"))
        if StoreTable.IN_PLAY in changed:
            items = self._state[StoreTable.IN_PLAY].values()
            live = (each for each in items if not (isinstance(each, Effect) and each.is_countered))
            self._in_play: list[InPlay] = sorted(live, key=attrgetter("time", "key"))

    def _new_evening(self, now: float) -> list[Write]:
        """The write for a new evening, if some quiet hours have passed. No undo takes it back."""
        # The last change lies in the future if the clock was ahead, and has been put right since.
        if self.chapters.evenings and abs(now - self.changed_at) < QUIET_SECONDS:
            return []
        evening = Evening(self.store.last_entry_id() + 1, now)
        if unused := self._state[StoreTable.CHAPTERS].get(evening.key):
            evening = Evening(evening.first_id, now, unused.name)
        return [Write(StoreTable.CHAPTERS, evening.key, evening)]


def _with_edit(history: list[Command], caster: Caster, edit: CasterEdit) -> list[Command]:
    """The history as if the caster had always had the edit, less the steps that this empties."""
    kept = []
    state = Write(StoreTable.CASTERS, caster.id, caster)
    for command in reversed(history):
        writes = tuple(_edited(write, caster.id, edit) for write in command.writes)
        if writes != (state,):
            kept.append(command._replace(writes=writes))
        for write in writes:
            if (write.table, write.key) == (state.table, state.key):
                state = write
    kept.reverse()
    return kept


def _edited(write: Write, caster_id: str, edit: CasterEdit) -> Write:
    if isinstance(write.record, Caster) and write.key == caster_id:
        return write._replace(record=edit(write.record))
    return write
