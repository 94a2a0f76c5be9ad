"""Tells a screen reader of choices that a key changes while the focus is elsewhere."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from engine.play.plan import Plan
from engine.wording import n_dice, signed
from gui.state.app_state import AppState
from gui.widgets.access import announce


class SpokenChoices(QObject):
    def __init__(self, window: QWidget, state: AppState) -> None:
        super().__init__(window)
        self._window = window
        self._state = state
        self._plan = state.view.plan
        state.plan_changed.connect(self._speak)

    def _speak(self) -> None:
        before = self._plan
        self._plan = self._state.view.plan
        if before and self._plan and before.caster.id == self._plan.caster.id:
            known = _phrases(before)
            news = [phrase for phrase in _phrases(self._plan) if phrase not in known]
            if news:
                announce(self._window, ", ".join(news))


def _phrases(plan: Plan) -> list[str]:
    choices = plan.choices
    switches = {"Secret": choices.secret, "Ritual": choices.ritual, "Practice": choices.practice}
    return [
        n_dice(plan.pool),
        f"Need {choices.need}",
        f"Modifier {signed(choices.modifier)}",
        *(f"{name} {'on' if is_on else 'off'}" for name, is_on in switches.items()),
    ]
