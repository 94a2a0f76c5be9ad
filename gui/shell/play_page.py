"""The main window's panels, and which of them show."""

from functools import cached_property

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLayout, QWidget

from gui import theme
from gui.cast.cast_panel import CastPanel
from gui.cast.controls import CastControls
from gui.journal.log_panel import LogPanel
from gui.matrix.height_picker import HeightPicker
from gui.matrix.odds_panel import MatrixOddsPanel
from gui.matrix.panel import MatrixPanel
from gui.roster.in_play import InPlayPanel
from gui.state.app_state import AppState
from gui.talents.odds_panel import OddsPanel
from gui.talents.panel import GridPanel
from gui.widgets.access import order_tabs
from gui.widgets.controls import button
from gui.widgets.layout import STRETCH, Panel, column, holder, row, stack
from gui.widgets.text import CENTRE, Text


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
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.grid_panel, self.matrix_panel = GridPanel(state), MatrixPanel(state)
        self.cast_panel, self.controls = CastPanel(state), CastControls(state)
        self.odds_panel = OddsPanel(state)
        self.in_play, self.log_panel = InPlayPanel(state), LogPanel(state)
        self._unhide = button("Show secrets (H)", state.secrecy.toggle)
        cover = Text("Secrets are hidden", "huge", "muted", bold=True, align=CENTRE)
        self.cover = Panel(column(STRETCH, cover, row(STRETCH, self._unhide, STRETCH), STRETCH))
        self.cover.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.cover.setAccessibleName(cover.text())

        self._left = stack(self.grid_panel, self.matrix_panel)
        self._lower = stack(self.odds_panel)
        middle = column((self.cast_panel, 11), self.controls, (self._lower, 10), gap=7)
        casting = row((_Column(column(self._left), 335), 32), (_Column(middle, 570), 50), gap=9)
        self._casting = holder(casting)
        self._main = stack(self._casting, self.cover)
        side = _Column(column(self.in_play, (self.log_panel, 1), gap=7), 180)
        self.setLayout(row((self._main, 82), (side, 18), gap=9))
        for signal in (state.plan.changed, state.animator.changed, state.secrecy.changed):
            signal.connect(self._follow_state)
        self._follow_state()

    # Three plots take a while to build, so these wait for the first Matrix caster.
    @cached_property
    def matrix_odds(self) -> MatrixOddsPanel:
        return MatrixOddsPanel(self._state)

    @cached_property
    def height_picker(self) -> HeightPicker:
        return HeightPicker(self._state)

    def homes(self) -> tuple[QWidget, ...]:
        return self.grid_panel.grid, self.matrix_panel.spells, self.cover

    def home(self) -> QWidget:
        """Where the keyboard rests."""
        return self.homes()[2 if self._state.secrecy.covers_cast else self._state.plan.is_matrix]

    def _follow_state(self) -> None:
        state = self._state
        left: QWidget = self.matrix_panel if state.plan.is_matrix else self.grid_panel
        lower: QWidget = self.matrix_odds if state.plan.is_matrix else self.odds_panel
        if state.casting.matrix.awaits_height:
            lower = self.height_picker
        if self._lower.indexOf(lower) < 0:
            self._lower.addWidget(lower)
            order_tabs(self.window())
        main = self.cover if state.secrecy.covers_cast else self._casting
        pages = {self._left: left, self._lower: lower, self._main: main}
        if any(each.currentWidget() is not page for each, page in pages.items()):
            for each, page in pages.items():
                each.setCurrentWidget(page)
            self.home().setFocus()
