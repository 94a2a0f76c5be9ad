"""Theme, text zoom and animation speed: from the preferences and the system to the screen."""

from functools import partial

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
_ROOM_FOR_USUAL_TEXT = QSize(1440, 760)


def system_theme() -> str:
    hints = QGuiApplication.styleHints()
    if hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast:
        return "contrast"
    return "light" if hints.colorScheme() == Qt.ColorScheme.Light else "dark"


def _times_it_fits(size: QSize, room: QSize) -> float:
    return min(room.width() / size.width(), room.height() / size.height())


def _scale_for_screen(screen: QScreen) -> float:
    """A small screen that the system magnifies gives some of that back, so that a page fits."""
    fits = _times_it_fits(_ROOM_FOR_A_PAGE, screen.availableGeometry().size())
    return max(int(fits * 20) / 20, 1 / screen.devicePixelRatio())


def _scale_for_window(window: QWidget) -> float:
    """A large window gets larger text, in steps of a quarter, since restyling takes a moment."""
    for_screen = _scale_for_screen(window.screen())
    if for_screen < 1:
        return for_screen
    fits = _times_it_fits(_ROOM_FOR_USUAL_TEXT, window.size())
    return max(int(fits * 4) / 4, 1)


class Appearance(QObject):
    """Keeps the theme, the size of text and the speed of throws as the user prefers them."""

    def __init__(self, window: QWidget, state: AppState) -> None:
        super().__init__(window)
        self._window = window
        self._state = state
        hints = QGuiApplication.styleHints()
        hints.colorSchemeChanged.connect(self.apply)
        hints.accessibility().contrastPreferenceChanged.connect(self.apply)
        state.preferences.changed.connect(self.apply)

    def apply(self) -> None:
        values = self._state.preferences.values
        palette = PALETTES.get(values.theme) or PALETTES[system_theme()]
        theme.apply(palette, _scale_for_window(self._window) * values.zoom)
        self._state.animator.speed = values.speed

    def zoom(self, steps: int) -> None:
        """Make text larger, or smaller if `steps` is negative."""
        preferences = self._state.preferences
        nearest = min(ZOOMS, key=lambda zoom: abs(zoom - preferences.values.zoom))
        at = min(max(ZOOMS.index(nearest) + steps, 0), len(ZOOMS) - 1)
        preferences.change(zoom=ZOOMS[at])

    def reset_zoom(self) -> None:
        self._state.preferences.change(zoom=1.0)

    def fill_themes(self, menu: QMenu) -> None:
        preferences = self._state.preferences
        for name, text in THEMES.items():
            is_chosen = name == preferences.values.theme
            add_option(menu, text, is_chosen, partial(preferences.change, theme=name))

    def fill_speeds(self, menu: QMenu) -> None:
        preferences = self._state.preferences
        for speed, text in SPEEDS.items():
            is_chosen = speed == preferences.values.speed
            add_option(menu, text, is_chosen, partial(preferences.change, speed=speed))
