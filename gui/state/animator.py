"""Owns the cast on the table, its throw and its clock. A cast is stored first, then revealed."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.campaign.campaign import Command
from engine.campaign.entries import Entry
from gui.state.session import Session
from gui.state.showing import Piece, Showing, show
from gui.tray.throw import DURATION, Throw

LATE_SKIP_SECONDS = 0.3
_FRAME_MILLISECONDS = 16


class ThrowAnimator(QObject):
    changed = Signal()
    frame = Signal()

    def __init__(self, session: Session, clock: Callable[[], float] = monotonic) -> None:
        super().__init__(session)
        self._session, self._clock = session, clock
        self.on_table: Showing | None = None
        """For trays alone. Every other view reads `revealed`."""
        self.throw: Throw | None = None
        self.held: tuple[Piece, ...] = ()
        """The dice that stay on the table through the throw."""
        self.elapsed = 0.0
        """Seconds into the throw, as of this frame, so that every tray draws the same moment."""
        self.speed = 1.0
        """0 turns the animation off."""
        self._unseen: Command | None = None
        self._thrown_at = 0.0
        self._settled_at: float | None = None
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        session.settling.connect(self.finish)
        session.opened.connect(lambda: self.show_entry(None))
        session.changed.connect(self._follow_log)

    @property
    def revealed(self) -> Showing | None:
        return None if self.throw else self.on_table

    def present(self, showing: Showing, command: Command | None, thrown: int) -> bool:
        """Store the command, if there is one, and then show the cast, throwing its last dice."""
        self.finish()
        if command and not self._session.store_unseen(command):
            return False
        self.held = showing.pieces[: len(showing.pieces) - thrown]
        self.on_table, self._unseen, self._settled_at = showing, command, None
        if thrown and self.speed:
            self.throw = Throw(showing.sides, [piece.face for piece in showing.pieces[-thrown:]])
            self._thrown_at, self.elapsed = self._clock(), 0.0
            self._timer.start()
            self.changed.emit()
        else:
            self._reveal()
        return True

    def show_entry(self, entry: Entry | None) -> None:
        self.finish()
        self.on_table = show(entry) if entry else None
        self.changed.emit()

    def finish(self) -> None:
        if self.throw:
            self._reveal()

    def skip(self) -> bool:
        """End the throw. True if there was one, or if the skip came only just too late."""
        settled_at, self._settled_at = self._settled_at, None
        late = settled_at is not None and self._clock() - settled_at < LATE_SKIP_SECONDS
        was_flying = self.throw is not None
        self.finish()
        return was_flying or late

    def _tick(self) -> None:
        self.elapsed = (self._clock() - self._thrown_at) * self.speed
        if self.speed and self.elapsed < DURATION:
            self.frame.emit()
        else:
            self._reveal()
            self._settled_at = self._clock()

    def _reveal(self) -> None:
        self._timer.stop()
        command, self._unseen, self.throw = self._unseen, None, None
        if command:
            self._session.announce(command)
        self.changed.emit()

    def _follow_log(self, command: Command) -> None:
        """Keep the table true to the log through undo, redo and corrections."""
        shown = self.on_table.entry if self.on_table else None
        written = (write.record for write in command.writes)
        entry = next((each for each in written if isinstance(each, Entry)), None)
        if entry is None and shown and not shown.is_practice:
            entry = self._session.campaign.latest(shown)
        elif entry is None:
            return
        if entry != shown:
            self.show_entry(entry)
