"""What each magic system puts on the Play page. The page knows them only through this."""

from typing import Generic, TypeVar

from PySide6.QtWidgets import QPushButton, QWidget

from engine.play.plan import Plan
from engine.play.search import Found, Sort
from gui.widgets.handler import Handler

P = TypeVar("P", bound=Plan)


class SystemPanels(Generic[P]):
    """The panels of one system, and its answers to what the Play page asks."""

    left: QWidget
    about: QWidget | None = None
    """A panel that comes and goes under the spell field. The list of spells gives it room."""
    lower: tuple[QWidget, ...]
    """The panels that take turns under the tray."""
    home: QWidget | None = None
    """Where the keyboard rests, if not in the list of spells."""
    at_least: QPushButton | None = None
    """The switch that makes each bar of the histogram count that value or more."""
    when_no_spells = ""
    handlers: dict[str, Handler]
    """The handlers of the actions that belong to a system. An action with none is greyed."""

    def follow(self, plan: P) -> QWidget:
        """Show this plan. Returns the panel for under the tray."""
        raise NotImplementedError

    def rest(self) -> None:
        """Stop any background sums, since another system is showing."""

    def has_at_hand(self, found: Found) -> bool:
        """Whether a spell is listed while nothing is typed in the spell field."""
        return found.sort is Sort.OWN

    def chance_of(self, found: Found) -> str:
        """The chance to show beside a match in the list of spells, if there is one."""
        return ""

    def take_digit(self, digit: int) -> bool:
        """Act on a digit key. Returns False to let it start typed dice instead."""
        return False

    def rules_summary(self) -> str:
        raise NotImplementedError

    def rules_page(self) -> str:
        """The system's rules, as HTML."""
        raise NotImplementedError

    def spoken_odds(self) -> str:
        """The odds that are showing, in words for a screen reader."""
        raise NotImplementedError
