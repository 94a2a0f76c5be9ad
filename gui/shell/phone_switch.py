"""The way to the phones. None of their code is loaded until the GM asks for them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.home import phones_file
from gui.shell.fault_log import log_fault
from gui.state.app_state import AppState

if TYPE_CHECKING:
    from gui.phones.hub import PhoneHub


class PhoneSwitch(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, state: AppState) -> None:
        super().__init__(window)
        self._window = window
        self._state = state
        self._hub: PhoneHub | None = None
        self.was_used = phones_file().exists()
        """Whether phones have ever been turned on, on this computer."""

    @property
    def hub(self) -> "PhoneHub":
        if self._hub is None:
            from gui.phones.hub import PhoneHub

            self._hub = PhoneHub(self._state, self)
            self._hub.changed.connect(self._follow_hub)
            self._hub.failed.connect(self._report_failure)
        return self._hub

    @property
    def connected(self) -> int | None:
        """The number of players who are connected, or None while phones are off."""
        return len(self._hub.connected) if self._hub and self._hub.is_on else None

    @property
    def trouble(self) -> str:
        """A few words on why phones that were on no longer work. It is empty if all is well."""
        if self._hub and self._hub.has_failed:
            return "Phones stopped"
        return "Phones cut off" if self._hub and self._hub.is_address_gone else ""

    def show(self, turn_on: bool = False) -> None:
        from gui.phones.dialog import PhonesDialog

        dialog = PhonesDialog(self._window, self._state, self.hub)
        if turn_on and not self.hub.is_on:
            dialog.switch.click()
        dialog.open()

    def close(self) -> None:
        if self._hub:
            self._hub.turn_off()

    def _report_failure(self, details: str) -> None:
        log_fault(details)
        self._state.refused.emit("Phones stopped. Click “Phones stopped” to turn them on again.")

    def _follow_hub(self) -> None:
        if self.hub.is_on:
            self.was_used = True
        self.changed.emit()
