"""The Lab's middle panel: the heat map, the curves, and what they are of."""

from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from engine.exchange.odds_table import odds_rows
from engine.exchange.sheets import write_csv
from engine.talents.house import shelf_options
from engine.talents.ruleset import MAX_MASTERY
from engine.talents.spells import MAX_NEED
from engine.talents.study import Study
from engine.wording import n_dice
from gui.charts.curves import Curve, Curves
from gui.charts.heat_map import Heat, HeatMap
from gui.charts.scales import CHANCE, NUMBER, ODDS, Scale
from gui.lab.measures import MEASURES
from gui.lab.state import LabState
from gui.widgets.controls import Stepper, chip, menu_button
from gui.widgets.fields import DropDown
from gui.widgets.files import choose_to_save, list_separator, save_picture
from gui.widgets.layout import STRETCH, Panel, column, holder, row
from gui.widgets.text import Text, caption


class LabPlots(QWidget):
    def __init__(self, state: LabState) -> None:
        super().__init__()
        self._state = state
        self.measure = DropDown(((each, each.name) for each in MEASURES), "Measure to plot")
        self.need = Stepper("Successes needed", 1, MAX_NEED)
        self.mastery = Stepper("Mastery of the curves", 0, MAX_MASTERY)
        self.limit = Stepper("Risk limit, in percent", 0, 100, 5)
        self._limit = holder(row(caption("Risk, %"), self.limit))
        self.as_odds = chip(
            "x to 1", lambda on: state.change(as_odds=on), "Write chances as odds against"
        )
        self.others = [DropDown(name=f"Ruleset {number} to compare") for number in (2, 3, 4)]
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
        self.export = menu_button("Export odds", menu)
        top = row(
            (self.measure, 5),
            caption("Need"),
            self.need,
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
        self._state.change(others=tuple(filter(None, (each.value() for each in self.others))))

    def _refresh(self) -> None:
        state = self._state
        view = self._state.view
        self.need.show_value(view.need)
        self.mastery.show_value(view.mastery)
        self.limit.show_value(view.risk_limit)
        self._limit.setVisible(view.measure.finds is not None)
        self.as_odds.setEnabled(view.measure.is_chance)
        self._show_heat()
        self._show_curves()
        self.export.setEnabled(not state.slicer.is_busy)

    def _scale(self) -> Scale:
        view = self._state.view
        return NUMBER if not view.measure.is_chance else ODDS if view.as_odds else CHANCE

    def _points(self, study: Study) -> dict[int, Fraction]:
        """One ruleset's curve: by Mastery for the largest pool, and otherwise by pool."""
        view = self._state.view
        masteries = self._state.masteries()
        limit = Fraction(view.risk_limit, 100)
        values = view.measure.row(study, view.mastery)
        if view.measure.finds == "pool":
            return {each: Fraction(study.largest_pool(each, limit)) for each in masteries}
        if view.measure.finds == "mastery":
            least = ((n, study.least_mastery(n, limit)) for n in range(1, len(values) + 1))
            return {pool: Fraction(mastery) for pool, mastery in least if mastery is not None}
        return dict(enumerate(values, 1))

    def _show_heat(self) -> None:
        state = self._state
        view = self._state.view
        study = state.study(view.rules)
        finds = view.measure.finds
        what = f"{'Risk' if finds else view.measure.name} at need {view.need}"
        self._heat_title.setText(f"{what}, by Mastery (up) and pool (across): {view.rules.name}")
        heat = Heat(
            [view.measure.row(study, each) if study else None for each in state.masteries()],
            range(1, view.rules.cap(ritual=True) + 1),
            state.masteries(),
            lambda pool, mastery: f"Mastery {mastery}, {n_dice(pool)}",
            None if finds else view.mastery,
            self._scale(),
        )
        if finds and study:
            found = [(at, int(value)) for at, value in self._points(study).items()]
            bold = {each[::-1] for each in found} if finds == "pool" else set(found)
            what = "largest pool" if finds == "pool" else "least Mastery"
            heat = heat._replace(bold=bold, bold_means=f"the {what} within {view.risk_limit}%")
        self.heat_map.show_heat(heat)

    def _show_curves(self) -> None:
        state = self._state
        view = self._state.view
        compared = (view.rules, *view.others)
        finds = view.measure.finds
        curves = []
        for rules in compared:
            study = state.study(rules)
            curves.append(Curve(rules.name, self._points(study) if study else {}, study is None))
        within = f"that keeps the risk within {view.risk_limit}%"
        if finds == "pool":
            self._curves_title.setText(f"The largest pool {within}, by Mastery")
            self.curves.show_curves(curves, state.masteries(), "Mastery {}".format, NUMBER)
            return
        what = f"{view.measure.name} at need {view.need} and Mastery {view.mastery}"
        self._curves_title.setText(f"{f'The least Mastery {within}' if finds else what}, by pool")
        pools = range(1, max(each.cap(ritual=True) for each in compared) + 1)
        self.curves.show_curves(curves, pools, n_dice, NUMBER if finds else self._scale())

    def _export_table(self) -> None:
        view = self._state.view
        studies = ((each.name, self._state.study(each)) for each in (view.rules, *view.others))
        rows = list(odds_rows(((name, found) for name, found in studies if found), view.need))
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
