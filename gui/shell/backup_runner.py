"""Backs the open campaign up, off the main thread: on opening, and every ten minutes of play."""

import time
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QObject, Signal

from engine.campaign import backups
from engine.campaign.faults import UnavailableError, UnsoundError
from engine.campaign.store import Store
from engine.errors import BonecastError
from engine.play.game import Event
from gui.state.app_state import AppState


class BackupRunner(QObject):
    failed = Signal(object)
    """It carries an error that the user should be told of."""
    _finished_badly = Signal(object, object)
    """It carries the store and the error from the backup's thread to the main one."""

    def __init__(self, state: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self._thread: Thread | None = None
        self._started_at = time.time()
        self._has_complained = False
        self._finished_badly.connect(self._handle_failure)
        state.records_changed.connect(self._follow)

    def start(self) -> None:
        store = self._state.campaign.store
        if store.path:
            self.wait()
            # The wall clock, since a monotonic one stops while a laptop sleeps.
            self._started_at = time.time()
            self._thread = Thread(target=self._back_up, args=(store, store.path))
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _follow(self, event: Event) -> None:
        if event.writes and abs(time.time() - self._started_at) >= backups.INTERVAL_SECONDS:
            self.start()

    def _back_up(self, store: Store, path: Path) -> None:
        try:
            backups.back_up(path)
        except BonecastError as error:
            self._finished_badly.emit(store, error)

    def _handle_failure(self, store: Store, error: BonecastError) -> None:
        is_current = store is self._state.campaign.store and not store.is_disturbed
        if isinstance(error, UnavailableError) or not is_current:
            # Another program was busy with the file. The next change tries again.
            self._started_at = 0
        elif isinstance(error, UnsoundError):
            store.fault = error
            self.failed.emit(error)
        elif not self._has_complained:
            self._has_complained = True
            self.failed.emit(error)
