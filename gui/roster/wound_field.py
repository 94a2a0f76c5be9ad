"""The field that opens on a row of the roster, to change hit points."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from engine.campaign.hit_points import Blow, HitPointChange
from engine.errors import BonecastError
from engine.play.bodies import Target
from engine.play.intents import Wound
from gui import theme
from gui.state.app_state import AppState
from gui.widgets.controls import KeyField, set_flag


class WoundField(KeyField):
    is_for_one_turn = True

    def __init__(self, state: AppState, parent: QWidget) -> None:
        super().__init__(parent, placeholderText="-4, +2 or =12", maxLength=40)
        self._state = state
        self._targets: tuple[Target, ...] = ()
        self.setProperty("role", "compact")
        self.setAccessibleName("Change of hit points")
        self.hide()
        state.about_to_hide.connect(self.hide)

    def open_on(self, row: QRect, targets: Sequence[Target], text: str = "") -> None:
        """It covers the right end of the row's first line, and leaves the name in sight."""
        self._targets = tuple(targets)
        width = theme.px(104)
        self.setGeometry(row.right() - width, row.top(), width, theme.px(26))
        set_flag(self, "wrong", False)
        self.show()
        self.setFocus()
        self.setText(text)

    def take_enter(self) -> bool:
        is_done = not self.text().strip() or self._state.attempt(self._wound)
        set_flag(self, "wrong", not is_done)
        return is_done

    def _wound(self) -> None:
        amount = self.text().strip()
        # Whoever types 6 for the damage must not heal a foe who has 4.
        if HitPointChange.read(amount).blow is Blow.SET and amount[0].isalnum():
            raise BonecastError(f"Type -{amount} to wound, +{amount} to heal or ={amount} to set.")
        self._state.intent(Wound(self._targets, amount))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.window().focusWidget() is not self:
            self.hide()
