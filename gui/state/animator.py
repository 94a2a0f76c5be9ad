"""Plays a throw and its reveal. It only delays the showing: the cast is stored before it starts."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.dice import Piece
from engine.play.showing import Showing
from engine.play.trays import Tray
from gui.tray.clock import ThrowClock
from gui.tray.reveal import REVEAL_SECONDS
from gui.tray.scene import Scene
from gui.tray.slide import ThrowDirection
from gui.tray.throw import THROW_SECONDS, Throw

LATE_SKIP_SECONDS = 0.3
_FRAME_MILLISECONDS = 16


class ThrowAnimator(ThrowClock):
    """Runs a timer through two phases: the dice in flight, and then the reveal of their result.

    Trays draw from the times that it inherits. When a flight is over it calls `land`. The game
    then announces the result, and `AppState` answers by calling `stop` and `reveal` here. So
    `flight` has been cleared by the time that `land` returns.
    """

    started = Signal(object, object)
    """A throw has begun. It carries the Showing and its Throw."""
    wave_thrown = Signal()
    """Added dice have gone into the air, so trays need a new scene."""
    cut_short = Signal()
    """A throw was stopped before its dice came to rest."""

    def __init__(self, land: Callable[[], None], parent: QObject) -> None:
        super().__init__(parent)
        self._land = land
        self._clock = perf_counter
        self.flight: Scene | None = None
        """The dice in the air, if there are any."""
        self.speed = 1.0
        """0 turns the animation off."""
        self.throw_direction: ThrowDirection | None = None
        """Set for the moment of a throw that the user has aimed by dragging."""
        self._cast: Showing
        self._batches: list[slice] = []
        """The places, among the cast's pieces, of each lot of dice that is still to be thrown."""
        self._thrown_at = 0.0
        self._reveal_from = 0.0
        self._landed_at: float | None = None
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def scene(self, tray: Tray) -> Scene:
        """What to draw for a view's tray.

        A view omits the faces of dice in the air, so those come from `flight`, if the view allows.
        """
        if result := tray.result:
            return Scene(
                tray.sides,
                result.pieces,
                result.groups_matches,
                tray.colour,
                severity=result.severity,
            )
        if tray.held:
            return Scene(tray.sides, tray.held, groups_matches=True, colour=tray.colour)
        if self.flight and tray.in_air and not tray.is_secret:
            return self.flight._replace(colour=tray.colour)
        # A blank die is drawn with no numbers, so any face will do.
        return Scene(tray.sides, (Piece(1),) * tray.blanks, colour=tray.colour, is_blank=True)

    def start(self, cast: Showing, count: int) -> None:
        """Throw the last `count` dice of a cast. Those before them are held."""
        self._cast = cast
        self._batches = _batches(cast, count)
        self._throw_next_batch()

    def _throw_next_batch(self) -> None:
        cast = self._cast
        sides = cast.entry.sides
        batch = self._batches.pop(0)
        pieces = cast.pieces[: batch.stop]
        if self._batches:
            # How these dice will be labelled would hint at those still to come.
            pieces = tuple(piece._replace(tags=()) for piece in pieces)
        throw = Throw(sides, [piece.face for piece in pieces[batch]], aim=self.throw_direction)
        held = pieces[: batch.start]
        self.flight = Scene(sides, pieces, cast.groups_matches, throw=throw, held=held)
        self._thrown_at = self._clock()
        self.elapsed = 0.0
        self._landed_at = None
        # Any reveal of the last result is cut short.
        self.reveal_progress = 1.0
        self._timer.start()
        self.started.emit(cast, throw)

    @property
    def is_mid_throw(self) -> bool:
        return self.flight is not None and self.elapsed < THROW_SECONDS

    def stop(self) -> None:
        """Make the throw or the reveal jump to its end. It does not land the dice in the game."""
        if self.is_mid_throw:
            self.cut_short.emit()
        self._timer.stop()
        self.flight = None
        self._landed_at = None
        if self.reveal_progress < 1:
            self.reveal_progress = 1.0
            self.frame.emit()

    def reveal(self) -> None:
        """Start the animation that explains the result which is about to be shown."""
        self.reveal_count += 1
        if self.speed:
            self._reveal_from = self._clock()
            self.reveal_progress = 0.0
            self._timer.start()

    def skip(self) -> bool:
        """Land the dice now. Returns whether Space was meant as a skip, and so must not roll.

        It was if dice were in the air, or had landed only a moment before.
        """
        landed_at = self._landed_at
        self._landed_at = None
        is_just_late = landed_at is not None and self._clock() - landed_at < LATE_SKIP_SECONDS
        was_flying = self.flight is not None
        self._land()
        return was_flying or is_just_late

    def _tick(self) -> None:
        if self.flight:
            self._advance_throw()
        else:
            self._advance_reveal()

    def _advance_reveal(self) -> None:
        # A slow speed does not slow the reveal.
        seconds = (self._clock() - self._reveal_from) * max(self.speed, 1)
        self.reveal_progress = min(seconds / REVEAL_SECONDS, 1) if self.speed else 1
        if self.reveal_progress == 1:
            self._timer.stop()
        self.frame.emit()

    def _advance_throw(self) -> None:
        self.elapsed = (self._clock() - self._thrown_at) * self.speed
        if self.speed and self.elapsed < THROW_SECONDS:
            self.frame.emit()
        elif self.speed and self._batches:
            self._throw_next_batch()
            self.wave_thrown.emit()
        else:
            self._land()
            # Set after landing, since that calls `stop`, which clears it.
            self._landed_at = self._clock()


def _batches(cast: Showing, count: int) -> list[slice]:
    """The last `count` pieces, split where each wave of added dice begins."""
    end = len(cast.pieces)
    first = end - count
    # A secret throw takes the same time whatever it shows.
    waves = () if cast.secret else cast.waves
    wave_starts = (end - later for later in accumulate(reversed(waves)))
    edges = sorted({first, end, *(each for each in wave_starts if each > first)})
    return [slice(start, stop) for start, stop in pairwise(edges)]
