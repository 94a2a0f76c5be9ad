"""Plays a throw. It only delays the showing: the cast is stored before it starts."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer

from engine.dice import Piece
from engine.play.showing import Showing
from engine.play.views import Tray
from gui.tray.clock import ThrowClock
from gui.tray.scene import Scene
from gui.tray.throw import DURATION, Throw

LATE_SKIP_SECONDS = 0.3
_FRAME_MILLISECONDS = 16


class ThrowAnimator(ThrowClock):
    def __init__(self, land: Callable[[], None], parent: QObject) -> None:
        super().__init__(parent)
        self._land, self._clock = land, monotonic
        self.flight: Scene | None = None
        self.speed = 1.0
        """0 turns the animation off."""
        self._thrown_at = 0.0
        self._landed_at: float | None = None
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def scene(self, tray: Tray) -> Scene:
        """The view has no faces for dice in the air. It says whether this throw may be drawn."""
        if result := tray.result:
            return Scene(tray.sides, result.pieces, result.groups_matches, tray.colour)
        if tray.held:
            return Scene(tray.sides, tray.held, True, tray.colour)
        if self.flight and tray.in_air and not tray.is_veiled:
            return self.flight._replace(colour=tray.colour)
        return Scene(tray.sides, (Piece(1),) * tray.blanks, colour=tray.colour, is_blank=True)

    def start(self, cast: Showing, thrown: int) -> None:
        sides, pieces = cast.entry.sides, cast.pieces
        throw = Throw(sides, [piece.face for piece in pieces[-thrown:]])
        self.flight = Scene(sides, pieces, cast.groups_matches, throw=throw, held=pieces[:-thrown])
        self._thrown_at, self.elapsed, self._landed_at = self._clock(), 0.0, None
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self.flight = self._landed_at = None

    def skip(self) -> bool:
        """End the throw. True if there was one, or if the skip came only just too late."""
        landed_at, self._landed_at = self._landed_at, None
        late = landed_at is not None and self._clock() - landed_at < LATE_SKIP_SECONDS
        was_flying = self.flight is not None
        self._land()
        return was_flying or late

    def _tick(self) -> None:
        self.elapsed = (self._clock() - self._thrown_at) * self.speed
        if self.speed and self.elapsed < DURATION:
            self.frame.emit()
        else:
            self._land()
            self._landed_at = self._clock()
