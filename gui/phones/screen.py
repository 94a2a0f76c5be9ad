"""What one phone is looking at. It reads its player's view, and nothing else of the game."""

import secrets
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from markupsafe import Markup
from PySide6.QtCore import QObject, Signal

from engine.campaign.casts.talents import TalentCast
from engine.campaign.entries import AnyCast
from engine.campaign.faults import FileError
from engine.errors import BonecastError
from engine.play.answers import Answer
from engine.play.change import Intent
from engine.play.intents import SendCast
from engine.play.matrix_plan import MatrixPlan
from engine.play.showing import show
from engine.play.talent_plan import TalentPlan
from engine.play.views import View
from engine.present.in_play import in_play_rows
from engine.present.next_step import player_step
from engine.present.sent_casts import describe_answer, describe_correction
from gui.phones import matrix_tabs, talent_tabs
from gui.phones.page_state import PageState
from gui.phones.pages import render
from gui.phones.taps import Tap, intent_of
from gui.state.slicer import Slicer

_SECONDS_A_VERDICT_WAITS = 600


class Tickets(defaultdict[str, str]):
    """A cast is sent with its caster's ticket, which it uses up. So a resend casts nothing."""

    def __init__(self) -> None:
        super().__init__(lambda: secrets.token_hex(4))


class Screen(QObject):
    """Renders one phone's screen, and reads its taps."""

    counted = Signal()
    """More odds have been counted, so the screen is out of date."""

    def __init__(self, caster_id: str, tickets: Tickets, parent: QObject) -> None:
        super().__init__(parent)
        self._caster_id = caster_id
        self._tickets = tickets
        self._page_state = PageState(read_until=time.time() - _SECONDS_A_VERDICT_WAITS)
        self._refusal = ""
        self.html = ""
        self._slicer = Slicer(self, kept=12)
        self._slicer.answered.connect(self.counted)

    def close(self) -> None:
        self._slicer.ask(())
        self.deleteLater()

    def page(self, view: View, root: str) -> str:
        """The whole HTML page, for a phone that has just opened its link."""
        caster = view.caster(self._caster_id)
        screen = Markup(self._render(view))
        return render("page", name=caster.name if caster else "", root=root, screen=screen)

    def render(self, view: View) -> str:
        """Bring `html` up to date, and return it."""
        self.html = self._render(view)
        return self.html

    def take(self, message: bytes, view: View) -> Intent | None:
        """Arrange the page as a tap says, and return what it asks of the game, if anything."""
        self._refusal = ""
        try:
            tap = msgspec.json.decode(message, type=Tap)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise BonecastError("That was not understood. Reload the page.") from None
        self._page_state = self._page_state.after(tap)
        if not view.is_rolling:
            self._page_state = self._page_state.having_read(tap)
        intent = intent_of(tap, view)
        if isinstance(intent, SendCast):
            if tap.ticket != self._tickets[self._caster_id]:
                return None
            del self._tickets[self._caster_id]
        return intent

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Catch a refusal, and show it on the next screen."""
        try:
            yield
        except FileError:
            # Its message has the file's path.
            self._refusal = "The GM's laptop could not save that. Tell the GM."
        except BonecastError as error:
            self._refusal = str(error)

    def _render(self, view: View) -> str:
        caster = view.caster(self._caster_id)
        fight = view.settings.fight
        request = view.requests[0] if view.requests else None
        if request or view.is_rolling:
            self._page_state = self._page_state._replace(is_typing_dice=False)
        cast = self._cast_to_show(view.answer)
        return render(
            "screen",
            view=view,
            caster=caster,
            plan=view.plan,
            page_state=self._page_state,
            has_turn=bool(caster and fight and fight.turn == caster.slot),
            step=player_step(view.plan) if view.plan else None,
            request=request,
            answer=describe_answer(view.answer),
            result=show(cast) if cast else None,
            correction=describe_correction(cast) if cast else "",
            ticket=self._tickets[self._caster_id],
            refusal=self._refusal,
            **self._tab(view),
        )

    def _cast_to_show(self, answer: Answer) -> AnyCast | None:
        """The player's latest cast, until they put it away."""
        cast = answer.latest
        if cast is None or cast.is_open or cast == answer.made:
            return cast
        if cast.time <= self._page_state.read_until:
            return None
        has_choice = isinstance(cast, TalentCast) and cast.has_choice and not cast.consequence
        return cast if has_choice or cast.time > self._page_state.planned_at else None

    def _tab(self, view: View) -> dict[str, Any]:
        """The template of the tab that shows, and the values that it needs."""
        plan = view.plan
        page_state = self._page_state
        slicer = self._slicer
        tab = page_state.tab
        if isinstance(plan, TalentPlan) and tab == "cast":
            return talent_tabs.cast(view, plan, page_state, slicer)
        if isinstance(plan, TalentPlan) and tab == "spells":
            return talent_tabs.spells(view, plan, page_state, slicer)
        if isinstance(plan, MatrixPlan) and tab == "cast":
            return matrix_tabs.cast(plan, slicer)
        if isinstance(plan, MatrixPlan) and tab == "spells":
            return matrix_tabs.wishes(plan, slicer)
        slicer.ask(())
        return {"template": "table.html", "in_play": in_play_rows(view)}
