"""The odds of a Talents × Spheres cast: the histogram, the advisor and their legend."""

from fractions import Fraction
from functools import partial
from typing import cast

from PySide6.QtWidgets import QMenu

from engine.campaign.casts.talents import TalentCast
from engine.present import glossary
from engine.present.phrases import say
from engine.present.pool_answer import answer_on_plan, has_long_answers
from engine.talents.outcomes import Odds, Verdict
from engine.talents.scoring import Scoring
from engine.wording import n_dice, percent
from gui.cast.sentence import Sentence
from gui.cast.stance import fill_stance_menu
from gui.charts.histogram import Bars, Histogram
from gui.charts.legend import Legend
from gui.state.app_state import AppState
from gui.talents.advisor import PoolAdvisor
from gui.talents.feed import OddsFeed
from gui.widgets.controls import MenuButton, chip, fill_on_show
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import Text, tip

_TONES: dict[str, str] = {verdict: verdict.label for verdict in Verdict}


def verdict_bars(odds: Odds, scoring: Scoring, last_roll: int | None) -> Bars:
    """A histogram's bars: one for each number of successes, split by verdict."""
    rolls = cast(dict[int, dict[str, int]], odds.gathered().by_successes())
    bars = Bars(rolls, odds.total, _TONES, scoring.name, odds.need, f"need {odds.need}")
    if not odds.is_open_ended:
        return bars._replace(last_roll=last_roll)
    last = max(rolls)
    return bars._replace(open_end=last, last_roll=last_roll and min(last_roll, last))


def verdict_legend(odds: Odds) -> list[tuple[str, str]]:
    """The tone and the words of each verdict that can happen."""
    entries: list[tuple[str, str]] = []
    for verdict, rolls in odds.by_verdict().items():
        if rolls:
            chance = Fraction(rolls, odds.total)
            entries.append((verdict, f"{verdict.label} {percent(chance, 1)}"))
    return entries


class OddsPanel(Panel):
    def __init__(self, state: AppState, feed: OddsFeed) -> None:
        super().__init__()
        self._state = state
        self._feed = feed
        self._shown: object = None
        self.answer = Sentence()
        self.title = Text(size="small", token="muted")
        self.at_least = chip(
            "At least", lambda _: self._refresh(), "Each bar counts that much or more"
        )
        self.histogram = Histogram("Odds histogram")
        self.histogram.setObjectName("oddsHistogram")
        self.advisor = PoolAdvisor(state, feed)
        self.legend = Legend(glossary.OF_VERDICTS)
        left = column(row(self.title, self.at_least), (self.histogram, 1), gap=0)
        stances = fill_on_show(QMenu(self), partial(fill_stance_menu, state=state))
        self.stance = MenuButton("", stances, "chip", glossary.STANCE)
        question = Text("How many dice?", "small", "muted")
        question.setToolTip(tip(glossary.POOL))
        right = column(row(question, self.stance), (self.advisor, 1), gap=1)
        evidence = row((left, 10), (right, 11), gap=10)
        self.fill(column(self.answer, (evidence, 1), self.legend, gap=1), (14, 7, 12, 5))
        feed.changed.connect(self._show_answer)
        feed.changed.connect(self._refresh)
        state.changed.connect(self._refresh)
        self._show_answer()
        self._refresh()

    def _show_answer(self) -> None:
        plan = self._feed.plan
        self.answer.keep_room_for(3 if has_long_answers(plan.rules) else 2)
        if plan.open_cast:
            self.answer.say(say("The cast waits for its added dice."))
        elif advice := self._feed.advice(plan.mastery):
            self.answer.say(answer_on_plan(plan, advice))
        else:
            self.answer.say(say("Counting…"))

    def _refresh(self) -> None:
        odds = self._feed.odds()
        last_roll = self._last_roll()
        forecast = self._feed.plan.terms.forecast
        title = f"{forecast.rules.scoring.measure} with {n_dice(forecast.pool)}"
        self.title.setText(f"{title}, taking fizzles" if forecast.takes_fizzles else title)
        self.stance.setText(self._feed.plan.caster.stance.capitalize())
        shown = (odds, forecast.rules.scoring, last_roll, self.at_least.isChecked())
        if shown == self._shown:
            return
        self._shown = shown
        if odds is None:
            self.histogram.show_bars(None)
            self.legend.show_entries(())
            return
        bars = verdict_bars(odds, forecast.rules.scoring, last_roll)
        self.histogram.show_bars(bars.at_least() if self.at_least.isChecked() else bars)
        self.legend.show_entries(verdict_legend(odds))

    def _last_roll(self) -> int | None:
        """The successes of the cast on the table, if it was rolled at the odds that are shown."""
        showing = self._state.view.tray.result
        plan = self._feed.plan
        entry = showing.entry if showing else None
        if not (isinstance(entry, TalentCast) and entry.is_judged):
            return None
        is_same = entry.caster_id == plan.caster.id and entry.terms.forecast == plan.terms.forecast
        return entry.successes if is_same else None
