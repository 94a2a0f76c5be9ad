"""The Plan page. A system's panels are built when first shown, and count only while in sight."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Plan
from engine.play.talent_plan import TalentPlan
from gui.plan.planning import Planning
from gui.state.app_state import AppState
from gui.widgets.access import order_tabs
from gui.widgets.layout import STRETCH, Panel, column, stack
from gui.widgets.text import CENTRE, Text


class PlanPage(QWidget):
    taken = Signal()
    """A spell is ready for the Play page."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.window_actions: dict[str, QAction] = {}
        self._built: dict[type[Plan], Planning] = {}
        self.planning: Planning | None = None
        self.notice = Text(size="huge", token="muted", bold=True, align=CENTRE)
        self._blank = Panel(column(STRETCH, self.notice, STRETCH))
        self._blank.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._blank.setAccessibleName("Plan")
        self._pages = stack(self._blank)
        self.setLayout(column(self._pages))
        for signal in (state.plan_changed, state.records_changed):
            signal.connect(self._note_change)
        state.changed.connect(self._follow_if_changed)
        self._is_stale = True

    def home(self) -> QWidget:
        return self.planning.home if self.planning else self._blank

    def showEvent(self, event: QShowEvent) -> None:
        # A window that comes back from the taskbar is not being turned to.
        self._follow(is_opening=not event.spontaneous())

    def hideEvent(self, event: QHideEvent) -> None:
        if self.planning:
            self.planning.rest()

    def _note_change(self) -> None:
        self._is_stale = True

    def _follow_if_changed(self) -> None:
        if self._is_stale and self.isVisible():
            self._follow()

    def _follow(self, is_opening: bool = False) -> None:
        self._is_stale = False
        view = self._state.view
        before = self.planning
        self.planning = self._planning_for(type(view.plan)) if view.plan else None
        if self.planning and is_opening:
            self.planning.open_on(view.plan)
        elif self.planning:
            self.planning.follow(view.plan)
        elif view.plan:
            self.notice.setText("No magic, so nothing to plan")
        else:
            self.notice.setText("No casters yet" if view.is_empty else "Secrets are hidden")
        if self.planning is not before:
            has_keys = self.isAncestorOf(self.window().focusWidget() or self)
            self._pages.setCurrentWidget(self.planning or self._blank)
            if before:
                before.rest()
            if has_keys:
                self.home().setFocus()

    def _planning_for(self, system: type[Plan]) -> Planning | None:
        """A system's panels, or None if it has nothing to plan."""
        if system in self._built:
            return self._built[system]
        planning = self._build(system)
        if planning:
            self._built[system] = planning
            planning.taken.connect(self.taken)
            self._pages.addWidget(planning)
            order_tabs(self.window())
        return planning

    def _build(self, system: type[Plan]) -> Planning | None:
        if system is TalentPlan:
            from gui.plan.talents import TalentPlanning

            return TalentPlanning(self._state, self.window_actions)
        if system is MatrixPlan:
            from gui.plan.matrix import MatrixPlanning

            return MatrixPlanning(self._state, self.window_actions)
        return None
