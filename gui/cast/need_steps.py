"""The steps of need for the chosen spell, each with its chance. A click sets the need."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem, QWidget

from engine.play.talent_plan import TalentPlan
from engine.present import glossary
from engine.present.need_steps import need_steps
from engine.present.spell_table import best_pools
from engine.talents.advice import Advice
from engine.talents.suggestions import GUIDE_STEPS
from engine.wording import n_dice, percent
from gui import theme
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.widgets.layout import column, row
from gui.widgets.rows import Index, ListRow, RowDelegate, RowList
from gui.widgets.text import RIGHT, Text, draw_text, tip

_ROW_HEIGHTS = (19, 28)


class _StepList(RowList):
    def __init__(self) -> None:
        super().__init__("Steps of need")
        self.setItemDelegate(_StepDelegate(self))

    def row_height(self) -> int:
        least, most = map(theme.px, _ROW_HEIGHTS)
        return min(max(self.height() // GUIDE_STEPS, least), most)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.doItemsLayout()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have been on the spell whose steps have just taken its place."""


class _StepDelegate(RowDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        step = self._view.source.rows[index.row()]
        px = theme.px
        box = self.paint_ground(painter, option)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(theme.colour("accent", 0.7), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(
                QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -1.5), px(7), px(7)
            )
        draw_text(painter, box, str(step.value), theme.sized_font(px(13), bold=True), "accent")
        draw_text(painter, box.adjusted(px(16), 0, -px(38), 0), step.text, theme.sized_font(px(13)))
        draw_text(painter, box, step.tag, theme.font("small"), "muted", RIGHT)


class NeedSteps(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._steps: dict[int, str] = {}
        self._questions: dict[int, Question[dict[int, Advice]]] = {}
        self._is_following = False
        self.slicer = Slicer(self)
        self.list = _StepList()
        how = Text("How big is it? Click the need that fits.", "small", "muted")
        how.setToolTip(tip(glossary.NEED))
        self.aim = Text(size="small", token="muted", rigid=True)
        heading = row(how, self.aim, margins=(9, 0, 9, 0))
        self.setLayout(column(heading, (self.list, 1), gap=0))
        self.slicer.answered.connect(self._show_steps)
        self.list.selectionModel().currentChanged.connect(self._set_need)

    def follow(self) -> bool:
        """Bring the steps up to date, and return whether there are any."""
        plan = self._state.view.plan
        self._steps = need_steps(plan, self._state.view.settings)
        self._questions = {}
        if self._steps and isinstance(plan, TalentPlan):
            priorities = plan.caster.priorities
            self.aim.setText(priorities.aim)
            self.aim.setToolTip(tip(glossary.OF_AIMS[priorities.aim]))
            for need in self._steps:
                terms = (plan.rules, frozenset([plan.mastery]), need, plan.limit, priorities)
                self._questions[need] = Question(best_pools, terms)
        self.slicer.ask(self._questions.values())
        self._show_steps()
        return bool(self._steps)

    def _show_steps(self) -> None:
        plan = self._state.view.plan
        needs = list(self._steps)
        self._is_following = True
        self.list.source.show_rows([self._row(need) for need in needs])
        is_listed = plan is not None and plan.choices.need in needs
        self.list.select_row(needs.index(plan.choices.need) if plan and is_listed else None)
        self._is_following = False

    def _row(self, need: int) -> ListRow:
        step = ListRow(need, self._steps[need], f"Need {need}", "…")
        by_mastery = self.slicer.answer(self._questions[need])
        if by_mastery is None:
            return step
        [advice] = by_mastery.values()
        if advice.best is None:
            return step._replace(tag="0%", hint=advice.why_none)
        aim = self._state.plan.caster.priorities.aim
        chance = percent(advice.best.of(aim))
        hint = f"The {aim.chance} is {chance}, with {n_dice(advice.best.pool)}."
        return step._replace(tag=chance, hint=hint)

    def _set_need(self) -> None:
        need = self.list.current_value()
        if need and not self._is_following:
            self._state.choose(need=need)
