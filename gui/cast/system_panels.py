"""What each magic system puts on the Play page. The page knows them only through this."""

from typing import Generic, TypeVar

from PySide6.QtWidgets import QPushButton, QWidget

from engine.play.plan import Plan
from engine.play.search import Found, Sort
from gui.widgets.handler import Handler

P = TypeVar("P", bound=Plan)


class SystemPanels(Generic[P]):
    left: QWidget
    about: QWidget | None = None
    """It comes and goes above the spell field, and takes its room from the list of spells."""
    lower: tuple[QWidget, ...]
    """The panels that take turns under the tray."""
    home: QWidget | None = None
    """Where the keyboard rests, if not in the list of spells."""
    at_least: QPushButton | None = None
    when_no_spells = ""
    handlers: dict[str, Handler]
    """For the actions that belong to a system. One that is missing here is greyed."""

    def follow(self, plan: P) -> QWidget:
        """Show this plan. Returns the panel for under the tray."""
        raise NotImplementedError

    def rest(self) -> None:
        """Another system is showing, so any sums can stop."""

    def has_at_hand(self, found: Found) -> bool:
        """Whether it is listed while nothing is typed."""
        return found.sort is Sort.OWN

    def chance_of(self, found: Found) -> str:
        return ""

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
