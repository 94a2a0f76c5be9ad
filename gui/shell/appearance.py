"""Theme, text zoom and animation speed: from the preferences and the system to the screen."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QMenu, QWidget

from gui import theme
from gui.state.app_state import AppState
from gui.theme.palettes import PALETTES
from gui.widgets.controls import add_option

THEMES = {
    "system": "&Follow the System",
    "dark": "&Dark",
    "light": "&Light",
    "contrast": "&High Contrast",
}
SPEEDS = {0.6: "&Slow", 1.0: "&Normal", 1.8: "&Fast", 0.0: "&Off"}
ZOOMS = (0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0)
_ROOM_FOR_A_PAGE = QSize(1240, 660)


def system_theme() -> str:
    hints = QGuiApplication.styleHints()
    if hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast:
        return "contrast"
    return "light" if hints.colorScheme() == Qt.ColorScheme.Light else "dark"


def _scale_for(screen: QScreen) -> float:
    """A small screen that the system magnifies gives some of that back, so that a page fits."""
    room = screen.availableGeometry()
    fits = min(room.width() / _ROOM_FOR_A_PAGE.width(), room.height() / _ROOM_FOR_A_PAGE.height())
    return max(int(fits * 20) / 20, 1 / screen.devicePixelRatio())


class Appearance(QObject):
    def __init__(self, window: QWidget, state: AppState) -> None:
        super().__init__(window)
        self._window = window
        self._state = state
        hints = QGuiApplication.styleHints()
        hints.colorSchemeChanged.connect(self.apply)
        hints.accessibility().contrastPreferenceChanged.connect(self.apply)
        state.preferences.changed.connect(self.apply)

    def apply(self) -> None:
        """A large window gets larger text as well, in steps, since restyling takes a moment."""
        values = self._state.preferences.values
        fits = min(self._window.width() / 1440, self._window.height() / 760)
        palette = PALETTES.get(values.theme) or PALETTES[system_theme()]
        small = _scale_for(self._window.screen())
        theme.apply(palette, (small if small < 1 else max(int(fits * 4) / 4, 1)) * values.zoom)
        self._state.animator.speed = values.speed

    def zoom(self, steps: int) -> None:
        """0 steps is back to the usual size."""
        now = min(ZOOMS, key=lambda zoom: abs(zoom - self._state.preferences.values.zoom))
        at = min(max(ZOOMS.index(now) + steps, 0), len(ZOOMS) - 1)
        self._state.preferences.change(zoom=ZOOMS[at] if steps else 1.0)

    def fill_menu(self, name: str, options: Mapping[Any, str], menu: QMenu) -> None:
        preferences = self._state.preferences
        for value, text in options.items():
            add_option(
                menu,
                text,
                value == getattr(preferences.values, name),
                partial(preferences.change, **{name: value}),
            )
