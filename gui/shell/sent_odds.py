"""The odds of a cast from a phone. The GM's own plan may be for another spell, or caster."""

from PySide6.QtWidgets import QWidget

from engine.campaign.casts.forecast import Forecast, TalentForecast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.entries import Entry
from engine.matrix.distribution import MatrixOdds
from engine.matrix.reading import Dimension
from engine.present import glossary
from engine.present.outlook import describe_forecast, describe_odds
from engine.talents.outcomes import Odds
from engine.work import Work
from gui.charts.histogram import Bars, Histogram
from gui.charts.legend import Legend
from gui.charts.matrix_bars import plain_bars
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.talents.odds_panel import verdict_bars, verdict_legend
from gui.widgets.layout import Panel, column
from gui.widgets.text import Text, title


class SentOdds(Panel):
    def __init__(self, state: AppState, parent: QWidget) -> None:
        super().__init__()
        self._state = state
        self._shown: object = None
        self.title = title()
        self.summary = Text(size="small", token="muted")
        self.histogram = Histogram("Odds of the cast from a phone")
        self.legend = Legend(glossary.OF_VERDICTS)
        self.slicer = Slicer(parent, kept=2)
        parts = column(self.title, self.summary, (self.histogram, 1), self.legend, gap=2)
        self.fill(parts, (14, 8, 12, 7))
        self.slicer.answered.connect(self.refresh)

    def spoken(self) -> str:
        return f"{self.summary.text()}. {self.histogram.accessibleDescription()}"

    def refresh(self) -> None:
        tray = self._state.view.tray
        if tray.forecast is None:
            self.slicer.ask(())
            return
        question = Question(_count, (tray.forecast,))
        self.slicer.ask([question])
        odds = self.slicer.answer(question)
        cast = tray.result.entry if tray.result else None
        self.title.setText(f"The odds of {tray.who}’s {tray.what}")
        summary = describe_forecast(tray.forecast)
        if isinstance(odds, Odds):
            summary = f"{summary}: {describe_odds(odds).lower()}"
        self.summary.setText(summary)
        if (odds, cast) != self._shown:
            self._shown = (odds, cast)
            self.histogram.show_bars(_bars(tray.forecast, odds, cast) if odds else None)
            self.legend.show_entries(verdict_legend(odds) if isinstance(odds, Odds) else ())


def _bars(forecast: Forecast, odds: Odds | MatrixOdds, cast: Entry | None) -> Bars:
    if isinstance(odds, MatrixOdds):
        return plain_bars(odds, Dimension.LENGTH)
    assert isinstance(forecast, TalentForecast)
    last_roll = cast.successes if isinstance(cast, TalentCast) and cast.is_judged else None
    return verdict_bars(odds, forecast.rules.scoring, last_roll)


def _count(forecast: Forecast) -> Work[Odds | MatrixOdds]:
    return (yield from forecast.count())
