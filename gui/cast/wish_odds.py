"""The chance of a Matrix wish: under each assignment, and on releasing a chant or going on."""

from PySide6.QtWidgets import QWidget

from engine.matrix.reading import Dimension
from engine.play.intents import Assign
from engine.present import glossary
from engine.present.chant_answer import ChantRow, chant_rows
from engine.present.matrix_advice import AssignmentRow, assignment_rows, describe_figure
from engine.present.matrix_answer import MatrixAnswers
from engine.wording import percent, shortened
from gui.charts.bar_list import BarList
from gui.state.app_state import AppState
from gui.widgets.controls import Stepper
from gui.widgets.layout import column, row
from gui.widgets.rows import ListRow
from gui.widgets.text import RIGHT, Text, tip

_INDENT = (9, 0, 0, 0)


def _row(value: object, text: str, odds: AssignmentRow | ChantRow, hint: str) -> ListRow:
    figure = percent(odds.chance, decimals=1)
    return ListRow(
        value,
        text,
        tag=describe_figure(odds.chance, odds.is_least),
        icon="star" if odds.is_best else "",
        hint=f"{hint}: at least {figure}" if odds.is_least else f"{hint}: {figure}",
        shares=(("accent", float(odds.chance)),),
    )


class _WishOdds(QWidget):
    def __init__(self, name: str, words_share: float) -> None:
        super().__init__()
        self.list = BarList(name, words_share=words_share)
        self.list.when_empty = "Counting…"

    def spoken(self) -> str:
        return "; ".join(f"{each.text}: {each.tag}" for each in self.list.source.rows)


class AssignmentOdds(_WishOdds):
    """The wish's chance under each assignment, the best first. A click uses one."""

    def __init__(self, state: AppState, is_wide: bool = False) -> None:
        super().__init__("Assignments", 0.6 if is_wide else 1)
        self._state = state
        self._is_wide = is_wide
        self.key = Text(size="small", token="muted")
        self.key.setToolTip(tip(glossary.ASSIGNMENT))
        self.setLayout(column(row(self.key, margins=_INDENT), (self.list, 1), gap=2))
        self.list.picked.connect(
            lambda chosen: state.try_intent(Assign(state.plan.caster.id, chosen))
        )

    def show_answers(self, answers: MatrixAnswers) -> None:
        spell = answers.plan.spell
        ranked = answers.ranked or []
        rows = [self._assignment_row(each) for each in assignment_rows(spell, ranked)]
        assignments = [each.value for each in rows]
        self.list.source.show_rows(rows)
        self.list.select_row(assignments.index(spell.assignment) if rows else None)
        if ranked and not ranked[0].chance:
            self.key.show_text("No order can grant the wish.", "miscast")
        else:
            self.key.show_text(self._describe_list(), "muted")

    def _describe_list(self) -> str:
        if not self._is_wide:
            return "Its chance, by Length · Height · Width"
        if under_way := self._state.plan.open_cast:
            return f"The wish's chance in each order. They are locked during {under_way.spell}."
        return "The wish's chance in each order of the factors. Click one to use it."

    def _assignment_row(self, option: AssignmentRow) -> ListRow:
        placed = zip(option.factors, Dimension, strict=True)
        whole = ", ".join(f"{shortened(name, 20)} on {on.capitalize()}" for name, on in placed)
        brief = " · ".join(shortened(name, 12) for name in option.factors)
        return _row(option.assignment, whole if self._is_wide else brief, option, hint=whole)


class ChantOdds(_WishOdds):
    """The wish's chance on releasing and on going on, given a risk of interruption."""

    def __init__(self, state: AppState) -> None:
        super().__init__("When to release", 0.5)
        self.list.only_show()
        self.risk = Stepper("Risk of interruption, in percent", 0, 100, 5)
        self.risk.picked.connect(lambda risk: state.choose(interruption=risk))
        name = Text("Interruption risk (%)", "small", "muted", align=RIGHT)
        for each in (name, self.risk):
            each.setToolTip(tip(glossary.INTERRUPTION))
        key = row(Text("Your wish's chance, if you:", "small", "muted"), margins=_INDENT)
        self.setLayout(column(key, (self.list, 1), row(name, self.risk, gap=6), gap=2))

    def show_answers(self, answers: MatrixAnswers) -> None:
        options = chant_rows(answers.plan, answers.chant) if answers.chant else []
        self.risk.show_value(answers.plan.choices.interruption)
        self.list.source.show_rows([_row(each, each.words, each, each.words) for each in options])
