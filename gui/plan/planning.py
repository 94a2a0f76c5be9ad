"""What each magic system puts on the Plan page. The page knows them only through this."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.state.slicer import Slicer
from gui.widgets.controls import KeyField
from gui.widgets.handler import Handler


class Planning(QWidget):
    taken = Signal()
    """A spell is ready for the Play page."""

    home: QWidget
    filter: KeyField | None = None
    handlers: dict[str, Handler]
    """The handlers of the actions that mean something else on this page."""

    def follow(self, plan: Any) -> None:
        raise NotImplementedError

    def open_on(self, plan: Any) -> None:
        """As `follow`, when the page has just been turned to. It starts on the plan's spell."""
        raise NotImplementedError

    @property
    def is_busy(self) -> bool:
        return any(each.is_busy for each in self.findChildren(Slicer))

    def rest(self) -> None:
        """Stop counting, since the panels are out of sight."""
        for each in self.findChildren(Slicer):
            each.ask(())
