"""When the table hears something, and how loud."""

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

    def _play_throw(self, cast: Showing, throw: Throw) -> None:
        if not cast.secret:
            self._play(partial(clatter, throw.hits, self._state.animator.speed), stays_in_sync=True)

    def _play_cue(self, cast: Showing) -> None:
        if not cast.secret:
            self._play(partial(cue, cast.mood, cast.severity))

    def _play(self, render: Callable[[], Array], stays_in_sync: bool = False) -> None:
        values = self._preferences.values
        if values.volume and not values.muted:
            self.speaker.play(lambda: render() * values.volume, stays_in_sync)
