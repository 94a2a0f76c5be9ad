"""A cast from a player's phone, to change before it is taken, or to decline."""

from PySide6.QtWidgets import QWidget

from engine.dice import MAX_DICE
from engine.play.intents import DeclineCast, TakeCast
from engine.play.plan import Step
from engine.play.requests import Request
from engine.talents.ruleset import MAX_MASTERY
from engine.talents.spells import MAX_NEED
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import Number
from gui.widgets.layout import column
from gui.widgets.text import Text


class RequestDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, request: Request) -> None:
        super().__init__(parent, "A Cast from a Phone")
        self._state, self._request = state, request
        caster, plan, choices = (
            state.view.caster(request.caster_id),
            state.view.plan,
            request.choices,
        )
        is_selected = plan is not None and plan.caster.id == request.caster_id
        self.need, self.pool = Number(1, MAX_NEED, choices.need), Number(1, MAX_DICE, choices.pool)
        self.modifier = Number(
            -MAX_MASTERY, MAX_MASTERY, plan.choices.modifier if plan and is_selected else 0
        )
        cell, fields = "", list[tuple[str, QWidget]]()
        if caster and request.step is Step.ROLL:
            place = " ".join(caster.cell_names(choices.cell))
            cell = f"{place}, Mastery {caster.mastery(choices.cell)} · "
            fields = [("Need", self.need), ("Modifier", self.modifier)]
        elif not (request.dice or request.is_follow_up or request.step is Step.DECLARE):
            fields = [("Dice", self.pool)]
        heading = Text(f"{caster.name if caster else ''}: {request.spell}", "large", bold=True)
        self.add_action("Decline", self._decline)
        self.fill(
            column(heading, Text(cell + request.terms, token="muted", lines=2), form(*fields)),
            "Take It",
        )
        self.need.selectAll()

    def commit(self) -> bool:
        values = (each.value() for each in (self.need, self.modifier, self.pool))
        self._state.intent(TakeCast(self._request, *values))
        return True

    def _decline(self) -> bool:
        self._state.intent(DeclineCast(self._request))
        return True
