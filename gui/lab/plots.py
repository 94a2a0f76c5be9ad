"""The Lab's middle panel: the heat map, the curves, and what they are of."""

from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from engine.dice import MAX_DICE
from engine.exchange.csv_files import write_csv
from engine.exchange.odds_table import odds_rows
from engine.talents.house import shelf_options
from engine.talents.outcomes import Odds
from engine.talents.ruleset import MAX_MASTERY
from engine.talents.spells import MAX_NEED
from engine.talents.study import Study
from engine.wording import n_dice, n_successes
from gui.charts.curves import Curve, Curves
from gui.charts.heat_map import Heat, HeatMap
from gui.charts.scales import CHANCE, NUMBER, ODDS, Scale
from gui.editors.game_menu import GameMenu
from gui.lab.measures import MEASURES, Sought
from gui.lab.state import LabState
from gui.widgets.controls import MenuButton, Stepper, chip
from gui.widgets.fields import DropDown
from gui.widgets.files import choose_to_save, list_separator, save_picture
from gui.widgets.layout import STRETCH, Panel, column, holder, row
from gui.widgets.text import Text, caption

_TALLEST_TO_FAINTEST = 500


class LabPlots(QWidget):
    def __init__(self, state: LabState) -> None:
        super().__init__()
        self._state = state
        self.measure = DropDown(((each, each.name) for each in MEASURES), "Measure to plot")
        self.need = Stepper("Successes needed", 1, MAX_NEED)
        self.mastery = Stepper("Mastery of the curves", 0, MAX_MASTERY)
        self.limit = Stepper("Risk limit, in percent", 0, 100, 5)
        self._limit = holder(row(caption("Risk, %"), self.limit))
        self.pool = Stepper("Dice in the spread", 1, MAX_DICE)
        self._need = holder(row(caption("Need"), self.need))
        self._pool = holder(row(caption("Dice"), self.pool))
        self.as_odds = chip(
            "x to 1", lambda on: state.change(as_odds=on), "Write chances as odds against"
        )
        self.others = [GameMenu(f"Ruleset {number} to compare") for number in (2, 3, 4)]
        self.heat_map = HeatMap("Heat map")
        self.curves = Curves("Curves")
        self._heat_title = Text(bold=True)
        self._curves_title = Text(bold=True)
        heat = Panel(column(self._heat_title, (self.heat_map, 1), gap=2))
        curves = Panel(column(self._curves_title, (self.curves, 1), gap=2))

        menu = QMenu(self)
        menu.addAction("Table as CSV…", self._export_table)
        menu.addAction("Heat Map as PNG…", partial(self._export_picture, heat, "heat map"))
        menu.addAction("Curves as PNG…", partial(self._export_picture, curves, "curves"))
        self.export = MenuButton("Export odds", menu)
        top = row(
            (self.measure, 5),
            self._need,
            self._pool,
            caption("Mastery"),
            self.mastery,
            self._limit,
            (STRETCH, 1),
        )
        compare = row(
            caption("Compare"),
            *((each, 1) for each in self.others),
            self.as_odds,
            self.export,
            gap=6,
        )
        self.setLayout(column(Panel(column(top, compare, gap=6)), (heat, 1), (curves, 1), gap=7))

        self.measure.currentIndexChanged.connect(lambda: state.change(measure=self.measure.value()))
        self.limit.picked.connect(lambda limit: state.change(risk_limit=limit))
        self.pool.picked.connect(lambda pool: state.change(pool=pool))
        self.need.picked.connect(lambda need: state.change(need=need))
        self.mastery.picked.connect(lambda mastery: state.change(mastery=mastery))
        for each in self.others:
            each.currentIndexChanged.connect(self._compare)
        state.changed.connect(self._refresh)
        self.offer_rulesets()

    def offer_rulesets(self) -> None:
        options = [(None, "None"), *shelf_options()]
        for each in self.others:
            each.offer(options)
        self._compare()

    def _compare(self) -> None:
        chosen = [each.value() for each in self.others]
        self._state.change(others=tuple(rules for rules in chosen if rules is not None))

    def _refresh(self) -> None:
        view = self._state.view
        self.need.show_value(view.need)
        self.mastery.show_value(view.mastery)
        self.limit.show_value(view.risk_limit)
        self._limit.setVisible(view.measure.finds is not None)
        self.as_odds.setEnabled(view.measure.is_chance)
        self._show_heat()
        self.pool.show_value(view.pool)
        self._pool.setVisible(view.measure.is_spread)
        self._need.setVisible(not view.measure.is_spread)
        if view.measure.is_spread:
            self._show_spreads()
        else:
            self._show_curves()
        self.export.setEnabled(not self._state.slicer.is_busy)

    def _scale(self) -> Scale:
        view = self._state.view
        if not view.measure.is_chance:
            return NUMBER
        return ODDS if view.as_odds else CHANCE

    def _points(self, study: Study) -> dict[int, Fraction]:
        """One ruleset's curve: by Mastery for the largest pool, and otherwise by pool."""
        view = self._state.view
        limit = Fraction(view.risk_limit, 100)
        if view.measure.finds is Sought.LARGEST_POOL:
            masteries = self._state.masteries()
            return {each: Fraction(study.largest_pool(each, limit)) for each in masteries}
        values = view.measure.row(study, view.mastery)
        if view.measure.finds is Sought.LEAST_MASTERY:
            least = {pool: study.least_mastery(pool, limit) for pool in range(1, len(values) + 1)}
            return {pool: Fraction(each) for pool, each in least.items() if each is not None}
        return dict(enumerate(values, 1))

    def _show_heat(self) -> None:
        view = self._state.view
        masteries = self._state.masteries()
        study = self._state.study(view.rules)
        finds = view.measure.finds
        plotted = f"{'Risk' if finds else view.measure.name} at need {view.need}"
        if view.measure.is_spread:
            plotted = "Mean successes"
        self._heat_title.setText(f"{plotted}, by Mastery (up) and pool (across): {view.rules.name}")
        heat = Heat(
            [view.measure.row(study, each) if study else None for each in masteries],
            range(1, view.rules.cap(ritual=True) + 1),
            masteries,
            lambda pool, mastery: f"Mastery {mastery}, {n_dice(pool)}",
            None if finds else view.mastery,
            self._scale(),
        )
        if finds and study:
            heat = self._with_sought_in_bold(heat, study)
        self.heat_map.show_heat(heat)

    def _with_sought_in_bold(self, heat: Heat, study: Study) -> Heat:
        view = self._state.view
        points = self._points(study).items()
        if view.measure.finds is Sought.LARGEST_POOL:
            bold = {(int(pool), mastery) for mastery, pool in points}
            meaning = f"the largest pool within {view.risk_limit}%"
        else:
            bold = {(pool, int(mastery)) for pool, mastery in points}
            meaning = f"the least Mastery within {view.risk_limit}%"
        return heat._replace(bold=bold, bold_means=meaning)

    def _show_curves(self) -> None:
        view = self._state.view
        curves = []
        for rules in view.compared:
            study = self._state.study(rules)
            curves.append(Curve(rules.name, self._points(study) if study else {}, study is None))
        pools = range(1, max(each.cap(ritual=True) for each in view.compared) + 1)
        within = f"that keeps the risk within {view.risk_limit}%"
        if view.measure.finds is Sought.LARGEST_POOL:
            self._curves_title.setText(f"The largest pool {within}, by Mastery")
            self.curves.show_curves(curves, self._state.masteries(), "Mastery {}".format, NUMBER)
        elif view.measure.finds is Sought.LEAST_MASTERY:
            self._curves_title.setText(f"The least Mastery {within}, by pool")
            self.curves.show_curves(curves, pools, n_dice, NUMBER)
        else:
            self._curves_title.setText(
                f"{view.measure.name} at need {view.need} and Mastery {view.mastery}, by pool"
            )
            self.curves.show_curves(curves, pools, n_dice, self._scale())

    def _show_spreads(self) -> None:
        view = self._state.view
        curves = []
        for rules in view.compared:
            odds = self._state.spread(rules)
            pool = self._state.pool_in(rules)
            name = rules.name if pool == view.pool else f"{rules.name} ({n_dice(pool)})"
            curves.append(Curve(name, _visible_spread(odds) if odds else {}, odds is None))
        shown = [successes for each in curves for successes in each.chances] or [0]
        self._curves_title.setText(f"Successes with {n_dice(view.pool)}, at Mastery {view.mastery}")
        values = range(min(shown), max(shown) + 1)
        self.curves.show_curves(curves, values, n_successes, as_histograms=True)

    def _export_table(self) -> None:
        view = self._state.view
        studies = []
        for rules in view.compared:
            if study := self._state.study(rules):
                studies.append((rules.name, study))
        rows = list(odds_rows(studies, view.need))
        choose_to_save(
            self,
            "Export Table",
            f"{view.rules.name} odds",
            "csv",
            lambda path: write_csv(path, rows, list_separator()),
        )

    def _export_picture(self, panel: QWidget, name: str) -> None:
        name = f"{self._state.view.rules.name} {name}"
        choose_to_save(self, "Export Picture", name, "png", partial(save_picture, panel))


def _visible_spread(odds: Odds) -> dict[int, Fraction]:
    """The chance of each number of successes, without the tails that are too thin to see."""
    chances = {
        successes: Fraction(sum(rolls.values()), odds.total)
        for successes, rolls in odds.by_successes().items()
    }
    faintest = max(chances.values()) / _TALLEST_TO_FAINTEST
    visible = [successes for successes, chance in chances.items() if chance > faintest]
    return {each: chances[each] for each in range(visible[0], visible[-1] + 1)}
