"""The Play page's panels, and which of them show."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Plan
from engine.play.talent_plan import TalentPlan
from gui import theme
from gui.cast.cast_panel import CastPanel
from gui.cast.controls import CastControls
from gui.cast.system_panels import SystemPanels
from gui.journal.log_panel import LogPanel
from gui.matrix.panels import MatrixPanels
from gui.roster.in_play import InPlayPanel
from gui.state.app_state import AppState
from gui.talents.panels import TalentPanels
from gui.widgets.access import order_tabs
from gui.widgets.controls import button
from gui.widgets.layout import STRETCH, Panel, column, holder, row, stack
from gui.widgets.text import CENTRE, Text

_PANELS: dict[type[Plan], Callable[[QWidget, AppState], SystemPanels[Any]]] = {
    TalentPlan: TalentPanels,
    MatrixPlan: MatrixPanels,
}


class _Column(QWidget):
    """Its width is a share of the window's, so that no change of text moves its neighbours."""

    def __init__(self, layout: QLayout, narrowest: int) -> None:
        super().__init__()
        self._narrowest = narrowest
        self.setLayout(layout)

    def minimumSizeHint(self) -> QSize:
        needs = super().minimumSizeHint()
        return QSize(max(needs.width(), theme.px(self._narrowest)), needs.height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class PlayPage(QWidget):
    home_changed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.systems: dict[type[Plan], SystemPanels[Any]] = {}
        """Plots take a while to build, so a system waits for its first caster."""
        self.cast_panel, self.controls = CastPanel(state), CastControls(state)
        self.in_play, self.log_panel = InPlayPanel(state), LogPanel(state)
        self._unhide = button("Show secrets (H)", state.toggle_hiding)
        cover = Text("Secrets are hidden", "huge", "muted", bold=True, align=CENTRE)
        self.cover = Panel(column(STRETCH, cover, row(STRETCH, self._unhide, STRETCH), STRETCH))
        self.cover.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.cover.setAccessibleName(cover.text())

        self._left, self._lower = stack(), stack()
        middle = column((self.cast_panel, 11), self.controls, (self._lower, 10), gap=7)
        casting = row((_Column(column(self._left), 335), 32), (_Column(middle, 570), 50), gap=9)
        self._casting = holder(casting)
        self._main = stack(self._casting, self.cover)
        side = _Column(column(self.in_play, (self.log_panel, 1), gap=7), 180)
        self.setLayout(row((self._main, 82), (side, 18), gap=9))
        self.system = self._panels_of(TalentPlan)
        state.plan_changed.connect(self._follow_plan)
        self._follow_plan()

    def home(self) -> QWidget:
        """Where the keyboard rests."""
        return self.system.home if self._state.view.plan else self.cover

    def _panels_of(self, system: type[Plan]) -> SystemPanels[Any]:
        if system not in self.systems:
            panels = self.systems[system] = _PANELS[system](self, self._state)
            self._left.addWidget(panels.left)
            for each in panels.lower:
                self._lower.addWidget(each)
            order_tabs(self.window())
        return self.systems[system]

    def _follow_plan(self) -> None:
        pages: dict[QStackedWidget, QWidget] = {self._main: self.cover}
        if plan := self._state.view.plan:
            before, self.system = self.system, self._panels_of(type(plan))
            if before is not self.system:
                before.rest()
            lower = self.system.follow(plan)
            pages = {self._left: self.system.left, self._lower: lower, self._main: self._casting}
        if any(each.currentWidget() is not page for each, page in pages.items()):
            for each, page in pages.items():
                each.setCurrentWidget(page)
            self.home_changed.emit()
            self.home().setFocus()
