"""A cast from a player's phone, to change before it is taken, or to decline."""

from PySide6.QtWidgets import QWidget

from engine.campaign.casts.terms import MatrixTerms, TalentTerms
from engine.dice import MAX_DICE
from engine.play.intents import DeclineCast, TakeCast
from engine.play.requests import Request
from engine.present.sent_casts import describe_request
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
        self._state = state
        self._request_id = request.id
        self.need: Number | None = None
        self.modifier: Number | None = None
        self.pool: Number | None = None
        terms = request.terms
        about = describe_request(request)
        fields: list[tuple[str, Number]] = []
        if isinstance(terms, TalentTerms) and not request.is_follow_up:
            about = f"{terms.cell_name}, Mastery {terms.mastery} · {about}"
            self.need = Number(1, MAX_NEED, terms.need)
            self.modifier = Number(-MAX_MASTERY, MAX_MASTERY, terms.modifier)
            fields = [("Need", self.need), ("Modifier", self.modifier)]
        elif isinstance(terms, MatrixTerms) and request.throws_pool:
            self.pool = Number(1, MAX_DICE - len(terms.held), terms.added)
            fields = [("Dice", self.pool)]
        caster = state.view.caster(request.caster_id)
        sender = caster.name if caster else ""
        heading = Text(f"{sender}: {terms.spell}", "large", bold=True)
        self.add_action("Decline", self._decline)
        self.fill(column(heading, Text(about, token="muted", lines=2), form(*fields)), "Take it")
        if fields:
            # So that a typed number replaces the one that is there.
            _, first = fields[0]
            first.setFocus()
            first.selectAll()

    def commit(self) -> bool:
        take = TakeCast(
            self._request_id,
            need=self.need.value() if self.need else None,
            modifier=self.modifier.value() if self.modifier else None,
            pool=self.pool.value() if self.pool else None,
        )
        self._state.intent(take)
        return True

    def _decline(self) -> bool:
        self._state.intent(DeclineCast(self._request_id))
        return True
