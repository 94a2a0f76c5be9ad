"""The Lab's middle panel: the heat map, the curves, and what they are of."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from engine.exchange.odds_table import odds_rows
from engine.exchange.sheets import write_csv
from engine.talents.house import shelf_options
from engine.talents.ruleset import MAX_MASTERY
from engine.talents.spells import MAX_NEED
from engine.wording import n_dice
from gui.charts.curves import Curve, Curves
from gui.charts.heat_map import Heat, HeatMap
from gui.lab.state import MEASURES, LabState
from gui.widgets.controls import Stepper, menu_button
from gui.widgets.fields import Choice
from gui.widgets.files import choose_to_save, list_separator, save_picture
from gui.widgets.layout import STRETCH, Panel, column, row
from gui.widgets.text import Text, caption


class LabPlots(QWidget):
    def __init__(self, state: LabState) -> None:
        super().__init__()
        self._state = state
        self.measure = Choice(((each, each.name) for each in MEASURES), "Verdict to plot")
        self.need = Stepper("Successes needed", 1, MAX_NEED)
        self.mastery = Stepper("Mastery of the curves", 0, MAX_MASTERY)
        self.others = [Choice(name=f"Ruleset {number} to compare") for number in (2, 3, 4)]
        self.heat_map, self.curves = HeatMap("Heat map"), Curves("Curves")
        self._heat_title, self._curves_title = Text(bold=True), Text(bold=True)
        heat = Panel(column(self._heat_title, (self.heat_map, 1), gap=2))
        curves = Panel(column(self._curves_title, (self.curves, 1), gap=2))

        menu = QMenu(self)
        menu.addAction("Table as CSV…", self._export_table)
        menu.addAction("Heat Map as PNG…", partial(self._export_picture, heat, "heat map"))
        menu.addAction("Curves as PNG…", partial(self._export_picture, curves, "curves"))
        self.export = menu_button("Export", menu)
        top = row(
            (self.measure, 3),
            caption("Need"),
            self.need,
            caption("Mastery"),
            self.mastery,
            (STRETCH, 1),
            self.export,
        )
        compare = row(caption("Compare"), *((each, 1) for each in self.others), gap=6)
        self.setLayout(column(Panel(column(top, compare, gap=6)), (heat, 1), (curves, 1), gap=7))

        self.measure.currentIndexChanged.connect(lambda: state.change(measure=self.measure.value()))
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
        state, view = self._state, self._state.view
        self.need.show_value(view.need)
        self.mastery.show_value(view.mastery)
        what = f"{view.measure.name} at need {view.need}"
        self._heat_title.setText(f"{what}, by Mastery (up) and pool (across): {view.rules.name}")
        self._curves_title.setText(f"{what} and Mastery {view.mastery}, by pool")
        sweeps = (state.advice(view.rules, mastery) for mastery in state.masteries())
        rows = [list(map(view.measure.of, each.pools)) if each else None for each in sweeps]
        self.heat_map.show_heat(
            Heat(
                rows,
                range(1, view.rules.cap(ritual=True) + 1),
                state.masteries(),
                lambda pool, mastery: f"Mastery {mastery}, {n_dice(pool)}",
                view.mastery,
            )
        )
        compared, curves = (view.rules, *view.others), []
        for rules in compared:
            advice = state.advice(rules, view.mastery)
            pools = advice.pools if advice else ()
            curves.append(Curve(rules.name, {each.pool: view.measure.of(each) for each in pools}))
        self.curves.show_curves(
            curves, range(1, max(each.cap(ritual=True) for each in compared) + 1)
        )
        self.export.setEnabled(not state.slicer.is_busy)

    def _export_table(self) -> None:
        view = self._state.view
        rows = list(odds_rows(view.rules.name, view.need, self._state.table() or ()))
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
