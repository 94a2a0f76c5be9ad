"""When the sounds of dice and verdicts play, and how loud."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from engine.play.showing import Showing
from gui.sound.speaker import Speaker
from gui.sound.synth import clatter, cue
from gui.state.app_state import AppState
from gui.tray.solids import Array
from gui.tray.throw import Throw
from gui.widgets.controls import add_option

VOLUMES = {0.15: "&Faint", 0.35: "&Quiet", 0.6: "&Normal", 1.0: "&Loud"}


class TableSound(QObject):
    """Plays a clatter for each throw and a cue for each verdict. A secret cast is silent."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._state = state
        self._preferences = state.preferences
        self.speaker = Speaker()
        state.animator.started.connect(self._play_throw)
        state.animator.cut_short.connect(self.stop)
        state.decided.connect(self._play_cue)

    def stop(self) -> None:
        self.speaker.stop()

    def toggle_mute(self) -> None:
        self._preferences.change(muted=not self._preferences.values.muted)
        self.stop()

    def fill_volumes(self, menu: QMenu) -> None:
        for volume, text in VOLUMES.items():
            is_chosen = volume == self._preferences.values.volume
            add_option(menu, text, is_chosen, partial(self._set_and_preview_volume, volume))

    def _set_and_preview_volume(self, volume: float) -> None:
        self._preferences.change(volume=volume, muted=False)
        self._play(partial(cue, "clean"))

    def _play_throw(self, showing: Showing, throw: Throw) -> None:
        if not showing.secret:
            self._play(partial(clatter, throw.hits, self._state.animator.speed), stays_in_sync=True)

    def _play_cue(self, showing: Showing) -> None:
        if not showing.secret:
            self._play(partial(cue, showing.mood, showing.severity))

    def _play(self, render: Callable[[], Array], stays_in_sync: bool = False) -> None:
        """Play the samples that `render` makes, at the user's volume."""
        values = self._preferences.values
        if values.volume and not values.muted:
            # The speaker calls this on its own thread, so making the samples holds up no frame.
            self.speaker.play(lambda: render() * values.volume, stays_in_sync)
