"""The chance of a Matrix wish: under each assignment, and at each moment of a chant."""

from fractions import Fraction

from PySide6.QtWidgets import QWidget

from engine.dice import MAX_DICE
from engine.matrix.reading import Dimension
from engine.matrix.spells import Assignment
from engine.matrix.wishes import ReleaseMoment, Wish, best_release
from engine.play.intents import Assign
from engine.play.matrix_plan import MatrixPlan
from engine.present.matrix_advice import AssignmentRow, assignment_rows, release_rows
from engine.wording import n_dice, percent, shortened
from gui.charts.bar_list import BarList
from gui.charts.plot import exactly
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.widgets.controls import Stepper
from gui.widgets.layout import column, row
from gui.widgets.rows import ListRow
from gui.widgets.text import RIGHT, Text, tip


def assignments_question(
    plan: MatrixPlan, wish: Wish
) -> Question[list[tuple[Assignment, Fraction]]]:
    """Asks for the chance of a wish under each assignment of the factors."""
    still_to_roll = plan.added if plan.is_round_open else 0
    return Question(Wish.by_assignment, (wish, still_to_roll, plan.held))


def releases_question(plan: MatrixPlan) -> Question[list[ReleaseMoment]]:
    """Asks for the chance of the plan's wish at each moment that the chant could be released."""
    risk = Fraction(plan.choices.interruption, 100)
    return Question(
        Wish.releases, (plan.wish, plan.choices.pool, plan.held, plan.is_round_open, risk)
    )


def _row(value: object, text: str, chance: Fraction, is_best: bool, hint: str) -> ListRow:
    return ListRow(
        value,
        text,
        tag=percent(chance),
        icon="star" if is_best else "",
        hint=f"{hint}\n{exactly(chance)}",
        shares=(("accent", float(chance)),),
    )


class _WishOdds(QWidget):
    def __init__(self, state: AppState, name: str, words_share: float) -> None:
        super().__init__()
        self._state = state
        self._plan: MatrixPlan
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self._refresh)
        self.list = BarList(name, words_share=words_share)
        self.list.when_empty = "Counting…"
        self.answer = Text(size="small", token="muted")

    def spoken(self) -> str:
        rows = (f"{each.text}: {each.tag}" for each in self.list.source.rows)
        return f"{self.answer.text()} {'; '.join(rows)}"

    def _refresh(self) -> None:
        raise NotImplementedError


class AssignmentOdds(_WishOdds):
    """The wish's chance under each assignment, the best first. A click uses one."""

    def __init__(self, state: AppState, is_wide: bool = False) -> None:
        super().__init__(state, "Assignments", 0.6 if is_wide else 1)
        self._is_wide = is_wide
        self.setLayout(column(row(self.answer, margins=(9, 0, 0, 0)), (self.list, 1), gap=2))
        self.list.picked.connect(
            lambda chosen: state.try_intent(Assign(self._plan.caster.id, chosen))
        )

    def follow(self, plan: MatrixPlan) -> None:
        self._plan = plan
        self._question = assignments_question(plan, plan.wish)
        self.slicer.ask([self._question])
        self._refresh()

    def _refresh(self) -> None:
        ranked = self.slicer.answer(self._question) or []
        spell = self._plan.spell
        rows = [self._assignment_row(each) for each in assignment_rows(spell, ranked)]
        assignments = [each.value for each in rows]
        self.list.source.show_rows(rows)
        self.list.select_row(assignments.index(spell.assignment) if rows else None)
        self._show_answer(ranked)

    def _assignment_row(self, option: AssignmentRow) -> ListRow:
        placed = zip(option.factors, Dimension, strict=True)
        whole = ", ".join(f"{shortened(name, 20)} on {on.capitalize()}" for name, on in placed)
        brief = " · ".join(shortened(name, 12) for name in option.factors)
        text = whole if self._is_wide else brief
        return _row(option.assignment, text, option.chance, option.is_best, hint=whole)

    def _show_answer(self, ranked: list[tuple[Assignment, Fraction]]) -> None:
        if ranked and not any(chance for _, chance in ranked):
            self.answer.show_text("These dice cannot grant the wish.", "miscast")
        elif self._is_wide:
            how = "The factors are locked." if self._plan.open_cast else "Click one to use it."
            self.answer.show_text(
                f"The wish's chance, if you pick the Height for it. {how}", "muted"
            )
        else:
            self.answer.show_text("Its chance, by Length · Height · Width", "muted")


class ChantOdds(_WishOdds):
    """The wish's chance at each moment of release, given a risk of interruption."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "When to release", 0.56)
        self.list.only_show()
        self.risk = Stepper("Risk of interruption, in percent", 0, 100, 5)
        self.risk.setToolTip(tip("The chance of losing the chant in each further round"))
        self.risk.picked.connect(lambda risk: state.choose(interruption=risk))
        name = Text("Interruption risk (%)", "small", "muted", align=RIGHT)
        words = row(column(self.answer, name, gap=0), self.risk, gap=6, margins=(9, 0, 0, 0))
        self.setLayout(column(words, (self.list, 1), gap=2))

    def follow(self, plan: MatrixPlan) -> None:
        self._plan = plan
        self._question = releases_question(plan)
        self.slicer.ask([self._question])
        self.risk.show_value(plan.choices.interruption)
        self._refresh()

    def _refresh(self) -> None:
        releases = self.slicer.answer(self._question) or []
        held = len(self._plan.held)
        best = best_release(releases) if releases else None
        self.list.source.show_rows(
            [
                _row(each, each.words, each.chance, is_best, n_dice(held + each.added))
                for each, is_best in release_rows(releases)
            ]
        )
        if best is None:
            self.answer.clear()
        elif best.chance:
            self.answer.show_text(f"Best: release with {n_dice(held + best.added)}", "text")
        elif self._plan.choices.interruption == 100:
            self.answer.show_text("Not in this round", "miscast")
        else:
            self.answer.show_text(f"Not even with {MAX_DICE} dice", "miscast")
