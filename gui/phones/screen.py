"""What one phone is looking at. It reads its player's view and log, and nothing else."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from markupsafe import Markup
from PySide6.QtCore import QObject, Signal

from engine.campaign.entries import Entry
from engine.campaign.faults import FileError
from engine.errors import BonecastError
from engine.matrix.spells import MatrixSpell
from engine.play.change import Intent
from engine.play.intents import SendCast
from engine.play.log import Log
from engine.play.matrix_plan import MatrixPlan
from engine.play.showing import show
from engine.play.talent_plan import TalentPlan
from engine.play.views import View
from engine.present.in_play import in_play_rows
from engine.present.next_step import player_step
from engine.talents.spells import Spell
from gui.phones import cast_news, matrix_tabs, talent_tabs
from gui.phones.improvised import EarlierImprovised
from gui.phones.page_state import TABS, PageState, Place
from gui.phones.pages import render
from gui.phones.taps import Sight, Tap, intent_of, key_of
from gui.state.slicer import Slicer


class Tickets(defaultdict[str, str]):
    """A cast is sent with its caster's ticket, which it uses up. So a second tap casts nothing."""

    def __init__(self) -> None:
        super().__init__(lambda: secrets.token_hex(4))


class Screen(QObject):
    """Renders one phone's screen, and reads its taps."""

    counted = Signal()
    """More odds have been counted, so the screen is out of date."""

    def __init__(self, caster_id: str, tickets: Tickets, saved: bytes, parent: QObject) -> None:
        """`saved` is how the phone says that its page was arranged."""
        super().__init__(parent)
        self.html = ""
        """The screen as it was last rendered."""
        self._caster_id = caster_id
        self._tickets = tickets
        self._page_state = PageState.restored(saved)
        self._improvised = EarlierImprovised()
        self._refusal = ""
        self._slicer = Slicer(self, kept=12)
        self._slicer.answered.connect(self.counted)

    def close(self) -> None:
        self._slicer.ask(())
        self.deleteLater()

    def page(self, view: View, log: Log, root: str) -> str:
        """The whole HTML page, for a phone that has just opened its link."""
        caster = view.caster(self._caster_id)
        screen = Markup(self.render(view, log))
        return render("page", name=caster.name if caster else "", root=root, screen=screen)

    def render(self, view: View, log: Log) -> str:
        """Bring `html` up to date, and return it."""
        self._page_state = self._page_state.without_spent_dice(view)
        news = cast_news.news_of(view, self._page_state)
        while not self._can_show_place(view, has_news=news is not None):
            self._page_state = self._page_state.back_to(self._page_state.depth - 1)
        caster = view.caster(self._caster_id)
        fight = view.settings.fight
        template, facts = self._content(view, log, news)
        self.html = render(
            template,
            view=view,
            caster=caster,
            plan=view.plan,
            page_state=self._page_state,
            has_turn=bool(caster and fight and fight.turn == caster.slot),
            step=player_step(view.plan) if view.plan else None,
            news=news,
            counterable=_to_counter(view),
            ticket=self._tickets[self._caster_id],
            refusal=self._refusal,
            **facts,
        )
        return self.html

    def take(self, message: bytes, view: View) -> Intent | None:
        """Arrange the page as a tap says, and return what it asks of the game, if anything."""
        self._refusal = ""
        try:
            tap = msgspec.json.decode(message, type=Tap)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise BonecastError("That was not understood. Reload the page.") from None
        if tap.ticket and tap.ticket != self._tickets[self._caster_id]:
            return None
        self._page_state = self._page_state.after(tap)
        if not view.is_rolling:
            self._page_state = self._page_state.having_read(tap)
        intent = intent_of(tap, Sight(view, self._page_state.dice, self._improvised.spells))
        if isinstance(intent, SendCast):
            if not tap.ticket:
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

    def _can_show_place(self, view: View, has_news: bool) -> bool:
        """Whether the page's place still has a use. A tab always has."""
        place = self._page_state.place
        plan = view.plan
        if place in TABS:
            return True
        if place is Place.NOTES:
            return _spell_with_key(view, self._page_state.notes_of) is not None
        if plan is None or has_news:
            return False
        if place is Place.PAD:
            return player_step(plan).takes_own_dice
        if place is Place.HISTOGRAM:
            return isinstance(plan, TalentPlan)
        return plan.open_cast is None

    def _content(
        self, view: View, log: Log, news: cast_news.CastNews | None
    ) -> tuple[str, dict[str, Any]]:
        """The template for the page's place, and the values that only it needs."""
        plan = view.plan
        place = self._page_state.place
        if place is Place.CAST and news:
            return self._without_odds("sent" if news.is_pending else "verdict")
        if place is Place.NOTES:
            spell = _spell_with_key(view, self._page_state.notes_of)
            return self._without_odds("notes", spell=spell)
        if place is Place.PAD:
            return self._without_odds("pad")
        if place is not Place.TABLE and isinstance(plan, TalentPlan):
            return self._talents_content(view, plan, log)
        if place is Place.CAST and isinstance(plan, MatrixPlan):
            return "matrix", matrix_tabs.cast(view, plan, self._slicer)
        if place is not Place.TABLE and isinstance(plan, MatrixPlan):
            return "wishes", matrix_tabs.wishes(plan, self._slicer)
        return self._without_odds("table", in_play=in_play_rows(view))

    def _talents_content(
        self, view: View, plan: TalentPlan, log: Log
    ) -> tuple[str, dict[str, Any]]:
        place = self._page_state.place
        if place is Place.CAST and plan.open_cast:
            return self._without_odds("added", so_far=show(plan.open_cast))
        if place is Place.SPELLS:
            return "spells", talent_tabs.spells(view, plan, self._page_state, self._slicer)
        if place is Place.CHANGE:
            self._improvised.read(log, plan.caster)
            return "change", talent_tabs.change(view, plan, self._improvised.spells, self._slicer)
        if place is Place.HISTOGRAM:
            return "histogram", talent_tabs.histogram(plan, self._slicer)
        return "cast", talent_tabs.cast(view, plan, self._slicer)

    def _without_odds(self, template: str, **facts: Any) -> tuple[str, dict[str, Any]]:
        self._slicer.ask(())
        return template, facts


def _to_counter(view: View) -> Entry | None:
    """The cast that the player could start to counter now."""
    plan = view.plan
    if not isinstance(plan, TalentPlan) or plan.open_cast or plan.choices.countering:
        return None
    return None if view.requests or view.is_rolling else view.counterable


def _spell_with_key(view: View, key: str) -> Spell | MatrixSpell | None:
    plan = view.plan
    if plan is None:
        return None
    spells: Sequence[Spell | MatrixSpell] = (*plan.caster.spells, *view.examples)
    if isinstance(plan, MatrixPlan):
        spells = (plan.spell, *plan.known_spells)
    return next((each for each in spells if key_of(each) == key), None)
