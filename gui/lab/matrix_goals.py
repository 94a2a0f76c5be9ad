"""The Lab's page for the Spell Matrix: the odds of up to four goals against pool size."""

from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from engine.dice import MAX_DICE
from engine.exchange.csv_files import write_csv
from engine.matrix.goals import chances
from gui.charts.curves import Curve, Curves
from gui.state.slicer import Question, Slicer
from gui.widgets.controls import Stepper, button
from gui.widgets.files import choose_to_save, list_separator, save_picture
from gui.widgets.goal_picker import GoalPicker
from gui.widgets.layout import STRETCH, Panel, column, row
from gui.widgets.text import Text, caption, title

_FIRST_GOALS = ((6, 5, 2), (7, 4, 3), (1, 1, 4), (8, 6, 3))


class MatrixGoals(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.slicer = Slicer(self)
        self.goals = {QCheckBox(f"Goal {n}"): GoalPicker(f"Goal {n}") for n in (1, 2, 3, 4)}
        self.every_six = QCheckBox("Two 6s give Length 8")
        self.most = Stepper("Largest pool", 1, MAX_DICE)
        self.most.show_value(20)
        self.curves = Curves("Goal odds")
        explains = "A goal needs its Length, and its Width on some face of its Height or more."
        plot = Panel(
            column(
                title("Chance of each goal, by pool"),
                Text(explains, "small", "muted"),
                (self.curves, 1),
                gap=3,
            )
        )
        self.table = button("Export CSV…", self._export_table)
        picture = button("Export PNG…", lambda: self._export_picture(plot))
        pickers = (column(box, picker, gap=0) for box, picker in self.goals.items())
        settings = column(
            *pickers,
            self.every_six,
            row(caption("Largest pool"), STRETCH, self.most),
            STRETCH,
            row(self.table, picture),
        )
        self.setLayout(row(Panel(settings), (plot, 1), gap=9))
        for at, (box, picker) in enumerate(self.goals.items()):
            box.setChecked(at < 2)
            picker.show_goal(_FIRST_GOALS[at])
            box.toggled.connect(self.ask)
            picker.picked.connect(self.ask)
        self.every_six.toggled.connect(self.ask)
        self.most.picked.connect(self.ask)
        self.slicer.answered.connect(self._refresh)

    def ask(self) -> None:
        """Starts the sums for the ticked goals, and shows what is known so far."""
        self.slicer.ask(self._questions().values())
        self._refresh()

    def _pools(self) -> range:
        return range(1, self.most.value() + 1)

    def _questions(self) -> dict[str, Question[dict[int, Fraction]]]:
        """The sum for each ticked goal, by the name of its curve."""
        every_six = self.every_six.isChecked()
        questions = {}
        for box, picker in self.goals.items():
            if box.isChecked():
                goal = picker.goal()
                length, height, width = goal
                name = f"L {length}, H {height}, W {width}"
                questions[name] = Question(chances, (self._pools(), goal, (), every_six))
        return questions

    def _refresh(self) -> None:
        curves = []
        for name, question in self._questions().items():
            points = self.slicer.answer(question) or {}
            is_hopeless = bool(points) and not any(points.values())
            curves.append(
                Curve(f"{name} (cannot be met)" if is_hopeless else name, points, not points)
            )
        self.curves.show_curves(curves, self._pools())
        self.table.setEnabled(not self.slicer.is_busy)

    def _export_table(self) -> None:
        curves = self.curves.curves
        rows: list[list[object]] = [["Pool", *(curve.name for curve in curves)]]
        for pool in self._pools():
            rows.append([pool, *(float(curve.chances[pool]) for curve in curves)])
        choose_to_save(
            self,
            "Export Table",
            "Matrix goals",
            "csv",
            lambda path: write_csv(path, rows, list_separator()),
        )

    def _export_picture(self, plot: QWidget) -> None:
        choose_to_save(self, "Export Picture", "Matrix goals", "png", partial(save_picture, plot))
