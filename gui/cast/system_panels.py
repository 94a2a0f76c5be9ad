"""What each magic system puts on the Play page. The page knows them only through this."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QPushButton, QWidget

from engine.play.plan import Plan
from gui.widgets.handler import Handler

P = TypeVar("P", bound=Plan)


class SystemPanels(Generic[P]):
    left: QWidget
    lower: tuple[QWidget, ...]
    """The panels that take turns under the tray."""
    home: QWidget
    """Where the keyboard rests."""
    at_least: QPushButton
    handlers: dict[str, Handler]
    """For the actions that belong to a system. One that is missing here is greyed."""
    on_enter: dict[QWidget, Callable[[], bool]]

    def follow(self, plan: P) -> QWidget:
        """Show this plan. Returns the panel for under the tray."""
        raise NotImplementedError

    def rest(self) -> None:
        """Another system is showing, so any sums can stop."""
        raise NotImplementedError

    def take_digit(self, digit: int) -> bool:
        """True if the digit meant something other than the start of typed dice."""
        return False

    def rules_summary(self) -> str:
        raise NotImplementedError

    def rules_page(self) -> str:
        """As HTML."""
        raise NotImplementedError

    def spoken_odds(self) -> str:
        raise NotImplementedError
