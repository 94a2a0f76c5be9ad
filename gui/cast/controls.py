"""The strip that makes a cast: pool, need, typed dice and Roll."""

from PySide6.QtWidgets import QLineEdit, QSizePolicy

from engine.campaign.caster import MAX_NEED
from engine.errors import BonecastError
from engine.wording import n_dice
from gui.cast.pool_picker import PoolPicker
from gui.state.app_state import AppState
from gui.widgets.controls import Stepper, button, chip, set_flag
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import Text, caption


class CastControls(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        plan = state.plan
        self.pool = PoolPicker()
        self.need = Stepper("Successes needed", 1, MAX_NEED)
        self._need_name = caption("Need")
        self.entry = QLineEdit()
        self.entry.setObjectName("diceEntry")
        self.entry.setAccessibleName("Real dice")
        self.entry.setPlaceholderText("Type dice…")
        self.entry.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.roll = button("Roll", self._press_roll, "primary", "Roll the pool (Space)")
        self.roll.setObjectName("rollButton")
        self.message = Text(size="small", token="muted")
        self.practice = chip("Practice", plan.set_practice, "Roll without logging (P)")
        self.secret = chip(
            "Secret",
            self._toggle_secret,
            "Keep a cast off the player display. Press S before you set it up.",
        )
        top = row(
            caption("Dice"),
            self.pool,
            self._need_name,
            self.need,
            (self.entry, 1),
            self.roll,
            gap=7,
        )
        self.fill(
            column(top, row(self.message, self.secret, self.practice, gap=5), gap=4), (12, 7, 8, 5)
        )

        self.pool.picked.connect(lambda pool: plan.change(pool=pool))
        self.need.picked.connect(lambda need: plan.change(need=need))
        self.entry.textChanged.connect(self._refresh)
        state.casting.refused.connect(lambda why: self.message.show_text(why, "error"))
        state.casting.prompted.connect(lambda text: self.message.show_text(text, "accent"))
        state.session.changed.connect(self._refresh)
        plan.changed.connect(self._refresh)
        state.animator.changed.connect(self._refresh)
        self._refresh()

    def start_typing(self, text: str) -> None:
        self.entry.setFocus()
        self.entry.setText(text)

    def cast_typed(self) -> bool:
        """False if the text is wrong or could not be stored; it then stays in the field."""
        dice, fault = self._typed()
        if fault or (dice and not self._state.casting.cast_typed(dice)):
            return False
        self.entry.clear()
        return True

    def _toggle_secret(self, _checked: bool) -> None:
        self._state.casting.toggle_secret()
        self._refresh()

    def _press_roll(self) -> None:
        if self._typed()[0] and not self._state.animator.throw:
            self.cast_typed()
        else:
            self._state.casting.roll_or_skip()
        if not self.entry.text():
            self.entry.clearFocus()

    def _typed(self) -> tuple[tuple[int, ...], str]:
        try:
            return self._state.casting.read_typed(self.entry.text()), ""
        except BonecastError as error:
            return (), str(error)

    def _refresh(self) -> None:
        plan = self._state.plan
        self.pool.show_pool(plan.pool, plan.cap, fewest=int(plan.is_matrix))
        self.need.show_value(plan.pick.need)
        for widget in (self.need, self._need_name):
            widget.setVisible(not plan.is_matrix)
        self.practice.setChecked(plan.practice)
        self.secret.setChecked(plan.is_secret)
        dice, fault = self._typed()
        self.roll.setText(
            "Skip"
            if self._state.animator.throw
            else "Cast"
            if dice
            else self._state.casting.moves.verb
        )
        set_flag(self.entry, "wrong", bool(fault))
        self.entry.setAccessibleDescription(fault)
        if fault:
            self.message.show_text(fault, "error")
        elif dice:
            faces = " · ".join(map(str, dice))
            self.message.show_text(f"Enter casts {n_dice(len(dice))}: {faces}", "accent")
        else:
            self.message.show_text(self._guidance(), "muted")

    def _guidance(self) -> str:
        if self._state.plan.practice:
            return "Practice: these rolls stay out of the log."
        return self._state.casting.moves.guidance()
