"""The strip that makes a cast: pool, need, typed dice and Roll."""

from typing import NamedTuple

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from engine.dice import parse_formula
from engine.errors import BonecastError
from engine.play.intents import ToggleSecret, TypeDice, UnlinkWounds
from engine.play.plan import Plan, Step
from engine.present import glossary
from engine.present.next_step import guidance, verb
from engine.talents.spells import MAX_NEED
from engine.wording import n_dice
from gui import theme
from gui.cast.pool_picker import PoolPicker
from gui.state.app_state import AppState
from gui.widgets.controls import KeyField, Stepper, button, chip, set_flag
from gui.widgets.key_names import key_name
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import Text, caption, text_width, tip

_PROMPT = "Type dice…"
_IS_FIRST_WAITING = "F8 takes the cast that they sent. Rolling here would replace it."
_IS_WAITING = "A cast that they sent is waiting. Rolling here would replace it."


class _TypedDice(NamedTuple):
    """What the text in the dice field comes to. Both are empty if it names no dice."""

    promise: str = ""
    """What Enter would do with the text."""
    fault: str = ""
    """Why the text cannot be used."""


class _DiceField(KeyField):
    is_for_one_turn = True

    def __init__(self, controls: "CastControls") -> None:
        super().__init__()
        self._controls = controls

    def take_enter(self) -> bool:
        return self._controls.cast_typed()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Shorten the prompt when a row of seven pools, in a small window, leaves little room."""
        has_room = self.width() >= text_width(_PROMPT, self.font()) + theme.px(28)
        self.setPlaceholderText(_PROMPT if has_room else "Type…")


class CastControls(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.pool = PoolPicker()
        self.need = Stepper("Successes needed", 1, MAX_NEED)
        self._pool_name = caption("Dice")
        self._need_name = caption("Need")
        self._pool_name.setToolTip(tip(glossary.POOL))
        self.entry = _DiceField(self)
        self.entry.setObjectName("diceEntry")
        self.entry.setAccessibleName("Real dice")
        self.entry.setPlaceholderText(_PROMPT)
        self.entry.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.roll = button("Roll", self._press_roll, "primary", "Roll the pool (Space)")
        self.roll.setObjectName("rollButton")
        self.message = Text(size="small", token="muted")
        self.practice = chip(
            "Practice", lambda on: state.choose(practice=on), "Roll without logging"
        )
        self.secret = chip(
            "Secret",
            lambda _: self.toggle_secret(),
            f"Keep a cast off the player display. Press {key_name('Ctrl+U')} before you set it up.",
        )
        self.unlink = button(
            "Unlink", self.unlink_wounds, "chip", "That wound was not the cast's doing"
        )
        top = row(
            self._pool_name,
            self.pool,
            self._need_name,
            self.need,
            (self.entry, 1),
            self.roll,
            gap=7,
        )
        self.fill(
            column(top, row(self.message, self.unlink, self.secret, self.practice, gap=5), gap=4),
            (12, 7, 8, 5),
        )

        self.pool.picked.connect(lambda pool: state.choose(pool=pool))
        self.need.picked.connect(lambda need: state.choose(need=need))
        self.entry.textChanged.connect(self._refresh)
        state.refused.connect(lambda why: self.message.show_text(why, "error"))
        state.remarked.connect(lambda text: self.message.show_text(text, "accent"))
        state.changed.connect(self._refresh)
        self._refresh()

    def start_typing(self, text: str) -> None:
        self.entry.setFocus()
        self.entry.end(False)
        self.entry.insert(text)

    def cast_typed(self) -> bool:
        """Cast the typed dice. Returns False, and keeps the text, if it is wrong or not stored."""
        plan = self._state.view.plan
        if plan is None:
            return False
        typed = self._typed(plan)
        if typed.fault:
            return False
        if typed.promise:
            is_cast = self._state.try_intent(TypeDice(plan.caster.id, self.entry.text()))
            if not is_cast:
                return False
        self.entry.clear()
        return True

    def unlink_wounds(self) -> None:
        refs = tuple(each.ref for each in self._state.view.linked_wounds)
        self._state.try_intent(UnlinkWounds(refs))

    def toggle_secret(self) -> None:
        self._state.try_intent(ToggleSecret(self._state.plan.caster.id))

    def _press_roll(self) -> None:
        if self._typed(self._state.plan).promise and not self._state.view.tray.in_air:
            self.cast_typed()
        else:
            self._state.roll_or_skip()
        if not self.entry.text():
            self.entry.clearFocus()

    def _typed(self, plan: Plan) -> _TypedDice:
        text = self.entry.text()
        if not text:
            return _TypedDice()
        try:
            if formula := parse_formula(text):
                return _TypedDice(promise=f"Enter throws {formula}, as a plain roll.")
            dice = plan.read(text)
        except BonecastError as error:
            return _TypedDice(fault=str(error))
        if not dice:
            return _TypedDice()
        faces = " · ".join(map(str, dice))
        return _TypedDice(promise=f"Enter casts {n_dice(len(dice))}: {faces}")

    def _refresh(self) -> None:
        view = self._state.view
        plan = view.plan
        if plan is None:
            return
        self.pool.show_pool(plan.pool, plan.cap, plan.fewest)
        for widget in (self.pool, self._pool_name):
            widget.setVisible(plan.cap > 0 and plan.step is not Step.ROLL_ADDED)
        self.roll.setEnabled(plan.cap > 0 or view.tray.in_air or bool(self.entry.text()))
        if plan.has_need:
            self.need.show_value(plan.choices.need)
        for each in (self.need, self._need_name):
            each.setVisible(plan.has_need)
            each.setToolTip(tip(glossary.of_need(plan.caster.rules)))
        self.practice.setChecked(plan.choices.practice)
        self.unlink.setVisible(bool(view.linked_wounds))
        self.secret.setChecked(plan.is_secret)
        typed = self._typed(plan)
        self._label_roll(plan, typed)
        self._show_message(plan, typed)

    def _label_roll(self, plan: Plan, typed: _TypedDice) -> None:
        if self._state.view.tray.in_air:
            self.roll.setText("Skip")
        elif typed.promise:
            self.roll.setText("Cast")
        else:
            self.roll.setText(verb(plan))

    def _show_message(self, plan: Plan, typed: _TypedDice) -> None:
        set_flag(self.entry, "wrong", bool(typed.fault))
        self.entry.setAccessibleDescription(typed.fault)
        senders = [each.caster_id for each in self._state.view.requests]
        if typed.fault:
            self.message.show_text(typed.fault, "error")
        elif typed.promise:
            self.message.show_text(typed.promise, "accent")
        elif plan.caster.id in senders and not plan.choices.practice:
            is_first = plan.caster.id == senders[0]
            self.message.show_text(_IS_FIRST_WAITING if is_first else _IS_WAITING, "miscast")
        else:
            self.message.show_text(guidance(plan, self._state.view.settings), "muted")
