"""The odds of a Matrix cast: each dimension, their trade-off, and the wish."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from engine.matrix.distribution import MatrixOdds, Policy
from engine.matrix.factors import Amount, Factor, Potency, Reaction
from engine.matrix.reading import FACES, SIDES, Dimension
from engine.matrix.spells import MatrixSpell
from engine.present import glossary
from engine.present.matrix_advice import PICKS
from engine.wording import n_dice
from gui.charts.heat_map import Heat, HeatMap
from gui.charts.histogram import Bars, Histogram
from gui.charts.matrix_bars import plain_bars
from gui.matrix.feed import MatrixFeed
from gui.matrix.wish_parts import WishParts
from gui.state.app_state import AppState
from gui.widgets.controls import button, chip
from gui.widgets.layout import STRETCH, Panel, column, row
from gui.widgets.text import Text, tip, title

_COUNTING = (None,) * len(FACES)


def dimension_bars(odds: MatrixOdds, dimension: Dimension, spell: MatrixSpell, level: int) -> Bars:
    """The bars of a dimension, in the terms of the factor that the spell has on it."""
    factor = spell.on(dimension)
    return plain_bars(odds, dimension)._replace(
        name=lambda x: f"{dimension.capitalize()} {x} ({factor.meaning(x, level)})",
        term=partial(_under_bar, factor, level),
    )


def _under_bar(factor: Factor, level: int, x: int) -> str:
    """Every Potency above a d6 has the same figure, so those bars show their X too."""
    figure = factor.figure(x, level)
    return f"{x} ({figure})" if isinstance(factor, Potency) and x > SIDES else figure


class MatrixOddsPanel(Panel):
    def __init__(self, state: AppState, feed: MatrixFeed) -> None:
        super().__init__()
        self._state = state
        self._feed = feed
        self._dimension: Dimension | None = Dimension.LENGTH
        """The dimension whose histogram is shown, or None for the trade-off."""
        self._shown: object = None
        self.title = title()
        self.terms = Text(size="small", token="accent")
        names: dict[Dimension | None, str] = {each: each.capitalize() for each in Dimension}
        names[None] = "Both"
        self.views = {
            each: chip(name, partial(self._choose_view, each), "") for each, name in names.items()
        }
        for dimension, meaning in glossary.OF_DIMENSIONS.items():
            self.views[dimension].setToolTip(tip(meaning))
        self.views[None].setToolTip(tip("The chance of a Height and a Width together"))
        self.policy = button(
            "",
            self._switch_policy,
            "chip",
            "Which dice these odds assume that you take. Click to change",
        )
        self.at_least = chip(
            "At least", lambda _: self._refresh(), "Each bar counts that value or more"
        )
        self.histogram = Histogram("Matrix histogram")
        self.trade_off = HeatMap("Height and Width")
        self.trade_off.hide()
        self.wish = WishParts(state, feed)
        self._lay_out()
        feed.changed.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        assumes = row(self.terms, self.policy, gap=3)
        assumes.addStrut(self.policy.sizeHint().height())
        left = column(
            row(self.title, self.at_least, self.wish.unfolds, gap=3),
            row(*self.views.values(), STRETCH, gap=3),
            assumes,
            (self.histogram, 1),
            (self.trade_off, 1),
            gap=1,
        )
        wish = self.wish
        wishing = row((wish.picker, 1), wish.compares, gap=5)
        both = row((left, 1), (wish.lists, 1), gap=2)
        self.fill(column(wish.answer, wishing, (both, 1), gap=3), (14, 7, 8, 4))

    def _choose_view(self, dimension: Dimension | None, _checked: bool) -> None:
        self._dimension = dimension
        self._feed.want_trade_off(dimension is None)

    def _switch_policy(self) -> None:
        is_widest = self._feed.plan.choices.policy is Policy.WIDEST
        self._state.choose(policy=Policy.HIGHEST if is_widest else Policy.WIDEST)

    def _refresh(self) -> None:
        plan = self._feed.plan
        if plan.held:
            self.title.setText(f"{len(plan.held)} held + {n_dice(plan.added)}")
        else:
            self.title.setText(f"Odds with {n_dice(plan.added)}")
        self.policy.setText(PICKS[plan.choices.policy].capitalize())
        # The Length is the same whichever Height is picked.
        self.policy.setVisible(self._dimension in (Dimension.HEIGHT, Dimension.WIDTH))
        for dimension, each in self.views.items():
            each.setChecked(dimension is self._dimension)
        self.trade_off.setVisible(self._dimension is None)
        for widget in (self.histogram, self.at_least):
            widget.setVisible(self._dimension is not None)
        if self._dimension:
            self._show_dimension(self._dimension)
        else:
            self._show_trade_off()

    def _show_dimension(self, dimension: Dimension) -> None:
        plan = self._feed.plan
        self._show_bars(dimension)
        factor = plan.spell.on(dimension)
        if isinstance(factor, Reaction):
            self.terms.setText(f"The bonus to {factor.name}")
        elif isinstance(factor, Amount) and factor.unit:
            self.terms.setText(f"{factor.name}, in {factor.unit}")
        else:
            self.terms.setText(factor.name)

    def _show_bars(self, dimension: Dimension) -> None:
        plan = self._feed.plan
        odds = self._feed.odds()
        shown = (odds, dimension, plan.spell, plan.level, self.at_least.isChecked())
        if shown == self._shown:
            return
        self._shown = shown
        bars = dimension_bars(odds, dimension, plan.spell, plan.level) if odds else None
        if bars and self.at_least.isChecked():
            bars = bars.at_least()
        self.histogram.show_bars(bars)

    def _show_trade_off(self) -> None:
        spell = self._feed.plan.spell
        level = self._feed.plan.level

        def describe(width: int, height: int) -> str:
            return f"At least {spell.describe_choice(height, width, level)}"

        rows: Sequence[list[Fraction] | None] = self._feed.trade_off() or _COUNTING
        self.trade_off.show_heat(Heat(rows, self._feed.widths(), FACES, describe))
        self.terms.setText("At least this Height (up) and Width")
