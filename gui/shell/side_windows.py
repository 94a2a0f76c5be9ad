"""The Rules Lab and the player display.

They have no parent, or they would stay on top of the main window.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from engine.play.intents import ChooseGame
from engine.talents.ruleset import Ruleset
from gui.shell.phone_switch import PhoneSwitch
from gui.shell.places import bring_on_screen, restore_place, save_place
from gui.shell.wakefulness import Wakefulness
from gui.state.app_state import AppState

if TYPE_CHECKING:
    from gui.display.window import PlayerDisplay
    from gui.lab.window import RulesLab

_CHANGES_OF_PLACE = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.WindowStateChange)
_MILLISECONDS_AT_REST = 500


class SideWindows(QObject):
    changed = Signal()
    """The display has opened, closed, frozen or thawed, or the phones have changed."""

    def __init__(self, main: QWidget, state: AppState) -> None:
        super().__init__(main)
        self._main = main
        self._state = state
        self.lab: RulesLab | None = None
        self.display: PlayerDisplay | None = None
        self._last_closed: PlayerDisplay | None = None
        self.phones = PhoneSwitch(main, state)
        self.phones.changed.connect(self.changed)
        self._wakefulness = Wakefulness()
        self.changed.connect(self._stay_awake_for_players)
        self._is_quitting = False
        self._is_display_adrift = False
        """Its screen was unplugged, and it has been on the GM's own since."""
        # Noted once it has come to rest, so that a power cut does not lose its place either.
        self._display_at_rest = QTimer(self, singleShot=True, interval=_MILLISECONDS_AT_REST)
        self._display_at_rest.timeout.connect(self._note_display)
        self._place(main, "main")
        app = QGuiApplication.instance()
        if isinstance(app, QGuiApplication):
            app.screenRemoved.connect(self._gather_windows)

    def show_lab(self) -> "RulesLab":
        if self.lab is None:
            from gui.lab.window import RulesLab

            self.lab = RulesLab(self._state.rules_at_hand)
            self.lab.editor.play_wanted.connect(self._play_with)
            self._place(self.lab, "lab")
        self.lab.show()
        self.lab.raise_()
        self.lab.activateWindow()
        return self.lab

    def show_game_in_lab(self, rules: Ruleset) -> None:
        """Open a game in the Lab as this campaign plays it, with the GM's edits written in."""
        self.show_lab().editor.show_edited(rules, self._state.view.settings.folded_into(rules))

    def may_close(self) -> bool:
        """Whether the main window may close at once.

        If the Lab has edits it asks about them, and then closes the main window itself.
        """
        if self.lab is None or not self.lab.draft.has_edits:
            return True
        self.show_lab().editor.after_asking_about_edits(self._close_main_soon)
        return False

    def show_display(self) -> "PlayerDisplay":
        if self.display is None:
            from gui.display.window import PlayerDisplay

            self.display = PlayerDisplay(self._main, self._state)
            self._is_display_adrift = False
            # Its old place on a screen that has gone would be moved over the GM's own window.
            self._place(self.display, "display", is_as_before=self._has_displays_screen())
        self.display.show()
        self.display.raise_()
        self._note_display()
        self.changed.emit()
        return self.display

    def reopen_display(self) -> None:
        """Open the display if it was open when the app last ended, and its screen is still here."""
        if self._state.preferences.values.is_display_open and self._has_displays_screen():
            self.show_display()
            self._main.raise_()
            self._main.activateWindow()

    @property
    def is_frozen(self) -> bool:
        return bool(self.display and self.display.is_frozen)

    def toggle_freeze(self) -> None:
        if self.display:
            self.display.toggle_freeze()
            self.changed.emit()

    def close(self) -> None:
        self._is_quitting = True
        self.phones.close()
        for window in (self.lab, self.display):
            if window and window.isVisible():
                window.close()
        if self.lab:
            self.lab.deleteLater()
            self.lab = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_closing = event.type() == QEvent.Type.Close
        if is_closing and watched is self.display:
            self._note_display(is_open=self._is_quitting)
            # Without a reference, Python would delete it while Qt is still closing it.
            self._last_closed = self.display
            self.display = None
            self.changed.emit()
        elif is_closing and isinstance(watched, QWidget):
            save_place(watched, watched.property("place"), self._state.preferences)
        elif watched is self.display and event.type() in _CHANGES_OF_PLACE:
            self._display_at_rest.start()
        return False

    def _has_displays_screen(self) -> bool:
        name = self._state.preferences.values.display_screen
        return name is None or name in (each.name() for each in QGuiApplication.screens())

    def _note_display(self, is_open: bool = True) -> None:
        """A GM who unplugs the TV before quitting still finds the display there the next time."""
        if self.display is None:
            return
        preferences = self._state.preferences
        preferences.change(is_display_open=is_open)
        screen = self.display.screen()
        if not (self._is_display_adrift and screen is self._main.screen()):
            save_place(self.display, "display", preferences)
            preferences.change(display_screen=screen.name())

    def _stay_awake_for_players(self) -> None:
        are_phones_on = self.phones.connected is not None
        self._wakefulness.keep_awake(are_phones_on or self.display is not None)

    def _close_main_soon(self) -> None:
        QTimer.singleShot(0, self._main, self._main.close)

    def _play_with(self, rules: Ruleset) -> None:
        self._main.raise_()
        self._main.activateWindow()
        if self._state.try_intent(ChooseGame(rules)):
            self._state.undoable_done.emit(
                f"The campaign's game is now {rules.name}. Check the casters' ranks."
            )

    def _place(self, window: QWidget, name: str, is_as_before: bool = True) -> None:
        """Put the window where it was last, and note where it is when it closes."""
        if is_as_before:
            restore_place(window, name, self._state.preferences)
        window.setProperty("place", name)
        window.installEventFilter(self)

    def _gather_windows(self, gone: QScreen) -> None:
        """Bring the windows back within reach when a monitor goes."""
        display = self.display
        if display and display.was_on(gone):
            self._is_display_adrift = True
            # It would otherwise fill the GM's own screen.
            display.showNormal()
            bring_on_screen(display)
            display.lower()
            self._main.raise_()
            self._main.activateWindow()
        for window in (self._main, self.lab, self.display):
            if window:
                bring_on_screen(window)
