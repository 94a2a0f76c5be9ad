"""The odds of a Matrix cast: each dimension, their trade-off, and a goal round by round."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from engine.matrix.distribution import MatrixOdds, Policy
from engine.matrix.reading import FACES, Dimension
from engine.matrix.spells import MatrixSpell
from engine.wording import counted, n_dice, percent
from gui.charts.curves import Curve, Curves
from gui.charts.heat_map import Heat, HeatMap
from gui.charts.histogram import Bars, Histogram
from gui.matrix.feed import MatrixFeed
from gui.state.app_state import AppState
from gui.widgets.controls import button, chip
from gui.widgets.goal_picker import GoalPicker
from gui.widgets.layout import STRETCH, Panel, column, row
from gui.widgets.text import Text, tip, title

_COUNTING = (None,) * len(FACES)


def dimension_bars(odds: MatrixOdds, dimension: Dimension, spell: MatrixSpell, level: int) -> Bars:
    rolls, factor = odds.along(dimension), spell.on(dimension)
    return Bars(
        {x: {"accent": rolls[x]} for x in range(min(rolls), max(rolls) + 1)},
        odds.total,
        {"accent": ""},
        lambda x: f"{dimension.capitalize()} {x} ({factor.meaning(x, level)})",
        term=lambda x: factor.figure(x, level),
    )


class MatrixOddsPanel(Panel):
    def __init__(self, state: AppState, feed: MatrixFeed) -> None:
        super().__init__()
        self._state, self._feed = state, feed
        self._dimension: Dimension | None = Dimension.LENGTH
        self.title, self.terms = title(), Text(size="small", token="accent")
        names = {each: each.capitalize() if each else "H × W" for each in (*Dimension, None)}
        self.views = {
            each: chip(name, partial(self._choose_view, each), "") for each, name in names.items()
        }
        self.views[None].setToolTip(tip("The trade-off between Height and Width"))
        self.policy = button(
            "", self._switch_policy, "chip", "How the odds assume that you pick the Height"
        )
        self.at_least = chip(
            "At least", lambda _: self._refresh(), "Each bar counts that value or more"
        )
        self.histogram, self.trade_off = Histogram("Matrix histogram"), HeatMap("Height and Width")
        self.trade_off.hide()
        self.goal, self.curve = (
            GoalPicker("Goal", says_name=True),
            Curves("Chance of the goal by round"),
        )
        self.answer = Text(size="small", lines=2)
        left = column(
            row(self.title, self.policy, gap=3),
            row(*self.views.values(), STRETCH, gap=3),
            row(self.terms, self.at_least, gap=3),
            (self.histogram, 1),
            (self.trade_off, 1),
            gap=2,
        )
        right = column(row(self.goal, STRETCH), self.answer, (self.curve, 1), gap=2)
        self.fill(row((left, 11), (right, 10), gap=12), (14, 7, 10, 4))
        self.goal.picked.connect(lambda goal: state.choose(goal=goal))
        feed.changed.connect(self._refresh)
        self._refresh()

    def _choose_view(self, dimension: Dimension | None, _checked: bool) -> None:
        self._dimension = dimension
        self._feed.want_trade_off(dimension is None)

    def _switch_policy(self) -> None:
        is_widest = self._feed.plan.choices.policy is Policy.WIDEST
        self._state.choose(policy=Policy.HIGHEST if is_widest else Policy.WIDEST)

    def _refresh(self) -> None:
        plan = self._feed.plan
        self.title.setText(
            f"{len(plan.held)} held + {n_dice(plan.added)}"
            if plan.held
            else f"Odds with {n_dice(plan.added)}"
        )
        self.policy.setText(f"Pick: {plan.choices.policy}")
        for dimension, each in self.views.items():
            each.setChecked(dimension is self._dimension)
        self.trade_off.setVisible(self._dimension is None)
        for widget in (self.histogram, self.policy, self.at_least):
            widget.setVisible(self._dimension is not None)
        if self._dimension:
            self._show_dimension(self._dimension)
        else:
            self._show_trade_off()
        self._show_goal()

    def _show_dimension(self, dimension: Dimension) -> None:
        plan, odds = self._feed.plan, self._feed.odds()
        factor = plan.spell.on(dimension)
        bars = dimension_bars(odds, dimension, plan.spell, plan.level) if odds else None
        self.histogram.show_bars(bars.at_least() if bars and self.at_least.isChecked() else bars)
        unit = getattr(factor, "unit", "")
        self.terms.setText(f"Upper row: {unit or factor.name}")

    def _show_trade_off(self) -> None:
        plan, feed = self._feed.plan, self._feed
        describe, level = plan.spell.describe_choice, plan.level
        rows: Sequence[list[Fraction] | None] = feed.trade_off() or _COUNTING
        self.trade_off.show_heat(
            Heat(rows, feed.widths(), FACES, lambda w, h: f"At least {describe(h, w, level)}")
        )
        self.terms.setText("At least this Height (up) and Width")

    def _show_goal(self) -> None:
        plan, feed = self._feed.plan, self._feed
        self.goal.show_goal(plan.choices.goal)
        for dimension, x in zip(Dimension, plan.choices.goal, strict=True):
            self.goal.steppers[dimension].setToolTip(
                tip(plan.spell.on(dimension).meaning(x, plan.level))
            )
        by_round, added = feed.by_round() or {}, plan.added
        rounds = range(min(by_round, default=0), max(by_round, default=0) + 1)
        curve = Curve(f"Goal, by rounds of {n_dice(added)}", by_round)
        self.curve.show_curves(
            [curve], rounds, lambda n: f"After {counted(n, 'more round')}" if n else "Now"
        )
        self.answer.show_text(*self._answer(by_round))

    def _answer(self, by_round: dict[int, Fraction]) -> tuple[str, str]:
        feed = self._feed
        if not by_round or feed.is_possible() is None:
            return "Counting…", "muted"
        if not feed.is_possible():
            return "This goal cannot be met, even with 100 dice.", "miscast"
        if by_round.get(0) == 1:
            return "The dice on the table already meet the goal.", "clean"
        soon, later = by_round[1], by_round.get(2)
        text = (
            f"{percent(soon)} to meet the goal with this roll"
            if soon
            else "This roll cannot meet the goal"
        )
        return text + (
            f"; {percent(later)} with a round more." if later is not None else "."
        ), "text"
